import random
import re

import pytest

from rollkeeper import systems
from rollkeeper.app.plans import library, running
from rollkeeper.core.play import triggers
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.ui.events.page import EventsPage

PLAYERS = ["Aria", "Brén", "Cato", "Dagna", "Elowen", "Fenn", "Gale", "Hild", "Ivo", "Jory"]


def state_of(user):
    return user.window.workspace.encounter.state


def state_names(user):
    return [each.name for each in state_of(user).combatants.values()]


def scene_of(user):
    return running.running(state_of(user)).scene.title


def kept_plans(user):
    return list(library.Plans(user.window.workspace.database).everything().values())


def narrate(user):
    lines = []
    while user.battle.scene.narration.isVisible():
        user.press("F10")
        lines.append(user.clipboard)
    return lines


def begin_the_sample(user):
    user.click("Try the sample evening")
    user.click("Run this plan")
    user.command(*(f"add {name} party" for name in PLAYERS))
    user.click("Begin the first scene")


def fight(user):
    """The players attack the first foe, and Rollkeeper rolls every die."""
    user.click("Start with phases")
    told = []
    for _ in range(200):
        state, board = state_of(user), user.battle.controller.board
        told += narrate(user)
        if board.winner:
            return " ".join(told)
        if state.exchanges:
            user.command("auto")
        elif not board.to_act:
            user.press("Ctrl+Return")
        elif board.to_act[0].is_player:
            user.command(next(row.handle for row in board.rows if not row.is_player and not row.is_down))
        else:
            user.press("F3")
    raise AssertionError("The fight did not end.")


def test_a_new_host_runs_the_sample_evening_from_start_to_finish(user):
    workspace, dice = user.window.workspace, random.Random(4)
    workspace.environment = workspace.environment._replace(roll_die=lambda sides: dice.randint(1, sides))
    begin_the_sample(user)
    lines = narrate(user)
    assert all(line.startswith("/raid ") and len(line.encode()) <= 255 and line[-1] in '."' for line in lines)
    assert (
        " ".join(line.removeprefix("/raid ") for line in lines).split() == library.sample().scenes[0].narration.split()
    )

    user.click("Keep your footing")
    assert "Agility" in user.clipboard
    user.paste("\n".join(f"{name} rolls {3 if name == 'Aria' else 15} (1-20)" for name in PLAYERS))
    assert (user.hp["Aria"], user.hp["Brén"]) == (4, 5)
    assert narrate(user)[0].startswith("/raid Halfway.")
    user.click("Shut out the bell")
    user.command(*(f"roll {name} 18" for name in PLAYERS), "resolve")
    assert "gravel" in narrate(user)[0]

    user.press("Ctrl+N")
    assert user.hp["Aria"] == 4
    told = fight(user)
    assert re.search("hounds.*The churchyard is still", told)

    user.click("Next scene")
    assert user.hp["Aria"] == 5
    assert "come back for her" in fight(user)
    assert user.json["winner"] == "party"
    assert not user.find_all("Next scene")
    user.click("Finish the evening")
    assert isinstance(user.window.current, EventsPage)
    assert workspace.events()[0].title == "The Bell of Harrowmere"


def test_the_scene_and_the_line_reached_survive_a_restart_undo_and_hand_over(launch, file_dialogs):
    user = launch()
    begin_the_sample(user)
    user.press("Ctrl+N")
    user.press("F10")
    first, left = user.clipboard, len(user.battle.scene.narration.waiting)
    user = launch()
    assert user.sees("The churchyard")
    assert len(user.battle.scene.narration.waiting) == left
    assert first not in narrate(user)
    user.press("Ctrl+Z")
    assert user.sees("The causeway")
    assert list(user.hp) == PLAYERS
    user.press("Ctrl+Y")

    user.menu("Battle menu", "Hand over")
    plans = library.Plans(user.window.workspace.database)
    plans.forget(*plans.everything())
    user.menu("Battle menu", "Open a co-host")
    assert scene_of(user) == "The churchyard"
    user.click("Next scene")
    assert "Maren" in user.hp


def test_a_rehearsal_leaves_the_real_event_as_it_was(host):
    workspace = host.window.workspace
    before, events = host.json, workspace.events()
    host.press("Ctrl+Shift+P")
    host.menu("Plans", "The sample evening")
    host.find("Scenes").setCurrentRow(2)
    host.click("Rehearse")
    assert list(host.hp) == ["Aria", "Brén", "Maren"]
    host.command("start", "hp Aria -3")
    host.press("F5")
    host.click("End rehearsal")
    assert (host.json, workspace.events(), workspace.settings.last_result.get()) == (before, events, [])
    assert not host.battle.scene.isVisible()


def test_a_plan_is_written_reordered_shared_and_run(user, file_dialogs):
    user.click("Battle", "Plan an evening…")
    user.fill("Title of the plan", "Raid <b>night")
    user.fill("Title of the scene", "Camp")
    user.click("Add a scene")
    user.type("Ford")
    user.fill("Narration", "The river is high.")
    user.choose("Channel", "Warning")
    user.menu("Add", "NPC…")
    user.fill("Name", "Gnoll x3")
    user.click("Apply")
    user.menu("Add", "Wave…")
    user.choose("When", "Someone, or a side")
    user.fill("Who", "foes")
    user.click("Keep the wave")
    user.fill("Name", "Chief")
    user.click("Apply")
    user.menu("Add", "Check…")
    user.fill("Difficulty", "12")
    user.fill("Failing brings", "-2")
    user.click("Keep the check")
    user.menu("Add", "Trigger…")
    user.fill("What", 'He says "run": now')
    user.click("Keep the trigger")
    user.menu("Add", "House rules…")
    user.front._options["frenzy", "at-half"].click()
    user.click("Close", "Move the scene up", "Delete the scene", "Undo")
    user.menu("Plans", "Save to a file")
    [plan] = kept_plans(user)
    assert library.read(file_dialogs[0]) == plan
    assert [scene.title for scene in plan.scenes] == ["Ford", "Camp"]
    assert plan.scenes[0].npcs[0].model_dump() == {"name": "Gnoll", "count": 3, "side": "foes", "keys": {}}

    user.click("Run this plan")
    user.command("add Aria party")
    user.click("First scene")
    assert narrate(user) == ["/rw The river is high."]
    assert state_of(user).rules["frenzy"] == "at-half"
    user.command("hp foes -99")
    assert user.hp["Chief"] > 0
    user.click("Strength")
    user.command("roll Aria 2", "resolve")
    assert user.hp["Aria"] == 3
    user.click("Next scene")
    assert (list(user.hp), state_of(user).rules["frenzy"]) == (["Aria"], "below-half")


def test_edits_reach_the_event_and_a_scene_can_be_skipped(user):
    begin_the_sample(user)
    user.press("Ctrl+Shift+P")
    user.fill("Private notes", "Tam is afraid of geese.")
    user.press("Esc")
    assert user.sees("afraid of geese")
    user.menu("Scene menu", "Go to a scene", "3.")
    assert narrate(user)[0].startswith("/raid At the top of the stair")
    user.menu("Scene menu", "Go on without the plan")
    assert "Maren" in user.hp
    assert running.running(state_of(user)) is None


def test_a_trigger_is_made_from_a_form_and_only_the_host_sees_it(host):
    assert not host.battle.scene.isVisible()
    host.press("Ctrl+Shift+T")
    host.choose("When", "Someone's HP")
    host.fill("Who", "Nobody")
    host.fill("Number", "5")
    host.fill("What", 'It howls: "Mother!"')
    host.click("Keep the trigger")
    assert host.sees("Nobody")
    host.fill("Who", "Gnoll 1")
    host.click("Keep the trigger")
    assert host.sees("Gnoll 1 below 5")
    encounter = host.window.workspace.encounter
    public = PlayersView(encounter.state).lines(line for step in encounter.log for line in step.lines)
    assert "howls" not in " ".join(public)
    host.command("hp g1 -1")
    assert narrate(host) == ['/raid It howls: "Mother!"']
    assert not host.battle.scene.isVisible()


@pytest.mark.parametrize(
    ("outcome", "fields", "line"),
    [
        ("Add NPCs", {"What": "Dire wolf x2"}, 'add "Dire wolf x2" foes'),
        ("Change HP", {"To whom": "party", "What": "-1"}, "hp party -1"),
        ("Give a buff", {"To whom": "Gnoll 2", "What": "Enraged"}, 'buff Enraged "Gnoll 2"'),
    ],
)
def test_the_form_writes_lines_that_run(host, outcome, fields, line):
    host.press("Ctrl+Shift+T")
    host.choose("Then", outcome)
    for name, text in fields.items():
        host.fill(name, text)
    host.click("Keep the trigger")
    assert [each.line for each in triggers.armed(state_of(host))] == [line]
    host.command("round 2")
    assert f"Trigger, when round 2: {line}" in [each.text for each in host.window.workspace.encounter.log[-1].lines]


def test_the_strip_narrates_calls_checks_and_moves_on(user):
    begin_the_sample(user)
    user.press("Ctrl+T")
    user.window.resize(480, 720)
    user.click("Narrate")
    assert user.clipboard.startswith("/raid For three nights")
    user.menu("Scene menu", "Keep your footing")
    assert len(user.json["waiting"]) == len(PLAYERS)
    user.click("Next scene")
    user.menu("Scene menu", "Show notes")
    assert user.sees("The mourners are a mob")
    user.command("start")
    assert user.window.width() == 480


def test_link_takes_all_the_narration_at_once(user):
    user.window.workspace.settings.link_parts.set(["chat"])
    begin_the_sample(user)
    assert len(narrate(user)) == 1
    assert user.notice.split() == library.sample().scenes[0].narration.split()


def test_the_sample_boss_has_her_abilities_and_can_be_talked_down(user):
    begin_the_sample(user)
    user.menu("Scene menu", "Go to a scene", "3.")
    user.click("Start with phases", "Tell her the truth")
    full = user.hp["Maren"]
    user.paste("\n".join(f"{name} rolls 19 (1-20)" for name in PLAYERS))
    assert user.hp["Maren"] < full
    assert "A wedding?" in narrate(user)[-1]
    user.command("next", "wake the dead", "the great stroke", "next", "next")
    assert sum(name.startswith("Mourner") for name in state_names(user)) == 3
    assert set(PLAYERS) <= set(user.json["waiting"])


@pytest.mark.parametrize("system", systems.available())
def test_every_system_can_be_planned_for(user, system):
    user.click("Battle", "Plan an evening…")
    user.menu("Plans", "New plan", systems.title(system))
    user.menu("Add", "NPC…")
    user.fill("Name", "Guard")
    user.click("Apply")
    user.find("How many Guard").setFocus()
    user.press("Up")
    user.press("Up")
    user.click("Rehearse")
    assert state_names(user)[-3:] == ["Guard 1", "Guard 2", "Guard 3"]


def test_running_a_plan_again_keeps_the_event_before(user):
    begin_the_sample(user)
    user.press("Ctrl+Shift+P")
    user.click("Run this plan")
    assert state_names(user) == []
    user.click("Go back to it")
    assert (state_names(user), scene_of(user)) == (PLAYERS, "The causeway")


def test_the_hounds_come_however_quickly_the_churchyard_is_cleared(user):
    begin_the_sample(user)
    user.press("Ctrl+N")
    user.click("Start with phases")
    user.command("hp foes -9")
    assert (user.json["winner"], user.hp["Hounds"]) == (None, 3)
    user.command("next", "next", "hp foes -9")
    assert user.json["winner"] == "party"
    assert " ".join(narrate(user)).count("The parish hounds") == 1


def choose_channel(user, title):
    user.menu("Narration: channel, skip or repeat", title)


def next_channel(user):
    user.press("F10")
    return user.clipboard.split()[0]


def test_a_channel_chosen_by_hand_outlasts_the_scene_and_a_restart(launch):
    begin_the_sample(user := launch())
    choose_channel(user, "Emote")
    assert next_channel(user) == "/e"
    user.click("Next scene")
    assert next_channel(user) == "/e"
    assert next_channel(launch()) == "/e"


def test_a_scene_planned_as_a_warning_keeps_that_until_the_host_chooses_again(user):
    user.click("Try the sample evening")
    user.choose("Channel", "Warning")
    user.click("Run this plan")
    user.command("add Aria party", 'say "Gather round."')
    choose_channel(user, "Emote")
    user.click("Begin the first scene")
    assert next_channel(user) == "/rw"
    choose_channel(user, "Raid")
    assert next_channel(user) == "/raid"
