from collections import Counter
from itertools import product

import pytest

from rollkeeper.systems.wanderer.outcome import Outcome, crit_table, outcome_of, row_for

PAIRS = list(product(range(1, 21), repeat=2))


def by_the_rules_page(attack, defense, attack_all_in, defense_all_in):
    attack_crit, defense_crit = attack >= 20 - attack_all_in, defense >= 20 - defense_all_in
    attack_fail, defense_fail = attack <= 1 + attack_all_in, defense <= 1 + defense_all_in
    if (attack_crit and defense_crit) or (attack_fail and defense_fail):
        return Outcome.NOTHING
    if attack_crit or defense_fail:
        return Outcome.HIT_AGAIN
    if defense_crit or attack_fail:
        return Outcome.COUNTER
    return Outcome.HIT if attack > defense else Outcome.NOTHING


def test_the_400_plain_pairs_fall_as_published():
    counts = Counter(outcome_of(row_for(*pair)) for pair in PAIRS)
    assert counts == {Outcome.HIT_AGAIN: 37, Outcome.HIT: 153, Outcome.COUNTER: 37, Outcome.NOTHING: 173}


@pytest.mark.parametrize(("attack_all_in", "defense_all_in"), list(product([False, True], repeat=2)))
def test_all_400_pairs_through_the_engine(battle, attack_all_in, defense_all_in):
    traits = {False: "", True: 'traits="All In"'}
    fight = battle(f"Aria party {traits[attack_all_in]}", f"Gnoll foes {traits[defense_all_in]}")
    aria, gnoll = fight.id("Aria"), fight.id("Gnoll")
    for attack, defense in PAIRS:
        after, _ = fight.encounter.preview(fight.encounter.command_for(f"gnoll {attack} {defense}"))
        next_attacker = after.blocking.rolls[0].who if after.blocking else None
        expected = {
            Outcome.HIT_AGAIN: (4, aria),
            Outcome.HIT: (4, None),
            Outcome.COUNTER: (5, gnoll),
            Outcome.NOTHING: (5, None),
        }[by_the_rules_page(attack, defense, attack_all_in, defense_all_in)]
        assert (after.combatants[gnoll].meter("hp").value, next_attacker) == expected, (attack, defense)


@pytest.mark.parametrize(
    ("dice", "widths", "row"),
    [
        ((20, 1), (1, 1), ("20", "under 20", "1 HP lost, and a follow-up")),
        ((9, 9), (1, 1), ("equal", "equal", "Nothing")),
        ((1, 2), (1, 1), ("1", "over 1", "The defender counterattacks")),
        ((19, 20), (2, 1), ("19–20", "20", "Nothing")),
        ((5, 2), (1, 2), ("over 1", "1–2", "1 HP lost, and a follow-up")),
    ],
)
def test_the_lit_row_describes_the_dice(dice, widths, row):
    assert crit_table(frozenset(), *widths).rows[row_for(*dice, *widths)] == row
