from tests.support import chat_text


def test_a_reroll_needs_its_owners_dice_and_a_point(battle):
    fight = battle("Aria party traits=Attacker inspiration=1", "Gnoll foes")("attack Gnoll", "roll Aria 5")
    assert "no roll to re-roll" in fight.refused("inspire Aria 9")
    fight("roll Aria 6")
    assert "not on a d20" in fight.refused("inspire Aria 21")
    assert "no Inspiration" in fight("inspire Aria 9").refused("inspire Aria 10")
    assert "no Inspiration" in fight("roll Gnoll 4").refused("inspire Gnoll 10")


def test_a_reroll_after_the_result_takes_all_of_it_back(battle):
    fight = battle("Aria party traits=Taunt hp=1", "Gnoll foes")("taunt", "aria 15 4")
    assert (fight.hp["Aria"], fight.effects) == (0, {})
    fight("inspire Aria 18")
    assert (fight.hp["Aria"], fight.effects, fight.of("Aria")["inspiration"]) == (1, {"Taunt": ["Aria"]}, 2)
    assert fight("resolve").hp["Aria"] == 1


def test_it_drops_the_follow_up_that_the_result_opened(battle):
    fight = battle("Gnoll foes", "Aria party")("aria 20 4", "inspire Aria 20", "resolve")
    assert (fight.hp["Aria"], fight.modes) == (5, {})


def test_it_is_too_late_once_play_has_moved_on(battle):
    assert "just made" in battle("Gnoll foes", "Aria party")("aria 15 4", "next").refused("inspire Aria 18")
    assert "just made" in battle("Gnoll foes", "Aria party")("aria 20 4", "roll Gnoll 3").refused("inspire Aria 18")


def test_initiative_can_be_rerolled_after_the_order_is_settled(battle):
    fight = battle("Gnoll foes", "Aria party")("inspire Aria 100")
    assert (fight.turn, fight.json["order"]) == ((0, None), [])
    assert (fight("resolve").json["order"], fight.turn) == (["Aria", "Gnoll"], (1, "Aria"))


def test_cancelling_returns_the_use_the_action_and_the_inspiration(battle):
    fight = battle("Aria party traits=Assault", "Gnoll foes")
    before = fight.json
    assert fight("use Assault Gnoll", "roll Aria 2 3", "inspire Aria 4", "cancel").json == before
    assert fight("attack Gnoll").modes


def test_in_the_window_a_reopened_result_is_settled_at_once(battle):
    fight = battle("Gnoll foes", "Aria party", live=True)("aria 15 4", "inspire Aria 18")
    assert (fight.hp["Aria"], fight.state.exchanges) == (5, {})
    assert fight("inspire Aria").json["waiting"] == {"Aria": {"for": "defense", "mode": "normal"}}
    assert (fight("2").hp["Aria"], fight.of("Aria")["inspiration"]) == (4, 1)


def test_steps_that_do_not_bear_on_the_result_leave_it_open(battle):
    fight = battle("Aria party", "Brén party", "Gnoll foes")(
        "gnoll 3 10", "hp Brén -1", "add Cato party", "check Brén Mind"
    )
    assert fight("inspire Aria 15", "resolve").hp == {"Aria": 5, "Brén": 4, "Gnoll": 4, "Cato": 5}
    assert "just made" in fight("hp Gnoll +1").refused("inspire Aria 2")


def test_a_pasted_die_that_went_to_the_counter_can_be_claimed_as_the_reroll(battle):
    fight = battle("Aria party", "Gnoll foes", live=True)("gnoll").paste(chat_text("Aria 1", "Gnoll 10", "Aria 15"))
    assert list(fight.modes) == ["Gnoll"]
    assert (fight("inspire Aria 15").hp["Gnoll"], fight.modes, fight.of("Aria")["inspiration"]) == (4, {}, 2)
