"""Starting and ending effects."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model import wording
from rollkeeper.core.model.data import Boundary, Effect
from rollkeeper.core.model.events import EffectEnded, EffectSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events

_GLYPHS = ("arrow_up_bold_circle", "arrow_down_bold_circle")


def _ends_with_this_turn(state: State, effect: Effect) -> bool:
    """Says whether the end of the current turn will be counted against an effect."""
    is_running = effect.ends == "turn-end" and effect.source in state.acting
    return is_running and not (state.progress and effect.source in state.progress.ended)


def when_it_ends(state: State, effect: Effect) -> str:
    return wording.plain(worded_ending(state, effect))


def worded_ending(state: State, effect: Effect) -> str:
    """Says when an effect ends, for a line of the log."""
    if effect.ends == "round-end":
        return f"until round {state.round + effect.turns - 1} ends"
    if effect.source is None or effect.ends is None:
        return "until cleared"
    owner = "their" if effect.glyph in _GLYPHS else f"{state.mention(effect.source)}'s"
    ahead = effect.turns - _ends_with_this_turn(state, effect)
    if ahead > 1:
        return f"for {ahead} more of {owner} turns"
    if effect.ends == "turn-start":
        return f"until {owner} next turn"
    return f"until {owner} next turn ends" if ahead else f"until {owner} turn ends"


def lasting_from_now(state: State, effect: Effect) -> Effect:
    """Returns the effect made longer by the current turn, which is not one of those that it lasts for."""
    return replace(effect, turns=effect.turns + _ends_with_this_turn(state, effect))


def begin(state: State, effect: Effect) -> Events:
    """Starts an effect under a new id."""
    yield EffectSet(replace(effect, id=state.next_id))


def end(state: State, effect: Effect) -> Events:
    yield EffectEnded(effect.id)
    holders = [who for who in effect.holders if who in state.combatants]
    whose = f" for {wording.listing(map(state.mention, holders))}" if holders else ""
    yield Logged(f"{effect.name} ends{whose}.", "note", effect.holders)


def pass_boundary(context: Context, who: int | None, boundary: Boundary) -> Events:
    state = context.state
    for effect in list(state.effects.values()):
        if effect.source == who and effect.ends == boundary:
            if effect.turns > 1:
                yield EffectSet(replace(effect, turns=effect.turns - 1))
            elif context.quiet:
                yield EffectEnded(effect.id)
            else:
                yield from end(state, effect)


def tidy(context: Context) -> Events:
    """Ends the effects whose source has left or fallen, and drops holders who have left."""
    state = context.state
    for effect in list(state.effects.values()):
        holders = tuple(who for who in effect.holders if who in state.combatants)
        source = None if effect.source is None else state.combatants.get(effect.source)
        gone = effect.source is not None and source is None
        fallen = effect.ends_when_down and source is not None and context.system.combatants.is_down(source)
        if gone or fallen or not holders:
            yield from end(state, effect)
        elif holders != effect.holders:
            yield EffectSet(replace(effect, holders=holders))


def give(context: Context, who: int, name: str, source: int | None = None) -> Events:
    """Gives an effect as the host's correction. It runs out with `source`, by default whoever's turn it is."""
    state = context.state
    presets = {preset.effect.name: preset for preset in context.system.combatants.effect_presets()}
    preset = presets[names.pick("effect", name, list(presets))]
    if source is None:
        source = who if preset.on_source or state.turn is None else state.turn
    effect = lasting_from_now(state, replace(preset.effect, holders=(who,), source=source))
    yield from begin(state, effect)
    text = f"The host gives {state.mention(who)} {effect.name}, {worded_ending(state, effect)}."
    yield Logged(text, "note", (who, source))


def give_freely(
    context: Context,
    whom: Sequence[int],
    name: str,
    *,
    turns: int = 0,
    rounds: int = 0,
    like: str = "",
    harmful: bool = False,
) -> Events:
    """Gives a buff or debuff in the host's words. It changes rolls only if it acts `like` one of the system's."""
    state, name = context.state, names.one_line(name)[:40]
    if not name:
        raise Refusal("The effect needs a name.")
    if turns and rounds:
        raise Refusal("Give the length in turns or in rounds, not both.")
    presets = {preset.effect.name: preset.effect for preset in context.system.combatants.effect_presets()}
    model = presets[names.pick("effect", like, list(presets))] if like else Effect(0, name, ())
    # A system may know an effect by its name alone.
    shown = model.name if like and not model.tags else name
    effect = Effect(0, shown, tuple(whom), turns=turns or rounds or 1, tags=model.tags, glyph=_GLYPHS[harmful])
    if turns:  # Each holder counts their own turns.
        for who in whom:
            yield from begin(
                state, lasting_from_now(state, replace(effect, holders=(who,), source=who, ends="turn-end"))
            )
    else:
        yield from begin(state, replace(effect, ends="round-end" if rounds else None))
    length = (
        f"for {names.counted(turns or rounds, 'turn' if turns else 'round')}" if turns or rounds else "until cleared"
    )
    yield Logged(f"{name} on {wording.listing(map(state.mention, whom))}, {length}.", "result", tuple(whom))


def clear_all(context: Context, effect_ids: Sequence[int]) -> Events:
    for effect_id in effect_ids:
        yield from end(context.state, context.state.effects[effect_id])


def clear(context: Context, effect_id: int, who: int) -> Events:
    """Ends an effect for one holder, as the host's correction."""
    effect = context.state.effects[effect_id]
    holders = tuple(holder for holder in effect.holders if holder != who)
    if holders:
        yield EffectSet(replace(effect, holders=holders))
        yield Logged(f"{effect.name} ends for {context.state.mention(who)}.", "note", (who,))
    else:
        yield from end(context.state, effect)
