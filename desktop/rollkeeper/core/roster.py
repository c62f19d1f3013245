"""Who is in the encounter, and under which house rules."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rollkeeper.core import exchanges, initiative, marks, meters, names, order, turns, whose_turn
from rollkeeper.core.character import Character
from rollkeeper.core.display import Switch
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import (
    Edited,
    EffectEnded,
    ExchangeClosed,
    FactSet,
    Joined,
    Left,
    Logged,
    Marked,
    RuleSet,
    TurnSet,
)
from rollkeeper.core.model import NO_MARKS, PARTY, Combatant, Marks
from rollkeeper.core.state import State
from rollkeeper.core.system import RuleSystem
from rollkeeper.core.table import Events, Table

MOST_COMBATANTS = 200
LONGEST_NAME = 60
_TIMES = re.compile(r"(.*\S)\s+[x×]\s?([0-9]+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Member:
    """A combatant outside any encounter: a saved NPC, or one of a saved party or wave. A stored format."""

    name: str
    side: str
    sheet: dict[str, Any]
    realm: str = ""
    marks: Marks = NO_MARKS

    @staticmethod
    def of(state: State, combatant: Combatant) -> "Member":
        own = replace(state.marks_of(combatant.id), away=False)
        return Member(combatant.name, combatant.side, combatant.sheet, combatant.realm, own)


def add(
    table: Table,
    name: str,
    side: str,
    options: Mapping[str, str] | None = None,
    character: Character | None = None,
    flag: str = "",
) -> Events:
    """Adds one combatant, or several if the name ends like `Gnoll x4`."""
    system, options = table.system, dict(options or {})
    if character is not None and _side(side) == PARTY:
        yield from _flag_build(table, character)
        illegal = (problem.message for problem in system.problems(character) if problem.severity == "illegal")
        flag = flag or " ".join(illegal)
    own = marks.amend(Marks(flag=flag), options)
    sheet = system.amend_sheet(system.battle_sheet(character), options)
    yield from enter(table, Member(name, side, sheet, names.one_line(character.realm) if character else "", own))


def enter(table: Table, member: Member) -> Events:
    state, side = table.state, _side(member.side)
    new_names = _new_names(table, _label(member.name), side, member.realm)
    if len(state.combatants) + len(new_names) > MOST_COMBATANTS:
        raise Refusal(f"An encounter holds at most {MOST_COMBATANTS} combatants.")
    for new_name in new_names:
        who = state.next_id
        yield Joined(Combatant(who, new_name, side, member.sheet, realm=member.realm))
        if member.marks != NO_MARKS:
            yield Marked(who, member.marks)
        yield from meters.match_sheet(table, state.combatants[who])
        yield Logged(f"{new_name} joins {'the party' if side == PARTY else f'the side of {side}'}.", "note", (who,))
        yield from table.system.arrived(table, state.combatants[who])
        if initiative.has_started(state):
            yield from initiative.ask_late(table, who)


def enter_all(table: Table, members: Iterable[Member]) -> Events:
    """A saved party or wave. Players who are here already stay as they are, and NPCs take the next numbers."""
    new = [member for member in members if member.side != PARTY or not _holder(table.state, member.name)]
    if not new:
        raise Refusal("They are all here already.")
    for member in new:
        stem, number = names.split_number(member.name)
        is_counted = member.side != PARTY and number is not None and split_count(member.name)[0] == member.name
        yield from enter(table, replace(member, name=f"{stem} x1") if is_counted else member)


def _flag_build(table: Table, character: Character) -> Events:
    problems = [p for p in table.system.problems(character) if p.severity != "warning"]
    is_only_unfinished = all(problem.severity == "missing" for problem in problems)
    if not problems or (table.live and is_only_unfinished):
        return  # Most sign-ups leave out their skills, and twenty such lines would bury the log.
    text = f"{character.label}'s build: {' '.join(problem.message for problem in problems)}"
    if table.live or is_only_unfinished:
        yield Logged(text)
    else:
        yield from table.forbid(text)


def _label(name: str) -> str:
    name = names.one_line(name)
    if not name:
        raise Refusal("A combatant needs a name.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f'"{name[:20]}…" is too long for a name: the most is {LONGEST_NAME} letters.')
    return name


def _side(side: str) -> str:
    if not (side := names.fold(names.one_line(side))):
        raise Refusal("A combatant needs a side, such as party or foes.")
    return side[:LONGEST_NAME]


def _holder(state: State, name: str) -> Combatant | None:
    return next((c for c in state.combatants.values() if names.fold(c.name) == names.fold(name)), None)


def split_count(name: str) -> tuple[str, int]:
    """`Gnoll x4` is four of `Gnoll`."""
    times = _TIMES.fullmatch(name)
    return (times[1], int(times[2])) if times else (name, 1)


def _new_names(table: Table, name: str, side: str, realm: str) -> list[str]:
    state = table.state
    if times := _TIMES.fullmatch(name):
        if not 1 <= int(times[2]) <= MOST_COMBATANTS:
            raise Refusal(f"The number to add must be from 1 to {MOST_COMBATANTS}, not {times[2]}.")
        return _numbered(state, times[1], int(times[2]))
    holder = _holder(state, name)
    if table.live and side != PARTY:
        stem, number = names.split_number(name)
        if holder or (number is None and _highest_number(state, stem) > 1):
            return _numbered(state, stem, 1)
    if holder and realm and names.squash(realm) != names.squash(holder.realm):
        name = f"{name}-{realm.replace(' ', '')}"
        holder = _holder(state, name)
    if holder:
        raise Refusal(f'{holder.name} is already here. "{name} x1" adds another, with a number.')
    return [name]


def _highest_number(state: State, stem: str) -> int:
    """Counts those who have left too, so that a number never means two creatures in one battle."""
    used = [*(c.name for c in state.combatants.values()), *(state.departed.values() if state.round else ())]
    parts = map(names.split_number, used)
    return max((number or 1 for own, number in parts if names.fold(own) == names.fold(stem)), default=0)


def _numbered(state: State, stem: str, count: int) -> list[str]:
    first = _highest_number(state, stem) + 1
    while any(_holder(state, f"{stem} {number}") for number in range(first, first + count)):
        first += 1
    return [f"{stem} {number}" for number in range(first, first + count)]


def edit(table: Table, who: int, options: Mapping[str, str]) -> Events:
    """Changes a name, a side, or any key that `add` takes."""
    state = table.state
    combatant, options = state.combatants[who], dict(options)
    old_name, name = combatant.name, _label(options.pop("name", combatant.name))
    side = _side(options.pop("side", combatant.side))
    if (holder := _holder(state, name)) and holder.id != who:
        raise Refusal(f"{holder.name} is already here.")
    own, old_sheet = marks.amend(state.marks_of(who), options), combatant.sheet
    sheet = table.system.amend_sheet(old_sheet, options) if options else old_sheet
    yield from marks.change(table, who, own if sheet == old_sheet else replace(own, flag=""))
    if own.away and who == state.turn and not state.blocking and whose_turn.up_next(state, table.system):
        yield from turns.end_turn(table)
    if not options and (name, side) == (old_name, combatant.side):
        return
    yield Edited(who, name, side, sheet)
    yield from table.system.edited(table, combatant, old_sheet)
    yield from meters.match_sheet(table, combatant)
    text = f"The host changes {name}'s sheet." if name == old_name else f"{old_name} is now called {name}."
    yield Logged(text, "note", (who,))


def remove(table: Table, who: int) -> Events:
    state = table.state
    had_turn = state.turn == who
    if who in state.order:
        yield from order.rearrange(state, tuple(other for other in state.order if other != who))
    if had_turn:
        yield TurnSet(None, state.round)
    yield Left(who)
    yield Logged(f"{state.name(who)} leaves the battle.", "note", (who,))
    yield from exchanges.tidy(table)
    if had_turn:
        yield from turns.begin_next(table)


def new_battle(table: Table, *, keep_wounds: bool = False) -> Events:
    """Keeps the party, refilled, and clears the rest."""
    state = table.state
    yield from [ExchangeClosed(exchange) for exchange in state.exchanges]
    yield from [EffectEnded(effect) for effect in state.effects]
    yield TurnSet(None, 0)
    yield from initiative.forget(state)
    for combatant in list(state.combatants.values()):
        if not combatant.is_player:
            yield Left(combatant.id)
            continue
        bars = (t.meter for t in table.system.trackers(state, combatant) if t.style == "health")
        kept = {*bars, *table.system.wound_keys} if keep_wounds else set()
        for key in [key for key in combatant.meters if key not in kept]:
            yield from meters.fill(combatant, key)
        yield from [FactSet(combatant.id, fact, None) for fact in combatant.facts if fact not in kept]
        yield from table.system.arrived(table, combatant)
    yield Logged("A new battle, with wounds carried over" if keep_wounds else "A new battle", "round")


def read_rule(system: RuleSystem, name: str, value: str) -> tuple[Switch, str]:
    switches = {switch.name: switch for switch in system.switches}
    switch = switches[names.pick("house rule", name, list(switches))]
    if switch.number and names.is_number(value):
        return switch, str(names.whole_number(value, switch.title, 1))
    return switch, names.pick(f"{switch.name} setting", value, list(switch.values))


def set_rule(table: Table, name: str, value: str) -> Events:
    switch, value = read_rule(table.system, name, value)
    yield RuleSet(switch.name, value)
    yield Logged(f"House rule: {switch.values.get(value) or switch.number.format(value)}")
    for combatant in table.state.combatants.values():
        yield from meters.match_sheet(table, combatant)
