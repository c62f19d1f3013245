"""What is offered at the moment: the presets, for as long as the battle has no roll tables."""

from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Offer
from rollkeeper.systems.dicemaster import tables


def offers(state: State) -> list[Offer]:
    if not state.combatants or tables.in_force(state.rules).rolls:
        return []
    return [
        Offer(f"Dice: {name}", "dice_d20", f"rule {tables.TABLES.name} {name}", lines)
        for name, lines in tables.PRESETS.items()
    ]
