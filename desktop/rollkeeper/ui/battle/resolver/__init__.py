"""The middle of the Battle page, where actions are picked and dice are given."""
