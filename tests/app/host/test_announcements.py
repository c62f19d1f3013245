from rollkeeper.app.host import announcements
from rollkeeper.share import chat


def test_the_call_has_all_that_a_player_needs(battle):
    fight = battle("Brén party traits=Rally", "Gnoll foes", 'Aria party traits="Assault, Lucky"', live=True)
    fight("rally", "aria 15 3")
    assert announcements.call_lines(fight.encounter) == [
        "Aria, your turn! On deck: Brén. HP 4/5, Inspiration 4/4, Assault 2/2. Effects: Rally. "
        "To attack: /roll 20 twice, highest counts (Rally)."
    ]
    assert announcements.call_lines(fight("gnoll").encounter) == [
        "Roll: Aria /roll 20 twice, highest counts; Gnoll d20."
    ]


def test_a_roll_that_depends_on_the_target_says_so(battle):
    fight = battle("G1 foes", "Aria party traits=Ambusher", "G2 foes", live=True)("aria 3 9")
    assert announcements.call_lines(fight.encounter)[0].endswith(
        "/roll 20 or, by target, /roll 20 twice, highest counts (Ambusher)."
    )


def test_the_request_and_the_reminder_of_a_roll_call(battle):
    fight = battle("Aria party", "Brén party", "Cato party", live=True)("effect Cato Debilitate", "call Mind 12")
    assert announcements.call_lines(fight.encounter) == [
        "Roll Mind against 12. Aria and Brén: /roll 20. Cato: /roll 20 twice, lowest counts."
    ]
    assert announcements.call_lines(fight("roll Brén 4").encounter) == [
        "Still to roll Mind against 12. Aria: /roll 20. Cato: /roll 20 twice, lowest counts."
    ]


def test_only_what_changed_is_listed(battle):
    fight = battle("Aria party traits=Stealth", "Brén party", "Gnoll foes marker=skull", "Rat foes", live=True)
    before = fight.board
    assert chat.changes(before, fight("next", "next", "next", "next").board) == []
    fight("stealth", "gnoll 9 2", "remove Rat")
    assert chat.changes(before, fight.board) == ["Changes: Aria Stealth 1/2, +Stealth; {rt8}Gnoll 4/5; Rat is gone"]
