"""Sonder. Ids such as S-3 are our rulings, listed in docs/sonder.md."""

TITLE = "Sonder"
