"""The published lists, the ways in which people spell them, and the house rules."""

from collections.abc import Iterable, Mapping

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.ruleset.display import Switch


class Terms:
    """Holds a closed list of names, and finds each by its spellings."""

    def __init__(self, what: str, spelt: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        self.what, self.all = what, tuple(spelt)
        spellings = {**{name: name for name in self.all}, **(aliases or {})}
        self._by_key = {names.squash(spelling): name for spelling, name in spellings.items()}

    def find(self, word: str) -> str | None:
        return self._by_key.get(names.squash(word))

    def exactly(self, word: str) -> str:
        """Matches a whole name only, since a wrong guess in a file would go unseen."""
        if (found := self.find(word)) is None:
            raise Refusal(names.unknown(self.what, word, self.all))
        return found

    def pick(self, word: str) -> str:
        """Matches a typed word, for which a prefix will do."""
        return self.find(word) or names.pick(self.what, word, self.all)

    def in_file(self, word: str) -> str:
        """Validates a name in a character file. A blank stays blank."""
        try:
            return self.exactly(word) if word.strip() else ""
        except Refusal as refusal:
            raise ValueError(str(refusal).removesuffix(".")) from refusal


CON, COL, STR, EDU, AGL = "Constitution", "Colour", "Strength", "Education", "Agility"
SHORT = {CON: "CON", COL: "COL", STR: "STR", EDU: "EDU", AGL: "AGL"}
STATS = Terms(
    "stat",
    (CON, "Social", COL, "Speed", STR, EDU, "Isho", "Spot", AGL, "Intelligence", "Aim", "Listen"),
    {**{short: stat for stat, short in SHORT.items()}, "Color": COL, "AGI": AGL, "INT": "Intelligence"},
)
LOWEST_STAT, HIGHEST_STAT = 3, 18
STAT_DICE = range(2, 7)
BLOOD_PER_CON = 5

MUADRA = "muadra"
SIZES = {"human": 0, "boccord": 1, MUADRA: -1}
RACES = Terms("race", SIZES)
SKILL_GROUPS = Terms(
    "skill group",
    (
        *("Combat", "Practical Knowledge", "Common", "Animal", "Occupational", "Iscin"),
        *("Languages", "Interaction", "Isho", "Hishtin", "Weave Tricks"),
    ),
)

_CLASSES = ("blunt", "edge", "point", "fire", "squeeze", "teeth")
CLASSES = Terms("class", _CLASSES, {**{name[0]: name for name in _CLASSES}, "tear": "teeth", "teeth/tear": "teeth"})
WEAPON_CLASSES = _CLASSES[:3]

ZONES = {  # JOR-6
    "head": ("Skull", "Eyes", "Face", "Neck"),
    "arms": ("Shoulders", "Upper Arms", "Elbows", "Forearms", "Hands"),
    "body": ("Thorax", "Abdomen", "Hips", "Groin"),
    "legs": ("Thighs", "Knees", "Calves", "Feet"),
}
ZONE_OF = {location: zone for zone, locations in ZONES.items() for location in locations}
SINGULAR = {location: location.removesuffix("s") for location in ZONE_OF} | {"Calves": "Calf", "Feet": "Foot"}
LOCATIONS = Terms("location", ZONE_OF, {one: location for location, one in SINGULAR.items()})
LIMBS = {"arms": "arm", "legs": "leg"}
SIDES = Terms("side", ("left", "right"))
AIM_MODIFIERS = {"body": 0, "head": -20, "arms": -15, "legs": -10}
AIMS = Terms("aim", AIM_MODIFIERS, {"arm": "arms", "leg": "legs"})

DODGE, GRAPPLE, BLOCK, COUNTERSTRIKE, IGNORE = "Dodge", "Grapple", "Block", "Counterstrike", "Ignore"
DEFENCES = Terms("defence", (DODGE, BLOCK, COUNTERSTRIKE, GRAPPLE, IGNORE))
CHARTS = Terms("chart", ("melee", "missile", "grapple"))

SWITCHES = (
    Switch(
        "under",
        "A roll equal to the skill or stat",
        "JOR-1",
        {"strict": "A roll equal to the skill or stat fails.", "equal": "A roll equal to the skill or stat succeeds."},
    ),
    Switch(
        "open-ended",
        "Open-ended attack rolls",
        "JOR-2",
        {
            "once": "An open-ended roll adds or subtracts one more roll.",
            "continues": "Each further 96 to 100 carries an open-ended roll on in the same direction.",
        },
    ),
    Switch(
        "last-digit",
        "A location roll that ends in 0",
        "JOR-3",
        {"zero": "A location roll that ends in 0 gives 0 IP.", "ten": "A location roll that ends in 0 gives 10 IP."},
    ),
    Switch(
        "limb",
        "When a limb is useless",
        "JOR-4",
        {
            "sum": "A limb is useless once its wounds add up to more than 15 IP.",
            "single": "A limb is useless only once a single wound is over 15 IP.",
        },
    ),
    Switch(
        "useless-limbs",
        "What a useless limb prevents",
        "JOR-13",
        {
            "noted": "A useless limb is noted, and the host gives any modifier.",
            "enforced": "A severed part makes its limb useless, and what needs an arm or a leg is refused without one.",
        },
        gives_way=True,
    ),
)


@plain_data
class House:
    """Holds the house rules in the form in which the rules read them."""

    equal_succeeds: bool = False
    keeps_opening: bool = False
    zero_is_ten: bool = False
    single_wound: bool = False
    enforces_limbs: bool = False

    @staticmethod
    def of(rules: Mapping[str, str]) -> "House":
        return House(*(rules.get(switch.name, switch.default) != switch.default for switch in SWITCHES))


OUR_RULINGS = House()


def injury_bonus(size: int, strength: int) -> int:
    return size + (1 if strength >= 16 else -1 if strength <= 5 else 0)


def is_on_a_limb(location: str) -> bool:
    return ZONE_OF[location] in LIMBS
