"""SDN's numbers and outcomes. Play, the builder and the odds all come here."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.ruleset.display import Mood, Switch

COMBAT, MOBILITY = "Combat", "Mobility"
GLYPHS = {COMBAT: "boxing_glove", "Intellect": "brain", MOBILITY: "run_fast", "Vigour": "arm_flex", "Charisma": "forum"}
ATTRIBUTES = tuple(GLYPHS)
FIRST_SCORE, POINTS, FIRST_TRAITS, FIRST_POWERS = 1, 7, 2, 1
SIDES, DICE = 10, 2
BANDS = ("Close", "Near", "Medium", "Far", "Very Far")
# Each value holds from that level, or that Mobility, upwards.
DIE_FROM_LEVEL = {1: 4, 4: 6, 7: 8, 10: 10}
BAND_FROM_MOBILITY = {0: "Near", 4: "Medium", 7: "Far"}

HALVING = Switch(
    "halving",
    "Halving an Injured score",
    "SDN-1",
    {"up": "An Injured score is halved and rounded up.", "down": "An Injured score is halved and rounded down."},
)
INJURED = Switch(
    "injured",
    "Half of an odd maximum",
    "SDN-2",
    {
        "half": "Injured is half Health or less: 3 of 7.",
        "round-up": "Half Health is rounded up, so 4 of 7 is Injured.",
    },
)
ATTACK_COMPLICATIONS = Switch(
    "attack-complications",
    "A Villainous attack",
    "SDN-3",
    {"on": "A Villainous attack brings a complication.", "off": "A Villainous attack brings no complication."},
)
SWITCHES = (HALVING, INJURED, ATTACK_COMPLICATIONS)


def is_default(rules: Mapping[str, str], switch: Switch) -> bool:
    return rules.get(switch.name, switch.default) == switch.default


class Result(StrEnum):
    HEROIC = "Heroic"
    VILLAINOUS = "Villainous"
    FAILURE = "Failure"

    @property
    def mood(self) -> Mood:
        return "good" if self is Result.HEROIC else "mended" if self is Result.VILLAINOUS else "bad"


def result_of(dice: Sequence[int], target: int) -> Result:
    """Judges a check. Equalling T fails, and no die is special (SDN-7)."""
    if sum(dice) < target:
        return Result.HEROIC
    return Result.VILLAINOUS if min(dice) < target else Result.FAILURE


def can_succeed(target: int) -> bool:
    return result_of([1] * DICE, target) is not Result.FAILURE


def signed(number: int) -> str:
    """Writes the sign with a true minus, which DiceMaster does not take for the dash of a range."""
    return f"{number:+}".replace("-", "−")


@plain_data
class Damage:
    sides: int
    flat: int

    @staticmethod
    def of(sides: int, combat: int, bonus: int = 0) -> "Damage":
        return Damage(sides, halved(combat, up=True) + bonus)

    def total(self, die: int, result: Result) -> int:
        """Adds up the damage. A Heroic hit doubles only the die (SDN-5)."""
        if result is Result.FAILURE:
            return 0
        return max(0, die * (2 if result is Result.HEROIC else 1) + self.flat)

    def working(self, die: int, result: Result) -> str:
        doubled = " × 2" if result is Result.HEROIC else ""
        return f"{die}{doubled} {'−' if self.flat < 0 else '+'} {abs(self.flat)}"

    def __str__(self) -> str:
        return f"d{self.sides}{signed(self.flat) if self.flat else ''}"


def halved(score: int, *, up: bool) -> int:
    return (score + up) // 2


def is_injured(health: int, maximum: int, *, half_up: bool) -> bool:
    return 0 < health < maximum and health <= halved(maximum, up=half_up)


def die_for(level: int) -> int:
    return DIE_FROM_LEVEL[max((first for first in DIE_FROM_LEVEL if first <= level), default=1)]


def band_for(mobility: int) -> str:
    return BAND_FROM_MOBILITY[max((first for first in BAND_FROM_MOBILITY if first <= mobility), default=0)]


def find_attribute(name: str) -> str | None:
    wanted = names.squash(name).replace("vigor", "vigour")
    return next((each for each in ATTRIBUTES if names.squash(each) == wanted), None)


def pick_attribute(word: str) -> str:
    """Finds an attribute by its name or a prefix, or refuses."""
    return find_attribute(word) or names.pick("attribute", word, ATTRIBUTES)
