"""Giving HP back, by an ability or a potion."""

from rollkeeper.core.combatants import health, meters
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.events import Logged, Tallied
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sonder import sheet
from rollkeeper.systems.sonder.tables import Ability


def heal(context: Context, healer: Combatant, patient: Combatant, amount: int) -> Events:
    if not amount:
        return
    yield from meters.change(patient, sheet.HP, amount)
    yield Tallied(healer.id, "heal")
    # The amount offered is told, since the amount taken would give away an NPC's health.
    yield Logged(f"{patient.mention} is healed for {amount} HP.", "result", (patient.id,))
    yield health.told(context, patient)


def by_ability(context: Context, actor: Combatant, ability: Ability, target: Combatant) -> Events:
    """Heals for an ability that has worked. One that is aimed at an enemy heals its user (S-19)."""
    return heal(context, actor, target if ability.heals_its_target else actor, ability.heal)
