"""Codex Jorunis. Ids such as JOR-3 are our rulings, listed in docs/jorunis.md."""

TITLE = "Codex Jorunis"
