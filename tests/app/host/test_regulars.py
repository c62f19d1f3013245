import json
import shutil
from pathlib import Path

import pytest

from rollkeeper import systems
from rollkeeper.app.host import attendance, sign_ups
from rollkeeper.app.library import character_file
from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.work import finish
from rollkeeper.core.play import roster
from rollkeeper.core.projections.board import board_of
from rollkeeper.storage.database import DATABASE_NAME
from rollkeeper.storage.saved_items import SavedItems


@pytest.fixture
def workspace(open_workspace, tmp_path):
    return open_workspace(tmp_path / "home")


def event(workspace, *lines, system="wanderer", campaign=None):
    workspace.new_encounter(system)
    if campaign:
        workspace.campaigns.place(workspace.encounter.id, campaign)
    for line in lines:
        workspace.encounter.enter(line)
    return {each.name: each for each in workspace.encounter.state.combatants.values()}


def regulars(workspace):
    return {each.label: each for each in finish(workspace.regulars.reading()).remembered}


def test_a_name_brings_back_the_last_build_with_its_date_and_notes(workspace):
    event(workspace, "add Aria party traits=Heal")
    event(workspace, 'add Aria party traits=Taunt note="Owes a life"')
    built_at = regulars(workspace)["Aria"].builds["wanderer"].at
    for _ in range(2):
        aria = event(workspace, "add aria party")["Aria"]
        marks = workspace.encounter.state.marks_of(aria.id)
        assert (aria.sheet["traits"], marks.note) == (["Taunt"], "Owes a life")
        assert marks.flag.startswith("Their last build, from 15 Jan 2027")
    assert regulars(workspace)["Aria"].builds["wanderer"].at == built_at


def test_each_system_has_its_own_build_and_npcs_have_none(workspace):
    event(workspace, "add Aria party traits=Heal", "add Vex raiders player=yes traits=Taunt", "add Ogre foes")
    event(workspace, "add Aria party", system="sonder")
    found = event(workspace, "add Aria party", "add Vex foes")
    assert (found["Aria"].sheet["traits"], found["Vex"].sheet.get("traits") or []) == (["Heal"], [])
    assert list(regulars(workspace)) == ["Aria", "Vex"]


def test_a_mistyped_name_is_no_regular_but_one_who_left_early_is(workspace):
    event(workspace, "add Arai party", "remove Arai", "add Bob party", "undo", "add Aria party", "add Rat foes")
    for line in ("start", "90 80", "remove Aria"):
        workspace.encounter.enter(line)
    assert list(regulars(workspace)) == ["Aria"]


def test_scripts_neither_add_nor_use_regulars(workspace, tmp_path):
    event(workspace, "add Aria party traits=Heal")
    (script := tmp_path / "a.rk").write_text("system wanderer\nadd Aria party\nadd Cato party\n")
    workspace.open_script(script)
    assert not workspace.encounter.state.combatants[1].sheet.get("traits")
    workspace.encounter.enter("add Dagna party")
    assert {name: len(each.events) for name, each in regulars(workspace).items()} == {"Aria": 1, "Dagna": 1}


def test_players_of_a_released_database_count(open_workspace, tmp_path):
    (home := tmp_path / "old").mkdir()
    shutil.copy(Path(__file__).parents[2] / "fixtures" / "format-1.db", home / DATABASE_NAME)
    workspace = open_workspace(home)
    players = {each.name for each in workspace.encounter.state.combatants.values() if each.is_player}
    assert players
    assert players <= {each.name for each in regulars(workspace).values()}


def test_edit_merge_forget_and_undo(workspace):
    event(workspace, "add Aria party traits=Heal note=one", "add Arya party traits=Taunt note=two")
    kept = workspace.regulars
    with pytest.raises(Refusal, match="merge them"):
        kept.edit(regulars(workspace)["Arya"], "aria", "", "two")
    kept.merge(regulars(workspace)["Arya"], regulars(workspace)["Aria"])
    kept.edit(regulars(workspace)["Aria"], "Ariana", "Lady Vale", "one\ntwo")
    for name in ("Aria", "Arya", '"lady vale"'):
        assert event(workspace, f"add {name} party")["Ariana"].sheet["traits"] == ["Taunt"]
    assert workspace.encounter.rollers.aliases["lady vale"] == "Ariana"
    kept.forget(regulars(workspace)["Ariana"])
    assert regulars(workspace) == {}
    assert not event(workspace, "add Ariana party")["Ariana"].sheet.get("traits")
    assert (regulars(workspace)["Ariana"].notes, regulars(workspace)["Ariana"].builds) == ("", {})
    for _ in range(3):
        kept.history.undo()
    assert regulars(workspace)["Arya"].notes == "two"


def test_namesakes_are_told_apart_by_realm_and_never_guessed(workspace):
    event(workspace)
    for realm, trait in (("Argent Dawn", "Heal"), ("Moon Guard", "Taunt")):
        character = workspace.encounter.system.characters.model(name="Aria", realm=realm, traits=[{"trait": trait}])
        workspace.encounter.do(lambda context, own=character: roster.add(context, "Aria", "party", None, own))
    assert not event(workspace, "add Aria party")["Aria"].sheet.get("traits")
    assert event(workspace, "add Aria-MoonGuard party")["Aria"].sheet["traits"] == ["Taunt"]


def test_a_sign_up_with_only_a_name(workspace, cli, tmp_path):
    event(workspace, 'add Aria party traits="Heal, Taunt"')
    event(workspace)
    encounter = workspace.encounter
    found = sign_ups.read(
        "Aria\nCato", encounter.system, workspace.library, encounter.state, None, encounter.context().regular
    )
    encounter.do(lambda context: sign_ups.add(context, found))
    assert [marks.flag[:16] for marks in encounter.state.marks.values()] == ["Their last build", "No build was giv"]
    (listed := tmp_path / "list.txt").write_text("Aria\nCato\n")
    aria = json.loads(cli("signups", listed, "--json")[1])["players"][0]
    assert (aria["traits"], "15 Jan 2027" in " ".join(aria["notes"])) == (["Heal", "Taunt"], True)


@pytest.mark.parametrize("system", systems.available())
def test_wounds_carry_only_where_the_campaign_wants(workspace, system):
    def health():
        [row] = board_of(workspace.encounter.state, workspace.encounter.system).rows
        return row.health

    name = workspace.campaigns.begin("The Long Road")
    path = min(bundled("profiles", system).glob("*.json"))
    add = f'add "{character_file.read(path).label}" party'
    event(workspace, f'{add} sheet="{path}"', system=system, campaign=name)
    whole = health()
    workspace.encounter.enter("hp party -1")
    hurt = health()
    assert hurt != whole
    event(workspace, add, system=system, campaign=name)
    assert health() == whole
    workspace.encounter.undo()
    workspace.campaigns.carry_wounds(name, on=True)
    workspace.encounter.enter(add)
    assert health() == hurt


def test_a_campaign_adds_up_attendance_and_feats(workspace):
    name, fight = workspace.campaigns.begin("Road"), ("add Rat foes", "start", "90 1", "rat 15 3")
    event(workspace, "add Aria party", *fight, campaign=name)
    event(workspace, "add Aria party", *fight)
    event(workspace, "add Aria party", *fight, "add Cato party", "add Spy party hidden=yes", campaign=name)
    totals = finish(workspace.campaigns.totalling(workspace.campaigns.all()[name]))
    assert [(each.name, each.attended, each.feats["hit"]) for each in totals] == [("Aria", [1, 2], 2), ("Cato", [2], 0)]


def test_who_played_is_kept_and_an_event_is_read_again_only_when_it_changes(open_workspace, monkeypatch):
    first = open_workspace()
    event(first, 'add Aria party traits=Heal note="Owes a life"', "add Bob party")
    event(first, "add Cato party traits=Taunt")
    before = regulars(first)
    finish(first.keeping_summaries())
    read, real = [], attendance.read
    monkeypatch.setattr(attendance, "read", lambda journal: read.append(journal.id) or real(journal))
    second = open_workspace()
    assert (regulars(second), read) == (before, [])
    assert before["Bob"].builds == {}

    # An undo and another step leave the event as long as it was.
    second.encounter.enter("undo")
    second.encounter.enter("add Dagna party")
    finish(second.keeping_summaries())
    assert (list(regulars(open_workspace())), read) == (["Aria", "Bob", "Dagna"], [second.encounter.id])
    assert len(SavedItems(second.database, "attendance", "").names()) == 2


@pytest.mark.parametrize("body", ["{oops", '[{"who": "nobody"}]', "null"])
def test_a_damaged_note_of_who_played_loses_nobody_and_alarms_nobody(open_workspace, body):
    first = open_workspace()
    event(first, "add Aria party traits=Heal")
    finish(first.keeping_summaries())
    first.database.query("UPDATE shelf SET body = ? WHERE kind = 'attendance'", [body])
    second = open_workspace()
    list(second.after_launch())
    assert regulars(second)["Aria"].builds["wanderer"].sheet["traits"] == ["Heal"]
    finish(second.keeping_summaries())
    [[kept]] = SavedItems(second.database, "attendance", "").contents().values()
    assert kept["name"] == "Aria"


def test_a_step_played_after_a_restore_is_not_taken_for_the_one_that_it_replaced(open_workspace, tmp_path):
    first, second = open_workspace(), open_workspace()
    event(first, "add Aria party")
    finish(first.backing_up(backup := tmp_path / "all.rkbackup"))
    first.encounter.enter("add Bren party")
    assert list(regulars(second)) == ["Aria", "Bren"]
    finish(first.restoring(backup))
    first.encounter.refresh()
    first.encounter.enter("add Cora party")
    finish(second.keeping_summaries())
    assert list(regulars(open_workspace())) == ["Aria", "Cora"]
