"""Holds the board's rows as a Qt model, and paints them with a delegate."""

from collections.abc import Set
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from rollkeeper.core.projections.board import Board, Row
from rollkeeper.ui.battle.board import board_row
from rollkeeper.widgets import theme

Index = QModelIndex | QPersistentModelIndex


def describe(row: Row) -> str:
    """Puts a row into words, for its tooltip and for screen readers."""
    standing = "their turn" if row.is_turn else "next" if row.is_next else ""
    if row.is_turn and not (row.to_act or row.is_down):
        standing += ", has acted"
    if row.members:
        standing = ", ".join(filter(None, ("a mob", standing)))
    about = ", ".join(filter(None, (row.name, row.side, standing, row.initiative and f"initiative {row.initiative}")))
    about += row.asides + (" (hidden from the players)" if row.marks.hidden else "")
    health = row.down_word or ", ".join(f"{bar.label} {bar.reading}" for bar in row.styled("health"))
    details = (", ".join(row.supplies), ", ".join(row.notes), *row.conditions, row.marks.flag, row.marks.note)
    return "\n".join(filter(None, (about, health, *details)))


class BoardModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.layout = board_row.RowLayout(Board(0, (), None))

    def show_board(self, board: Board, opened: Set[tuple[str, str] | None]) -> None:
        """Tells the view of each row that differs, so that it repaints only those."""
        rows = board.grouped(opened)
        old, new, columns = len(self.rows), len(rows), vars(self.layout)
        self.layout = board_row.RowLayout(board, frozenset(opened))
        if new > old:
            self.beginInsertRows(QModelIndex(), old, new - 1)
            self.rows += rows[old:]
            self.endInsertRows()
        elif new < old:
            self.beginRemoveRows(QModelIndex(), new, old - 1)
            del self.rows[new:]
            self.endRemoveRows()
        have_columns_moved = columns != vars(self.layout)
        for place, row in enumerate(rows):
            shown, self.rows[place] = self.rows[place], row
            if have_columns_moved or row != shown:
                self.dataChanged.emit(self.index(place), self.index(place))

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.rows[index.row()].name
        return describe(self.rows[index.row()]) if role == Qt.ItemDataRole.AccessibleTextRole else None


class RowDelegate(QStyledItemDelegate):
    def __init__(self, model: BoardModel) -> None:
        super().__init__(model)
        self._model = model
        self.dirty = QRegion()  # Qt also asks for the rows between two changed ones, and would clip them away.

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, board_row.height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not self.dirty.intersects(option.rect):
            return
        box = QRectF(option.rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("raised"))
            painter.drawRoundedRect(box, 6, 6)
        self._model.layout.paint(painter, self._model.rows[index.row()], box)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(theme.colour("text"))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
