"""Any DiceMaster character, and a guild's own dice. Ids such as DM-3 are our rulings, listed in docs/guild-dice.md."""

TITLE = "DiceMaster"
IS_FREE_FORM = True
