"""This package shows the rolls that are owed and the actions on offer."""
