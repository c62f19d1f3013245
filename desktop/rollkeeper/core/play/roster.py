"""Who is in the encounter, and under which house rules."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from rollkeeper.core.combatants import marks, meters, records
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model import wording
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import NO_MARKS, PARTY, Combatant, Marks
from rollkeeper.core.model.events import (
    Edited,
    EffectEnded,
    ExchangeClosed,
    FactSet,
    Joined,
    Left,
    Logged,
    Marked,
    ProgressSet,
    Recorded,
    RuleSet,
    TurnSet,
)
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.model.state import State
from rollkeeper.core.play import engine, exchanges
from rollkeeper.core.ruleset.display import Switch
from rollkeeper.core.ruleset.system import Context, Events, RuleSystem
from rollkeeper.core.turns import advance, initiative, order, whose_turn

MOST_COMBATANTS = 200
LONGEST_NAME = 60
_TIMES = re.compile(r"(.*\S)\s+[x×]\s?([0-9]+)", re.IGNORECASE)


def add(
    context: Context,
    name: str,
    side: str,
    options: Mapping[str, str] | None = None,
    character: Character | None = None,
    flag: str = "",
) -> Events:
    """Adds one combatant, or several if the name ends like `Gnoll x4`."""
    system, options = context.system, dict(options or {})
    is_player = _side(side) == PARTY or names.fold(options.get("player", "")) == "yes"
    if character is not None and is_player:
        yield from _flag_build(context, character)
        illegal = (
            problem.message for problem in system.characters.problems(character) if problem.severity == "illegal"
        )
        flag = flag or " ".join(illegal)
    realm = names.one_line(character.realm) if character else ""
    regular = context.regular(_label(name), realm) if is_player else None
    own = marks.amend(Marks(flag=flag, note=regular.note if regular else ""), options, split_count(_label(name))[0])
    sheet = system.combatants.amend_sheet(system.characters.battle_sheet(character), options)
    if regular and character is None:
        name, realm = regular.name, regular.realm
        if regular.sheet is not None and not options:  # A build that is typed out takes the place of the last one.
            sheet, own = regular.sheet, replace(own, flag=f"{regular.flag} {flag}".strip())
    yield from enter(context, SavedCombatant(name, side, sheet, realm, own))


def as_player(side: str) -> dict[str, str]:
    """Returns the keys of `add` that make a player of someone who joins this side."""
    return {} if _side(side) == PARTY else {"player": "yes"}


def enter(context: Context, member: SavedCombatant) -> Events:
    state, side = context.state, _side(member.side)
    new_names = _new_names(context, _label(member.name), member.realm, is_player=replace(member, side=side).is_player)
    if len(state.combatants) + len(new_names) > MOST_COMBATANTS:
        raise Refusal(f"An encounter holds at most {MOST_COMBATANTS} combatants.")
    for new_name in new_names:
        who = state.next_id
        yield Joined(Combatant(who, new_name, side, member.sheet, realm=member.realm))
        if member.marks != NO_MARKS:
            yield Marked(who, member.marks)
        yield from meters.match_sheet(context, state.combatants[who])
        yield Logged(
            f"{state.mention(who)} joins {'the party' if side == PARTY else f'the side of {side}'}.", "note", (who,)
        )
        if state.combatants[who].is_player and (before := context.last_seen(state.combatants[who])):
            yield from _carry_wounds(context, state.combatants[who], before)
        yield from context.system.combatants.arrived(context, state.combatants[who])
        if initiative.has_started(state):
            yield from initiative.admit(context, who)


def _wound_keys(context: Context, combatant: Combatant) -> list[str]:
    """Lists the meters and facts that are kept when wounds carry over."""
    trackers = context.system.combatants.trackers(context.state, combatant)
    return [*(t.meter for t in trackers if t.style == "health"), *context.system.combatants.wound_keys]


def _carry_wounds(context: Context, combatant: Combatant, before: Combatant) -> Events:
    """Makes someone as hurt as an earlier event left them. A weaker build alone never puts them down."""
    unhurt, keys = combatant.copy(), _wound_keys(context, combatant)
    yield from [FactSet(combatant.id, key, before.facts[key]) for key in keys if key in before.facts]
    yield from meters.match_sheet(context, combatant)
    for key in keys:
        old, new = before.meter(key), combatant.meter(key)
        if old.maximum:
            value = max(1, new.maximum - (old.maximum - old.value)) if old.value else 0
            yield from meters.change(combatant, key, value - new.value)
    if combatant != unhurt:
        yield Logged(f"{combatant.mention} carries wounds from the last event.", "note", (combatant.id,))


def enter_all(context: Context, members: Iterable[SavedCombatant]) -> Events:
    """Adds a saved party or wave. Players who are here already stay as they are, and NPCs take the next numbers."""
    new = [member for member in members if not member.is_player or not _holder(context.state, member.name)]
    if not new:
        raise Refusal("They are all here already.")
    for member in new:
        stem, number = names.split_number(member.name)
        is_counted = not member.is_player and number is not None and split_count(member.name)[0] == member.name
        yield from enter(context, replace(member, name=f"{stem} x1") if is_counted else member)


def _flag_build(context: Context, character: Character) -> Events:
    problems = [p for p in context.system.characters.problems(character) if p.severity != "warning"]
    is_only_unfinished = all(problem.severity == "missing" for problem in problems)
    if not problems or (context.live and is_only_unfinished):
        return  # Most sign-ups leave out their skills, and twenty such lines would bury the log.
    text = f"{character.label}'s build: {' '.join(problem.message for problem in problems)}"
    if context.live or is_only_unfinished:
        yield Logged(text)
    else:
        yield from context.forbid(text)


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
    """Splits `Gnoll x4` into `Gnoll` and 4."""
    times = _TIMES.fullmatch(name)
    return (times[1], int(times[2])) if times else (name, 1)


def _new_names(context: Context, name: str, realm: str, *, is_player: bool) -> list[str]:
    state = context.state
    if times := _TIMES.fullmatch(name):
        if not 1 <= int(times[2]) <= MOST_COMBATANTS:
            raise Refusal(f"The number to add must be from 1 to {MOST_COMBATANTS}, not {times[2]}.")
        return _numbered(state, times[1], int(times[2]))
    holder = _holder(state, name)
    if context.live and not is_player:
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
    """Returns the highest number in use. Those who left count, so that a number never means two creatures."""
    used = [*(c.name for c in state.combatants.values()), *(state.departed.values() if state.round else ())]
    parts = map(names.split_number, used)
    return max((number or 1 for own, number in parts if names.fold(own) == names.fold(stem)), default=0)


def _numbered(state: State, stem: str, count: int) -> list[str]:
    first = _highest_number(state, stem) + 1
    while any(_holder(state, f"{stem} {number}") for number in range(first, first + count)):
        first += 1
    return [f"{stem} {number}" for number in range(first, first + count)]


def edit(context: Context, who: int, options: Mapping[str, str]) -> Events:
    """Changes a name, a side, or any key that `add` takes."""
    state = context.state
    combatant, options = state.combatants[who], dict(options)
    old_name, name = combatant.name, _label(options.pop("name", combatant.name))
    side = _side(options.pop("side", combatant.side))
    if (holder := _holder(state, name)) and holder.id != who:
        raise Refusal(f"{holder.name} is already here.")
    own, old_sheet = marks.amend(state.marks_of(who), options, name), combatant.sheet
    sheet = context.system.combatants.amend_sheet(old_sheet, options) if options else old_sheet
    if context.live and combatant.is_player and side != PARTY and own.player is None:
        own = replace(own, player=True)  # In the window, a player who changes sides stays a player.
    was_player = combatant.is_player
    yield from marks.change(context, who, own if sheet == old_sheet else replace(own, flag=""))
    if own.away and state.acting == (who,) and not state.blocking and whose_turn.up_next(state, context.system):
        yield from advance.end_turn(context)
    if not options and (name, side) == (old_name, combatant.side):
        if was_player != combatant.is_player:
            yield from meters.match_sheet(context, combatant)
        return
    yield Edited(who, name, side, sheet)
    yield from context.system.combatants.edited(context, combatant, old_sheet)
    yield from meters.match_sheet(context, combatant)
    now, before = combatant.mention, wording.marked("name", old_name, who)
    text = f"The host changes {now}'s sheet." if name == old_name else f"{before} is now called {now}."
    yield Logged(text, "note", (who,))


def change_build(context: Context, who: int, character: Character, flag: str = "") -> Events:
    """Gives someone another character's sheet. Their name, side and wounds stay."""
    combatant = context.state.combatants[who]
    old_sheet = combatant.sheet
    yield Marked(who, replace(context.state.marks_of(who), flag=flag))
    yield Edited(who, combatant.name, combatant.side, context.system.characters.battle_sheet(character))
    yield from context.system.combatants.edited(context, combatant, old_sheet)
    # A system may take from a new sheet what holds only on joining, such as the health to begin with.
    arrival = engine.attempt(
        context, lambda trying: context.system.combatants.arrived(trying, trying.state.combatants[who])
    )
    yield from (event for event in arrival if isinstance(event, Edited))
    yield from meters.match_sheet(context, combatant)
    yield Logged(f"{combatant.mention}'s build is updated.", "note", (who,))


def remove(context: Context, who: int) -> Events:
    state = context.state
    had_turn = state.acting == (who,)
    if state.progress is None and state.order:
        yield ProgressSet(whose_turn.progress(state))
    yield from advance.leave_turn(state, [who])
    if who in state.order:
        yield from order.rearrange(state, tuple(other for other in state.order if other != who))
    yield Left(who)
    yield Logged(f"{state.mention(who)} leaves the battle.", "note", (who,))
    yield from exchanges.tidy(context)
    if had_turn:
        yield from advance.begin_next(context)


def new_battle(context: Context, *, keep_wounds: bool = False) -> Events:
    """Begins a new battle, which keeps the party, refilled, and clears the rest."""
    state = context.state
    yield from [ExchangeClosed(exchange) for exchange in state.exchanges]
    yield from [EffectEnded(effect) for effect in state.effects]
    yield TurnSet(None, 0)
    yield from [Recorded(key, None) for key in (records.TRIGGERS, records.WAVES) if key in state.records]
    yield from initiative.forget(state)
    for combatant in list(state.combatants.values()):
        if not combatant.is_player:
            yield Left(combatant.id)
            continue
        kept = _wound_keys(context, combatant) if keep_wounds else []
        for key in [key for key in combatant.meters if key not in kept]:
            yield from meters.fill(combatant, key)
        yield from [FactSet(combatant.id, fact, None) for fact in combatant.facts if fact not in kept]
        yield from context.system.combatants.arrived(context, combatant)
    yield Logged("A new battle, with wounds carried over" if keep_wounds else "A new battle", "round")


def read_rule(system: RuleSystem, name: str, value: str) -> tuple[Switch, str]:
    switches = {switch.name: switch for switch in system.switches}
    older = [each for each in names.matches(name, list(switches)) if not switches[each].gives_way]
    switch = switches[names.pick("house rule", name, older or list(switches))]
    if switch.read is not None:
        return switch, switch.read(value)
    if switch.number and names.is_number(value):
        return switch, str(names.whole_number(value, switch.title, 1))
    return switch, names.pick(f"{switch.name} setting", value, list(switch.values))


def set_rule(context: Context, name: str, value: str) -> Events:
    switch, value = read_rule(context.system, name, value)
    yield RuleSet(switch.name, value)
    if switch.read is not None and value:
        yield Logged(f"{switch.title}: {'; '.join(names.shortened(value.splitlines(), 12))}.")
    else:
        yield Logged(f"House rule: {switch.values.get(value) or switch.number.format(value)}")
    for combatant in context.state.combatants.values():
        yield from meters.match_sheet(context, combatant)
