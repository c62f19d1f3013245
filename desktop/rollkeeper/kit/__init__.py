"""What rule systems share and the engine does not need."""
