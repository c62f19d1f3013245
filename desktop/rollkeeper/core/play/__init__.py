"""Playing a battle: taking actions, resolving exchanges, and the loop that applies each command."""
