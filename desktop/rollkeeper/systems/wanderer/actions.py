"""A turn's action: an attack or an active trait."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from rollkeeper.core.combatants import effects, meters
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Effect, Payment
from rollkeeper.core.model.events import Edited, Logged, MeterChanged, Tallied
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Action, Target
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.wanderer import attacks, sheet, targeting, wording
from rollkeeper.systems.wanderer.tables import PLAIN_ATTACK, TRAITS, Trait

_LASTING = ("advantage", "disadvantage", "hide", "taunt")


def _has(state: State, actor: Combatant, trait: Trait) -> bool:
    granted = trait.name in sheet.build(state, actor).uses
    return trait is PLAIN_ATTACK or granted or trait.name in actor.sheet["traits"] or trait in sheet.own(actor)


def _out_of_uses(actor: Combatant, trait: Trait) -> str | None:
    spent = trait.uses is not None and not actor.meter(sheet.uses_of(trait.name)).value
    return f"{actor.name} has no uses of {trait.name} left." if spent else None


def _nobody(trait: Trait) -> str:
    return f"There is nobody whom {trait.name} can reach."


def available(state: State, actor: Combatant) -> list[Action]:
    own = [PLAIN_ATTACK, *sheet.build(state, actor).actives.values()]
    found = []
    for trait in own:
        uses = None if trait.uses is None else actor.meter(sheet.uses_of(trait.name)).value
        refusal = _out_of_uses(actor, trait) or (
            None if targeting.can_reach_anyone(state, actor, trait) else _nobody(trait)
        )
        found.append(Action(trait.name, trait.glyph, trait.text, trait.targeted, uses, refusal))
    return [*found, *_lacking(actor.name, tuple(actor.sheet["traits"]), tuple(action.name for action in found))]


@lru_cache(maxsize=256)
def _lacking(name: str, on_sheet: tuple[str, ...], usable: tuple[str, ...]) -> tuple[Action, ...]:
    def refusal(trait: Trait) -> str:
        return f"{trait.name} is passive." if trait.name in on_sheet else f"{name} does not have {trait.name}."

    others = (trait for trait in TRAITS.values() if trait.name not in usable)
    return tuple(Action(t.name, t.glyph, t.text, t.targeted, None, refusal(t), on_sheet=False) for t in others)


def targets(state: State, actor: Combatant, trait: Trait) -> list[Target]:
    scope = (target for target in state.lineup() if targeting.is_in_scope(actor, trait, target))
    return [Target(target.id, targeting.refusal(state, actor, trait, target)) for target in scope]


def act(context: Context, actor: Combatant, trait: Trait, target: Combatant | None) -> Events:
    state, costs = context.state, []
    if trait is not PLAIN_ATTACK:
        if not _has(state, actor, trait):
            yield from _grant(context, actor, trait)
            if trait.uses is None:
                return
        if trait.uses is None:
            raise Refusal(f"{trait.name} is passive: it applies by itself.")
        costs.append(sheet.uses_of(trait.name))
    if sheet.is_down(actor):
        yield from context.forbid(f"{actor.name} is down.")
    if context.speaker is None and not actor.meter(sheet.ACTIONS).value:  # W-13
        yield from context.forbid(f"{actor.name} has already acted this turn. `next` ends it.")
    if costs:
        yield from context.forbid(_out_of_uses(actor, trait))
    reached, is_attack = _reached(state, actor, trait, target), "attack" in trait.kinds
    if target is not None and trait.targeted:
        yield from context.forbid(targeting.refusal(state, actor, trait, target))

    if actor.id in state.acting:
        costs += (sheet.ACTIONS, sheet.IDLE) if is_attack else (sheet.ACTIONS,)
    paid: tuple[Payment, ...] = ()
    for key in costs:
        if actor.meter(key).value:
            paid += (Payment(actor.id, key, -1),)
            yield MeterChanged(actor.id, key, -1)

    if is_attack:
        yield from attacks.declare(context, actor, trait, reached, paid)
        return
    if trait.does("heal"):
        yield from _heal(actor, trait, reached)
    if lasting := lasting_effect(trait):
        yield from _begin_effect(state, actor, trait, replace(lasting, holders=tuple(c.id for c in reached)))


def _grant(context: Context, actor: Combatant, trait: Trait) -> Events:
    yield from context.forbid(f"{actor.name} does not have {trait.name}.")
    yield Edited(actor.id, actor.name, actor.side, {**actor.sheet, "traits": [*actor.sheet["traits"], trait.name]})
    yield from meters.match_sheet(context, actor)
    yield Logged(f"{actor.name} now has {trait.name}.", "note", (actor.id,))


def _reached(state: State, actor: Combatant, trait: Trait, target: Combatant | None) -> list[Combatant]:
    if trait.targeted:
        if target is None:
            raise Refusal(f"{trait.name} needs a target.")
        if target is actor and trait.does("attack"):
            raise Refusal(f"It is {actor.name} who is attacking: name someone else as the target.")
        return [target]
    if target is not None and not (trait.target == "self" and target is actor):
        raise Refusal(f"{trait.name} takes no target.")
    reached = targeting.reached(state, actor, trait)
    if not reached:
        raise Refusal(_nobody(trait))
    return reached


def _heal(actor: Combatant, trait: Trait, reached: Sequence[Combatant]) -> Events:
    amount = trait.total("heal")
    healed = [ally for ally in reached if meters.room(ally, sheet.HP, amount)]
    for ally in healed:
        yield from meters.change(ally, sheet.HP, amount)
        yield Tallied(actor.id, "heal")
    text = partial(wording.healing, actor.name, trait.name, healed)
    yield Logged(text(), "result", (actor.id, *(ally.id for ally in healed)), guarded=text(guarded=True))


def lasting_effect(trait: Trait) -> Effect | None:
    """What an active trait leaves behind until its user's next turn (W-9)."""
    tags = tuple(part.do for part in trait.effects if part.do in _LASTING)
    if not tags or trait.uses is None or trait.does("attack"):
        return None
    return Effect(0, trait.name, (), ends="turn-start", ends_when_down="taunt" in tags, tags=tags, glyph=trait.glyph)


def _begin_effect(state: State, actor: Combatant, trait: Trait, effect: Effect) -> Events:
    effect = replace(effect, source=actor.id)
    yield from effects.begin(state, effect)
    whom = names.listing(map(state.name, effect.holders), most=4)
    meanings = {
        "advantage": f"advantage for {whom}",
        "disadvantage": f"disadvantage for {whom}",
        "hide": f"enemies cannot target {whom}",
        "taunt": f"enemies can target only {whom}",
    }
    meaning = names.listing(meanings[tag] for tag in effect.tags)
    text = f"{actor.name} uses {trait.name}: {meaning} {effects.when_it_ends(state, effect)}."
    yield Logged(text, "result", (actor.id, *effect.holders))
