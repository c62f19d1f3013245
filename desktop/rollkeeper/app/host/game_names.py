"""Who each player on the board is in the game."""

from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State

RECORD = "link-characters"  # It holds each player's name and realm in the game, by their id.


def in_the_game(state: State, player: Combatant) -> tuple[str, str]:
    """Returns a player's name and realm in the game, which outlast a change of name on the board."""
    name, _, suffix = player.name.partition("-")
    name, realm = state.records.get(RECORD, {}).get(str(player.id), (name, player.realm or suffix))
    return name, realm
