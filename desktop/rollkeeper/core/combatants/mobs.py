"""Mobs: several combatants who share one row, one initiative roll and one place in the order."""

from collections.abc import Iterable, Sequence

from rollkeeper.core.combatants import health
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import ATTACK, RuleSystem


def one_of_each(state: State, combatants: Iterable[Combatant]) -> list[Combatant]:
    """Leaves out all but the first member of each mob."""
    firsts: dict[object, Combatant] = {}
    for combatant in combatants:
        firsts.setdefault(state.mob_key(combatant.id), combatant)
    return list(firsts.values())


def most_hurt(state: State, system: RuleSystem, members: Sequence[int]) -> int:
    """Picks the most hurt of those standing, and among equals the lowest number."""

    def urgency(who: int) -> tuple[bool, float, tuple[str, int]]:
        combatant = state.combatants[who]
        bars = [tracker for tracker in system.combatants.trackers(state, combatant) if tracker.style == "health"]
        return system.combatants.is_down(combatant), health.share(bars), names.alphabetical(combatant.name)

    return members[0] if len(members) == 1 else min(members, key=urgency)


def legal_targets(state: State, system: RuleSystem, actor: Combatant, action: str) -> list[int]:
    """Lists whom an action may be aimed at. A plain attack is aimed only at enemies who are standing."""
    legal = [state.combatants[each.who] for each in system.actions.targets(state, actor, action) if not each.refusal]
    return [c.id for c in legal if action != ATTACK or (c.side != actor.side and not system.combatants.is_down(c))]


def target_among(state: State, system: RuleSystem, actor: Combatant, action: str, members: Sequence[int]) -> int:
    """Picks whom an action on a mob means: the most hurt member that is a legal target, if any is."""
    if len(members) == 1:
        return members[0]
    legal = legal_targets(state, system, actor, action)
    return most_hurt(state, system, [who for who in members if who in legal] or members)
