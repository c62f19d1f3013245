"""The host's client in a raid, with Rollkeeper Link running in real Lua 5.1."""

from pathlib import Path

from rollkeeper.app.game import exports
from rollkeeper.app.library import character_file
from rollkeeper.core.common.bundled import bundled
from rollkeeper.wow import dicemaster, link
from rollkeeper.wow.lua_writer import literal
from tests.support import ARIA
from tests.wow.client import Client

HOST = "Hosta"
_STARTS = "Al Bé Cor Dun El Fen Gar Hal Is Jor Kes Ly Mar"
FORTY = [HOST, *(start + end for start in _STARTS.split() for end in "aou")]


class Raid(Client):
    def __init__(self, members=FORTY, character=ARIA):
        super().__init__()
        self(f'player = "{HOST}"')
        self.lua.execute(Path(__file__).with_name("raid_stubs.lua").read_bytes())
        self(f"group = {literal([{'name': name} for name in members])}")
        for name in members:
            self.give_build(name, character)
        self("DiceMaster4.inspectData[player] = sheets[player]")
        self.load_add_on(bundled("resources", "addon", link.NAME))

    def give_build(self, name, path):
        sheet = exports.sheet_of(character_file.read(path))
        traits = [dicemaster.trait_table(slot) for slot in sheet.slots] + [{"name": "", "desc": ""}] * 5
        data = {"statusSerial": 1, "health": 10, "healthMax": 10, "armor": 0, **dicemaster.bar_fields(sheet)}
        data |= {"traits": [{**each, "serial": 1} for each in traits[:5]], "skills": dicemaster.skill_tables(sheet)}
        self(f"sheets[{literal(name)}] = {literal(data)}")

    @property
    def is_open(self):
        return self["RollkeeperLinkWindow ~= nil and RollkeeperLinkWindow.shown"]

    @property
    def advice(self):
        return self["RollkeeperLinkWindow.advice.text"]

    @property
    def posted(self):
        return [each["text"] for each in self["posted"]]

    @property
    def printed(self):
        return " ".join(self["printed"])

    def sent(self, kind):
        return [each for each in self["messages"] if each["kind"] == kind]

    def press_link_key(self):
        self("RollkeeperLink_ShowRolls()")

    def press_copy(self):
        assert self.is_open
        assert self["RollkeeperLinkWindow.box.selected"]
        text = self["RollkeeperLinkWindow.box.text"]
        self('control = true RollkeeperLinkWindow.box.scripts.OnKeyDown(nil, "C") control = false wait(1)')
        return text

    def press_paste(self, text):
        assert self.is_open
        assert self["RollkeeperLinkWindow.box.selected"]
        self(f"local box = RollkeeperLinkWindow.box box.text = {literal(text)} box.scripts.OnTextChanged(box, true)")

    def copy(self):
        self.press_link_key()
        return self.press_copy()

    def paste(self, text, wait=20):
        self.press_link_key()
        self.press_paste(text)
        self(f"wait({wait})")

    def read_raid(self):
        self("RollkeeperLink_ShowRaid() wait(3)")
        return self.press_copy()

    def say(self, name, text, kind="RAID"):
        sender = name if "-" in name else f"{name}-MoonGuard"
        self(f'fire("CHAT_MSG_{kind}", {literal(text)}, {literal(sender)})')

    def target(self, name, marker="nil"):
        self(f'target = {{name = {literal(name)}, marker = {marker}}} fire("PLAYER_TARGET_CHANGED")')
