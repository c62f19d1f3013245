"""Giving dice to open exchanges, rolling again, and roll calls."""
