import pytest

from rollkeeper.app.host import recapping
from rollkeeper.core.common.bundled import bundled
from rollkeeper.share import recap_post, recap_text
from rollkeeper.share.recap import Moment, Person, Recap, TurningPoint


def recap_of(fight):
    return recapping.recap(fight.encounter.journal)


def test_the_message_has_turning_points_and_best_moments(battle):
    fight = battle("Aria party traits=Assault", "Ogre foes hp=1", live=True)
    fight('say "The bridge groans."', "add Rat x2 foes hp=1", "start now", "remove Rat 1", "remove Rat 2")
    fight("use Assault Ogre", "15 3")
    assert recap_post.message(recap_of(fight)).splitlines()[3:] == [
        "**Turning points**",
        "- The bridge groans.",
        "- Rat 1 and Rat 2 arrive.",
        "- Aria hits Ogre (15 v 3). Ogre is down.",
        "- The party has won.",
        "",
        "**Best moments**",
        "- Aria felled Ogre with Assault.",
    ]
    long = recap_text.markdown(recap_of(fight))
    assert all(told in long for told in ("The bridge groans.", "Rat 2 arrive.", "Aria uses Assault on Ogre."))


def test_the_hidden_and_the_struck_are_left_out(battle):
    fight = battle("Aria party", "Xarn foes hp=1", "Rat foes hp=1")
    fight('say "Xarn laughs."', "attack Xarn", "15 3", "set Xarn hidden=yes")
    assert "Xarn" not in recap_post.message(recap_of(fight))
    fight = battle("Aria party", "Rat foes hp=1", "Ogre foes")("attack Rat", "15 3", "strike")
    assert recap_post.message(recap_of(fight)).endswith("**Best moments**\n- Aria took part.")


def test_a_counterattack_owes_nothing_to_an_earlier_ability(battle):
    fight = battle("Aria party traits=Taunt", "Ogre foes", live=True)("use Taunt", "aria 1 11", "16 7")
    assert recap_of(fight).players[0].best.text == "hit Ogre"


def test_players_on_another_side_are_players(battle):
    fight = battle("Aria party", "Vex raiders player=yes", live=True)("vex 3 9", "aria 15 3")
    recap = recap_of(fight)
    [first] = recap.battles
    assert [(each.name, each.best.text) for each in recap.players][1] == ("Vex", "hit Aria")
    assert [(side.is_party, first.is_dashed(side)) for side in first.sides] == [(True, False), (True, True)]


@pytest.mark.parametrize("players", [0, 1, 15, 40, 200, 3000])
@pytest.mark.parametrize("stem", ["Brénnahild", "@everyone *|🐉🐉|* <#1> _`" * 2])
def test_any_evening_fits_one_message(players, stem):
    best = Moment(f"felled {stem} with a critical hit", "felled a foe")
    people = [Person(f"{stem}{number}x", True, best=best) for number in range(players)]
    points = [TurningPoint(f"{stem} falls. " * (1 + number % 40), number % 7) for number in range(500)]
    text = recap_post.message(Recap(stem * 50, "Wanderer", [], people, False, points))
    assert len(text.encode("utf-16-le")) // 2 < 2000
    assert ("**Turning points**" in text, "**Best moments**" in text) == (True, players > 0)
    assert not any(raw in text for raw in ("@everyone", "<#", " *|", " _`"))
    if players <= 40 and stem.isalpha():
        assert all(person.name in text for person in people)


@pytest.mark.parametrize("script", sorted(bundled("profiles").glob("*/*.rk")), ids=lambda path: path.stem)
def test_the_command_prints_each_form(cli, script):
    for form, sign in (("discord", "**Best moments**"), ("markdown", "## Who did what"), ("html", "<h2>Best moments")):
        status, printed, _ = cli("recap", script, "--as", form)
        assert (status, sign in printed) == (0, True)
