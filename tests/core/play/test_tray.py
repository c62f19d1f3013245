import pytest

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.play import tray
from rollkeeper.core.ruleset.system import Rollers
from tests.support import chat_text


@pytest.fixture
def fight(battle):
    made = battle("Aria party", "Brén party", "Gnoll x2 foes", live=True)
    made.encounter.rollers = Rollers(hosts=frozenset({"halvar", "mira"}))
    return made


def reasons(fight):
    return [tray.why_waiting(fight.encounter.context(), heard) for heard in fight.state.tray]


def test_a_paste_is_one_step_that_gives_dice_and_resolves(fight):
    fight("g1").paste(chat_text("Halvar 4", "Aria 17"))
    assert (fight.hp["Gnoll 1"], fight.tray) == (4, [])
    assert list(fight("undo").modes) == ["Aria", "Gnoll 1"]
    assert fight.paste(chat_text("Halvar 4", "Aria 17")).hp["Gnoll 1"] == 4


def test_hosts_dice_go_to_the_npcs_in_the_order_shown(fight):
    fight("! use Attack All").paste(chat_text("Mira 18", "Aria 10", "Halvar 3"))
    assert (fight.hp["Gnoll 1"], fight.hp["Gnoll 2"]) == (5, 4)


def test_declaring_picks_up_rolls_made_before_it(fight):
    fight("g1 5 9").paste(chat_text("Halvar 4", "Brén 17"))
    assert fight.tray == ["Halvar 4", "Brén 17"]
    assert (fight("g2").hp["Gnoll 2"], fight.tray, fight.turn) == (4, [], (1, "Brén"))


def test_two_turns_in_one_paste(fight):
    fight("g1").paste(chat_text("Aria 17", "Halvar 4", "Brén 12", "Halvar 9"))
    assert (fight("g2").hp["Gnoll 2"], fight.tray) == (4, [])


def test_a_surplus_die_goes_first_to_a_follow_up(fight):
    assert fight("g1").paste(chat_text("Aria 20", "Aria 15", "Halvar 5", "Halvar 3")).hp["Gnoll 1"] == 3


def test_otherwise_the_first_roll_stands_and_inspiration_is_offered(fight):
    fight("g1").paste(chat_text("Aria 3", "Halvar 9", "Aria 18"))
    [heard] = fight.state.tray
    assert (fight.hp["Gnoll 1"], tray.reroller(fight.encounter.context(), heard).name) == (5, "Aria")
    fight.encounter.do(lambda context: tray.take_as_reroll(context, heard.id, fight.id("Aria")))
    assert (fight.hp["Gnoll 1"], fight.of("Aria")["inspiration"], fight.tray) == (4, 2, [])


def test_a_roll_from_an_earlier_turn_is_never_used_by_itself(fight):
    fight("g1").paste(chat_text("Aria 3", "Halvar 9", "Halvar 11"))
    assert (list(fight("g2").modes), reasons(fight)) == (["Brén", "Gnoll 2"], ["From an earlier turn."])


def test_dice_that_were_pasted_and_then_typed_do_not_count_twice(fight):
    fight.paste(chat_text("Aria 20", "Halvar 5"))("g1 20 5")
    assert (fight.hp["Gnoll 1"], list(fight.modes)) == (4, ["Aria", "Gnoll 1"])


def test_other_rolls_wait_with_their_reason(fight):
    fight("g1").paste(
        "Aria rolls 57 (1-100)\nStranger rolls 4 (1-20)\nAria-Realm rolls 20 (1-20)\nAria rolls 19 (15-20)"
    )
    assert list(fight.modes) == ["Aria", "Gnoll 1"]
    for reason, words in zip(reasons(fight), ["wrong size", "Who is Stranger", "emote", "wrong size"], strict=True):
        assert words in reason
    wrong, stranger, *_ = fight.state.tray
    with pytest.raises(Refusal, match="d20 is owed"):
        fight.encounter.do(lambda context: tray.assign(context, wrong.id, fight.id("Aria")))
    fight.encounter.do(lambda context: tray.assign(context, stranger.id, fight.id("Gnoll 1")))
    assert list(fight.modes) == ["Aria"]


def test_names_match_across_case_form_and_realm(battle):
    fight = battle("ания party", "Jo\u0308rg party", "Ann-Kel'Thuzad party", "Mor-Dan foes", live=True, start=False)
    fight("start").paste(chat_text("Ания 5", "Jörg 6", "Ann 7", "Mor 8", sides=100))
    assert (list(fight.modes), fight.tray) == (["Mor-Dan"], ["Mor 8"])


def test_namesakes_are_put_to_the_host(battle):
    fight = battle("Arwen-Area52 party", "Arwen-MoonGuard party", live=True, start=False)
    fight("start").paste(chat_text("Arwen 5", sides=100))
    assert reasons(fight) == ["Which one: Arwen-Area52 or Arwen-MoonGuard?"]


def test_dice_that_were_typed_and_then_pasted_do_not_count_twice(fight):
    fight("g1 17 4", "g2").paste(chat_text("Aria 17", "Halvar 4", "Brén 10", "Halvar 15"))
    assert (fight.hp["Gnoll 2"], fight.modes, fight.tray) == (5, {}, ["Aria 17", "Halvar 4"])


def test_the_same_pair_pasted_again_later_is_two_real_rolls(fight):
    for second in (10, 40):
        fight("Aria: g1").paste(f"[21:00:{second}] Aria rolls 17 (1-20)\n[21:00:{second}] Halvar rolls 4 (1-20)")
    assert fight.hp["Gnoll 1"] == 3


def test_a_player_link_tells_namesakes_apart(battle):
    fight = battle("Arwen-Area52 party", "Arwen-MoonGuard party", live=True, start=False)
    assert list(fight("start").paste("|Hplayer:Arwen-MoonGuard:12|h[Lady A]|h rolls 5 (1-100)").modes) == [
        "Arwen-Area52"
    ]


@pytest.fixture
def stranded(fight):
    return fight.paste(chat_text("Aria 14", "Brén 5"))("next", "next", "call Mind 10")


@pytest.mark.parametrize("rolls", [("Aria 14", "Brén 5"), ("Aria 14", "Brén 5", "Cato 3")])
def test_pasting_stranded_dice_again_uses_them(stranded, rolls):
    assert "Passed: Aria 14. Fell short: Brén 5." in " ".join(stranded.paste(chat_text(*rolls)).log)
    assert stranded.tray == list(rolls[2:])
    with pytest.raises(Refusal, match="Nothing new"):
        stranded("call Mind 10").paste(chat_text(*rolls))


def test_one_stranded_die_pasted_again_leaves_no_twin(stranded):
    assert (list(stranded.paste(chat_text("Brén 5")).modes), stranded.tray) == (["Aria"], ["Aria 14"])


def test_a_copy_that_reaches_back_does_not_use_an_old_surplus_die(fight):
    old = ("Aria 3", "Halvar 9", "Halvar 11")
    fight("g1").paste(chat_text(*old))("g2").paste(chat_text(*old, "Brén 12"))
    assert (list(fight.modes), fight.tray) == (["Gnoll 2"], ["Halvar 11"])


def test_dice_that_were_typed_are_not_used_by_pasting_again(fight):
    fight.paste(chat_text("Aria 20", "Halvar 5"))("g1 20 5")
    with pytest.raises(Refusal, match="Nothing new"):
        fight.paste(chat_text("Aria 20", "Halvar 5"))


def test_a_line_of_dicemasters_is_no_repeat_of_a_plain_roll_pasted_before(fight):
    fight.paste("Aria rolls 7 (1-20)").paste("(Mind) Aria rolls 10 (D20+3)")
    assert [heard.doubt for heard in fight.state.tray] == ["", ""]
