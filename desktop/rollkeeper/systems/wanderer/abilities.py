"""What a host's own trait can do beyond the built-in ones. All of it is ours (W-21 to W-26)."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.combatants import effects
from rollkeeper.core.common import names
from rollkeeper.core.model.data import ANNOUNCED, PARTY, Combatant, Effect
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.model.wording import listing
from rollkeeper.core.play import roster
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.wanderer import sheet
from rollkeeper.systems.wanderer.combatants import is_down
from rollkeeper.systems.wanderer.tables import Trait

# These are tags of effects, and are stored. The last two are followed by a trait's name and a combatant's id.
_STUN, _WIND_UP, _TRAIT, _AIMED_AT = "stun", "wind-up", "trait:", "at:"
_STUNNED = Effect(0, "Stunned", (), ends="turn-end", tags=(_STUN, ANNOUNCED), glyph="arrow_down_bold_circle")


def _held(state: State, who: int, tag: str) -> Effect | None:
    return next((effect for effect in state.effects.values() if tag in effect.tags and who in effect.holders), None)


def is_stunned(state: State, combatant: Combatant) -> bool:
    return _held(state, combatant.id, _STUN) is not None


def stun(context: Context, trait: Trait, whom: Sequence[Combatant]) -> Events:
    """Stuns those who still stand, and breaks off what they were winding up (W-23)."""
    state, turns = context.state, trait.total("stun")
    standing = [each for each in whom if not is_down(each)] if turns else []
    for each in standing:
        effect = effects.lasting_from_now(state, replace(_STUNNED, holders=(each.id,), source=each.id, turns=turns))
        if (earlier := _held(state, each.id, _STUN)) is None or earlier.turns < effect.turns:
            yield from effects.begin(state, effect)
    if standing and not context.quiet:
        text = f"{trait.name} stuns {listing(c.mention for c in standing)} for {names.counted(turns, 'turn')}."
        yield Logged(text, "result", tuple(c.id for c in standing))
    for each in standing:
        if broken := winding_up(state, each):
            yield from effects.end(state, broken)


def summon(context: Context, actor: Combatant, trait: Trait) -> Events:
    """Brings NPCs in on the user's side, as many as the encounter has room for (W-24)."""
    for part in (part for part in trait.effects if part.do == "summon"):
        count = min(part.amount, roster.MOST_COMBATANTS - len(context.state.combatants))
        if not count:
            yield Logged(f"{actor.mention} uses {trait.name}, but the battle is full.", "result", (actor.id,))
            return
        yield Logged(f"{actor.mention} uses {trait.name}, and help arrives.", "result", (actor.id,))
        options = {sheet.HP: str(part.hp), "mob": "yes"} | ({"player": "no"} if actor.side == PARTY else {})
        yield from roster.add(context, f"{part.of} x{count}", actor.side, options)


def _ready_in(trait: Trait) -> str:
    """Names the fact that holds the round in which a trait can be used again."""
    return f"ready:{trait.name}"


def cooling_down(state: State, actor: Combatant, trait: Trait) -> str | None:
    ready = actor.facts.get(_ready_in(trait), 0) if trait.cooldown else 0
    return f"{trait.name} is not ready until round {ready}." if ready > state.round else None


def start_cooldown(state: State, actor: Combatant, trait: Trait, cost: Cost) -> Events:
    """Counts the cooldown from the round in which the trait lands (W-25)."""
    return cost.set_fact(actor, _ready_in(trait), state.round + trait.wind_up + trait.cooldown + 1)


def winding_up(state: State, actor: Combatant) -> Effect | None:
    return _held(state, actor.id, _WIND_UP)


def wind_up(context: Context, actor: Combatant, trait: Trait, reached: Sequence[Combatant]) -> Events:
    """Marks the user until their next turn. The mark is an effect, so the host can clear it to interrupt (W-26)."""
    aimed_at = reached if trait.targeted or trait.targets else ()
    tags = (_WIND_UP, ANNOUNCED, _TRAIT + trait.name, *(f"{_AIMED_AT}{each.id}" for each in aimed_at))
    effect = Effect(0, f"Winding up {trait.name}", (actor.id,), actor.id, "turn-end", 1, True, tags, trait.glyph)
    yield from effects.begin(context.state, effects.lasting_from_now(context.state, effect))
    whom = f" at {listing(each.mention for each in aimed_at)}" if aimed_at else ""
    yield Logged(f"{actor.mention} winds up {trait.name}{whom}. It lands on their next turn.", "result", (actor.id,))


def wound_up(state: State, actor: Combatant, effect: Effect) -> tuple[Trait, list[Combatant]]:
    """Returns the trait behind a wind-up, and those among whom it can still land."""
    name = next(tag.removeprefix(_TRAIT) for tag in effect.tags if tag.startswith(_TRAIT))
    aimed_at = {int(tag.removeprefix(_AIMED_AT)) for tag in effect.tags if tag.startswith(_AIMED_AT)}
    return sheet.action_named(actor, name), [c for c in state.lineup() if not aimed_at or c.id in aimed_at]
