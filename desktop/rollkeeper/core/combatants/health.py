"""Telling how hurt someone is. It goes in a log line of its own, so that an NPC's can be kept from the players."""

from collections.abc import Sequence

from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.events import Logged, Tone
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.core.ruleset.system import Context

_VAGUE = ("near defeat", "badly hurt", "hurt", "unhurt")
STAGES = len(_VAGUE)


def share(bars: Sequence[Tracker]) -> float:
    """Returns how much health is left, from 0 to 1. It counts as whole while the maximum is not known."""
    maximum = sum(bar.maximum for bar in bars)
    return sum(bar.value for bar in bars) / maximum if maximum else 1


def stage(share: float) -> int:
    """Returns the step of vague health that a share falls in, from 1 to STAGES."""
    return 1 + (share > 0.25) + (share > 0.5) + (share >= 1)


def vaguely(share: float) -> str:
    return _VAGUE[stage(share) - 1]


def told(context: Context, combatant: Combatant, text: str = "", tone: Tone = "result") -> Logged:
    """Makes the log line that tells someone's health. `text` replaces the usual `Gnoll has 2/3 HP.`"""
    system = context.system
    if system.combatants.is_down(combatant) and not text:
        return Logged(f"{combatant.mention} is {system.combatants.down_word(combatant)}.", tone, (combatant.id,))
    bars = [tracker for tracker in system.combatants.trackers(context.state, combatant) if tracker.style == "health"]
    text = text or f"{combatant.mention} has {', '.join(f'{bar.reading} {bar.label}' for bar in bars)}."
    return Logged(text, tone, (combatant.id,), health=0 if system.combatants.is_down(combatant) else share(bars))
