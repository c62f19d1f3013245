"""What Rollkeeper gives people to pass on."""
