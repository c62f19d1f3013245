"""SDN. Ids such as SDN-3 are our rulings, listed in docs/sdn.md."""

TITLE = "SDN"
