"""The library as a searchable list."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from rollkeeper import systems
from rollkeeper.app.library import builds
from rollkeeper.app.library.library import Library
from rollkeeper.app.library.stored_characters import Heading, Outline
from rollkeeper.widgets import text, theme
from rollkeeper.widgets.controls import field
from rollkeeper.widgets.layouts import column

Index = QModelIndex | QPersistentModelIndex
_TINTS = {"illegal": "bad", "draft": "warning"}


class _Model(QAbstractListModel):
    def __init__(self, library: Library, parent: QWidget) -> None:
        super().__init__(parent)
        self._library = library
        self.keys: list[int] = []

    def heading(self, index: Index) -> Heading:
        return self._library.characters.headings[self.keys[index.row()]]

    def outline(self, index: Index) -> Outline:
        return self._library.characters.outline(self.keys[index.row()])

    def follows_own_build(self, index: Index) -> bool:
        """Says whether this is a named build under another of the same character."""
        own = self.heading(index)
        if not (index.row() and own.build_label):
            return False
        return builds.who(own) == builds.who(self.heading(self.index(index.row() - 1)))

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.keys)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.heading(index).full_label if role == Qt.ItemDataRole.DisplayRole else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, theme.em(2.6))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        character, outline = self._model.heading(index), self._model.outline(index)
        box = QRectF(option.rect).adjusted(0, 1, 0, -1)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("gold_wash" if selected else "raised"))
            painter.drawRoundedRect(box, 6, 6)
        if self._model.follows_own_build(index):
            painter.fillRect(QRectF(box.left() + 9, box.top(), 2, box.height()), theme.colour("line"))
            box.setLeft(box.left() + 10)
        top = box.adjusted(8, 3, -8, -box.height() / 2)
        if (mark := outline.standing) in _TINTS:
            top.setWidth(top.width() - text.draw(painter, top, mark, _TINTS[mark], theme.font(0.87), text.RIGHT) - 4)
        tint, has_build_name = "gold_bright" if selected else "text", bool(character.build_label)
        text.draw(painter, top, character.full_label, tint, theme.font(bold=True), middle=has_build_name)
        about = outline.summary or systems.title(character.system)
        text.draw(painter, box.adjusted(8, box.height() / 2, -8, -3), about, "dim", theme.font(0.87))


class LibraryList(QWidget):
    picked = Signal(int)

    def __init__(self, library: Library, system: str | None = None) -> None:
        super().__init__()
        self._library, self._system = library, system
        self.search = field("Search characters", "Search by name or trait")
        self.search.setClearButtonEnabled(True)
        self._model = _Model(library, self)
        self.view = QListView(uniformItemSizes=True)
        self.view.setAccessibleName("Characters")
        self.view.setModel(self._model)
        self.view.setItemDelegate(_Delegate(self._model))
        self.view.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._nothing = text.Label(role="dim", wrap=True)
        self._is_refreshing = False
        self.search.textChanged.connect(self._search)
        self.view.selectionModel().selectionChanged.connect(self._announce)
        self.setLayout(column(self.search, self._nothing, (self.view, 1)))
        self.refresh()

    @property
    def keys(self) -> list[int]:
        return self._model.keys

    @property
    def selected(self) -> list[int]:
        return [self.keys[index.row()] for index in self.view.selectionModel().selectedIndexes()]

    def refresh(self, current: int | None = None) -> None:
        wanted = self.selected if current is None else [current]
        characters = self._library.characters
        keys = self._library.search(self.search.text(), self._system)
        self._is_refreshing = True
        if keys != self.keys:
            self._model.beginResetModel()
            self._model.keys = keys
            self._model.endResetModel()
        if wanted and wanted[0] in keys:
            self.view.setCurrentIndex(self._model.index(keys.index(wanted[0])))
        self._is_refreshing = False
        self._nothing.say("" if keys else "No character matches." if characters else "No characters yet.")
        self.view.viewport().update()

    def _search(self) -> None:
        self.refresh()
        if self.keys and not self.selected and self.view.selectionMode() == QListView.SelectionMode.SingleSelection:
            self.view.setCurrentIndex(self._model.index(0))

    def _announce(self) -> None:
        if not self._is_refreshing and self.selected:
            self.picked.emit(self.selected[0])
