"""The icons that every icon field searches. The window supplies them, since widgets cannot look for the game."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from rollkeeper.core.common.work import Work, in_one_step, in_thread


class Icons(Protocol):
    has_names: bool

    def search(self, words: str) -> list[str]: ...
    def path(self, typed: str) -> str: ...
    def name(self, typed: str) -> str: ...
    def file_id(self, typed: str) -> str: ...
    def picture(self, typed: str) -> Path | None: ...
    def warning(self, typed: str) -> str: ...


class IconSource(Protocol):
    def place(self) -> str:
        """Names where the icons are, so that they are read again only when that changes."""

    def reader(self) -> Callable[[], Icons]:
        """Returns the slow part of the work, which runs on another thread."""

    def in_use(self) -> list[str]:
        """Lists the icons that the player's characters have, for when the game is not found."""

    def find_the_game(self, parent: QWidget) -> None: ...


class IconLibrary(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.source: IconSource | None = None
        self.icons: Icons | None = None
        self._place: str | None = None
        self._reading: Work[Icons] | None = None
        self._watch = QTimer(self, interval=10)
        self._watch.timeout.connect(self._collect)

    def supply(self, source: IconSource | None, meanwhile: Icons | None = None) -> None:
        self.source, self.icons, self._place, self._reading = source, meanwhile, None, None
        self._watch.stop()

    @property
    def is_reading(self) -> bool:
        return self._reading is not None

    def read(self, *, again: bool = False) -> None:
        """Starts reading, unless the icons of this place are read already. `changed` follows."""
        if self.source and (again or self._place != self.source.place()):
            self._place, self._reading = self.source.place(), in_thread(in_one_step(self.source.reader()))
            self._watch.start()

    def _collect(self) -> None:
        reading, self._reading = self._reading, None
        self._watch.stop()
        if reading is None:
            return
        try:
            next(reading)
        except StopIteration as end:
            self.icons = end.value
            self.changed.emit()
        else:
            self._reading = reading
            self._watch.start()

    def path(self, typed: str) -> str:
        return self.icons.path(typed) if self.icons else typed

    def picture(self, typed: str) -> QImage | None:
        """Only the add-on's own icons have one. The game keeps its art where Rollkeeper does not read."""
        file = self.icons.picture(typed) if self.icons else None
        image = QImage(str(file)) if file else QImage()
        return None if image.isNull() else image


@cache
def library() -> IconLibrary:
    return IconLibrary()
