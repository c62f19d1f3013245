"""Rollkeeper. Every module in this package is private; docs/commands.md describes the public surface."""

__all__: list[str] = []
