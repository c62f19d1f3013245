"""Follows the manual's three walk-throughs to the letter. Whatever is clicked or typed here must be on the page."""

import re
import textwrap
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

DOCS = Path(__file__).parents[3] / "docs"


class Reader:
    def __init__(self, user, page):
        self.user, self.source = user, (DOCS / page).read_text(encoding="utf-8")
        self.page = " ".join(self.source.split())

    def _reads(self, mark, *texts):
        assert [text for text in texts if f"{mark}{text}{mark}" not in self.page] == []

    def _is_not_warned(self):
        assert not self.user.window.notices.is_warning, self.user.notice

    def click(self, *names):
        self._reads("**", *names)
        for name in names:
            self.user.click(name)
            self._is_not_warned()

    def choose(self, *path):
        self._reads("**", *path)
        self.user.menu("Battle menu", *path)

    def fill(self, name, text):
        self._reads("`", text)
        self.user.fill(name, text)

    def enter(self, text):
        """Types wherever the window has put the keyboard."""
        self._reads("`", text)
        self.user.type(text + "\n")
        self._is_not_warned()

    def paste_the_chat(self):
        self.user.paste(textwrap.dedent(re.search(r"```\n(.*?)\n *```", self.source, re.DOTALL)[1]))
        self._is_not_warned()


def first_character(user, game, monkeypatch):
    reader = Reader(user, "first-character.md")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(game.root))
    reader.click("Build a character")
    user.type("Aria")
    reader.click("Assault", "Rally", "Heal", "Lucky", "Iron Hide")
    for skill, points in (("Strength", "6"), ("Agility", "5"), ("Fortitude", "4")):
        assert f"{points} in **{skill}**" in reader.page
        user.fill(skill, points)
    assert user.sees("Legal and complete")
    assert b"Iron Hide (passive)" not in game.save.read_bytes()
    reader.click("Send to DiceMaster", "Install", "Find the game…", "Install to DiceMaster")
    assert "Installed for Aria - Moon Guard" in user.notice
    assert b"Iron Hide (passive)" in game.save.read_bytes()
    assert user.find("Restore")
    reader.click("Copy my sign-up line")
    assert user.clipboard.startswith("Aria")


def first_evening(user):
    reader = Reader(user, "first-evening.md")
    reader.click("Battle")
    reader.enter("Aria, Bren, Cato, Gnoll x2")
    reader.choose("Phases and NPC dice", "Each side acts together")
    reader.click("Rollkeeper rolls the NPCs' dice", "Start with phases", "Call")
    assert "Players' phase" in user.clipboard
    reader.paste_the_chat()
    assert [line.name for line in user.battle.controller.phase.lines if line.status == "awaited"] == ["Cato"]
    reader.enter("Cato: g1 15")
    while user.json["waiting"]:
        reader.enter("auto")
    assert user.sees("3 of 3 in")
    reader.click("Result")
    assert all(name in user.clipboard for name in ("Aria", "Bren", "Cato"))
    reader.click("End", "Spread", "Call")
    assert "Roll defense" in user.clipboard
    while user.json["waiting"]:
        reader.enter("auto")
    assert user.sees("2 of 2 in")
    reader.click("Result", "End")
    assert (user.json["round"], user.json["to_act"]) == (2, ["Aria", "Bren", "Cato"])
    reader.click("Events", "Copy for Discord")
    assert "Cato" in user.clipboard


def first_guild_dice(user):
    reader = Reader(user, "first-guild-dice.md")
    reader.click("Battle")
    if user.hp:
        user.menu("Battle menu", "New event", "Wanderer")
    reader.click("Use my guild's own dice")
    for field, text in (("From", "6"), ("To", "17"), ("Target's HP", "-1")):
        reader.fill(f"Attack band 1: {field}", text)
    for field, text in (("From", "18"), ("Target's HP", "-2")):
        reader.fill(f"Attack band 2: {field}", text)
    reader.click("Done")
    reader.enter("Aria, Bren, Gnoll x2")
    reader.click("Start with phases")
    reader.enter("Aria: g2 18")
    assert (user.hp["Gnoll 1"], user.hp["Gnoll 2"]) == (10, 8)
    reader.choose("House rules…")
    reader.fill("Preset name", "Our dice")
    reader.click("Keep")
    user.click("Close")

    rules = user.window.workspace.encounter.state.rules
    user.menu("Battle menu", "New event", "DiceMaster")
    reader.choose("House rules…")
    user.menu("Presets", "Our dice")
    user.click("Done")
    assert user.window.workspace.encounter.state.rules == rules


def test_your_first_evening_as_host(user):
    first_evening(user)


def test_your_guilds_own_dice(user):
    first_guild_dice(user)


def test_all_three_in_a_row(user, game, monkeypatch):
    first_character(user, game, monkeypatch)
    first_evening(user)
    first_guild_dice(user)
