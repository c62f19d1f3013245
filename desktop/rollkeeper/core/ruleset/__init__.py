"""What a rule system fills in, and what it may describe to the window."""
