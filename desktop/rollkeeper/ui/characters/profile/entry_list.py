"""The list of a section's entries, with effects, pages and reagents under what holds them."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from rollkeeper.ui.characters.profile import kinds
from rollkeeper.ui.characters.profile.outline import Entry, walk
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.text import RIGHT, tooltip


class EntryList(QTreeWidget):
    picked = Signal(object)
    opened = Signal()
    deleted = Signal()

    def __init__(self) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setAccessibleName("Entries")
        self.setUniformRowHeights(True)
        self.setIndentation(theme.em(0.8))
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(0)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.entries: list[Entry] = []
        self.rows: list[QTreeWidgetItem] = []
        self.currentItemChanged.connect(self._report)

    def _report(self, current: QTreeWidgetItem | None) -> None:
        if current is not None:
            self.picked.emit(self.entries[current.data(0, Qt.ItemDataRole.UserRole)])

    def _add(self, parent: QTreeWidgetItem, entries: Sequence[Entry]) -> None:
        for entry in entries:
            made = QTreeWidgetItem(parent)
            made.setData(0, Qt.ItemDataRole.UserRole, len(self.rows))
            made.setIcon(0, icons.icon(entry.kind.glyph, "warning" if entry.is_script else "dim"))
            made.setFont(0, theme.font(bold=entry.kind in (kinds.HEADER, kinds.TRAIT)))
            made.setTextAlignment(1, RIGHT)
            made.setForeground(1, theme.colour("dim"))
            self.rows.append(made)
            self._add(made, entry.children)

    def show_entries(self, tops: Sequence[Entry], current: Entry | None) -> None:
        """The rows are made again only when the tree has another shape, so that typing does not scroll it."""
        old, self.entries = self.entries, list(walk(tops))
        before, after = ([(each.path, each.kind, len(each.children)) for each in side] for side in (old, self.entries))
        with QSignalBlocker(self):
            if before != after:
                self.clear()
                self.rows = []
                self._add(self.invisibleRootItem(), tops)
                self.expandAll()
            for made, entry in zip(self.rows, self.entries, strict=True):
                made.setText(0, entry.title)
                made.setText(1, entry.detail)
                made.setToolTip(0, tooltip(entry.title))
                if entry is current and made is not self.currentItem():
                    self.setCurrentItem(made)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif event.key() == Qt.Key.Key_Delete:
            self.deleted.emit()
        else:
            super().keyPressEvent(event)
