"""The open battle: running commands, storing them, and reading its log."""
