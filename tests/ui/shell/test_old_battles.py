"""A battle that the first release stored is played on in the window, one at a time and then in phases."""

import shutil

import pytest

from rollkeeper.storage.database import DATABASE_NAME
from tests.support import FIXTURES


def plainest_answer(question):
    return question.choices[0] if question.choices else {"number": "1", "text": "none"}[question.kind]


def play_to_round(user, number):
    """Rollkeeper rolls every die, the host gives the plainest answers, and the foes attack in their phase."""
    controller = user.battle.controller
    for _ in range(120):
        state = controller.state
        if state.round == number:
            return
        if not state.exchanges:
            to_act = controller.board.to_act if state.in_phase else []
            line = "spread" if to_act and not to_act[0].is_player and not state.declarations else "next"
        elif any(roll.owed for exchange in state.stack for roll in exchange.rolls):
            line = "auto"
        else:
            asked = [question for exchange in state.stack for question in exchange.questions if question.owed]
            line = plainest_answer(asked[0]) if asked else "resolve"
        user.command(line)
    raise AssertionError(f"Round {number} did not come.")


@pytest.mark.parametrize("system", ["wanderer", "sonder", "sdn", "sentius", "jorunis"])
def test_an_old_battle_goes_on(launch, open_workspace, tmp_path, system):
    (home := tmp_path / "Björn's data").mkdir()
    shutil.copyfile(FIXTURES / "format-2" / DATABASE_NAME, home / DATABASE_NAME)
    workspace = open_workspace()
    workspace.open_encounter(next(each.id for each in workspace.events() if each.system == system))
    user = launch()
    user.click("Battle")
    before, old_steps = user.json, user.battle.controller.encounter.journal.cursor
    user.command("phases sides")
    play_to_round(user, before["round"] + 2)
    assert user.battle.resolver.phase_table.isVisible() or user.json["waiting"]
    after = user.json
    user = launch()
    assert user.json == after
    journal = user.battle.controller.encounter.journal
    assert any(event.kind == "declared" for step in journal.steps(old_steps, journal.cursor) for event in step.events)
