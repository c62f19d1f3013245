"""The main window, with its settings, help and error messages."""
