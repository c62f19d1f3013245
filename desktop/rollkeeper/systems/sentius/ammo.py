"""Counts the shots left in each weapon that has `ammo`. The rules give no capacities, so all of this is ours."""

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.systems.sentius import fighter


def meter(label: str) -> str:
    """Names a weapon's meter after its label, so that the count follows it when the sheet is reordered."""
    return f"ammo {label}"


def maxima(combatant: Combatant) -> dict[str, int]:
    return {meter(label): weapon.capacity for label, weapon in fighter.weapons(combatant).items() if weapon.capacity}


def trackers(combatant: Combatant) -> list[Tracker]:
    counts = {label: combatant.meter(meter(label)) for label in fighter.weapons(combatant)}
    return [
        Tracker.of(combatant, meter(label), f"{label} ammo", "uses", "ammunition", str(count.value))
        for label, count in counts.items()
        if count.maximum
    ]


def refusal(combatant: Combatant, label: str, shots: int = 1) -> str | None:
    count = combatant.meter(meter(label))
    if not count.maximum or count.value >= shots:
        return None
    if count.value:
        return f"{combatant.name}'s {label} has {names.counted(count.value, 'shot')} left, not {shots}."
    return f"{combatant.name}'s {label} is empty: Reload fills it."
