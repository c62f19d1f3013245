"""Holds the phase table's lines as a Qt model, and paints them with a delegate."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from rollkeeper.core.projections.phase_table import Line
from rollkeeper.widgets import icons, text, theme

Index = QModelIndex | QPersistentModelIndex
TITLES = ("Who", "Action", "Target", "Dice", "Result")
WHO, ACTION, TARGET, DICE, RESULT = range(len(TITLES))
# Each status has a sign of its own, so that colour never tells it alone.
_SIGNS = {
    "awaited": ("circle_outline", "faint"),
    "proposed": ("help_circle_outline", "gold"),
    "refused": ("alert", "bad"),
    "open": ("timer_sand", "orb"),
    "done": ("check", "good"),
    "out": ("minus", "faint"),
}
_RESULT_TINTS = {"awaited": "faint", "proposed": "gold", "refused": "bad", "open": "orb", "out": "faint"}
_PADDING, _SIGN = 5, 1.1  # The first is in pixels, and the second in lines of text.


def cells(line: Line) -> tuple[str, ...]:
    return line.name, line.action, line.target_name, line.dice, line.result


def can_be_typed(line: Line, column: int) -> bool:
    if column == DICE:
        return line.status in ("open", "proposed") and not line.asks
    return column in (ACTION, TARGET) and line.can_be_changed


def width_needed(lines: Sequence[Line], column: int) -> int:
    """Measures a column's title and its widest cell, with any sign before the words."""
    font, widths = theme.font(bold=column in (WHO, DICE)), [text.width(TITLES[column], theme.font()) + _PADDING]
    for line in lines:
        has_sign = {WHO: line.name, ACTION: not line.name, TARGET: line.marker}.get(column)
        widths.append(text.width(cells(line)[column], font) + (theme.em(_SIGN) if has_sign else 0))
    return max(widths) + 2 * _PADDING


class PhaseModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []

    def show_lines(self, lines: Sequence[Line]) -> None:
        """Tells the view which lines differ, so that it repaints only those."""
        old, new = len(self.lines), len(lines)
        if new > old:
            self.beginInsertRows(QModelIndex(), old, new - 1)
            self.lines += lines[old:]
            self.endInsertRows()
        elif new < old:
            self.beginRemoveRows(QModelIndex(), new, old - 1)
            del self.lines[new:]
            self.endRemoveRows()
        if changed := [place for place, line in enumerate(lines) if line != self.lines[place]]:
            self.lines[:] = lines
            self.dataChanged.emit(self.index(changed[0], WHO), self.index(changed[-1], RESULT))

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.lines)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(TITLES)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_title = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return TITLES[section] if is_title else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        line = self.lines[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return cells(line)[index.column()]
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{line.name or line.action}, {TITLES[index.column()]}: {cells(line)[index.column()] or 'none'}"
        if role == Qt.ItemDataRole.ToolTipRole:
            return text.tooltip("\n".join(filter(None, (" · ".join(filter(None, cells(line))), line.detail))))
        return None


class CellDelegate(QStyledItemDelegate):
    def __init__(self, model: PhaseModel) -> None:
        super().__init__(model)
        self._model = model
        self.selected: int | None = None

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, column, box = self._model.lines[index.row()], index.column(), option.rect
        if index.row() == self.selected:
            painter.fillRect(box, theme.colour("gold_wash"))
        elif line.name and index.row():
            painter.fillRect(box.x(), box.y(), box.width(), 1, theme.colour("raised"))
        if option.state & QStyle.StateFlag.State_MouseOver and can_be_typed(line, column):
            painter.fillRect(box.adjusted(1, 2, -1, -1), theme.colour("hover"))
        _paint_words(painter, line, column, box.adjusted(_PADDING, 0, -2, 0))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(theme.colour("text"))
            painter.drawRect(box.adjusted(0, 0, -1, -1))


def _paint_words(painter: QPainter, line: Line, column: int, box: QRect) -> None:
    words, tint, font = cells(line)[column], "text", theme.font()
    sign: tuple[str, str] | None = None
    if column == WHO:
        sign = _SIGNS["open" if line.goes_on else line.status] if line.name else None
        tint, font = "faint" if line.status == "out" else "text", theme.font(bold=True)
    elif column == ACTION:
        sign = None if line.name else ("subdirectory_arrow_right", "faint")
        tint = "dim" if line.follows else "text"
    elif column == TARGET and line.marker:
        sign = icons.marker(line.marker)
    elif column == DICE:
        tint, font = "text" if line.mood == "plain" else line.mood, theme.font(bold=True)
    elif column == RESULT:
        if line.brief_result and text.width(words, font) > box.width():
            words = line.brief_result
        is_quiet = not any(letter.isdigit() for letter in words)
        tint = "warning" if line.asks else _RESULT_TINTS.get(line.status, "dim" if is_quiet else "text")
    if not words and column != DICE and can_be_typed(line, column) and line.status == "awaited":
        words, tint = "…", "faint"
    if sign is not None:
        icons.draw(painter, QRect(box.x(), box.y(), theme.em(0.9), box.height()), *sign, theme.em(0.8))
        box = box.adjusted(theme.em(_SIGN), 0, 0, 0)
    text.draw(painter, box, words, tint, font, middle=column in (WHO, TARGET))
