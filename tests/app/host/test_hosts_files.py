"""What hosts keep, and pass to each other."""

import json

import pytest

from rollkeeper import systems
from rollkeeper.app.host import handover, presets
from rollkeeper.app.library import documents
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.model.saved_combatant import SavedCombatant


@pytest.fixture
def running(open_workspace):
    workspace = open_workspace()
    for line in (
        "add Aria party",
        "add Boss foes hidden=yes note=secret",
        "start",
        "90 80",
        "boss 20 4",
        "roll Aria 7",
    ):
        workspace.encounter.enter(line)
    workspace.encounter.journal.set_notes("The ford floods.")
    workspace.remember_roller("Lady Aria", name="Aria")
    workspace.remember_roller("My Alt", name="Elsewhere")
    return workspace


def test_a_co_host_takes_over_in_the_middle_of_an_exchange(running, open_workspace, tmp_path):
    handover.write(path := tmp_path / "event.rkevent", running.encounter)
    other = open_workspace(tmp_path / "co-host")
    other.open_file(path)
    assert other.encounter.state == running.encounter.state
    assert (other.encounter.journal.heading()[1], other.rollers().aliases) == (
        "The ford floods.",
        {"lady aria": "Aria"},
    )
    for each in (other, running):
        each.encounter.undo()
    assert other.encounter.state == running.encounter.state


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda text: text[: len(text) // 2], "not valid JSON"),
        (lambda text: text.replace('"format":2', '"format":3'), "newer Rollkeeper"),
        (lambda text: text.replace('"kind":"event"', '"kind":"house-rules"'), "not an event"),
        (lambda text: text.replace('"traits":[]', '"traits":["Nope"]'), "is damaged"),
        (lambda text: text.replace('"who":1', '"who":99'), "is damaged"),
        (lambda text: text.replace('"kind":"meter"', '"kind":"run"'), "steps"),
    ],
)
def test_a_spoilt_event_is_refused_and_leaves_nothing(running, tmp_path, spoil, reason):
    handover.write(path := tmp_path / "event.rkevent", running.encounter)
    path.write_text(spoil(path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(InputError, match=reason):
        running.open_file(path)
    assert len(running.events()) == 1


def test_a_preset_as_a_file(battle, tmp_path):
    ours, theirs = battle(rules=["frenzy at-half"], start=False), battle(rules=["area targeted"], start=False)
    system = ours.encounter.system
    preset = presets.Preset(system=system.key, name="Guild", rules=presets.in_force(ours.state, system))
    documents.write(path := tmp_path / "guild.json", preset)
    theirs.encounter.do(lambda context: presets.adopt(context, presets.read(path, system).rules))
    assert presets.in_force(theirs.state, system) == preset.rules
    with pytest.raises(InputError, match="house rules for wanderer, not for Sonder"):
        presets.read(path, systems.load("sonder"))
    path.write_text(
        json.dumps({"kind": "house-rules", "system": "wanderer", "name": "", "rules": {"frenzy": "always"}})
    )
    with pytest.raises(InputError, match='no frenzy setting "always"'):
        presets.read(path, system)


def test_a_wave_loaded_twice_has_no_two_names_alike(battle):
    fight = battle("Aria party", "Ghoul x3 foes", "Lich foes marker=skull", live=True)
    here = [SavedCombatant.of(fight.state, each) for each in fight.state.combatants.values()]
    fight.encounter.bestiary.groups.keep("Crypt", here)
    fight("remove Ghoul 2", "bring crypt", "bring crypt")
    assert list(fight.hp) == [
        *("Aria", "Ghoul 1", "Ghoul 3", "Lich", "Ghoul 4", "Ghoul 5", "Ghoul 6", "Lich 2"),
        *("Ghoul 7", "Ghoul 8", "Ghoul 9", "Lich 3"),
    ]
    assert fight.state.marks_of(fight.id("Lich 3")).marker == "skull"


@pytest.mark.parametrize("key", systems.available())
def test_every_systems_sample_npcs_can_be_brought_in(battle, key):
    fight = battle(system=key, start=False, live=True)
    fight.encounter.bestiary.add_samples()
    saved = list(fight.encounter.bestiary.everything())
    fight(*(f'bring "{name}"' for name in saved))
    assert saved
    assert list(fight.json["combatants"]) == saved
