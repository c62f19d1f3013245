import json

import pytest

from rollkeeper import systems
from rollkeeper.app.plans import library, staging
from rollkeeper.app.plans.plan import Npc, Plan, PlannedTrigger, Scene
from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.common.errors import InputError, Refusal
from rollkeeper.storage.database import Database

PLAN = {"format": 1, "kind": "plan", "system": "Wanderer", "scenes": [{"id": "a", "title": "Brén"}, {"id": "a"}]}


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (path := tmp_path / "evening.rkplan").write_text(text, encoding=encoding)
        return library.read(path)

    return read


@pytest.fixture
def plans():
    database = Database()
    yield library.Plans(database)
    database.close()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_plan_written_by_hand_opens(read, encoding):
    plan = read(json.dumps(PLAN, ensure_ascii=False), encoding)
    assert (plan.system, plan.scenes[0].title) == ("wanderer", "Brén")
    assert plan.scenes[0].id != plan.scenes[1].id


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(PLAN)[:-9], "line 1"),
        (json.dumps(PLAN | {"format": 2}), "newer Rollkeeper"),
        (json.dumps(PLAN | {"kind": "event"}), "not an event plan"),
        (json.dumps(PLAN | {"system": "chess"}), "plan for chess"),
        (json.dumps(PLAN | {"scenes": []}), "scenes"),
        (json.dumps(PLAN | {"scenes": [{"npcs": [{"name": "Imp", "count": 999}]}]}), "count"),
        (json.dumps(PLAN | {"scenes": [{"naration": "Dusk."}]}), "naration"),
        (" " * (library.LARGEST + 1), "over 2 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_or_newer_plan_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_plan_reads_no_file():
    line = f'add Spy foes sheet="{bundled("profiles", "wanderer", "aria.json")}"'
    scene = Scene(lines=[line], triggers=[PlannedTrigger(when="round 1", line=line)])
    found = staging.problems(systems.load("wanderer"), scene)
    assert ["cannot be opened from here" in each for each in found] == [True, True]


def test_a_scene_goes_on_without_the_part_that_is_refused():
    scene = Scene(npcs=[Npc(name="Imp", keys={"hp": "lots"}), Npc(name="Ogre")], lines=["undo"])
    state = staging.scene_state(systems.load("wanderer"), scene, 1)
    assert [each.name for each in state.combatants.values()] == ["Player 1", "Ogre"]


def test_a_plan_is_kept_once_and_never_past_a_limit(plans):
    key = plans.add(library.sample())
    assert plans.add(library.sample()) == key
    with pytest.raises(Refusal, match="about"):
        plans.keep(key, Plan(system="wanderer", scenes=[Scene()]).model_copy(update={"about": "a" * 100_001}))
    assert plans.everything() == {key: library.sample()}


def test_the_sample_has_no_mistakes():
    plan = library.sample()
    assert [staging.problems(systems.load(plan.system), scene) for scene in plan.scenes] == [[], [], []]
