"""This package holds the battle's forms and side windows."""
