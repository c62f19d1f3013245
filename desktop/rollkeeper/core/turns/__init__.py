"""Initiative, the order, and whose turn it is."""
