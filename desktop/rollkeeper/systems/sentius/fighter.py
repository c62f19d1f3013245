"""What follows from a combatant's sheet, meters, facts and conditions."""

from dataclasses import asdict

from rollkeeper.core.combatants import meters
from rollkeeper.core.model.data import Combatant, Effect
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.core.ruleset.system import Events
from rollkeeper.systems.sentius import conditions, outcome
from rollkeeper.systems.sentius.character import SentiusCharacter
from rollkeeper.systems.sentius.outcome import Body, HouseRules
from rollkeeper.systems.sentius.rolls import Check
from rollkeeper.systems.sentius.sheet import read_sheet
from rollkeeper.systems.sentius.weapons import Weapon

# Meters. All but the last are named as the fields of a Body.
HEALTH, CYBERNETIC, RATING, ARMOR, ACTIONS = "health", "cybernetic", "armor_rating", "armor", "actions"
ACTIONS_A_TURN = 2
SHIELD_BONUS = 1

# Facts.
OUT = "out"  # Why someone with Health left is out of the fight.
FLED, DROWNING, DROWNED = "fled", "drowning", "drowned"
WAS_OUT = "was-out"  # What OUT was before a rescue or a drowning, for striking those from the log.
SUBDUED = "subdued"  # The last step of Health went to a subdual attack.
USED = "used"  # How often each action has been taken this turn.
HELD = "held"  # The place in the sheet of the weapon in hand.
TASK = "task"
ABOARD = "aboard"  # A vehicle's id.
MOVED_IN = "moved-in"  # A round.
SUBMERGED = "submerged"  # The id of the Underwater effect, and the turns spent in it.


def sheet(combatant: Combatant) -> SentiusCharacter:
    return read_sheet(combatant.sheet)


def rules(state: State) -> HouseRules:
    return HouseRules.of(state.rules)


def is_npc(combatant: Combatant) -> bool:
    return not combatant.is_player or bool(combatant.sheet["npc"])


def is_down(combatant: Combatant) -> bool:
    """Someone whose Health die is not known yet has no meter, and is standing."""
    health = combatant.meter(HEALTH)
    return OUT in combatant.facts or (health.maximum > 0 and not health.value)


def down_word(combatant: Combatant) -> str:
    if combatant.meter(HEALTH).maximum and not combatant.meter(HEALTH).value:
        return "unconscious" if SUBDUED in combatant.facts else "wrecked" if combatant.sheet["vehicle"] else "dead"
    return {DROWNING: "unconscious", DROWNED: "dead"}.get(combatant.facts.get(OUT, ""), FLED)


def standing(state: State, who: int) -> Combatant | None:
    combatant = state.combatants.get(who)
    return None if combatant is None or is_down(combatant) else combatant


def grabs_by(state: State, grabber: Combatant) -> dict[int, Effect]:
    """By who is held. Nobody keeps hold of the fallen."""
    grabs = (effect for effect in state.effects.values() if effect.tags[:1] == (conditions.GRABBED,))
    own = (effect for effect in grabs if effect.source == grabber.id)
    return {who: effect for effect in own for who in effect.holders if who != grabber.id and standing(state, who)}


def maxima(state: State, combatant: Combatant) -> dict[str, int]:
    own, steps = sheet(combatant), rules(state).steps
    return {
        HEALTH: steps(own.health_die),
        CYBERNETIC: steps(own.cybernetic_die),
        RATING: own.armor_rating or 0,
        ARMOR: steps(own.armor_die),
        ACTIONS: ACTIONS_A_TURN,
    }


def body(combatant: Combatant) -> Body:
    """Heavy Armor's extra AR goes with the last of the armor."""
    rating = combatant.meter(RATING)
    heavy = 0 if rating.maximum and not rating.value else sheet(combatant).heavy_armor
    return Body(**{key: combatant.meter(key).value for key in (HEALTH, CYBERNETIC, RATING, ARMOR)}, heavy_armor=heavy)


def losses(before: Body, after: Body) -> dict[str, int]:
    """By meter."""
    old, new = asdict(before), asdict(after)
    return {key: old[key] - new[key] for key in (RATING, ARMOR, CYBERNETIC, HEALTH) if old[key] != new[key]}


def become(combatant: Combatant, after: Body) -> Events:
    for key, lost in losses(body(combatant), after).items():
        yield from meters.change(combatant, key, -lost)


def die(state: State, combatant: Combatant, meter: str) -> int:
    return rules(state).ladder[combatant.meter(meter).value]


def trackers(state: State, combatant: Combatant) -> list[Tracker]:
    health = f"d{die(state, combatant, HEALTH)}" if combatant.meter(HEALTH).maximum else "d?"
    chips = (
        Tracker.of(combatant, RATING, "AR", "uses", "shield", str(combatant.meter(RATING).value)),
        Tracker.of(combatant, ARMOR, "Armor", "uses", "shield_half_full", f"d{die(state, combatant, ARMOR)}"),
        Tracker.of(combatant, CYBERNETIC, "Cybernetic", "uses", "chip", f"d{die(state, combatant, CYBERNETIC)}"),
    )
    return [
        Tracker.of(combatant, HEALTH, "Health", "health", text=health),
        Tracker.of(combatant, ACTIONS, "Actions", "orbs", per_turn=True),
        *(chip for chip in chips if chip.maximum),
    ]


def weapons(combatant: Combatant) -> dict[str, Weapon]:
    """By label, with a number on any that share one."""
    found: dict[str, Weapon] = {}
    for place, weapon in enumerate(sheet(combatant).weapons, 1):
        found[f"{weapon.label} #{place}" if weapon.label in found else weapon.label] = weapon
    return found


def held_label(combatant: Combatant) -> str:
    labels, place = list(weapons(combatant)), int(combatant.facts.get(HELD, 0))
    return labels[place] if place < len(labels) else ""


def held(combatant: Combatant) -> Weapon | None:
    return weapons(combatant).get(held_label(combatant))


def check(state: State, combatant: Combatant, name: str) -> Check:
    own, support = sheet(combatant), conditions.find(state, combatant, conditions.SUPPORTED)
    return Check(own.rank(name), own.grit_die).modified(sum(map(int, support.tags[1:])) if support else 0, "support")


def defense_key(*, melee: bool) -> str:
    return "melee_defense" if melee else "ranged_defense"


def defense_from(base: int, own: SentiusCharacter, among: frozenset[str]) -> int:
    bonus = conditions.best(among, conditions.COVER) + conditions.best(among, conditions.DODGES)
    return outcome.defense(base, bonus + SHIELD_BONUS * own.shield, underwater=conditions.UNDERWATER in among)


def defenses(own: SentiusCharacter, among: frozenset[str]) -> tuple[int | None, int | None]:
    """Melee, then Ranged."""
    melee, ranged = (
        None if base is None else defense_from(base, own, among) for base in (own.melee_defense, own.ranged_defense)
    )
    return melee, ranged


def defenses_text(own: SentiusCharacter, among: frozenset[str]) -> str:
    melee, ranged = ("?" if each is None else each for each in defenses(own, among))
    return f"Defense {melee} melee, {ranged} ranged"


def stride(state: State, combatant: Combatant) -> int | None:
    full = sheet(combatant).stride
    return full // 2 if full and conditions.find(state, combatant, conditions.LEG_HIT) else full


def breath(own: SentiusCharacter) -> int:
    return own.bonus("Endurance") + outcome.BREATH


def turns_submerged(state: State, combatant: Combatant) -> int:
    """In this dive."""
    dive, turns = combatant.facts.get(SUBMERGED, (None, 0))
    effect = conditions.find(state, combatant, conditions.UNDERWATER)
    return int(turns) if effect and effect.id == dive else 0


def vehicle_of(state: State, combatant: Combatant) -> Combatant:
    """What they ride in, or else themselves."""
    return state.combatants.get(combatant.facts.get(ABOARD, 0), combatant)


def riders(state: State, vehicle: Combatant) -> list[Combatant]:
    return [each for each in state.combatants.values() if each.facts.get(ABOARD) == vehicle.id]
