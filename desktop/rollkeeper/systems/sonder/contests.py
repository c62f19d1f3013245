"""What an ability does once its roll, if it has one, has gone the user's way."""

from rollkeeper.core.combatants import effects
from rollkeeper.core.model.data import Combatant, Effect, Exchange
from rollkeeper.core.model.events import Edited, FactSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sonder import attacks, conditions, distances, healing, rolls, sheet
from rollkeeper.systems.sonder.declared_action import Use, parties
from rollkeeper.systems.sonder.tables import Ability, Weapon

CONTEST = "contest"
FLING, TAKE = "fling", "take"


def score(exchange: Exchange) -> str:
    own, *others = (rolls.successes(roll) or 0 for roll in exchange.rolls)
    return rolls.in_words(own) + (f" against {', '.join(map(str, others))}" if others else "")


def is_won(state: State, exchange: Exchange) -> bool:
    """Says whether the actor beats every opponent (S-8) or, if unopposed, has any success."""
    own, *others = (rolls.successes(roll) or 0 for roll in exchange.rolls)
    return all(attacks.margin(state, own, other) > 0 for other in others) if others else own > 0


def conclude(context: Context, exchange: Exchange, won: bool, how: str) -> Events:
    actor, target = parties(context.state, exchange)
    ability = sheet.loadout(actor).abilities[Use.of(exchange).action]
    target = actor if ability.range == "self" else target
    if won:
        choice = next((question.answer or question.default for question in exchange.questions), None)
        yield from take_effect(context, actor, ability, target, how, rolls.successes(exchange.rolls[0]) or 1, choice)
    else:
        yield Logged(f"{actor.mention}'s {ability.name} does not work ({how}).", "result", (actor.id, target.id))


def take_effect(
    context: Context,
    actor: Combatant,
    ability: Ability,
    target: Combatant,
    how: str = "",
    successes: int = 0,
    choice: str | None = None,
) -> Events:
    state = context.state
    effect = conditions.for_rounds(state, ability.name, actor, ability.duration) if ability.duration else None
    match ability.name:
        case "Grapple":
            effect = conditions.for_rounds(state, conditions.GRAPPLED, actor, ability.duration)
            text = f"{actor.mention} grapples {target.mention}, whose speed is 0"
        case "Inspiration":
            bonus = (successes + 1) // 2
            effect = conditions.for_rounds(state, conditions.INSPIRED, actor, ability.duration, str(bonus))
            text = f"{actor.mention} inspires {target.mention}, whose next attack gains {rolls.in_words(bonus)}"
        case "Feint":
            effect = Effect(0, conditions.FEINTED, (), actor.id, "turn-end")
            text = f"{actor.mention} feints {target.mention}, "
            text += "who defends against their next melee attack with disadvantage"
        case "Sneak":
            effect, text = Effect(0, conditions.STEALTH, ()), f"{actor.mention} has Stealth"
        case "Shove":
            text = f"{actor.mention} shoves {target.mention} back 3 blocks"
            yield from distances.forget(state, target)
        case "Disarm":
            lost = sheet.loadout(target).weapon
            yield FactSet(target.id, sheet.HELD, [weapon.name for weapon in sheet.loadout(target).held[1:]])
            text = f"{actor.mention} flings {target.mention}'s {lost.name} up to 3 blocks away"
            if choice == TAKE:
                text = f"{actor.mention} takes {target.mention}'s {lost.name}"
                text += ", and can draw it" if sheet.loadout(actor).held else ""
                yield from _take(actor, target, lost)
        case _:
            text = f"{actor.mention} uses {ability.name}" + ("" if target is actor else f" on {target.mention}")
    if effect is not None:
        yield from conditions.gain(state, target, effect)
        text += f" {effects.worded_ending(state, effect)}" if effect.ends else ""
    yield Logged(f"{text} ({how})." if how else f"{text}.", "result", (actor.id, target.id))
    yield from healing.by_ability(context, actor, ability, target)


def _take(actor: Combatant, target: Combatant, weapon: Weapon) -> Events:
    loadout = sheet.loadout(actor)
    yield FactSet(target.id, sheet.TAKEN, [*target.facts.get(sheet.TAKEN, []), weapon.name])
    yield FactSet(actor.id, sheet.TAKEN, [n for n in actor.facts.get(sheet.TAKEN, []) if n != weapon.name] or None)
    if weapon.name not in loadout.character.all_weapons:
        own = [*actor.sheet["own_weapons"], weapon.model_dump()]
        yield Edited(actor.id, actor.name, actor.side, {**actor.sheet, "own_weapons": own})
    if not loadout.held:
        yield FactSet(actor.id, sheet.HELD, [weapon.name])
