import pytest


@pytest.fixture
def duel(battle):
    """Ace has the first turn. The rest follow by Mobility, then as listed."""

    def make(ace="combat=6 mobility=3 hp=10", goon="combat=5 mobility=3 hp=30", *others, start=True, **more):
        fight = battle(f"Ace party {ace}", f"Goon foes {goon}", *others, system="sdn", start=False, **more)
        if start and fight("start now").turn != (1, "Ace"):
            fight("place Ace first", "turn Ace")
        return fight

    return make
