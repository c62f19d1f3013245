"""Playing a battle many times over."""

GUESSED_PACE = 120  # A turn is taken to last this many seconds until the host has run an event.
