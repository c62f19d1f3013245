"""What numbers come to. Play, the player's panel and the odds all go through these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rollkeeper.systems.sentius.tables import RULES

Grade = Literal["critical", "success", "failure", "critical failure"]
Landing = Literal["miss", "hit", "critical"]

CRITICAL_AT, SUCCESS_AT, FAILURE_AT = 16, 12, 9
CRITICAL_MARGIN = 4
HIGHEST_LOW_FACE = 2
HEAD_WOUNDS = 2
MPH_PER_CHECK = 20
BREATH = 6  # Rounds, before the Endurance bonus.
LOW_WAVES = 5  # Feet.


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The switches. The defaults are our rulings."""

    ladder: tuple[int, ...] = RULES.ladders["short"]  # A die's size, by the steps that it has left.
    check_per_wound: bool = False
    critical_at_sixteen: bool = False
    adds_initiative_bonus: bool = False
    equal_morale_holds: bool = False

    @staticmethod
    def of(switches: Mapping[str, str]) -> "HouseRules":
        return HouseRules(
            RULES.ladders[switches.get("ladder", "short")],
            switches.get("health-checks") == "per-wound",
            switches.get("critical") == "sixteen",
            switches.get("initiative") == "add-bonus",
            switches.get("morale") == "equal",
        )

    def steps(self, die: int | None) -> int:
        return self.ladder.index(die or 0)


OUR_RULINGS = HouseRules()


def grade(total: int, flag: bool | None = None) -> Grade:
    """`flag` is a typed word on whether the result is critical, in place of the rule."""
    if total >= SUCCESS_AT:
        return "critical" if (total >= CRITICAL_AT if flag is None else flag) else "success"
    return "critical failure" if (total < FAILURE_AT if flag is None else flag) else "failure"


def landing(total: int, defense: int, rules: HouseRules, flag: bool | None = None) -> Landing:
    if total < defense:
        return "miss"
    needed = CRITICAL_AT if rules.critical_at_sixteen else defense + CRITICAL_MARGIN  # SEN-3
    return "critical" if (total >= needed if flag is None else flag) else "hit"


def defense(base: int, bonus: int, *, underwater: bool) -> int:
    return (base + bonus) // 2 if underwater else base + bonus  # SEN-14


def is_low(dice: Sequence[int]) -> bool:
    """Whether an Armor or Health check shrinks the die."""
    return any(die <= HIGHEST_LOW_FACE for die in dice)


def morale_holds(grit: int, bolster: int, health_die: int, rules: HouseRules) -> bool:
    return grit - bolster < health_die + rules.equal_morale_holds


def crash_checks(mph: int) -> int:
    return mph // MPH_PER_CHECK


def deck_stages(ship: str, waves: int) -> int:
    return RULES.difficulties.index(RULES.ships[ship].difficulty) + (waves > 0) + (waves > LOW_WAVES)


@dataclass(frozen=True, slots=True)
class Blow:
    """A hit, before armor. Open exchanges store it."""

    wounds: int
    piercing: int = 0
    critical: bool = False
    deadly: bool = False
    disintegrates: bool = False
    heavy: bool = False
    subdual: bool = False


@dataclass(frozen=True, slots=True)
class Harm:
    """What gets past armor: steps lost outright, then Health checks."""

    steps: int = 0
    checks: int = 0


def harm(blow: Blow, net: int, rules: HouseRules) -> Harm:
    if net <= 0:
        return Harm()  # SEN-10
    times = 2 if blow.deadly else 1
    return Harm((times + blow.disintegrates) * blow.critical, times * (net if rules.check_per_wound else 1))


@dataclass(frozen=True, slots=True)
class Body:
    """What stands between someone and death. Each die is counted in the steps that it has left."""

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

    def worn(self) -> "Body":
        return replace(
            self, armor=max(0, self.armor - 1), armor_rating=max(0, self.armor_rating - 1) * (self.armor > 1)
        )

    def checked_die(self, rules: HouseRules) -> int:
        return rules.ladder[self.cybernetic or self.health]  # SEN-11

    def shrunk(self, steps: int) -> "Body":
        passed_on = max(0, steps - self.cybernetic)
        return replace(self, cybernetic=max(0, self.cybernetic - steps), health=max(0, self.health - passed_on))
