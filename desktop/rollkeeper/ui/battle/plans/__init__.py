"""Writing an event plan, and running it in the Battle page."""
