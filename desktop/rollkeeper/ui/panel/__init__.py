"""The player's panel."""
