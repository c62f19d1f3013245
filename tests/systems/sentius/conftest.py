import pytest

# The made-up values of the worked examples.
USUAL = {
    "skills": "Professional",
    "defense": "10",
    "ar": "2",
    "armor": "d8",
    "health": "d8",
    "initiative": "d12",
    "stride": "7",
    "stride-die": "d6",
    "weapons": "Slug",
}


def roll_initiative(fight):
    """In the order of joining."""
    return fight(*(f'roll "{name}" {12 - place}' for place, name in enumerate(fight.json["waiting"])), "resolve")


@pytest.fixture
def duel(battle):
    """Ada, then Grub, then any others. Each has the usual values, but for what its own words say."""

    def make(ada="", grub="", *others, start=True, **more):
        lines = [f"Ada party {ada}", f"Grub foes {grub}", *others]
        usual = [" ".join(f"{key}={value}" for key, value in USUAL.items() if f" {key}=" not in line) for line in lines]
        fight = battle(*map(" ".join, zip(lines, usual, strict=True)), system="sentius", start=False, **more)

        def next_round():
            while fight.state.order:
                fight("next")
            return roll_initiative(fight)

        fight.next_round = next_round
        fight.dice = lambda name: tuple(fight.of(name)[key] for key in ("armor_rating", "armor_die", "health_die"))
        fight.owed = lambda name: tuple(fight.json["waiting"][name][key] for key in ("dice", "bonus"))
        fight.said = lambda words: any(words in line for line in fight.log)
        fight.asks = lambda: [question["prompt"] for question in fight.json["questions"]]
        return roll_initiative(fight("start")) if start else fight

    return make
