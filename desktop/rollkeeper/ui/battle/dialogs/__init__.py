"""The battle's forms and side windows."""
