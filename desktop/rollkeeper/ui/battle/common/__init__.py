"""What every part of the Battle page builds on."""
