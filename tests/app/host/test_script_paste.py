import json

import pytest

from tests.support import chat_text


@pytest.fixture
def play(cli, tmp_path):
    (tmp_path / "the chat.txt").write_text(chat_text("Aria 17", "Gnoll 4"), encoding="utf-16")

    def run(*lines, foe="Gnoll"):
        opening = (
            "system wanderer",
            "add Aria party",
            f"add {foe} foes",
            "start",
            "roll Aria 90",
            f"roll {foe} 10",
            "resolve",
        )
        (script := tmp_path / "fight.rk").write_text("\n".join((*opening, *lines)), encoding="utf-8")
        return json.loads(cli("play", script, "--json")[1])

    return run


@pytest.mark.parametrize("line", ['paste "the chat.txt"', "PASTE the chat.txt", "paste .\\the chat.txt"])
def test_a_paste_resolves_and_is_one_step(play, line):
    assert play("attack Gnoll", line)["combatants"]["Gnoll"]["hp"] == 4
    assert play("attack Gnoll", line, "undo") == play("attack Gnoll")


@pytest.mark.parametrize("foe", ["Paste", "Pastel"])
def test_a_combatant_keeps_the_word(play, foe):
    state = play("paste 17 4", 'paste "the chat.txt"', foe=foe)
    assert (state["combatants"][foe]["hp"], state.get("error")) == (4, None)


@pytest.mark.parametrize(
    ("line", "cause"), [("paste", "file is missing"), ("paste x.txt", "no such file"), ("paste fight.rk", "no rolls")]
)
def test_a_refusal_names_the_cause(play, line, cause):
    assert cause in play(line)["error"]["message"]


def test_a_long_run_of_carriage_returns_counts_as_lines(play):
    assert play("\r" * 300_000 + "paste")["error"]["line"] == 300_008


def test_the_window_has_no_such_command(battle):
    assert "not a command" in battle("Aria party", live=True).refused("paste x.txt")
