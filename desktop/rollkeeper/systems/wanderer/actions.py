"""A turn's action: an attack or an active trait."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from rollkeeper.core.combatants import effects, meters
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Effect
from rollkeeper.core.model.events import Edited, EffectEnded, Logged, Tallied
from rollkeeper.core.model.state import State
from rollkeeper.core.model.wording import listing
from rollkeeper.core.ruleset.display import Action, Field, Target
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.ruleset.words import Words
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.wanderer import abilities, attacks, resisting, sheet, targeting, wording
from rollkeeper.systems.wanderer.combatants import is_down
from rollkeeper.systems.wanderer.tables import PLAIN_ATTACK, TRAITS, Trait

_AT = Field("at", "Aim at (names, or leave it to Rollkeeper)")


def hindrance(state: State, actor: Combatant, trait: Trait) -> str | None:
    """Says why a stun, a wind-up or a cooldown stands in the way of an action, if one does."""
    if state.effects and abilities.is_stunned(state, actor):
        return f"{actor.name} is stunned. `next` ends the turn."
    if trait.wind_up and abilities.winding_up(state, actor):
        return f"{actor.name} is already winding up."
    return abilities.cooling_down(state, actor, trait)


def _out_of_uses(actor: Combatant, trait: Trait) -> str | None:
    spent = trait.uses is not None and not actor.meter(sheet.uses_of(trait.name)).value
    return f"{actor.name} has no uses of {trait.name} left." if spent else None


def _nobody(trait: Trait) -> str:
    return f"There is nobody whom {trait.name} can reach."


def available(state: State, actor: Combatant) -> list[Action]:
    found = []
    for trait in (PLAIN_ATTACK, *sheet.build(state, actor).actives.values()):
        uses = None if trait.uses is None else actor.meter(sheet.uses_of(trait.name)).value
        refusal = _out_of_uses(actor, trait) or hindrance(state, actor, trait)
        if refusal is None and not any(targeting.legal(state, actor, trait, reversed(state.combatants.values()))):
            refusal = _nobody(trait)
        fields = (_AT,) if trait.targets else ()
        found.append(Action(trait.name, trait.glyph, trait.text, trait.targeted, uses, refusal, fields=fields))
    return [*found, *_lacking(actor.name, sheet.read(actor.sheet).traits, tuple(action.name for action in found))]


@lru_cache(maxsize=256)
def _lacking(name: str, on_sheet: tuple[str, ...], usable: tuple[str, ...]) -> tuple[Action, ...]:
    def refusal(trait: Trait) -> str:
        return f"{trait.name} is passive." if trait.name in on_sheet else f"{name} does not have {trait.name}."

    others = (trait for trait in TRAITS.values() if trait.name not in usable)
    return tuple(Action(t.name, t.glyph, t.text, t.targeted, None, refusal(t), on_sheet=False) for t in others)


def targets(state: State, actor: Combatant, action: str) -> list[Target]:
    trait = sheet.action_named(actor, action)
    scope = (target for target in state.lineup() if targeting.is_in_scope(actor, trait, target))
    return [Target(target.id, targeting.refusal(state, actor, trait, target)) for target in scope]


def act(
    context: Context, actor: Combatant, action: str, target: Combatant | None, options: Mapping[str, str]
) -> Events:
    """Checks an action against the rules, and takes it."""
    state, trait = context.state, sheet.action_named(actor, action)
    if trait.targets and (strange := [key for key in options if key != _AT.key]):
        raise Refusal(names.unknown("key", strange[0], [_AT.key]))
    if options and not trait.targets:
        raise Refusal(f"A Wanderer action takes no keys, so leave out {names.listing(options)}.")
    if trait is not PLAIN_ATTACK:
        built = sheet.build(state, actor)
        if trait.name not in built.actives and trait not in built.passives:
            yield from _grant(context, actor, trait)
            if trait.uses is None:
                return
        if trait.uses is None:
            raise Refusal(f"{trait.name} is passive: it applies by itself.")
    if is_down(actor):
        yield from context.forbid(f"{actor.name} is down.")
    yield from context.forbid(hindrance(state, actor, trait))
    if context.speaker is None and not actor.meter(sheet.ACTIONS).value:  # W-13
        yield from context.forbid(f"{actor.name} has already acted this turn. `next` ends it.")
    yield from context.forbid(_out_of_uses(actor, trait))
    if trait.targets:
        named = _named(state, trait, target, options.get(_AT.key, ""))
        reached = targeting.within_limit(trait, named, _reached(state, actor, trait, None))
    else:
        reached = _reached(state, actor, trait, target)
        named = reached if trait.targeted else []
    for each in named:
        yield from context.forbid(targeting.refusal(state, actor, trait, each))
    yield from take(context, actor, trait, reached)


def _named(state: State, trait: Trait, target: Combatant | None, typed: str) -> list[Combatant]:
    whom = [target.id] if target else []
    for part in filter(str.strip, typed.split(",")):
        whom += Words(part).whom(state)
    if len(set(whom)) > trait.targets:
        raise Refusal(f"{trait.name} has at most {names.counted(trait.targets, 'target')}, not {len(set(whom))}.")
    return [state.combatants[who] for who in dict.fromkeys(whom)]


def take(context: Context, actor: Combatant, trait: Trait, reached: Sequence[Combatant]) -> Events:
    """Pays for an action that is known to be legal, and carries it out."""
    is_attack = "attack" in trait.kinds
    spent = [] if trait.uses is None else [sheet.uses_of(trait.name)]
    if actor.id in context.state.acting:
        spent += (sheet.ACTIONS, sheet.IDLE) if is_attack else (sheet.ACTIONS,)
    cost = Cost()
    for meter in spent:
        yield from cost.pay(actor, meter)
    if trait is PLAIN_ATTACK:  # Most of a forecast's actions go this short way.
        yield from attacks.declare(context, actor, trait, reached, cost)
        return
    if trait.cooldown:
        yield from abilities.start_cooldown(context.state, actor, trait, cost)
    if trait.wind_up:
        yield from abilities.wind_up(context, actor, trait, reached)
    else:
        yield from _carry_out(context, actor, trait, reached, cost)


def land(context: Context, actor: Combatant, wind_up: Effect) -> Events:
    """Carries out what was wound up, as the turn's first action (W-26)."""
    trait, among = abilities.wound_up(context.state, actor, wind_up)
    yield EffectEnded(wind_up.id)
    reached = list(targeting.legal(context.state, actor, trait, among))
    if not reached or not trait.wind_up:  # The host may have taken the trait off the sheet since.
        yield Logged(f"{actor.mention}'s wind-up comes to nothing.", "result", (actor.id,))
        return
    cost = Cost()
    for meter in (sheet.ACTIONS, sheet.IDLE) if trait.does("attack") else (sheet.ACTIONS,):
        yield from cost.pay(actor, meter)
    yield from _carry_out(context, actor, trait, reached, cost)


def _carry_out(context: Context, actor: Combatant, trait: Trait, reached: Sequence[Combatant], cost: Cost) -> Events:
    if trait.rolls_to_hit:
        return attacks.declare(context, actor, trait, reached, cost)
    if trait.resist:
        return resisting.declare(context, actor, trait, reached, cost)
    return _without_dice(context, actor, trait, reached)


def _without_dice(context: Context, actor: Combatant, trait: Trait, reached: Sequence[Combatant]) -> Events:
    if "heal" in trait.kinds:
        yield from _heal(context, actor, trait, reached)
    if effect := trait.lasting_effect:
        yield from _begin_effect(context, actor, replace(effect, holders=tuple(c.id for c in reached), source=actor.id))
    if "stun" in trait.kinds:
        yield Logged(f"{actor.mention} uses {trait.name}.", "result", (actor.id,))
        yield from abilities.stun(context, trait, reached)
    if "summon" in trait.kinds:
        yield from abilities.summon(context, actor, trait)


def _grant(context: Context, actor: Combatant, trait: Trait) -> Events:
    yield from context.forbid(f"{actor.name} does not have {trait.name}.")
    traits = [*sheet.read(actor.sheet).traits, trait.name]
    yield Edited(actor.id, actor.name, actor.side, {**actor.sheet, "traits": traits})
    yield from meters.match_sheet(context, actor)
    yield Logged(f"{actor.mention} now has {trait.name}.", "note", (actor.id,))


def _reached(state: State, actor: Combatant, trait: Trait, target: Combatant | None) -> list[Combatant]:
    if trait.targeted:
        if target is None:
            raise Refusal(f"{trait.name} needs a target.")
        if target is actor and trait.does("attack"):
            raise Refusal(f"It is {actor.name} who is attacking: name someone else as the target.")
        return [target]
    if target is not None and not (trait.target == "self" and target is actor):
        raise Refusal(f"{trait.name} takes no target.")
    reached = list(targeting.legal(state, actor, trait, state.lineup()))
    if not reached:
        raise Refusal(_nobody(trait))
    return reached


def _heal(context: Context, actor: Combatant, trait: Trait, reached: Sequence[Combatant]) -> Events:
    amount = trait.total("heal")
    healed = [ally for ally in reached if meters.room(ally, sheet.HP, amount)]
    for ally in healed:
        yield from meters.change(ally, sheet.HP, amount)
        yield Tallied(actor.id, "heal")
    if not context.quiet:
        text = wording.healing(actor.mention, trait.name, healed)
        yield Logged(text, "result", (actor.id, *(ally.id for ally in healed)))


def _begin_effect(context: Context, actor: Combatant, effect: Effect) -> Events:
    state = context.state
    yield from effects.begin(state, effect)
    if context.quiet:
        return
    whom = listing(map(state.mention, effect.holders), most=4)
    meanings = {
        "advantage": f"advantage for {whom}",
        "disadvantage": f"disadvantage for {whom}",
        "hide": f"enemies cannot target {whom}",
        "taunt": f"enemies can target only {whom}",
    }
    meaning = names.listing(meanings[tag] for tag in effect.tags)
    text = f"{actor.mention} uses {effect.name}: {meaning} {effects.worded_ending(state, effect)}."
    yield Logged(text, "result", (actor.id, *effect.holders))
