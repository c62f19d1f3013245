"""Why an ability cannot be used just now, or not on that target. Offers and commands both ask here."""

from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.turns import initiative
from rollkeeper.systems.sonder import attacks, conditions, defending, sheet
from rollkeeper.systems.sonder.tables import COSTS, Ability

INSPIRATION_EVERY = 3  # It counts turns (S-9).


def is_reaction(ability: Ability) -> bool:
    return ability.cost in ("reaction", "free")


def takes_target(ability: Ability) -> bool:
    return ability.range != "self" or ability.name == "Reposition"


def cost_refusal(actor: Combatant, ability: Ability) -> str | None:
    if ability.cost == "free" or actor.meter(ability.cost).value:
        return None
    if ability.cost == "reaction" and not sheet.turn_number(actor):
        return f"{actor.name} has no Reaction before their first turn."  # S-10
    return f"{actor.name}'s {COSTS[ability.cost]} is spent."


def refusal(state: State, actor: Combatant, ability: Ability) -> str | None:
    name, facts, turn, loadout = actor.name, actor.facts, sheet.turn_number(actor), sheet.loadout(actor)
    if sheet.is_down(actor):
        return f"{name} is down."
    match ability.name:
        case "Sprint" if conditions.find(state, actor, conditions.SLOWED):
            return f"{name} cannot Sprint while Slowed."
        case "Inspiration" if sheet.INSPIRED_ON in facts and turn < facts[sheet.INSPIRED_ON] + INSPIRATION_EVERY:
            return f"Inspiration is ready again on {name}'s turn {facts[sheet.INSPIRED_ON] + INSPIRATION_EVERY}."
        case "Sneak Attack" if initiative.has_started(state):
            return "Sneak Attack is only before combat."
        case "Sneak Attack" if not conditions.find(state, actor, conditions.STEALTH):
            return f"{name} needs Stealth for a Sneak Attack."
        case "Sneak" if sheet.ATTACKED_ON in facts and turn - facts[sheet.ATTACKED_ON] <= 1:
            return f"{name} was attacked within the last round."
        case "Draw Weapon" if facts.get(sheet.DREW):
            return f"{name} has already drawn this turn."
        case "Shield Block" if not loadout.shield:
            return f"{name} has no shield."
        case "Shield Block" if facts.get(sheet.BLOCKED_ON) == sheet.block_turn(state, actor):
            return f"{name} has already used Shield Block this round. It renews as their turn begins."
        case "Shield Block" if not defending.open_roll(state, actor):
            return f"{name} has no defense still to roll."
        case "Shield Block" if found := defending.open_roll(state, actor):
            return defending.limit_refusal(found[0].rolls[found[1]], "Athletics")
        case "Swift Strike" if loadout.weapon.power != "light":
            return "Swift Strike needs a light weapon."
        case "Swift Strike" if not facts.get(sheet.SWIFT):
            return "Swift Strike comes once after a Sprint or, with two weapons, after the first attack."
        case "Targeted Strike" if not any(map(attacks.can_aim, attacks.open_by(state, actor))):
            return f"{name} has no attack still to roll and not yet aimed."
        case "Reposition" if actor.id in state.acting or not actor.meter(sheet.MOVEMENT).value:
            return "Reposition is for another's turn, by one who did not move on their own."
        case "Reposition" if not conditions.speed(state, actor):
            return f"{name}'s speed is 0."
    return None


def is_in_scope(actor: Combatant, ability: Ability, target: Combatant) -> bool:
    if ability.name == "Reposition":
        return target is not actor
    return (target.side != actor.side) == ability.is_hostile


def target_refusal(state: State, actor: Combatant, ability: Ability, target: Combatant) -> str | None:
    if not is_in_scope(actor, ability, target):
        return f"{target.name} is not {actor.name}'s {'enemy' if ability.is_hostile else 'ally'}."
    if sheet.is_down(target) and not ability.heals_its_target:  # S-19
        return f"{target.name} is down."
    match ability.name:
        case "Inspiration" if target is actor:
            return "Inspiration is for an ally, not oneself."
        case "Disarm" if not sheet.loadout(target).held:
            return f"{target.name} holds no weapon."
        case "Feint" if sheet.rule(state, "feint") == "per-user":  # S-13
            has_tried = actor.id in target.facts.get(sheet.FEINTED_BY, [])
            return f"{actor.name} has already feinted {target.name} this combat." if has_tried else None
        case "Feint" if target.facts.get(sheet.WAS_FEINTED):
            return f"{target.name} has already been feinted this combat."
        case "Attack of Opportunity" if conditions.find(state, target, "Disengage"):
            return f"{target.name} has disengaged."
        case "Attack of Opportunity" if target.facts.get(sheet.PROVOKED_IN) == state.round:
            return f"{target.name} has already suffered an Attack of Opportunity this round."
    return None
