"""Changing HP, uses and the like."""

from collections.abc import Sequence

from rollkeeper.core.combatants import health
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import EMPTY_METER, Combatant
from rollkeeper.core.model.events import Logged, MeterChanged
from rollkeeper.core.ruleset.system import Context, Events


def room(combatant: Combatant, key: str, by: int) -> int:
    """Returns as much of `by` as keeps the meter between zero and its maximum."""
    meter = combatant.meters.get(key, EMPTY_METER)
    wanted = meter.value + by
    return -meter.value if wanted < 0 else meter.maximum - meter.value if wanted > meter.maximum else by


def change(combatant: Combatant, key: str, by: int) -> Events:
    if by := room(combatant, key, by):
        yield MeterChanged(combatant.id, key, by)


def fill(combatant: Combatant, *keys: str) -> Events:
    for key in keys:
        meter = combatant.meters.get(key, EMPTY_METER)
        if meter.value < meter.maximum:
            yield MeterChanged(combatant.id, key, meter.maximum - meter.value)


def match_sheet(context: Context, combatant: Combatant) -> Events:
    """Moves each maximum to what the sheet gives. What was lost or spent stays lost or spent."""
    maxima = context.system.combatants.maxima(context.state, combatant)
    for key in [*maxima, *(key for key in combatant.meters if key not in maxima)]:
        meter, maximum = combatant.meter(key), maxima.get(key, 0)
        if maximum == meter.maximum:
            continue
        # A lower maximum never empties a meter, and a higher one never raises the downed.
        value = max(min(meter.value, 1, maximum), meter.value + maximum - meter.maximum)
        if meter.maximum and not meter.value and context.system.combatants.is_down(combatant):
            value = 0
        yield MeterChanged(combatant.id, key, value - meter.value, maximum - meter.maximum)


def correct(context: Context, who: int, key: str, by: int) -> Events:
    """Changes a meter as the host's correction."""
    combatant = context.state.combatants[who]
    if not combatant.meter(key).maximum:
        raise Refusal(f"That is not a count to correct. Click {combatant.name}'s name, and change it from the menu.")
    was_down = context.system.combatants.is_down(combatant)
    yield from change(combatant, key, by)
    tracker = next(t for t in context.system.combatants.trackers(context.state, combatant) if t.meter == key)
    text = f"The host sets {combatant.mention}'s {tracker.label} to {tracker.reading}."
    if was_down != context.system.combatants.is_down(combatant):
        text += f" {combatant.mention} is {'back up' if was_down else context.system.combatants.down_word(combatant)}."
    yield health.told(context, combatant, text, "note") if tracker.style == "health" else Logged(text, "note", (who,))


def correct_health(context: Context, whom: Sequence[int], by: int) -> Events:
    for who in whom:
        trackers = context.system.combatants.trackers(context.state, context.state.combatants[who])
        yield from correct(context, who, next(t.meter for t in trackers if t.style == "health"), by)
