"""Whom an action may reach."""

from collections.abc import Iterable, Iterator

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.systems.wanderer import sheet
from rollkeeper.systems.wanderer.combatants import is_down
from rollkeeper.systems.wanderer.tables import Trait


def _tagged(state: State, tag: str) -> dict[int, str]:
    return {who: effect.name for effect in state.effects.values() if tag in effect.tags for who in effect.holders}


def _shielded(state: State, target: Combatant) -> str | None:
    """Says why enemies cannot single this one out, if they cannot."""
    if not any("hide" in effect.tags or "taunt" in effect.tags for effect in state.effects.values()):
        return None
    if effect := _tagged(state, "hide").get(target.id):
        return f"{target.name} is hidden by {effect}."
    taunts = {who: name for who, name in _tagged(state, "taunt").items() if state.combatants[who].side == target.side}
    if taunts and target.id not in taunts:  # Any taunter will do (W-10).
        return f"{next(iter(taunts.values()))}: only {names.listing(map(state.name, taunts), 'or')} can be targeted."
    return None


def is_in_scope(actor: Combatant, trait: Trait, target: Combatant) -> bool:
    return (target.side != actor.side) == trait.hostile


def refusal(state: State, actor: Combatant, trait: Trait, target: Combatant) -> str | None:
    hostile = trait.hostile
    if not is_in_scope(actor, trait, target):
        return f"{target.name} is not {actor.name}'s {'enemy' if hostile else 'ally'}."
    if trait.target == "downed-ally":
        return None if is_down(target) else f"{target.name} is not down."
    if is_down(target):
        return f"{target.name} is down."
    if hostile:
        singled_out = trait.targeted or sheet.rule(state, "area") == "targeted"  # W-10
        return _shielded(state, target) if singled_out and state.effects else None
    if target is actor and sheet.rule(state, "self-ally") == "no":  # W-11
        return "By the house rule, a character is not their own ally."
    hp = target.meter(sheet.HP)
    if trait.targeted and trait.does("heal") and hp.value == hp.maximum:
        return f"{target.name} is unhurt."
    return None


def within_limit(trait: Trait, named: list[Combatant], legal: list[Combatant]) -> list[Combatant]:
    """Fills a trait's number of targets with the healthiest enemies, or the most hurt allies (W-21)."""
    if not trait.targets:
        return legal
    others = [each for each in legal if each not in named]
    others.sort(key=lambda each: each.meter(sheet.HP).value, reverse=trait.hostile)
    return [*named, *others][: trait.targets]


def legal(state: State, actor: Combatant, trait: Trait, among: Iterable[Combatant]) -> Iterator[Combatant]:
    """Picks out those whom the action may reach."""
    if trait.target == "self":
        return iter([actor])
    in_scope = (target for target in among if is_in_scope(actor, trait, target))
    return (target for target in in_scope if refusal(state, actor, trait, target) is None)
