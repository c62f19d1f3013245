"""The Wanderer Engine. Ids such as W-3 are our rulings, listed in docs/wanderer.md."""

TITLE = "Wanderer"
