"""Potions and other deeds, which cost something and are logged. The rules give them no effects."""

from collections.abc import Mapping

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.ruleset.display import Field, Offer
from rollkeeper.core.ruleset.system import Events
from rollkeeper.core.ruleset.words import quote
from rollkeeper.systems.sonder import healing
from rollkeeper.systems.sonder.declared_action import DeclaredAction
from rollkeeper.systems.sonder.tables import COSTS, DEEDS, OTHER, POTION, Ability

_COSTS = ("action", "bonus", "reaction")


def is_deed(ability: Ability) -> bool:
    deed = DEEDS.get(ability.name)
    return deed is not None and deed.glyph == ability.glyph  # An own ability of that name has another glyph.


def priced(ability: Ability, options: Mapping[str, str]) -> tuple[Ability, dict[str, str]]:
    """Gives Other the cost that `cost=` names, and returns it with the remaining options."""
    rest = dict(options)
    if ability is OTHER and "cost" in rest:
        ability = OTHER.model_copy(update={"cost": names.pick("cost", rest.pop("cost"), _COSTS)})
    return ability, rest


def perform(action: DeclaredAction) -> Events:
    actor, note = action.actor, names.one_line(action.options.pop("note", ""))[:200].rstrip(".")
    detail = f": {note}" if note else ""
    if action.ability is POTION:
        amount = names.whole_number(action.options.pop("heal", "0"), "heal", 0)
        yield action.say(f"{actor.mention} uses a potion{detail}.")
        yield from healing.heal(action.context, actor, actor, amount)
    else:
        yield action.say(f"{actor.mention} spends their {COSTS[action.ability.cost]} on another deed{detail}.")


def offers(combatant: Combatant) -> list[Offer]:
    use, note = f"{quote(combatant.name)}: use", Field("note", "Note")
    return [
        Offer("Potion…", POTION.glyph, f"{use} {quote(POTION.name)}", fields=(Field("heal", "HP healed"), note)),
        Offer("Other deed…", OTHER.glyph, f"{use} {quote(OTHER.name)}", fields=(note, Field("cost", "Cost", _COSTS))),
    ]
