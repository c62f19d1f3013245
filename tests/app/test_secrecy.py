"""Whatever leaves the host's hands obeys the same setting."""

import pytest

from rollkeeper.app.host import announcements, recapping
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.share import chat, discord, html, recap_text


def every_form(encounter):
    state, system = encounter.state, encounter.system
    board, recap = PlayersView(state).board(system), recapping.recap(encounter.journal)
    before = PlayersView(encounter.journal.state_at(3), like=state).board(system)
    return {
        "status": " ".join(chat.status(board)),
        "order": " ".join(chat.order(board)),
        "changes": " ".join(chat.changes(before, board)),
        "discord": " ".join(discord.messages(board)),
        "page": html.page(board),
        "result": " ".join(announcements.result_lines(encounter)),
        "call": " ".join(announcements.call_lines(encounter)),
        "markdown": recap_text.markdown(recap),
        "recap": recap_text.page(recap),
    }


@pytest.mark.parametrize("last", ["aria 15 3", "enfeeble", "aria", "remove Xarn"])
def test_a_boss_hidden_before_a_restart_is_in_nothing(open_workspace, last):
    encounter = open_workspace().encounter
    for line in (
        *("add Aria party", 'add Xarn foes traits=Enfeeble note="fears salt"', "add Gnoll foes note=coward", "start"),
        *("90 80 70", "xarn 17 4", "aria 12 2", "aria 2 12", "conceal Xarn", "gnoll 3 9", last),
    ):
        encounter.enter(line)
    forms = every_form(open_workspace().encounter)
    assert {name for name, text in forms.items() if any(word in text for word in ("Xarn", "salt", "coward"))} == set()
    assert "Someone unseen hits Aria" in forms["markdown"]


def test_hiding_one_name_leaves_a_longer_one_whole(battle):
    fight = battle("Wolf foes hidden=yes", '"Wolf 2" foes', "Wolfram party")
    assert PlayersView(fight.state).text("Wolf and Wolf 2 bite Wolfram.") == "Someone unseen and Wolf 2 bite Wolfram."


@pytest.mark.parametrize("attack", ["ogre 17 4", "attack all 17 4"])
@pytest.mark.parametrize(("setting", "shown"), [("exact", "Ogre 36/37"), ("vague", "Ogre hurt"), ("hidden", "Ogre")])
def test_npc_health(battle, setting, shown, attack):
    fight = battle('Aria party traits="Attack All"', "Ogre foes hp=37 traits=Frenzy", live=True)
    forms = every_form(fight("hp Aria -1", attack, f"npc-health {setting}").encounter)
    assert forms["status"] == f"Round 1: >>Aria<< 4/5; {shown}"
    telling = {name for name, text in forms.items() if "/37" in text}
    assert telling == (set(forms) - {"order"} if setting == "exact" else set())
    assert ("Foes (dashed)" in forms["recap"]) == (setting != "hidden")


def test_the_command_lines_board_obeys_too(cli, tmp_path):
    (script := tmp_path / "a.rk").write_text(
        "system wanderer\nadd A party\nadd B foes hidden=yes\nadd C foes\nnpc-health vague"
    )
    assert cli("board", script, "--as", "chat") == (0, "Status: A 5/5; C unhurt\n", "")
