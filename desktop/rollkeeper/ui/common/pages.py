"""The titles of the window's pages. The last one shown is stored, so they never change."""

TITLES = CHARACTERS, BATTLE, QUICK, ODDS, EVENTS = "Characters", "Battle", "Quick roll", "Odds", "Events"
