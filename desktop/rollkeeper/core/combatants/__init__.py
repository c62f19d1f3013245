"""Commands that change one combatant's meters, effects and marks, or the host's records."""
