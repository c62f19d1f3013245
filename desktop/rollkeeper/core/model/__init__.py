"""The data of a battle and of a character, and the events that change it. All of it is stored."""
