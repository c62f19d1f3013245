"""What the players and the host read in each system, in the middle of a fight in phases."""

import re

import pytest

from rollkeeper.app.host import announcements, recapping
from rollkeeper.core.projections.phase_table import phase_table_of
from rollkeeper.share import recap_post
from tests.support import PROFILES, Battle


@pytest.fixture
def fight_in():
    made = []

    def make(system, *lines):
        made.append(Battle(live=True, system=system))
        return made[-1](*lines, "phases sides", "start")

    yield make
    for fight in made:
        fight.close()


def result(fight):
    return " ".join(announcements.result_lines(fight.encounter))


def lines(fight):
    return phase_table_of(fight.encounter.context()).lines


def test_a_blow_in_several_stages_shows_its_attack_and_whose_fumble_it_is(fight_in):
    raiders = 'add Raider x2 foes mob=yes con=11 str=12 agl=3 dodge=35 weight=160 weapons="Axe: E6 B3"'
    fight = fight_in("jorunis", f'add Dorran party sheet="{PROFILES}/jorunis/dorran.json"', raiders)
    fight("r1 aim=arms 84 77 2 38 6", "Forearms right", "0", "F3", "auto")
    assert (lines(fight)[0].dice, lines(fight)[0].result) == ("84 v 77", "hit")
    assert "(gains Tactical Advantage, target's fumble " in result(fight)
    assert "Disarmed: Raider 1." in result(fight)


def test_a_hit_that_armour_stops_tells_of_the_armour(fight_in):
    fight = fight_in(
        "dicemaster", "dice attack d20", "band attack 6.. target=-1", "add Aria party", "add Ogre foes hp=6 armour=2"
    )
    assert "Against Ogre (6/6, Armour 1/2): Aria hits." in result(fight("ogre 12"))


def test_dice_that_count_one_by_one_are_not_added_up(fight_in):
    fight = fight_in("sdn", "add Aria party combat=5", "add Goon foes hp=8")
    assert lines(fight("goon 9 8"))[0].dice == "9/8"


def test_a_player_with_little_hope_is_still_told_their_dice(fight_in):
    fight = fight_in("sdn", "add Aria party combat=1", "add Goon foes hp=8 mobility=6")
    assert announcements.call_lines(fight.encounter)[0].endswith("Aria: /roll 10 twice.")


def test_nobody_is_awaited_after_a_victory(fight_in):
    fight = fight_in("wanderer", "add Aria party", "add Brén party", "add Rat foes hp=1")
    assert [(line.name, line.status) for line in lines(fight("rat 12 5"))] == [("Aria", "done")]


def test_the_apps_die_does_not_run_into_a_numbered_name(battle):
    fight = battle("Aria party", "Gnoll x2 foes")("attack g2", "roll Aria 12", "auto", "resolve")
    assert re.search(r"\(Rollkeeper rolled \d+ for Gnoll 2\.\)", result(fight))


def test_the_table_gives_a_total_with_its_bonus(fight_in):
    fight = fight_in("sentius", f'add Ilse party sheet="{PROFILES}/sentius/ilse.json"', "add Raider foes defense=30")
    assert lines(fight("raider 5 3"))[0].dice == "12"


def test_a_line_for_damage_keeps_its_target(fight_in):
    damage = lines(fight_in("sdn", "add Aria party combat=5", "add Goon foes hp=20 mobility=1")("goon 1 9 3"))[1]
    assert (damage.action, damage.target_name) == ("damage", "Goon")
    assert re.fullmatch(r"−\d+ Health", damage.result)


def test_the_sum_of_a_miss_is_not_called_a_fine_number(fight_in):
    fight = fight_in("sdn", "add Aria party combat=3", "add Goon foes hp=8 mobility=1")("goon 4 4")
    assert "- Aria had a lucky roll." in recap_post.message(recapping.recap(fight.encounter.journal))


@pytest.mark.parametrize(("effects", "dice", "gains"), [("F3", ["18"], 1), ("F3 S3", ["18", "3"], 1), ("F3", ["3"], 0)])
def test_the_result_tells_of_tactical_advantage(fight_in, effects, dice, gains):
    raider = 'add Raider foes con=11 str=12 agl=10 dodge=35 weight=160 weapons="Axe: E6 B3"'
    fight = fight_in("jorunis", f'add Dorran party sheet="{PROFILES}/jorunis/dorran.json"', raider)
    fight("raider aim=arms 84 77 2 38 6", "Forearms right", "0", effects, *dice)
    assert result(fight).count("Dorran hits (gains Tactical Advantage") == gains
    assert fight.of("Dorran")["advantage_over"] == ("Raider" if gains else None)
