"""Sonder's own commands: movement, falls, and changing an open roll."""

from collections.abc import Callable

from rollkeeper.core.combatants import health, meters
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Roll
from rollkeeper.core.model.events import FactSet, Logged, RollSet
from rollkeeper.core.model.state import State
from rollkeeper.core.play import actions
from rollkeeper.core.ruleset.system import Context, Events, Verb
from rollkeeper.core.ruleset.words import Words
from rollkeeper.systems.sonder import conditions, defending, distances, rolls, sheet
from rollkeeper.systems.sonder.loadout import DEFENSES
from rollkeeper.systems.sonder.tables import RULES

_SAFE_FALL = 4


def _blocks(words: Words, options: dict[str, str]) -> int | None:
    """Reads the blocks as a word, or as `blocks=` from the window."""
    given = words.word("The blocks") if words.rest else options.pop("blocks", None)
    if options:
        raise words.refuse(f"{next(iter(options))}= does not belong here.")
    return None if given is None else names.whole_number(given, "The blocks", 0)


def new_distance_key(other: Combatant) -> str:
    """Names the field in which the window gives the distance to someone after a move."""
    return f"to{other.id}"


def blocks_left(state: State, mover: Combatant) -> int:
    """Gives how far someone can still move. A Sprint after the move gives the rest of the new speed (S-16)."""
    speed = conditions.speed(state, mover)
    if mover.meter(sheet.MOVEMENT).value:
        return speed
    return max(0, speed - int(mover.facts[sheet.MOVED])) if sheet.MOVES_AGAIN in mover.facts else 0


def _move(context: Context, words: Words) -> Events:
    state, actor, options = context.state, actions.actor(context), words.options()
    apart = [(other, options.pop(new_distance_key(other), None)) for other, _ in distances.known(state, actor)]
    blocks, speed = _blocks(words, options), conditions.speed(state, actor)
    yield from context.forbid(f"{actor.name} is down." if sheet.is_down(actor) else None)
    limit = f"{actor.name}'s speed is {speed}."
    if context.speaker is None and not actor.meter(sheet.MOVEMENT).value:
        if sheet.MOVES_AGAIN in actor.facts:
            speed = blocks_left(state, actor)
            limit = f"{actor.name} has {names.counted(speed, 'block')} left to move."
        else:
            yield from context.forbid(f"{actor.name}'s Movement is spent.")
    yield from context.forbid(limit if (blocks or 1) > speed else None)
    if actor.id in context.state.acting:
        yield from meters.change(actor, sheet.MOVEMENT, -1)
        yield FactSet(actor.id, sheet.MOVING, True)
        yield FactSet(actor.id, sheet.MOVED, actor.facts.get(sheet.MOVED, 0) + (speed if blocks is None else blocks))
        yield FactSet(actor.id, sheet.MOVES_AGAIN, None)
        yield FactSet(actor.id, sheet.MOVED_FROM, actor.facts.get(sheet.DISTANCES))
    yield from distances.forget(state, actor)
    for other, given in apart:
        if given is not None:
            yield from distances.remember(actor, other, names.whole_number(given, f"The distance to {other.name}", 0))
    how_far = f"up to {speed} blocks" if blocks is None else names.counted(blocks, "block")
    yield Logged(f"{actor.mention} moves {how_far}.", "action", (actor.id,))


def _fall(context: Context, words: Words) -> Events:
    combatant = context.state.combatants[words.who(context.state, spare=int(len(words.rest) > 1))]
    if (blocks := _blocks(words, words.options())) is None:
        raise words.refuse("The height is missing.")
    yield from distances.forget(context.state, combatant)
    wounds = max(0, blocks - _SAFE_FALL)
    yield from meters.change(combatant, sheet.HP, -wounds * RULES.wounds["minor"])
    outcome = names.counted(wounds, "minor wound") if wounds else "unhurt"
    yield Logged(f"{combatant.mention} falls {names.counted(blocks, 'block')}: {outcome}.", "result", (combatant.id,))
    if wounds:
        yield health.told(context, combatant)


def _defend(context: Context, words: Words) -> Events:
    defender = context.state.combatants[words.who(context.state, spare=1)]
    yield from defending.change(context, defender, words.choice("defense", list(DEFENSES)))


def _change_pool(context: Context, who: int, change: Callable[[Roll], Roll]) -> Events:
    own = ((e, i) for e in context.state.stack for i, roll in enumerate(e.rolls) if roll.who == who and roll.pool)
    if (found := next(own, None)) is None:
        raise Refusal(f"{context.state.name(who)} has no pool open.")
    exchange, index = found
    roll = change(exchange.rolls[index])
    yield RollSet(exchange.id, index, roll)
    yield Logged(f"The host has {context.state.mention(who)} roll {rolls.describe(roll)}.", "note", (who,))


def _dc(context: Context, words: Words) -> Events:
    who, dc = words.who(context.state, spare=1), words.number("The DC", 2, rolls.SIDES)  # S-2
    yield from _change_pool(context, who, lambda roll: rolls.with_named_dc(roll, dc))


def _focus(context: Context, words: Words) -> Events:
    who, on = words.who(context.state, spare=1), names.yes_or_no("focus", words.word("on or off"))
    own = sheet.loadout(context.state.combatants[who]).character

    def with_focus(roll: Roll) -> Roll:
        return rolls.with_focus(roll, own.focus_in(rolls.PoolData.of(roll).sub))

    yield from _change_pool(context, who, with_focus if on else rolls.without_focus)


VERBS = (
    Verb("move [BLOCKS]", "Spends the Movement, which may provoke reactions.", _move, acts=True),
    Verb("fall NAME BLOCKS", "A fall: one minor wound for each block past 4.", _fall),
    Verb("defend NAME DEFENSE", "Changes the defense still to be rolled.", _defend),
    Verb("dc NAME N", "Names the DC of an open pool, from 2 to 10.", _dc),
    Verb("focus NAME on|off", "Whether focus applies to an open pool.", _focus),
)
