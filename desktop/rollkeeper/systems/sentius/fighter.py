"""Works out the values that the rules need from a combatant's sheet, meters, facts and conditions."""

from dataclasses import asdict

from rollkeeper.core.combatants import meters
from rollkeeper.core.model.data import Combatant, Effect, Exchange, Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Events
from rollkeeper.systems.sentius import conditions, outcome, rolls
from rollkeeper.systems.sentius.character import SentiusCharacter
from rollkeeper.systems.sentius.outcome import Body, HouseRules
from rollkeeper.systems.sentius.rolls import Check
from rollkeeper.systems.sentius.sheet import read_sheet
from rollkeeper.systems.sentius.weapons import Weapon

# These are the meters. All but the last are named after the fields of a Body.
HEALTH, CYBERNETIC, RATING, ARMOR, ACTIONS = "health", "cybernetic", "armor_rating", "armor", "actions"
ACTIONS_A_TURN = 2
SHIELD_BONUS = 1

# These are the facts.
OUT = "out"  # It says why someone with Health left is out of the fight.
FLED, DROWNING, DROWNED = "fled", "drowning", "drowned"
WAS_OUT = "was-out"  # It keeps what OUT was, so that a rescue or a drowning can be struck from the log.
SUBDUED = "subdued"  # The last step of Health went to a subdual attack.
USED = "used"  # It counts how often each action has been taken this turn.
HELD = "held"  # It is the place in the sheet of the weapon in hand.
TASK = "task"
ABOARD = "aboard"  # It is the id of the vehicle that they ride in.
MOVED_IN = "moved-in"  # It is the round in which a vehicle last moved.
SUBMERGED = "submerged"  # It holds the id of the Underwater effect, and the turns spent in it.

SUPPORT = "support"  # A roll gives this as the reason for an ally's help.


def sheet(combatant: Combatant) -> SentiusCharacter:
    return read_sheet(combatant.sheet)


def rules(state: State) -> HouseRules:
    return HouseRules.of(state.rules)


def is_npc(combatant: Combatant) -> bool:
    return not combatant.is_player or sheet(combatant).npc


def has_morale(combatant: Combatant) -> bool:
    return is_npc(combatant) and not sheet(combatant).vehicle


def is_down(combatant: Combatant) -> bool:
    """Someone whose Health die is not known yet has no meter, and is standing."""
    health = combatant.meter(HEALTH)
    return OUT in combatant.facts or (health.maximum > 0 and not health.value)


def standing(state: State, who: int) -> Combatant | None:
    combatant = state.combatants.get(who)
    return None if combatant is None or is_down(combatant) else combatant


def grabs_by(state: State, grabber: Combatant) -> dict[int, Effect]:
    """Returns the grabber's grabs by who is held. Nobody keeps hold of the fallen."""
    grabs = (effect for effect in state.effects.values() if effect.tags[:1] == (conditions.GRABBED,))
    own = (effect for effect in grabs if effect.source == grabber.id)
    return {who: effect for effect in own for who in effect.holders if who != grabber.id and standing(state, who)}


def body(combatant: Combatant) -> Body:
    """Reads the combatant's armor and dice. Heavy Armor's extra AR is lost with the last of the armor."""
    rating = combatant.meter(RATING)
    heavy = 0 if rating.maximum and not rating.value else sheet(combatant).heavy_armor
    return Body(**{key: combatant.meter(key).value for key in (HEALTH, CYBERNETIC, RATING, ARMOR)}, heavy_armor=heavy)


def losses(before: Body, after: Body) -> dict[str, int]:
    """Returns how much each meter has lost."""
    old, new = asdict(before), asdict(after)
    return {key: old[key] - new[key] for key in (RATING, ARMOR, CYBERNETIC, HEALTH) if old[key] != new[key]}


def become(combatant: Combatant, after: Body) -> Events:
    for key, lost in losses(body(combatant), after).items():
        yield from meters.change(combatant, key, -lost)


def die(state: State, combatant: Combatant, meter: str) -> int:
    return rules(state).ladder[combatant.meter(meter).value]


def weapons(combatant: Combatant) -> dict[str, Weapon]:
    """Returns the weapons by label, with a number on any that share one."""
    found: dict[str, Weapon] = {}
    for place, weapon in enumerate(sheet(combatant).weapons, 1):
        found[f"{weapon.label} #{place}" if weapon.label in found else weapon.label] = weapon
    return found


def held_label(combatant: Combatant) -> str:
    labels, place = list(weapons(combatant)), int(combatant.facts.get(HELD, 0))
    return labels[place] if place < len(labels) else ""


def held(combatant: Combatant) -> Weapon | None:
    return weapons(combatant).get(held_label(combatant))


def support(state: State, combatant: Combatant) -> int:
    """Returns what an ally's Support adds to the next check."""
    effect = conditions.find(state, combatant, conditions.SUPPORTED)
    return sum(map(int, effect.tags[1:])) if effect else 0


def open_checks(state: State, who: int) -> list[tuple[Exchange, int, Roll]]:
    """Lists someone's open checks, oldest first, each with its exchange and its place there."""
    found = ((each, index, roll) for each in state.exchanges.values() for index, roll in enumerate(each.rolls))
    return [(each, index, roll) for each, index, roll in found if roll.who == who and rolls.is_check(roll)]


def use_support(state: State, roll: Roll) -> Events:
    """Ends the Support that a check has had. In a phase, one that came too late for it is kept for the next."""
    roller = state.combatants[roll.who]
    if not (state.in_phase and support(state, roller) and not rolls.given_for(roll, SUPPORT)):
        yield from conditions.lose(state, roller, conditions.SUPPORTED)


def check(state: State, combatant: Combatant, name: str) -> Check:
    own, bonus = sheet(combatant), support(state, combatant)
    if (
        bonus
        and state.in_phase
        and any(rolls.given_for(roll, SUPPORT) for *_, roll in open_checks(state, combatant.id))
    ):
        bonus = 0  # Support serves one roll, and another that is still open has it.
    return Check(own.rank(name), own.grit_die).modified(bonus, SUPPORT)


def defenses(own: SentiusCharacter, among: frozenset[str]) -> tuple[int | None, int | None]:
    """Returns the Melee and the Ranged Defense under these conditions."""
    bonus = conditions.best(among, conditions.COVER) + conditions.best(among, conditions.DODGES)
    bonus += SHIELD_BONUS if own.shield else 0
    divisor = 2 if conditions.UNDERWATER in among else 1  # SEN-14
    bases = own.melee_defense, own.ranged_defense
    melee, ranged = (None if base is None else (base + bonus) // divisor for base in bases)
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
    """Counts the turns that have been spent in the present dive."""
    dive, turns = combatant.facts.get(SUBMERGED, (None, 0))
    effect = conditions.find(state, combatant, conditions.UNDERWATER)
    return int(turns) if effect and effect.id == dive else 0


def vehicle_of(state: State, combatant: Combatant) -> Combatant:
    """Returns the vehicle that the combatant rides in, or else the combatant."""
    return state.combatants.get(combatant.facts.get(ABOARD, 0), combatant)


def riders(state: State, vehicle: Combatant) -> list[Combatant]:
    return [each for each in state.combatants.values() if each.facts.get(ABOARD) == vehicle.id]
