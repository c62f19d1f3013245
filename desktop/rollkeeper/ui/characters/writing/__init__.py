"""Connects the writing widgets to the game. The widgets are in `widgets/writing`, where systems can reach them."""
