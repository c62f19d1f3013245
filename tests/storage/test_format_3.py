"""The formats that came with phases, plans and profiles open whole. These fixtures are never made again."""

import json
import shutil

import pytest

from rollkeeper import systems
from rollkeeper.app.host import handover, narration_queue, presets
from rollkeeper.app.library import character_file, importing
from rollkeeper.app.plans import library, running
from rollkeeper.core.common.work import finish
from rollkeeper.core.model import profile
from rollkeeper.core.ruleset import kept_answers
from rollkeeper.share import code
from rollkeeper.ui.common import portraits
from tests.storage.test_released import cut_to
from tests.support import FIXTURES

FOLDER = FIXTURES / "format-3"
CHARACTERS = ("portrait", "profile", "dicemaster", "sonder")


def stored(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


def assert_whole(model, wanted):
    assert cut_to(model.model_dump(mode="json"), wanted) == wanted


def health(encounter):
    return {each.name: each.meter("hp").value for each in encounter.state.combatants.values()}


def open_event(workspace, title):
    workspace.open_encounter(next(each.id for each in workspace.events() if each.title == title))
    return workspace.encounter


def play_on_at_the_ford(encounter):
    state = encounter.state
    declared = {state.name(who): (each.status, state.name(each.target)) for who, [each] in state.declarations.items()}
    assert declared == {"Aria": ("made", "Chief"), "Brén": ("proposed", "Chief"), "Cato": ("made", "Chief")}
    assert health(encounter) == {"Aria": 5, "Brén": 3, "Cato": 5, "Gnoll 1": 2, "Gnoll 2": 2, "Chief": 5}
    assert (encounter.journal.heading()[0], state.rules["frenzy"]) == ("The ford", "at-half")
    assert running.running(state).scene.title == "The crossing"
    assert_whole(running.running(state).plan, stored("plan.rkplan"))

    encounter.enter("roll Chief 3")  # Aria's 18 was waiting for it.
    assert health(encounter)["Chief"] == 4
    for line in ("hp Chief -4", "next", "next"):
        encounter.enter(line)
    assert (encounter.state.round, health(encounter)["Hound"]) == (2, 3)
    told = [line.text for line in narration_queue.lines(encounter)]
    assert told == ["The river is high.", "Something moves in the reeds.", "The chief falls.", "Hounds break cover."]


@pytest.fixture(params=["rollkeeper.db", "everything.rkbackup"])
def workspace(request, open_workspace, tmp_path):
    (home := tmp_path / "old").mkdir()
    if request.param == "rollkeeper.db":
        shutil.copyfile(FOLDER / request.param, home / request.param)
    else:
        empty = open_workspace(home)
        empty.backups.restore(empty.database, FOLDER / request.param, 1_900_000_000)
    opened = open_workspace(home)
    opened.database.query("DELETE FROM snapshots")  # So that every stored event is read.
    return opened


def test_the_battle_in_mid_phase_goes_on(workspace):
    encounter = workspace.encounter
    told = workspace.settings.narrated.of(encounter.id).get()
    assert [line.comes_after(told) for line in narration_queue.lines(encounter)] == [False, True]
    play_on_at_the_ford(encounter)


def test_the_library_regulars_and_campaign(workspace):
    for name, character in zip(CHARACTERS, workspace.library.characters.values(), strict=True):
        assert_whole(character, stored(f"{name}.json"))
    [plan] = library.Plans(workspace.database).everything().values()
    assert_whole(plan, stored("plan.rkplan"))
    [aria] = finish(workspace.regulars.reading()).matching("Lady Ashvale")
    assert (aria.name, aria.notes, len(aria.events)) == ("Aria", "Prefers to heal.", 2)
    campaign = workspace.campaigns.all()["The long march"]
    assert [each.title for each in workspace.campaigns.events(campaign)] == ["The road", "The ford"]
    assert campaign.carries_wounds


def test_a_guilds_dice_in_a_battle_and_as_house_rules(workspace):
    encounter = open_event(workspace, "The mine")
    assert health(encounter) == {"Hilde": 8, "Kobold": 3}
    rules = presets.read(FOLDER / "house-rules.json", systems.load("dicemaster")).rules
    assert rules["tables"] == encounter.state.rules["tables"]
    for line in ("next", "next", "Hilde: kobold 6"):
        encounter.enter(line)
    assert health(encounter)["Kobold"] == 2


def test_an_npcs_own_ability_in_mid_attack(workspace):
    encounter = open_event(workspace, "The lair")
    encounter.enter("17 4")
    assert health(encounter) == {"Drake": 5, "Dagna": 3}


def test_a_kept_answer_from_a_chart(workspace):
    encounter = open_event(workspace, "The ridge")
    answers = {"Net 90 on the melee chart": "2d6"}
    assert kept_answers.everything(encounter.state.records, {}) == answers
    assert kept_answers.everything({}, encounter.own_items.contents()) == answers


def test_the_event_file(open_workspace):
    workspace = open_workspace()
    workspace.open_file(FOLDER / "event.rkevent")
    play_on_at_the_ford(workspace.encounter)


def test_the_plan_file():
    assert_whole(plan := library.read(FOLDER / "plan.rkplan"), stored("plan.rkplan"))
    assert [npc.label for npc in plan.scenes[0].every_npc] == ["Gnoll x2", "Chief", "Hound"]


def test_the_character_files(qapp):
    aria, thorgar, odalys, maren = found = [character_file.read(FOLDER / f"{name}.json") for name in CHARACTERS]
    for name, character in zip(CHARACTERS, found, strict=True):
        assert_whole(character, stored(f"{name}.json"))
    assert (aria.full_label, aria.backstory) == ("Aria, healer", "Born by the mere.")
    assert portraits.of(aria).pixelColor(8, 8).green() == pytest.approx(200, abs=10)
    assert (thorgar.system, thorgar.profile["pet"]["name"]) == ("wanderer", "Turnip")
    assert profile.stored(odalys.profile, "traits", 1, "name") == "Lantern Flare"
    assert (maren.points, maren.dual_unarmed, maren.cantrip.words) == (24, True, "ranged light average")


def test_the_share_codes_and_the_long_text():
    found = importing.read_text((FOLDER / "codes.txt").read_text(encoding="utf-8"), "codes")
    by_name = {each.name: each for each in found.characters}
    assert (sorted(by_name), found.notes) == (["Brakka", "Maren", "Thorgar"], [])
    assert_whole(by_name["Maren"], stored("sonder.json"))
    assert profile.stored(by_name["Brakka"].profile, "traits", 1, "name") == "Headbutt"
    assert by_name["Thorgar"].profile == stored("profile.json")["profile"]


@pytest.mark.parametrize(
    ("keys", "version"),
    [({}, 1), ({"points": 0}, 2), ({"dual_unarmed": True}, 2), ({"cantrip": stored("sonder.json")["cantrip"]}, 2)],
)
def test_only_a_character_that_the_first_release_would_misread_has_a_higher_format(tmp_path, keys, version):
    character = character_file.validate({"format": 2, "system": "sonder", "name": "Maren", **keys}, "A file")
    character_file.write(path := tmp_path / "maren.json", character)
    assert json.loads(path.read_text(encoding="utf-8"))["format"] == version
    assert code.encode(character, systems.load("sonder")).startswith(f"RK{version}-")
    assert character_file.read(path) == character


def test_an_old_event_is_handed_on_in_the_new_format(open_workspace, tmp_path):
    workspace = open_workspace()
    workspace.open_file(FIXTURES / "format-2" / "event.rkevent")
    handover.write(path := tmp_path / "again.rkevent", workspace.encounter)
    assert json.loads(path.read_text(encoding="utf-8"))["format"] == 2
