"""The table of a phase, and the controls around it."""
