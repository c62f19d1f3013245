import pytest

ABLE = "Body=3 Mind=2 General=2 Melee=2 Unarmed=1 Ranged=2 Athletics=2 Stealth=2 Charisma=3 Perception=1"


@pytest.fixture
def duel(battle):
    """Brén, then Ogre, then any others; each is able, and has what its own words add."""

    def make(bren="weapon=Sword", ogre="weapon=Sword", *others, start=True, **more):
        lines = [f"Brén party {bren}", f"Ogre foes {ogre}", *others]
        own = [" ".join(word for word in ABLE.split() if f" {word.split('=')[0]}=" not in line) for line in lines]
        fight = battle(
            *(f"{line} {rest}" for line, rest in zip(lines, own, strict=True)), system="sonder", start=False, **more
        )
        return fight("start now") if start else fight

    return make
