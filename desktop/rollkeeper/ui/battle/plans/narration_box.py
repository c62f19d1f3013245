"""Shows the next line of narration, and copies the queue for chat."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from rollkeeper.app.host import narration_queue
from rollkeeper.app.host.link_message import Channel, ChatLine
from rollkeeper.app.host.narration_queue import QueuedLine
from rollkeeper.app.plans.plan import Scene
from rollkeeper.share import narration
from rollkeeper.storage.settings import Setting
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets.controls import action, action_button, check_item, key_name, menu_button, menu_item, relabel
from rollkeeper.widgets.layouts import column, row
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.text import Label, set_tip

_SHOWN_LETTERS = 64  # These take two lines, which leaves room for the scene's checks and triggers.
_CHANNELS: dict[str, Channel] = {each: each for each in get_args(Channel)}


class NarrationBox(QWidget):
    moved_on = Signal()

    def __init__(self, page: QWidget, controller: BattleController) -> None:
        super().__init__()
        self._controller, self._is_strip = controller, False
        self.is_narrow = False
        self.scene: Scene | None = None
        self.lines: list[QueuedLine] = []
        self.waiting: list[QueuedLine] = []
        self.copy = action(page, "Copy the next line of narration", self._copy, Shortcut.NARRATE, "content_copy")
        self._text, self._button = Label(role="dim", wrap=True), action_button(self.copy, "Narrate", "")
        self._more = menu_button("", self.fill, "menu_down", tip="Narration: channel, skip or repeat")
        self.setLayout(column(self._text, row((self._button, 1), self._more, spacing=4), spacing=4))

    @property
    def _told(self) -> Setting[list[int]]:
        return self._controller.workspace.settings.narrated.of(self._controller.encounter.id)

    @property
    def channel(self) -> Channel:
        """The host's choice holds for the event, except in another scene that is planned as a warning or an emote."""
        planned: Channel = self.scene.channel if self.scene else "raid"
        chosen = self._controller.workspace.settings.narration_channel.of(self._controller.encounter.id).get()
        if self.scene and planned != "raid" and chosen.get("scene") != self.scene.id:
            return planned
        return _CHANNELS.get(chosen.get("channel", ""), planned)

    @property
    def _by_link(self) -> bool:
        return "chat" in self._controller.copier.parts

    def set_strip(self, strip: bool) -> None:
        self._is_strip = strip

    def refresh(self) -> None:
        self.lines = narration_queue.lines(self._controller.encounter)
        told = self._told.get() if self.lines else []
        self.waiting = [line for line in self.lines if line.comes_after(told)]
        self.copy.setEnabled(bool(self.waiting))
        self.setVisible(bool(self.waiting))
        if not self.waiting:
            return
        text, keys = self.waiting[0].text, key_name(self.copy.shortcut().toString())
        shown = text if len(text) <= _SHOWN_LETTERS else text[:_SHOWN_LETTERS].rsplit(" ", 1)[0].rstrip(",.") + "…"
        is_brief = self._is_strip or self.is_narrow
        self._text.say("" if is_brief else f"“{shown}”")
        set_tip(self._text, text)
        self._more.setHidden(self._is_strip)
        hint = f"  {keys}" if keys and not is_brief else ""
        left = "" if self.is_narrow else " left"
        relabel(self._button, f"Narrate ({len(self.waiting)}{left}){hint}")
        self._button.setAccessibleName("Narrate")

    def _mark(self, bookmark: list[int]) -> None:
        with self._controller.notices.guarding():
            self._told.set(bookmark)
        self.moved_on.emit()

    def _copy(self) -> None:
        if self._by_link:
            self._copy_for_link()
        else:
            self._controller.notices.copy([narration.addressed(self.waiting[0].text, self.channel)])
            self._mark(self.waiting[0].bookmark)

    def _copy_for_link(self) -> None:
        with self._controller.notices.guarding():
            channel = self.channel
            self._controller.copier.copy_for_link([ChatLine(line.text, channel) for line in self.waiting])
            self._mark(self.waiting[-1].bookmark)

    def _choose(self, channel: Channel) -> None:
        with self._controller.notices.guarding():
            setting = self._controller.workspace.settings.narration_channel.of(self._controller.encounter.id)
            setting.set({"channel": channel, "scene": self.scene.id if self.scene else ""})

    def fill(self, menu: QMenu) -> None:
        menu.addAction(self.copy)
        if self.waiting:
            menu_item(menu, "Skip this line", partial(self._mark, self.waiting[0].bookmark))
            menu_item(menu, "Skip the rest", partial(self._mark, self.waiting[-1].bookmark))
        if done := self.lines[: len(self.lines) - len(self.waiting)]:
            menu_item(menu, "Go back a line", partial(self._mark, done[-2].bookmark if done[1:] else []))
            menu_item(menu, "Go back to the first line", partial(self._mark, []))
        menu.addSeparator()
        for channel in _CHANNELS.values():
            title = "{} ({})".format(*narration.CHANNELS[channel])
            check_item(menu, title, partial(self._choose, channel), checked=channel == self.channel)
