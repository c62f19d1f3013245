"""Getting a character into the game on this computer."""
