"""What useless limbs prevent, where the house rule enforces them (JOR-13)."""

from dataclasses import replace

from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import ATTACK
from rollkeeper.systems.jorunis import tables, wounds
from rollkeeper.systems.jorunis.blow import GRAPPLE, THROW, TRIP
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.gear import Weapon
from rollkeeper.systems.jorunis.tables import SIDES, House

_LIMB_NEEDED = {"Punch": "arm", GRAPPLE: "arm", THROW: "arm", "Kick": "leg", TRIP: "leg"}


def reminder(state: State, own: Fighter) -> str:
    """Recalls any limb that is useless or has lost a part, whether or not the rule is enforced."""
    useless = wounds.useless_limbs(own.wounds.values(), replace(House.of(state.rules), enforces_limbs=True))
    if len(useless) > 1:  # A field's label has little room, and the board names each.
        return f"{len(useless)} limbs useless"
    return f"{useless[0]} useless" if useless else ""


def _refusal(state: State, own: Fighter, limb: str | None, deed: str) -> str | None:
    house = House.of(state.rules)
    if limb is None or not house.enforces_limbs:
        return None
    useless = wounds.useless_limbs(own.wounds.values(), house)
    has_none = all(f"{side} {limb}" in useless for side in SIDES.all)
    return f"Both of {own.name}'s {limb}s are useless, so they cannot {deed}." if has_none else None


def attack_refusal(state: State, own: Fighter, action: str, weapon: Weapon) -> str | None:
    if action == ATTACK and weapon.is_carried:
        return _refusal(state, own, "arm", "use a weapon")
    deed = weapon.label if action == ATTACK else action  # A punch or a kick may be on the sheet as a weapon.
    return _refusal(state, own, _LIMB_NEEDED.get(deed), deed.lower())


def action_refusal(state: State, own: Fighter, action: str) -> str | None:
    """Gives the reason only if no weapon on the sheet would do."""
    if not House.of(state.rules).enforces_limbs:
        return None
    reasons = [attack_refusal(state, own, action, weapon) for weapon in (own.ready, *own.weapons)]
    return reasons[0] if all(reasons) else None


def defence_refusal(state: State, own: Fighter, defence: str) -> str | None:
    return _refusal(state, own, "arm" if defence in (tables.BLOCK, tables.GRAPPLE) else None, defence)


def usual_defence(state: State, own: Fighter) -> str:
    """Gives the defence that needs no choosing. One who has no arm for theirs dodges."""
    if own.is_down:
        return tables.IGNORE
    return tables.DODGE if defence_refusal(state, own, own.details["defence"]) else own.details["defence"]
