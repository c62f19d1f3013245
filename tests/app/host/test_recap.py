import pytest

from rollkeeper.app.encounter.encounter import LOG_PAGE
from rollkeeper.app.encounter.environment import Environment
from rollkeeper.app.host import announcements, recapping
from rollkeeper.app.workspace import Workspace
from rollkeeper.share import chat, html, recap_text


@pytest.fixture
def timed(tmp_path):
    """Plays lines, a number standing for that many seconds going by."""
    now = [1_800_000_000]
    workspace = Workspace(tmp_path, Environment(lambda sides: 1, lambda: now[0]))

    def play(*lines):
        for line in lines:
            if isinstance(line, int):
                now[0] += line
            else:
                workspace.encounter.enter(line)
        return workspace.encounter

    play("add Aria party traits=Heal", "add Gnoll foes hp=2", "start", "90 80")
    yield play
    workspace.close()


def test_a_break_is_left_out_of_turn_times(timed):
    assert timed(40, "pause", 900).turn_seconds() == 40
    assert timed("pause", 20).turn_seconds() == 60
    assert timed("next", 30, "pause", 600, "next", 5).turn_seconds() == 5
    encounter = timed(86_400, "hp Aria -1", 10, "next")
    assert [(p.name, p.turns, p.seconds) for p in recapping.recap(encounter.journal).people] == [
        ("Aria", 2, 70),
        ("Gnoll", 2, 30),
    ]


def test_the_story_the_chart_and_the_figures(timed):
    timed("gnoll 20 4", "2 9", "aria 15 3", "heal aria", "aria 5 9", "gnoll 3 8", "inspire aria 12")
    recap = recapping.recap(timed("battle", "add Rat foes", "start", "5 50", "aria 9 2").journal)
    first, second = recap.battles
    assert first.story[2] == ["Aria uses Heal on Aria (5/5).", "Aria turns Gnoll's blow aside (5 v 9)."]
    assert first.story[3] == [
        "Aria spends Inspiration: the 3 becomes 12. The last result is taken back.",
        "Aria hits Gnoll (12 v 8). Gnoll is down.",
        "The party has won.",
    ]
    assert [(line.name, line.sparks) for line in first.people] == [("Aria", "█▇██"), ("Gnoll", "█▅▅░")]
    assert second.story == {1: ["Rat hits Aria (9 v 2). Aria has 4/5 HP."]}
    assert recap.cells(recap.people[0])[:5] == ("Aria", "2", "1", "1", "-3.2 (7.3 v 10.5, 7 rolls)")


def test_markdown_escapes_only_what_needs_it(timed):
    encounter = timed(70, "gnoll 3 9", "next")
    encounter.journal.set_title("At 08:00, see http://x")
    text = recap_text.markdown(recapping.recap(encounter.journal))
    assert (text.startswith("# At 08:00, see http\\://x"), text.count("\\"), "| -7.5 (" in text) == (True, 1, True)


NASTY = "<b>*x*</b> [a](b) |c| `d` @here {skull} %t $body"


def test_users_text_stays_text(battle):
    fight = battle(f'"{NASTY}" party', "Gnoll foes", live=True)(
        f'progress "{NASTY}" 3', f'buff "{NASTY}" party', "gnoll 9 2"
    )
    fight.encounter.journal.set_title(NASTY)
    recap = recapping.recap(fight.encounter.journal)
    page = recap_text.page(recap)
    assert "<b>*x*" not in page
    assert "<title>&lt;b&gt;*x*&lt;/b&gt; [a](b) |c| `d` @here {skull} %t $body</title>" in page
    inert = "\\<b\\>\\*x\\*\\</b\\> \\[a\\](b) \\|c\\| \\`d\\` @\u200bhere {skull} %t \\$body"
    assert f"| {inert} | 1 | 0 | 0 |" in recap_text.markdown(recap)
    assert not any(raw in recap_text.markdown(recap) for raw in ("<b>", " *x", "[a]", "@here"))
    said = " ".join([*chat.status(fight.board), *announcements.call_lines(fight.encounter)])
    assert not any(raw in said for raw in ("|", "{skull}", "%t"))


def test_users_text_stays_text_on_the_sheet(battle):
    system = battle(start=False).encounter.system
    traits = [{"trait": "Heal", "name": NASTY, "description": "<img src=x>\nmore"}]
    page = html.printed_sheet(
        system.characters.export_sheet(system.characters.model(name=NASTY, traits=traits)), "Wanderer"
    )
    assert (page.count("&lt;b&gt;*x*"), "<img" in page, "&lt;img src=x&gt;<br>more" in page) == (2, False, True)


def test_a_turn_of_more_steps_than_are_loaded_is_timed_from_its_start(timed, tmp_path):
    encounter = timed(30, "next", 100, "pause", 500, "pause", *[1, "hp Aria -1", "hp Aria +1"] * LOG_PAGE)
    reopened = Workspace(tmp_path, Environment(lambda sides: 1, lambda: encounter.log[-1].at + 7))
    try:
        assert reopened.encounter.turn_seconds() == 100 + LOG_PAGE + 7
        reopened.encounter.enter("next")
        assert reopened.encounter.turn_seconds() == 0
    finally:
        reopened.close()
