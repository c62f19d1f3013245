"""The rules of Codex Jorunis. Ids such as JOR-3 are our rulings, which docs/jorunis.md lists."""

TITLE = "Codex Jorunis"
