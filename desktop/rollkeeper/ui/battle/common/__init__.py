"""Every part of the Battle page builds on this package."""
