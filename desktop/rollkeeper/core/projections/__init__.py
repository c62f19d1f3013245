"""A battle as it is shown: the board, and the part of it that the players may see."""
