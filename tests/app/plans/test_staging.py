import pytest

from rollkeeper import systems
from rollkeeper.app.plans import staging
from rollkeeper.app.plans.plan import Check, Npc, PlannedTrigger, Scene, Wave
from rollkeeper.core.play import triggers, waves

FIGHT = Scene(
    npcs=[Npc(name="Gnoll", count=3)],
    waves=[Wave(name="Second wave", when="round 3", npcs=[Npc(name="Chief")])],
    triggers=[PlannedTrigger(when="Chief down", line='say "He falls."')],
)


@pytest.mark.parametrize("key", systems.available())
def test_a_scene_is_set_up_for_a_party_of_any_size(key):
    system = systems.load(key)
    state = staging.scene_state(system, FIGHT, 12)
    assert [each.is_player for each in state.combatants.values()] == [True] * 12 + [False] * 3
    assert waves.waiting(state) == ["Second wave"]
    assert [each.condition(state) for each in triggers.armed(state)] == ["round 3", "Chief down"]
    assert staging.problems(system, FIGHT) == []


def test_each_mistake_is_named_before_the_evening():
    scene = Scene(
        npcs=[Npc(name="Gnoll", keys={"traits": "Asault"})],
        rules={"frenzy": "sometimes"},
        checks=[Check(title="Climb", keys={"skill": "Knitting"})],
        waves=[Wave(name="More", npcs=[Npc(name="Imp", keys={"hp": "lots"})])],
        triggers=[PlannedTrigger(when="Nobody down", line="next"), PlannedTrigger(when="round 2", line="hp Zed -1")],
    )
    found = " ".join(staging.problems(systems.load("wanderer"), scene))
    for cause in ("Asault", "sometimes", "Knitting", "lots", "Nobody", "Zed"):
        assert cause in found
