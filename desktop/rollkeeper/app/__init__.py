"""What the window and the command line both do, free of Qt."""
