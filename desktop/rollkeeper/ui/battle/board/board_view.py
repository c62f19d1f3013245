"""Shows the initiative board, on which anything can be corrected with a click."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QListView, QToolTip

from rollkeeper.core.combatants import effects, meters
from rollkeeper.core.play import actions, roster
from rollkeeper.core.projections.board import Badge, Row
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.ui.battle.board import board_row
from rollkeeper.ui.battle.board.board_model import BoardModel, Index, RowDelegate, describe
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets import text, theme
from rollkeeper.widgets.controls import key_name

_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}

KEYS = {
    "Click": "Takes one from HP, Inspiration or uses; ends an effect; in the margin, gives the turn.",
    "Right-click": "Gives one back. On a name, opens the menu.",
    f"Drag, {key_name('Alt+Up')}, {key_name('Alt+Down')}": "Moves someone in the order.",
    "- and +": "Corrects the selected one's HP.",
    "Enter": "Opens the menu of corrections.",
    "Delete, Backspace": "Removes the selected one.",
}


class BoardView(QListView):
    menu_asked = Signal(int, QPoint)

    def __init__(self, controller: BattleController) -> None:
        super().__init__(uniformItemSizes=True)
        self._controller, self._model = controller, BoardModel()
        self.rows, self._delegate = self._model.rows, RowDelegate(self._model)
        self._followed: int | None = None
        self._held: tuple[int, QPoint] | None = None  # This says on whom the mouse went down, and where.
        self._gap: int | None = None  # A drag would drop them above the row at this place.
        self.setAccessibleName("Initiative board")
        self.setModel(self._model)
        self.setItemDelegate(self._delegate)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A correction leaves the keyboard in the command bar.
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # Qt can then scroll without repainting.
        controller.changed.connect(self._refresh)

    def _refresh(self) -> None:
        self._model.show_board(self._controller.board)
        if self._followed != self._controller.state.turn:
            self.follow_turn()

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Repaints one row. QListView would lay out and repaint them all, in case their heights had changed."""
        QAbstractItemView.dataChanged(self, first, last, roles)

    def follow_turn(self) -> None:
        """Keeps whoever's turn it is in view, and the two after them."""
        self._followed, bar, step = self._controller.state.turn, self.verticalScrollBar(), board_row.height()
        self.executeDelayedItemsLayout()
        for place, row in enumerate(self.rows):
            if row.is_turn:
                bar.setValue(min(max(bar.value(), (place + 3) * step - self.viewport().height()), place * step))

    def take_keyboard(self) -> None:
        """Takes the keyboard, and selects whoever's turn it is."""
        self.setFocus()
        self.setCurrentIndex(self._model.index(next((i for i, row in enumerate(self.rows) if row.is_turn), 0)))

    def spots(self, place: int) -> list[board_row.Spot]:
        return self._model.layout.spots(self.rows[place], QRectF(self.visualRect(self._model.index(place))))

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
        y, bar = event.position().toPoint().y(), self.verticalScrollBar()
        if self._held and (self._gap is not None or abs(y - self._held[1].y()) > QApplication.startDragDistance()):
            bar.setValue(bar.value() + min(y, 0) + max(y - self.viewport().height(), 0))
            self._gap = max(0, min(round((y + bar.value()) / board_row.height()), len(self._controller.state.order)))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        (held, gap), self._held, self._gap = (self._held, self._gap), None, None
        if held and gap is None:
            self.menu_asked.emit(held[0], event.globalPosition().toPoint())
        elif held and gap is not None:
            self._move(held[0], gap)
            self.viewport().update()

    def _move(self, who: int, gap: int) -> bool:
        """Moves someone to just above the one who is at this place now."""
        lineup = self._controller.state.order
        if who in lineup[max(gap - 1, 0) : gap + 1]:
            return False
        return self._controller.do(actions.place, who, lineup[gap - 1] if gap else None)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colour("panel"))
        self._delegate.dirty = event.region()
        super().paintEvent(event)
        if self._gap is not None:
            top = max(0, self._gap * board_row.height() - self.verticalScrollBar().value() - 1)
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, top, self.viewport().width(), 2, theme.colour("gold"))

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
            where = self.viewport().mapToGlobal(self.visualRect(index).center())
            self.menu_asked.emit(self.rows[index.row()].who, where)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place, step = self.currentIndex().row(), _STEPS.get(event.key())
        row = self.rows[place] if place >= 0 else None
        if row and event.text() in ("-", "+", "="):
            change = -1 if event.text() == "-" else 1
            self._controller.do(meters.correct, row.who, row.styled("health")[0].meter, change)
        elif row and step and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            gap = place + 2 if step > 0 else place - 1
            if 0 <= place + step < len(self._controller.state.order) and self._move(row.who, gap):
                self.setCurrentIndex(self._model.index(place + step))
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
