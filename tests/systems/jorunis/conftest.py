import pytest

ABLE = {
    "race": "human",
    "con": 12,
    "str": 12,
    "agl": 12,
    "weight": 125,
    "dodge": 70,
    "initiative": 0,
    "skills": '"Sword 60, Unarmed 40"',
    "weapons": '"Sword: E5 P3"',
    "armour": "none",
}


@pytest.fixture
def duel(battle):
    """Aria, then Ogre, then any others. Each is able, but for what their own words change."""

    def make(aria="", ogre="", *others, **more):
        lines = [f"Aria party {aria}", f"Ogre foes {ogre}", *others]
        rest = [" ".join(f"{key}={value}" for key, value in ABLE.items() if f" {key}=" not in line) for line in lines]
        return battle(*map(" ".join, zip(lines, rest, strict=True)), system="jorunis", **more)

    return make
