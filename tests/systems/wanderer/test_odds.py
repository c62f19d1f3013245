"""icepool judges our odds, from the rules written out afresh."""

import itertools

import icepool
import pytest

from rollkeeper.systems.wanderer import odds, what_if
from rollkeeper.systems.wanderer.odds import Pair
from rollkeeper.systems.wanderer.tables import TRAITS

DICE = {"normal": icepool.d20, "advantage": icepool.d20.highest(2), "disadvantage": icepool.d20.lowest(2)}


def result(attack, defense, attack_width=1, defense_width=1):
    own, other = (
        (die > 20 - width) - (die <= width) for die, width in ((attack, attack_width), (defense, defense_width))
    )
    if own == other != 0:
        return "NOTHING"
    return "HIT_AGAIN" if own > other else "COUNTER" if own < other else "HIT" if attack > defense else "NOTHING"


@pytest.mark.parametrize(("attack", "defense", "widths"), list(itertools.product(DICE, DICE, [(1, 1), (2, 1), (1, 2)])))
def test_the_first_roll(attack, defense, widths):
    judged = icepool.map(lambda own, other: result(own, other, *widths), DICE[attack], DICE[defense])
    for outcome, share in odds.first_roll(attack, defense, *widths).items():
        assert share == pytest.approx(float(judged.probability(outcome.name)))


def ending(*, duel):
    """Fighter 0 has Opportunist and 2 HP; fighter 1 has no traits and 3 HP."""
    rolled = {mode: icepool.map(result, DICE[mode], icepool.d20) for mode in DICE}

    def step(phase, turn, who, own, other):
        def after(outcome):
            hp = [own, other]
            hp[1 - who] -= outcome.startswith("HIT")
            if not all(hp) or (outcome in ("HIT", "NOTHING") and not duel):
                return "over", 0, 0, *hp
            if outcome in ("HIT", "NOTHING"):
                return "attack", 1 - turn, 1 - turn, *hp
            return ("counter", turn, 1 - who, *hp) if outcome == "COUNTER" else ("attack", turn, who, *hp)

        if phase == "over":
            return phase, turn, who, own, other
        return rolled["advantage" if (phase, who) == ("counter", 0) else "normal"].map(after)

    return icepool.map(step, ("attack", 0, 0, 2, 3), star=True, repeat="inf")


def test_a_whole_chain_and_a_duel():
    pair, chain = Pair({"traits": ["Opportunist"], "hp": 2}, {"traits": [], "hp": 3}), ending(duel=False)
    for who, full in enumerate((2, 3)):
        judged = [float(chain.marginals[3 + who].probability(full - lost)) for lost in range(full + 1)]
        assert pair.losses(who, 9) == pytest.approx(judged)
    assert pair.duel() == pytest.approx(float(ending(duel=True).marginals[4].probability(0)))


def test_house_rules_count():
    frenzied, plain = {"traits": ["Frenzy"]}, {"traits": []}
    assert (
        Pair(plain, plain).duel() < Pair(frenzied, plain).duel() < Pair(frenzied, plain, {"frenzy": "at-half"}).duel()
    )


@pytest.mark.parametrize(
    ("lines", "index", "chance"),
    [
        (["roll Aria 8", "roll Gnoll 12"], 0, 8 / 20),
        (["roll Aria 15", "roll Gnoll 3"], 1, 6 / 20),
        (["roll Aria 8"], 0, 12 / 20),
    ],
)
def test_the_chance_that_a_re_roll_helps(battle, lines, index, chance):
    fight = battle("Aria party", "Gnoll foes")("attack Gnoll", *lines)
    assert odds.reroll_chance(fight.state.blocking, index) == chance


def test_what_a_trait_would_change():
    said = {name: what_if.of_trait(trait, ["Attacker"]) for name, trait in TRAITS.items()}
    assert [name for name, text in said.items() if "no change" in text] == ["Frenzy", "Ambusher", "Opportunist"]
    assert "you hit 64.1% → 47.5%" in said["Defender"]
    assert "you hit 64% → 82%" in said["Assault"]
