"""Follows Minecraft's log, for a system that is played there. Its readers are loaded only for such a system."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMenu

from rollkeeper.core.common import files
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets.controls import menu_item

if TYPE_CHECKING:
    from rollkeeper.app.game.minecraft_log import Tail

_POLL = 400  # This is in milliseconds. Windows does not announce changes to a file that the game holds open.


class MinecraftWatch(QObject):
    def __init__(self, controller: BattleController) -> None:
        super().__init__(controller)
        self._controller, self._setting = controller, controller.workspace.settings.minecraft_log
        self._path = self._setting.get()
        self._tail: Tail | None = None
        self._failures = 0
        self.timer = QTimer(self, interval=_POLL)
        self.timer.timeout.connect(self.poll)
        controller.changed.connect(self._start_or_stop)

    def fill(self, menu: QMenu) -> None:
        if not self._controller.system.dice.in_minecraft_log:
            return
        if self._path:
            menu_item(menu, "Stop following Minecraft's log", self._stop, "stop")
        else:
            menu_item(menu, "Follow Minecraft's log", self._find, "minecraft")
        menu_item(menu, "Choose Minecraft's log…", self._choose, "text_box_search")

    def _find(self) -> None:
        from rollkeeper.app.game import minecraft_log

        if found := minecraft_log.find(Path.home()):
            self._follow(found)
        else:
            self._choose()

    def _choose(self) -> None:
        for path in self._controller.files.choose("Open logs/latest.log, in Minecraft's folder", "Logs (*.log)")[:1]:
            self._follow(path)

    def _follow(self, path: Path) -> None:
        self._controller.notices.say(f"Following {path}. Rolls are taken from now on.")
        self._set(str(path))

    def _stop(self) -> None:
        self._controller.notices.say("Minecraft's log is no longer followed.")
        self._set("")

    def _set(self, path: str) -> None:
        self._path, self._tail = path, None
        with self._controller.notices.guarding():
            self._setting.set(path)
        self._start_or_stop()

    def _start_or_stop(self) -> None:
        if not (self._path and self._controller.system.dice.in_minecraft_log):
            self._tail = None
            self.timer.stop()
        elif self._tail is None:
            from rollkeeper.app.game import minecraft_log

            self._tail, self._failures = minecraft_log.Tail(Path(self._path)), 0
            self.timer.start()
            self.poll()

    def poll(self) -> None:
        from rollkeeper.app.encounter import live_rolls
        from rollkeeper.app.game import minecraft_log

        controller, tail = self._controller, self._tail
        if tail is None:
            return
        try:
            news = minecraft_log.read(tail.new_lines())
        except OSError as error:
            self._failures += 1
            if self._failures == 2:  # The log is gone for a moment at each restart, and one warning is enough.
                cause = files.cause_of(tail.path, error)
                controller.notices.warn(f"{tail.path} cannot be read: {cause}. Rollkeeper keeps trying.")
            return
        self._failures = 0
        # The rules may have been changed on another page.
        if not (news.rolls or news.near_misses) or not controller.system.dice.in_minecraft_log:
            return
        if news.rolls and controller.state.combatants:
            controller.do(live_rolls.take, news.rolls)
        if news.near_misses:
            shown = " ".join(f'"{line[:160]}"' for line in news.near_misses[-3:])
            controller.notices.warn(f"Not read as a roll, from Minecraft's log: {shown} If it is one, type its dice.")
