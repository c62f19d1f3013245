import pytest

from rollkeeper.core.model.events import Logged
from rollkeeper.core.projections.players_view import PlayersView

BOARD = ('Aria party traits="Attack All"', "Brén party", "Gnoll foes hp=3", "Boss foes hp=9")


def told(fight):
    return PlayersView(fight.state).lines(line for step in fight.encounter.log for line in step.lines)


def test_the_hidden_are_left_out_of_lists_with_their_health(battle):
    fight = battle(*BOARD)("conceal Boss", 'use "Attack All"', "roll Aria 15", "roll Gnoll 3", "roll Boss 2", "resolve")
    assert told(fight)[-1] == "Aria (15) hits Gnoll."
    assert "Aria uses Attack All on Gnoll." in told(fight)
    assert "The order is Aria, Brén and Gnoll." in told(fight)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Fell short: Aria 11, Boss 5, Brén 2.", "Fell short: Aria 11, Brén 2."),
        ("Aria and Boss are tied.", "Aria and someone unseen are tied."),
        ("Wake the Boss", "Wake someone unseen"),
        ("boss's curse", "Someone unseen's curse"),
        ("Bossy Aria", "Bossy Aria"),
    ],
)
def test_a_hidden_name_in_any_text(battle, text, shown):
    assert PlayersView(battle(*BOARD)("conceal Boss").state).text(text) == shown


def test_the_progress_bar_keeps_the_secret(battle):
    fight = battle(*BOARD)("conceal Boss", 'progress "Wake the Boss" 5')
    assert PlayersView(fight.state).board(fight.encounter.system).progress.title == "Wake someone unseen"


def test_a_namesake_does_not_unveil_one_who_left(battle):
    fight = battle(*BOARD, live=True)("conceal Boss", "boss 15 3", "remove Boss", "add Boss foes")
    assert "Aria attacks someone unseen." in told(fight)


def test_the_hosts_answers_are_not_told(battle):
    fight = battle("Ada party", "Grub foes", system="sentius", start=False, live=True)
    fight("Ada: grub", "blade 3", "expert")
    assert "type `answer 99`" in fight.refused("99")
    assert ("99" in fight("answer 99").log[-1], "99" in " ".join(told(fight))) == (True, False)


def test_an_old_name_stays_hidden(battle):
    fight = battle(*BOARD, live=True)("conceal Boss", "boss 15 3", "set Boss name=Lich")
    assert told(fight)[-2:] == ["Aria attacks someone unseen.", "Aria hits someone unseen (15 v 3)."]


def test_a_hidden_side_is_not_named_when_it_wins(battle):
    fight = battle("Aria party", "Shade cult hidden=yes")("hp Aria -5")
    assert told(fight)[-1] == "Only someone unseen is left standing."
    assert PlayersView(fight.state).board(fight.encounter.system).winner is None


@pytest.mark.parametrize(("hidden", "title", "following"), [("Gnoll", "1: Boss", "Aria"), ("Boss", "2: Aria", "Brén")])
def test_on_a_hidden_turn_the_players_see_the_turn_after_it(battle, hidden, title, following):
    fight = battle(*BOARD)(f"conceal {hidden}", f"turn {hidden}")
    board = PlayersView(fight.state).board(fight.encounter.system)
    assert (board.title, board.next.name) == (f"Round {title}'s turn", following)


def test_a_line_knows_who_is_meant_whatever_they_are_called(battle):
    fight = battle("Aria party", "Gnoll foes", live=True)("gnoll 15 3", "set Aria name=Gnoll2", "set Gnoll name=Aria")
    fight("conceal Aria")
    assert "Aria hits someone unseen (15 v 3)." in told(fight)


def test_a_line_from_the_first_release_is_as_secret_as_it_was(battle):
    fight = battle(*BOARD)("conceal Boss", "npc-health vague")
    about = tuple(map(fight.id, ("Aria", "Gnoll", "Boss")))
    old = Logged("Aria hits Gnoll (2/3) and Boss (8/9).", "result", about, guarded="Aria hits Gnoll and Boss.")
    assert PlayersView(fight.state).lines([old]) == ["Aria hits Gnoll."]
