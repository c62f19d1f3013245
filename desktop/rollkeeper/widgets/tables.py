"""A plain table of text."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from rollkeeper.widgets import theme


class TextTable(QTreeWidget):
    def __init__(self, name: str, header: Sequence[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderLabels(list(header))
        self.setRootIsDecorated(False)
        self.items: list[QTreeWidgetItem] = []

    def show_rows(self, rows: Iterable[Sequence[str]], widest: float = 14) -> None:
        self.show_items([QTreeWidgetItem(list(cells)) for cells in rows], widest)

    def show_items(self, items: list[QTreeWidgetItem], widest: float = 14) -> None:
        self.clear()
        self.items = items
        self.addTopLevelItems(items)
        for column in range(self.columnCount() - 1):
            self.resizeColumnToContents(column)
            self.setColumnWidth(column, min(self.columnWidth(column) + theme.em(1), theme.em(widest)))
        if self.items:
            self.setCurrentItem(self.items[0])

    def fit_height(self) -> None:
        """Makes a short table as tall as its rows, for a view that does the scrolling."""
        self.setFixedHeight(self.header().sizeHint().height() + len(self.items) * self.sizeHintForRow(0) + 6)

    @property
    def place(self) -> int | None:
        return self.currentIndex().row() if self.currentIndex().isValid() else None
