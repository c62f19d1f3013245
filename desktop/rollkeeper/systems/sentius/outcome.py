"""Works out what numbers come to. Play, the player's panel and the odds all go through these functions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from rollkeeper.core.common.values import plain_data
from rollkeeper.systems.sentius.tables import RULES

Grade = Literal["critical", "success", "failure", "critical failure"]
Landing = Literal["miss", "hit", "critical"]

CRITICAL_AT, SUCCESS_AT, FAILURE_AT = 16, 12, 9
CRITICAL_MARGIN = 4
HIGHEST_LOW_FACE = 2
HEAD_WOUNDS = 2
MPH_PER_CHECK = 20
BREATH = 6  # Someone holds their breath for this many rounds, plus their Endurance bonus.
LOW_WAVES = 5  # Waves are measured in feet.


@plain_data
class HouseRules:
    """Holds the house rules that the host has chosen. The defaults are our rulings."""

    ladder: tuple[int, ...] = RULES.ladders["short"]  # It gives a die's size by the steps that it has left.
    check_per_wound: bool = False
    critical_at_sixteen: bool = False
    adds_initiative_bonus: bool = False
    equal_morale_holds: bool = False
    wear_per_die: bool = False
    keeps_rating: bool = False
    any_critical_disintegrates: bool = False

    @staticmethod
    def of(switches: Mapping[str, str]) -> "HouseRules":
        return HouseRules(
            RULES.ladders[switches.get("ladder", "short")],
            switches.get("health-checks") == "per-wound",
            switches.get("critical") == "sixteen",
            switches.get("initiative") == "add-bonus",
            switches.get("morale") == "equal",
            switches.get("armor-wear") == "per-die",
            switches.get("armor-out") == "kept",
            switches.get("disintegration") == "any-critical",
        )

    def steps(self, die: int | None) -> int:
        return self.ladder.index(die or 0)


OUR_RULINGS = HouseRules()


def grade(total: int, flag: bool | None = None) -> Grade:
    """`flag` is a typed word on whether the result is critical, in place of the rule."""
    if total >= SUCCESS_AT:
        return "critical" if (total >= CRITICAL_AT if flag is None else flag) else "success"
    return "critical failure" if (total < FAILURE_AT if flag is None else flag) else "failure"


def critical_total(defense: int, rules: HouseRules) -> int:
    return CRITICAL_AT if rules.critical_at_sixteen else defense + CRITICAL_MARGIN  # SEN-3


def landing(total: int, defense: int, rules: HouseRules, flag: bool | None = None) -> Landing:
    if total < defense:
        return "miss"
    return "critical" if (total >= critical_total(defense, rules) if flag is None else flag) else "hit"


def is_low(dice: Sequence[int]) -> bool:
    """Says whether an Armor or Health check shrinks the die."""
    return any(die <= HIGHEST_LOW_FACE for die in dice)


def morale_holds(grit: int, bolster: int, health_die: int, rules: HouseRules) -> bool:
    return grit - bolster < health_die + rules.equal_morale_holds


def deck_stages(ship: str, waves: int) -> int:
    return RULES.difficulties.index(RULES.ships[ship].difficulty) + (waves > 0) + (waves > LOW_WAVES)


@plain_data
class Blow:
    """Describes a hit before armor. Open exchanges store its fields."""

    wounds: int
    piercing: int = 0
    critical: bool = False
    deadly: bool = False
    disintegrates: bool = False
    heavy: bool = False
    subdual: bool = False


@plain_data
class Harm:
    """Describes what gets past armor: steps that are lost outright, and then Health checks."""

    steps: int = 0
    checks: int = 0


def harm(blow: Blow, net: int, rules: HouseRules) -> Harm:
    if net <= 0:
        return Harm(int(blow.critical and blow.disintegrates and rules.any_critical_disintegrates))  # SEN-10
    times = 2 if blow.deadly else 1
    return Harm(times + blow.disintegrates if blow.critical else 0, times * (net if rules.check_per_wound else 1))


@plain_data
class Body:
    """Holds someone's armor and Health. Each die is counted in the steps that it has left."""

    health: int
    cybernetic: int = 0
    armor_rating: int = 0
    armor: int = 0
    heavy_armor: int = 0

    def net(self, blow: Blow) -> int:
        rating = self.armor_rating + (0 if blow.heavy else self.heavy_armor)
        return blow.wounds - max(0, rating - blow.piercing)  # SEN-9

    def armor_dice(self, net: int) -> int:
        return 0 if not (self.armor_rating and self.armor) else 2 if net > 0 else 1  # SEN-8

    def worn(self, dice: Sequence[int], rules: HouseRules) -> "Body":
        """Returns what these Armor dice leave. A die that has reached d0 can wear no further (SEN-8)."""
        if not (low := sum(die <= HIGHEST_LOW_FACE for die in dice)):
            return self
        times = min(low if rules.wear_per_die else 1, self.armor)
        is_lost = times == self.armor and not rules.keeps_rating
        return replace(self, armor=self.armor - times, armor_rating=0 if is_lost else max(0, self.armor_rating - times))

    def checked_die(self, rules: HouseRules) -> int:
        return rules.ladder[self.cybernetic or self.health]  # SEN-11

    def shrunk(self, steps: int) -> "Body":
        passed_on = max(0, steps - self.cybernetic)
        return replace(self, cybernetic=max(0, self.cybernetic - steps), health=max(0, self.health - passed_on))
