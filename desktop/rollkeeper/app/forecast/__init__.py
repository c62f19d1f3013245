"""Playing a battle many times over."""

GUESSED_PACE = 120  # Seconds a turn, for a host with no evening behind them yet.
