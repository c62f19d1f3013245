"""The last distance given for each pair, which the window remembers until either moves. Scripts remember none."""

from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.events import FactSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Events
from rollkeeper.systems.sonder import sheet
from rollkeeper.systems.sonder.loadout import Strike
from rollkeeper.systems.sonder.tables import Weapon


def between(one: Combatant, other: Combatant) -> int | None:
    blocks: int | None = one.facts.get(sheet.DISTANCES, {}).get(str(other.id))
    return blocks


def before_the_move(mover: Combatant, other: Combatant) -> int | None:
    blocks: int | None = mover.facts.get(sheet.MOVED_FROM, {}).get(str(other.id))
    return blocks


def known(state: State, one: Combatant) -> list[tuple[Combatant, int]]:
    """Lists those who stand at a remembered distance."""
    if sheet.DISTANCES not in one.facts:
        return []
    standing = (other for other in state.lineup() if not sheet.is_down(other))
    return [(other, blocks) for other in standing if (blocks := between(one, other)) is not None]


def remember(one: Combatant, other: Combatant, blocks: int) -> Events:
    for holder, about in ((one, other), (other, one)):
        if between(holder, about) != blocks:
            yield FactSet(holder.id, sheet.DISTANCES, {**holder.facts.get(sheet.DISTANCES, {}), str(about.id): blocks})


def forget(state: State, mover: Combatant) -> Events:
    if sheet.DISTANCES not in mover.facts:
        return
    yield FactSet(mover.id, sheet.DISTANCES, None)
    for other in state.lineup():
        if between(other, mover) is not None:
            rest = {who: blocks for who, blocks in other.facts[sheet.DISTANCES].items() if who != str(mover.id)}
            yield FactSet(other.id, sheet.DISTANCES, rest or None)


def reach_in_words(weapon: Weapon) -> str:
    band = f", with disadvantage within {weapon.awkward_within}" if weapon.awkward_within >= 0 else ""
    return f"{weapon.name} reaches {weapon.range}{band}."


def outreaches(strike: Strike, mover: Combatant) -> bool:
    return strike.weapon is not None and strike.is_melee and strike.weapon.range > sheet.loadout(mover).melee_range


def provokes(strike: Strike, mover: Combatant, start: int, end: int) -> bool:
    """Says whether a move leaves an attack's range, or enters a melee range longer than the mover's own."""
    if strike.weapon is None:
        return True
    reach = strike.weapon.range
    return start <= reach < end or (end <= reach < start and outreaches(strike, mover))
