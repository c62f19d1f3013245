"""The raid and the round trip, with the real window at one end and Link in real Lua at the other."""

import re

import pytest
from PySide6.QtWidgets import QApplication

from rollkeeper import systems
from rollkeeper.app.library import character_file
from tests.support import CARETAKER, PROFILES
from tests.ui.battle.test_phase_count import EARLY, LATE, PLAYERS, set_up
from tests.ui.driver import settle
from tests.wow.raid import FORTY, HOST, Raid

MENU = "Battle menu", "Tell the raid"


def names_in(user):
    return [c.name for c in user.battle.controller.state.combatants.values()]


def test_a_raid_becomes_the_party_and_a_second_reading_only_updates(user):
    raid = Raid([*FORTY[:39], "Ala-ArgentDawn"])
    raid('sheets.Alo = nil msp = {char = {["Cora-MoonGuard"] = {field = {NA = "Lady Vale"}}}}')
    user.click("Battle")
    user.paste(raid.read_raid())
    assert user.sees("37 of 40 have answered. No sheet from Ala, Alo and Ala-ArgentDawn.")
    user.press("Return")
    assert names_in(user) == [*FORTY[1:39], "Ala-ArgentDawn"]
    assert user.battle.controller.encounter.rollers.aliases == {"lady vale": "Cora"}

    user.command("hp Alo -1")
    raid.give_build("Alo", CARETAKER)
    user.paste(raid.read_raid())
    user.click("Update 1")
    controller = user.battle.controller
    alo = next(c for c in controller.state.combatants.values() if c.name == "Alo")
    assert alo.sheet == controller.system.characters.battle_sheet(character_file.read(CARETAKER))
    assert (len(names_in(user)), controller.state.marks_of(alo.id).flag) == (39, "")
    assert alo.meter("hp").maximum - alo.meter("hp").value == 1
    user.command("set Alo hp=40")
    user.paste(raid.read_raid())
    user.click("Done")
    assert user.hp["Alo"] == 39


def test_a_free_form_update_keeps_wounds_and_a_new_battle_still_refills(user):
    user.click("Battle")
    controller = user.battle.controller
    controller.switch(lambda: controller.workspace.new_encounter(systems.free_form()))
    raid = Raid([HOST, "Ala"])
    raid("sheets.Ala.health, sheets.Ala.healthMax = 7, 12")
    user.paste(raid.read_raid())
    user.click("Add 1")
    user.command("hp Ala -1")
    raid('sheets.Ala.traits[1].name = "Another"')
    user.paste(raid.read_raid())
    user.click("Update 1")
    assert user.hp == {"Ala": 6}
    user.command("battle")
    assert user.hp == {"Ala": 12}


@pytest.mark.parametrize("key", systems.available())
def test_each_systems_build_is_recognised(user, key):
    user.click("Battle")
    controller = user.battle.controller
    controller.switch(lambda: controller.workspace.new_encounter(key))
    raid = Raid([HOST, "Ala"], min((PROFILES / key).glob("*.json")))
    user.paste(raid.read_raid())
    row = user.find("The raid").items[1]
    assert (row.text(3), bool(row.text(4))) == ("", True)
    user.click("Add 1")
    controller.workspace.open_encounter(controller.encounter.id)
    user.paste(raid.read_raid())
    user.click("Done")


def test_someone_under_another_name_is_no_twin_and_their_bar_is_set(user):
    raid = Raid([HOST, "Ala", "Cora"])
    raid('msp = {char = {["Cora-MoonGuard"] = {field = {NA = "Lady Vale"}}}}')
    user.click("Battle")
    user.command('add "Lady Vale" party')
    user.paste(raid.read_raid())
    user.click("Add 1 and update 1")
    user.command("set Ala name=Red", "hp Red -1", "hp Lady -2")
    user.paste(raid.read_raid())
    user.click("Done")
    assert names_in(user) == ["Lady Vale", "Red"]
    assert user.battle.controller.encounter.rollers.aliases == {"cora": "Lady Vale", "ala": "Red"}
    user.menu(*MENU, "Set")
    user.press("Shift+F7")
    raid.paste(user.clipboard)
    assert {each["to"]: each["fields"]["h"] for each in raid.sent("SETHP")} == {"Ala": 6, "Cora": 5}


def test_a_raid_that_is_cut_off_is_refused(user):
    user.click("Battle")
    user.paste(Raid().read_raid()[:5000])
    assert ("cut off" in user.notice, user.front is user.window) == (True, True)


def test_a_target_that_is_not_in_the_battle_is_offered(user):
    raid = Raid([HOST])
    for name, marker in (("Gnoll", "nil"), ("Gnoll", 8), ("Gnoll", 7), ("Ogre", "nil")):
        raid.target(name, marker)
    user.click("Battle")
    user.paste(raid.copy())
    assert names_in(user) == []
    user.click("Add as foes")
    rows = {row.name: row.marks.marker for row in user.battle.controller.board.rows}
    assert rows == {"Gnoll 1": "skull", "Gnoll 2": "cross", "Ogre": ""}


class Host:
    """Counts as test_phase_count.py does. A click in the strip takes the keyboard, so it is a switch there and back."""

    def __init__(self, user, switches=("Post", "Set", "Show a", "Keep", "Show the", "End a")):
        self.user, self.raid = user, Raid([HOST, *PLAYERS.split()])
        self.raid.read_raid()
        user.click("Battle")
        for switch in switches:
            user.menu(*MENU, switch)
        set_up(user, is_automatic=True)
        self.controller = user.battle.controller
        user.press("F4")
        if switches:
            self.raid.paste(user.clipboard)  # Each later Call comes with the Result before it.
        self.keys = self.switches = 0

    def hear(self, text):
        for line in re.sub(r"(?m)^\[[0-9:]+\] ", "", text).splitlines():
            if " rolls " in line:
                self.raid.system_message(line)
            elif said := re.fullmatch(r"\[.*\] \[(\w+)\]: (.*)", line):
                self.raid.say(*said.groups())
            else:
                self.raid.say(*line.split(" ", 1), "EMOTE")

    def copy(self):
        self.raid.press_link_key()
        QApplication.clipboard().setText(self.raid.press_copy())
        self.keys += 2
        settle()

    def paste(self):
        self.raid.press_paste(self.user.clipboard)
        self.keys += 1
        assert not self.raid.is_open, self.raid.advice
        before = len(self.raid.posted) - 1
        self.raid("wait(20)")
        return " ".join(self.raid.posted[before:])

    def click(self, name):
        self.user.click(name)
        self.keys, self.switches = self.keys + 1, self.switches + 2

    def attack(self):
        for number, name in enumerate(PLAYERS.split()):
            self.hear(f"[Raid] [{name}]: attack {'skull' if number % 2 else 'Gnoll'}\n{name} rolls {number + 2} (1-20)")

    def finish_the_round(self):
        """Pastes the players' Result with the call to defend, and takes the defences."""
        state, told = self.controller.state, self.paste()
        assert [name for name in PLAYERS.split() if name not in told] == []
        defenders = [state.name(roll.who) for _, _, roll in state.owed_rolls()]
        assert len(defenders) >= 6
        assert all(name in told.partition("Roll defense")[2] for name in defenders)
        self.hear("\n".join(f"{name} rolls {number + 2} (1-20)" for number, name in enumerate(defenders)))
        self.copy()
        told, state = self.paste(), self.controller.state
        assert all(name in told.partition("Round 2, Players' phase!")[0] for name in defenders)
        assert (state.round, self.controller.phase.title, state.exchanges, state.tray) == (2, "Players' phase", {}, ())
        health = {name: self.raid[f'sheets["{name}"].health'] for name in PLAYERS.split()}
        assert health.items() <= self.user.hp.items()
        assert len(set(health.values())) > 1
        assert [each["fields"]["cr"] for each in self.raid.sent("BANNER")] == [1, 1, 2]
        assert self.user.window.is_strip


def test_a_plain_round_of_14_against_8(user):
    host = Host(user)
    host.attack()
    host.copy()
    host.finish_the_round()
    assert (host.keys, host.switches) == (6, 0)


def test_a_round_with_a_latecomer_and_proposals_waits_for_the_host(user):
    host = Host(user)
    host.hear(EARLY)
    host.copy()
    assert "Waiting for you: 3 decisions" in user.notice
    reminder = host.paste()
    assert ("Niall" in reminder, "Elowen" in reminder, "hits" in reminder) == (True, False, False)
    host.hear(LATE)
    host.copy()
    assert (";chat~" in user.clipboard, host.controller.phase.title) == (False, "Players' phase")
    host.click("Accept 3")
    host.finish_the_round()
    assert (host.keys, host.switches) == (10, 2)


def test_a_victory_is_told_although_dice_are_left_over(user):
    host = Host(user)
    user.command(*(f"remove g{number}" for number in range(1, 8)), "hp Chief -11")
    host.hear("\n".join(f"[Raid] [{name}]: attack skull\n{name} rolls 19 (1-20)" for name in PLAYERS.split()))
    host.copy()
    assert host.controller.state.tray
    assert "Chief is down" in host.paste()


def test_an_answer_that_was_not_pasted_comes_again(user):
    host = Host(user)
    host.attack()
    host.copy()
    answer = user.clipboard
    host.copy()
    assert user.clipboard == answer


def test_the_phase_is_not_ended_unless_the_host_has_asked_for_that(user):
    host = Host(user, ["Post"])
    host.attack()
    host.copy()
    host.click("Accept 3")
    assert "Round 1, Players' phase." in host.paste()
    assert (host.controller.phase.title, host.raid["messages"], host.raid["shared"]) == ("Players' phase", [], [])


def test_with_every_switch_off_there_is_no_text_for_link(user):
    host = Host(user, [])
    assert user.clipboard.startswith("Round 1")
    host.attack()
    host.copy()
    assert "RKLINK" not in user.clipboard
    assert (host.controller.phase.finished, host.controller.phase.proposals) == (11, 3)
