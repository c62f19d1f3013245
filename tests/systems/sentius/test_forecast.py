import pytest

from rollkeeper.app.forecast.workers import Job
from rollkeeper.core.common.errors import Refusal


def play(fight, battles):
    return Job.of("sentius", fight.state, 1).play(range(battles))[0]


@pytest.mark.parametrize("phases", ["off", "sides", "neighbours"])
def test_every_battle_ends(duel, phases):
    others = (
        'Rat x2 foes mob=yes weapons="Plasma, Ammo 1"',
        'Bo party weapons="Missile 7, ROF 2"',
        "Cy party unarmed=3 weapons=Laser",
    )
    fight = duel("", "", *others, start=False)(f"phases {phases}", "effect Ada Disarmed", "dive Cy")
    tally = play(fight, 30)
    assert (tally.wins[None], tally.wins["party"] > 0, tally.wins["foes"] > 0) == (0, True, True)


def test_a_foe_who_flees_ends_the_battle(duel):
    """Nobody can be hit, and a d6 of Grit fails against Health d4 half of the time."""
    assert play(duel("defense=99", "defense=99 health=d4"), 20).wins == {"party": 20}


def test_two_equal_players_win_equally(duel):
    tally = play(duel("initiative=d12", "player=yes", start=False), 200)
    assert abs(tally.share("party") - 0.5) < 1.5 * tally.margin("party")


def test_missing_values_are_named(duel):
    fight = duel("", 'health="" firearm=""', start=False)("set Grub firearm=", "set Ada ranged-defense= melee-defense=")
    with pytest.raises(Refusal, match="needs Ada's Ranged Defense; Grub's Health die and rank in Firearm"):
        play(fight, 1)


def test_a_crash_check_is_never_guessed(duel):
    with pytest.raises(Refusal, match="Grub's Crash Checks"):
        play(duel("", "vehicle=ground"), 1)


def test_hp_cannot_be_set_or_fitted(duel):
    assert "no HP to set or to vary" in duel().refused("set Grub hp=5")
