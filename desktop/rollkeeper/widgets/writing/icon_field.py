"""A field for an icon, and the search that fills it in."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import QListView, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import InputError
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.controls import button, field
from rollkeeper.widgets.forms import FormDialog, show_text
from rollkeeper.widgets.layouts import column, row
from rollkeeper.widgets.text import Label, set_tip
from rollkeeper.widgets.writing.icon_library import library

_MOST_LISTED = 3000
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def _picture(path: str) -> QIcon | None:
    image = library().picture(path)
    return None if image is None else QIcon(QPixmap.fromImage(image))


class _Matches(QStringListModel):
    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.DecorationRole):
            return super().data(index, role)
        path = super().data(index, Qt.ItemDataRole.EditRole)
        if role == Qt.ItemDataRole.DisplayRole:
            return path.rpartition("/")[2]
        return _picture(path) or icons.icon("image_outline", "faint")


class IconSearch(FormDialog):
    def __init__(self, parent: QWidget, pick: Callable[[str], object], words: str = "") -> None:
        """`pick` is given the icon's whole path."""
        super().__init__(parent, "Find an icon")
        self._pick, self._matches = pick, _Matches(self)
        self._in_use: list[str] | None = None
        self.words = field("Search icons", "Type a word, such as sword, or a file id", words)
        self.words.selectAll()
        self.list = QListView(uniformItemSizes=True)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setAccessibleName("Icons found")
        self.list.setIconSize(QSize(theme.em(1.9), theme.em(1.9)))
        self.list.setMinimumHeight(theme.em(16))
        self.list.setModel(self._matches)
        self.list.doubleClicked.connect(self._finish)
        self.note = Label(role="small", wrap=True)
        self.find_game = button("Find the game…", self._find_the_game, "folder_open_outline")
        footer = row((self.note, 1), self.find_game)
        self.lay_out(self.words, (self.list, 1), footer, keep=self._finish, width=28, text="Use this icon")
        self.words.textChanged.connect(self._search)
        library().changed.connect(self._search)
        known = library().icons
        library().read(again=not (library().is_reading or (known and known.has_names)))
        self._search()

    def _search(self) -> None:
        words, known = self.words.text(), library().icons
        found, is_listed = known.search(words) if known else [], bool(known and known.has_names)
        note = f"{names.counted(len(found), 'icon')}. Only DiceMaster's own have pictures here."
        if len(found) > _MOST_LISTED:
            note = f"These are the first {_MOST_LISTED:,} of {len(found):,} icons. Type more to narrow them."
        if library().is_reading and not is_listed:
            note = "Reading DiceMaster's icons…"
        elif not is_listed:
            found = list(dict.fromkeys([*found, *self._without_a_list(words)]))
            note = (
                "DiceMaster's list of icons was not found, so these are the ones that your characters use. "
                "You can also type a whole name or a file id, which cannot be checked."
            )
        elif not found:
            note = "No icon has that in its name. Try a shorter word."
        self._matches.setStringList(found[:_MOST_LISTED])
        self.list.setCurrentIndex(self._matches.index(0))
        self.note.say(note)
        self.keep_button.setEnabled(bool(found))
        self.find_game.setHidden(is_listed or library().source is None)

    def _without_a_list(self, words: str) -> list[str]:
        if self._in_use is None:
            source = library().source
            self._in_use = source.in_use() if source else []
        wanted = words.lower().split()
        found = [path for path in self._in_use if all(word in path.rpartition("/")[2].lower() for word in wanted)]
        return [*found, library().path(words)] if wanted else found

    def _find_the_game(self) -> None:
        if source := library().source:
            try:
                source.find_the_game(self)
            except InputError as error:
                self.note.say(str(error), "warning")
            else:
                library().read(again=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS and not self.list.hasFocus():
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _finish(self) -> None:
        if path := self.list.currentIndex().data(Qt.ItemDataRole.EditRole):
            self._pick(path)
            self.accept()


class IconField(QWidget):
    """Shows an icon with `show_icon`, which reports nothing. `edited` carries the path or file id to store."""

    edited = Signal(str)

    def __init__(self, name: str = "Icon") -> None:
        super().__init__()
        self.line = field(name, "A name or a file id")
        self.search = button("", self.open_search, "magnify", tip="Find an icon (Down)")
        self.warning = Label(role="small", wrap=True)
        self.setFocusProxy(self.line)
        self.setLayout(column(row((self.line, 1), self.search, spacing=2), self.warning, spacing=2))
        self.line.textEdited.connect(self._report)
        library().changed.connect(self._check)
        self._check()

    @property
    def value(self) -> str:
        return library().path(self.line.text())

    @property
    def short_value(self) -> str:
        """Suits a character file. An export trims names, so one that ends in a space is given as its file id."""
        typed, known = self.line.text(), library().icons
        if known and known.name(typed).endswith(" "):
            return known.file_id(typed) or typed
        return typed

    def show_icon(self, icon: str | int) -> None:
        if str(icon) not in (self.value, self.short_value):  # A name must not be replaced as it is being typed.
            show_text(self.line, str(icon).removeprefix("Interface/Icons/"))
        self._check()

    def open_search(self) -> None:
        IconSearch(self, self._take, self.line.text().rpartition("/")[2]).open()

    def _take(self, path: str) -> None:
        self.show_icon(path)
        self.edited.emit(path)

    def _report(self) -> None:
        self._check()
        self.edited.emit(self.value)

    def _check(self) -> None:
        typed, known = self.line.text(), library().icons
        self.warning.say(known.warning(typed) if known else "", "warning")
        self.search.setIcon(_picture(typed) or icons.icon("magnify"))
        name = known.name(typed) if known else ""
        set_tip(self.line, name or "The name of a game icon, or its file id. Press Down to search.")

    def showEvent(self, event: QShowEvent) -> None:
        library().read()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self.open_search()
        else:
            super().keyPressEvent(event)
