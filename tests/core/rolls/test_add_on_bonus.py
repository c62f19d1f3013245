import pytest

from rollkeeper.core.model.data import PARTY
from rollkeeper.core.play import roster
from rollkeeper.systems.wanderer.character import WandererCharacter

BROKK = "(Fortitude) Brokk rolls 17 (D20+10)"


def asked(battle, sheet=""):
    return battle(f"Brokk party {sheet}", "Aria party Fortitude=1", live=True)("check Brokk Fortitude 12")


@pytest.mark.parametrize(
    ("sheet", "chat", "result"),
    [
        ("", BROKK, "passes Fortitude: 7 + 10 = 17 against 12 (DiceMaster's +10)."),
        ("Mind=3", BROKK, "7 + 10 = 17"),
        ("", "Brokk rolls 17 (D20+10)", "7 + 10 = 17"),
        ("", "(Fortaleza) Brokk tira 17 (D20+10)", "7 + 10 = 17"),
        ("", "Brokk rolls 7 (1-20)\n[Raid] Brokk-Area52: <DiceMaster> Brokk rolls 17 (D20+10)", "7 + 10 = 17"),
        ("", "Brokk rolls 7 (1-20)\n[Raid] Aria: <DiceMaster> Brokk rolls 17 (D20+10)", "7 + 0 = 7"),
        ("", "(Strength) Brokk rolls 17 (D20+10)", "7 + 0 = 7"),
        ("Fortitude=10", BROKK, "7 + 10 = 17 against 12."),
        ("Fortitude=4", "Brokk rolls 7 (D20)", "7 + 4 = 11 against 12."),
    ],
)
def test_which_bonus_counts_without_asking(battle, sheet, chat, result):
    assert result in asked(battle, sheet).paste(chat).log[-1]


def test_a_build_with_only_traits_has_no_skills(battle):
    fight = battle("Aria party", live=True, start=False)
    character = WandererCharacter(name="Brokk", traits=["Heal"])
    fight.encounter.do(lambda context: roster.add(context, "Brokk", PARTY, character=character))
    assert "7 + 10 = 17" in fight("check Brokk Fortitude 12").paste(BROKK).log[-1]


@pytest.mark.parametrize(("choice", "brokk", "aria"), [("sheet", "= 11", "= 6"), ("dicemaster", "= 17", "= 8")])
def test_a_difference_is_put_to_the_host_once(battle, choice, brokk, aria):
    fight = asked(battle, "Fortitude=4").paste(BROKK)
    assert "+4 on the sheet and +10 in DiceMaster" in str(fight.json["questions"])
    assert brokk in fight(f"answer {choice}", "resolve").log[-1]
    result = fight("check Aria Fortitude").paste("(Fortitude) Aria rolls 8 (D20+3)").log[-1]
    assert all(part in result for part in (aria, "+1", "+3"))


def test_the_choice_can_be_changed(battle):
    fight = asked(battle, "Fortitude=4").paste(BROKK)(
        "answer sheet", "resolve", "check Aria Fortitude whose=dicemaster"
    )
    assert "5 + 3 = 8" in fight.paste("(Fortitude) Aria rolls 8 (D20+3)").log[-1]


def test_a_call_closed_without_an_answer_goes_by_the_sheets(battle):
    fight = battle("Brokk party", "Aria party Fortitude=1", live=True)("call Fortitude 12")
    told = " ".join(fight.paste(f"{BROKK}\n(Fortitude) Aria rolls 14 (D20+5)")("call close").log)
    assert "Passed: Brokk 17. Fell short: Aria 10 (the sheet's +1; DiceMaster has +5)." in told


def test_inspiration_keeps_the_bonus(battle):
    assert "9 + 10 = 19" in asked(battle).paste(BROKK)("inspire Brokk 9").log[-1]


@pytest.mark.parametrize(
    ("system", "lines", "chat", "result"),
    [
        ("sdn", ["check Bo vigour"], "(Vigour) Bo rolls 2 and 3 = 11 (2D10+6)", "Bo passes Vigour: Heroic"),
        (
            "jorunis",
            ["set Al skill.Climb=9", "check Bo Climb mod=-5"],
            "(Climb) Bo rolls 76 (D100+45)",
            "31 against 40",
        ),
        ("jorunis", ["set Al skill.Climb=9", "check Bo Climb"], "Bo rolls 76 (D100+45)", "not on the sheet"),
    ],
)
def test_a_missing_score_comes_from_a_line_that_names_it(battle, system, lines, chat, result):
    fight = battle("Al party", "Bo party", system=system, start=False, live=True)(*lines).paste(chat)
    assert (result in " ".join(fight.log), fight.state.exchanges) == (True, {})


def test_sentius_compares_the_bonus_of_the_rank(battle):
    fight = battle("Bo party", system="sentius", start=False, live=True)("check Bo Melee rank=Professional")
    [roll] = fight.state.stack[0].rolls
    fight.paste(f"(Melee) Bo rolls 12 (D{roll.sides}+9)\nBo rolls 2 (1-6)")
    assert "14" in fight("answer DiceMaster", "resolve").log[-1]
