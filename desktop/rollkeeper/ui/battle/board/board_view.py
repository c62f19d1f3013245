"""The initiative board, on which anything can be corrected with a click."""

from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QContextMenuEvent, QCursor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QApplication, QListView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from rollkeeper.core.combatants import effects, meters
from rollkeeper.core.play import actions, roster
from rollkeeper.core.projections.board import Badge, Row
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.ui.battle.board import board_row
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets import text, theme
from rollkeeper.widgets.controls import key_name

Index = QModelIndex | QPersistentModelIndex
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}

KEYS = {
    "Click": "Takes one from HP, Inspiration or uses; ends an effect; in the margin, gives the turn.",
    "Right-click": "Gives one back. On a name, opens the menu.",
    f"Drag, {key_name('Alt+Up')}, {key_name('Alt+Down')}": "Moves someone in the order.",
    "- and +": "Corrects the selected one's HP.",
    "Enter": "Opens the menu of corrections.",
    "Delete, Backspace": "Removes the selected one.",
}


def describe(row: Row) -> str:
    standing = "their turn" if row.is_turn else "next" if row.is_next else ""
    about = ", ".join(filter(None, (row.name, row.side, standing, row.initiative and f"initiative {row.initiative}")))
    marks, bars = row.marks, (f"{bar.label} {bar.reading}" for bar in row.styled("health"))
    lines = (
        about + row.asides + " (hidden from the players)" * marks.hidden,
        row.down_word or ", ".join(bars),
        ", ".join(row.supplies),
        ", ".join(row.notes),
        *row.conditions,
        marks.flag,
        marks.note,
    )
    return "\n".join(filter(None, lines))


class _Model(QAbstractListModel):
    rows: tuple[Row, ...] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.rows[index.row()].name
        return describe(self.rows[index.row()]) if role == Qt.ItemDataRole.AccessibleTextRole else None


class _Delegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, board_row.height())


class BoardView(QListView):
    menu_asked = Signal(int, QPoint)

    def __init__(self, controller: BattleController) -> None:
        super().__init__(uniformItemSizes=True)
        self._controller, self._model = controller, _Model(self)
        self._followed: int | None = None
        self._pictures: dict[int, tuple[Row, object, QPixmap]] = {}  # Each row as last drawn, and for what shape.
        self._held: tuple[int, QPoint] | None = None  # Who the mouse went down on, and where.
        self._gap: int | None = None  # Where a drag would drop them.
        self.row_layout = board_row.RowLayout(controller.board)
        self.setAccessibleName("Initiative board")
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A correction leaves the keyboard in the command bar.
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        controller.board_changed.connect(self._refresh)

    @property
    def rows(self) -> tuple[Row, ...]:
        return self._model.rows

    def _refresh(self) -> None:
        board = self._controller.board
        self.row_layout = board_row.RowLayout(board, self.row_layout)
        if len(board.rows) == len(self.rows):
            self._model.rows = board.rows
        else:
            self._pictures.clear()
            current, scrolled = self.currentIndex().row(), self.verticalScrollBar().value()
            self._model.beginResetModel()
            self._model.rows = board.rows
            self._model.endResetModel()
            self.setCurrentIndex(self._model.index(min(current, len(board.rows) - 1)))
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        if self._followed != self._controller.state.turn:
            self.follow_turn()
        self.viewport().repaint()

    def follow_turn(self) -> None:
        """Keeps whoever's turn it is in view, and the two after them."""
        self._followed, bar, step = self._controller.state.turn, self.verticalScrollBar(), board_row.height()
        self.executeDelayedItemsLayout()
        for place, row in enumerate(self.rows):
            if row.is_turn:
                bar.setValue(min(max(bar.value(), (place + 3) * step - self.viewport().height()), place * step))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().update()

    def _picture(self, row: Row, *, is_hovered: bool) -> QPixmap:
        size, ratio = QSize(self.viewport().width(), board_row.height()), self.devicePixelRatioF()
        shape, known = (size, ratio, is_hovered, self.row_layout.columns), self._pictures.get(row.who)
        if known and known[0] is row and known[1] == shape:
            return known[2]
        picture, box = QPixmap(size * ratio), QRectF(0, 0, size.width(), size.height())
        picture.setDevicePixelRatio(ratio)
        picture.fill(theme.colour("panel"))
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if is_hovered:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour("raised"))
                painter.drawRoundedRect(box, 6, 6)
            self.row_layout.paint(painter, row, box)
        self._pictures[row.who] = row, shape, picture
        return picture

    def take_keyboard(self) -> None:
        """Starts from whoever's turn it is."""
        self.setFocus()
        self.setCurrentIndex(self._model.index(next((i for i, row in enumerate(self.rows) if row.is_turn), 0)))

    def spots(self, place: int) -> list[board_row.Spot]:
        return self.row_layout.spots(self.rows[place], QRectF(self.visualRect(self._model.index(place))))

    def _under(self, point: QPoint) -> tuple[Row, Tracker | Badge | str] | None:
        if not (index := self.indexAt(point)).isValid():
            return None
        what = next((spot.what for spot in self.spots(index.row()) if spot.box.contains(point)), "name")
        return self.rows[index.row()], what

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (found := self._under(event.position().toPoint())) is None:
            return
        (row, what), is_left = found, event.button() == Qt.MouseButton.LeftButton
        if isinstance(what, Tracker):
            self._controller.do(meters.correct, row.who, what.meter, -1 if is_left else 1)
        elif is_left and isinstance(what, Badge):
            self._controller.do(effects.clear, what.id, row.who)
        elif is_left and what == "turn":
            self._controller.do(actions.give_turn, row.who)
        elif is_left:
            self._held = row.who, event.position().toPoint()
        else:
            self.menu_asked.emit(row.who, event.globalPosition().toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, bar = event.position().toPoint(), self.verticalScrollBar()
        if self._held and (
            self._gap is not None or abs(point.y() - self._held[1].y()) > QApplication.startDragDistance()
        ):
            bar.setValue(bar.value() + min(point.y(), 0) + max(point.y() - self.viewport().height(), 0))
            self._gap = max(
                0, min(round((point.y() + bar.value()) / board_row.height()), len(self._controller.state.order))
            )
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        (held, gap), self._held, self._gap = (self._held, self._gap), None, None
        if held and gap is None:
            self.menu_asked.emit(held[0], event.globalPosition().toPoint())
        elif held and gap is not None:
            self._move(held[0], gap)
            self.viewport().update()

    def _move(self, who: int, gap: int) -> bool:
        """To just above the one who is at this place now."""
        lineup = self._controller.state.order
        if who in lineup[max(gap - 1, 0) : gap + 1]:
            return False
        return self._controller.do(actions.place, who, lineup[gap - 1] if gap else None)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, step, scrolled = self.viewport(), board_row.height(), self.verticalScrollBar().value()
        hovered = (view.mapFromGlobal(QCursor.pos()).y() + scrolled) // step if view.underMouse() else None
        with QPainter(view) as painter:
            painter.fillRect(view.rect(), theme.colour("panel"))
            for place in range(scrolled // step, min(len(self.rows), (scrolled + view.height()) // step + 1)):
                painter.drawPixmap(
                    0, place * step - scrolled, self._picture(self.rows[place], is_hovered=place == hovered)
                )
            if self.hasFocus() and self.currentIndex().isValid():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(theme.colour("text"))
                painter.drawRoundedRect(
                    QRectF(self.visualRect(self.currentIndex())).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6
                )
            if self._gap is not None:
                painter.fillRect(0, max(0, self._gap * step - scrolled - 1), view.width(), 2, theme.colour("gold"))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Two quick clicks on HP are two corrections.
        found = self._under(event.position().toPoint())
        if found and isinstance(found[1], Tracker):
            self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self._open_menu()

    def _open_menu(self) -> None:
        if (index := self.currentIndex()).isValid():
            self.menu_asked.emit(
                self.rows[index.row()].who, self.viewport().mapToGlobal(self.visualRect(index).center())
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.rows[self.currentIndex().row()] if self.currentIndex().isValid() else None
        if row and event.text() in ("-", "+", "="):
            self._controller.do(
                meters.correct, row.who, row.styled("health")[0].meter, -1 if event.text() == "-" else 1
            )
        elif row and event.modifiers() & Qt.KeyboardModifier.AltModifier and event.key() in _STEPS:
            place = self.currentIndex().row() + _STEPS[event.key()]
            if 0 <= place < len(self._controller.state.order) and self._move(
                row.who, place + (_STEPS[event.key()] > 0)
            ):
                self.setCurrentIndex(self._model.index(place))
        elif row and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._controller.do(roster.remove, row.who)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open_menu()
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (found := self._under(event.pos())):
            QToolTip.showText(event.globalPos(), text.tooltip(_tip(*found)), self)
            return True
        return super().viewportEvent(event)


def _tip(row: Row, what: Tracker | Badge | str) -> str:
    if isinstance(what, Tracker):
        return f"{what.label}: {what.reading}\nClick to take one, right-click to give one back."
    if isinstance(what, Badge):
        return f"{what.name} {what.ends}\nClick to end it for {row.name}."
    return f"Click to make it {row.name}'s turn." if what == "turn" else describe(row)
