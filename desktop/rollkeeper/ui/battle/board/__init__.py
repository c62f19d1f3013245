"""This package shows the initiative board."""
