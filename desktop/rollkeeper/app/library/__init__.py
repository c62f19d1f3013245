"""The user's characters and saved NPCs, and the files that hold them."""
