"""The Quick roll page."""
