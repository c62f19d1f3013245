"""Shows the initiative board, on which anything can be corrected with a click."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QListView, QToolTip

from rollkeeper.core.combatants import meters
from rollkeeper.core.play import actions
from rollkeeper.core.projections.board import Badge, Row
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.ui.battle.board import board_row, corrections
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
    "Right, Left": "Opens or closes a mob, as a click on its name does.",
    "Enter": "Opens the menu of corrections.",
    "Delete, Backspace": "Removes the selected one.",
}


class BoardView(QListView):
    menu_asked = Signal(object, QPoint)
    mob_toggled = Signal()

    def __init__(self, controller: BattleController) -> None:
        super().__init__(uniformItemSizes=True)
        self._controller, self._model = controller, BoardModel()
        self.rows, self._delegate = self._model.rows, RowDelegate(self._model)
        self._followed: int | None = None
        self._opened: set[tuple[str, str] | None] = set()
        self._held: tuple[Row, QPoint] | None = None  # This says on whom the mouse went down, and where.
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
        board = self._controller.board
        self._opened &= {row.mob for row in board.rows}
        self._model.show_board(board, self._opened)
        if self._followed != self._controller.state.turn:
            self.follow_turn()

    def _show_members(self, row: Row, *, shown: bool) -> None:
        """Opens or closes the mob that a row stands for, or belongs to."""
        if shown:
            self._opened.add(row.mob)
        else:
            self._opened.discard(row.mob)
        self._refresh()
        self.setCurrentIndex(self._model.index([each.mob for each in self.rows].index(row.mob)))
        self.mob_toggled.emit()

    def _placed(self) -> list[Row]:
        """Lists the rows that have a place in the order, which are the first on the board."""
        return [row for row in self.rows if row.who in self._controller.state.order]

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Repaints one row. QListView would lay out and repaint them all, in case their heights had changed."""
        QAbstractItemView.dataChanged(self, first, last, roles)

    def follow_turn(self) -> None:
        """Keeps whoever's turn it is in view, and the two after them."""
        self._followed, bar, step = self._controller.state.turn, self.verticalScrollBar(), board_row.height()
        self.executeDelayedItemsLayout()
        if places := [place for place, row in enumerate(self.rows) if row.is_turn]:
            bar.setValue(min(max(bar.value(), (places[-1] + 3) * step - self.viewport().height()), places[0] * step))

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
        if isinstance(what, Tracker) and row.members:
            self._controller.do(corrections.change_health, row, -1 if is_left else 1)
        elif isinstance(what, Tracker):
            self._controller.do(meters.correct, row.who, what.meter, -1 if is_left else 1)
        elif is_left and isinstance(what, Badge):
            self._controller.do(corrections.end_effect, row, what)
        elif is_left and what == "turn":
            self._controller.do(corrections.give_turn, row)
        elif is_left:
            self._held = row, event.position().toPoint()
        else:
            self.menu_asked.emit(row, event.globalPosition().toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        y, bar = event.position().toPoint().y(), self.verticalScrollBar()
        if self._held and (self._gap is not None or abs(y - self._held[1].y()) > QApplication.startDragDistance()):
            bar.setValue(bar.value() + min(y, 0) + max(y - self.viewport().height(), 0))
            self._gap = max(0, min(round((y + bar.value()) / board_row.height()), len(self._placed())))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        (held, gap), self._held, self._gap = (self._held, self._gap), None, None
        if held and gap is None and held[0].members:
            self._show_members(held[0], shown=held[0].mob not in self._opened)
        elif held and gap is None:
            self.menu_asked.emit(held[0], event.globalPosition().toPoint())
        elif held and gap is not None:
            self._move(held[0], gap)
            self.viewport().update()

    def _move(self, row: Row, gap: int) -> bool:
        """Moves someone, with their whole mob, to just above the row that is at this place now."""
        placed, own = self._placed(), self._controller.state.mob(row.who)
        if any(each.who in own for each in placed[max(gap - 1, 0) : gap + 1]):
            return False
        return self._controller.do(actions.place, row.who, placed[gap - 1].who if gap else None)

    def _step(self, row: Row, place: int, step: int) -> None:
        """Moves someone past their neighbour, which may be a whole mob, and keeps them selected."""
        state, placed = self._controller.state, self._placed()
        own, beyond = state.mob(row.who), placed[place:] if step > 0 else reversed(placed[:place])
        if (neighbour := next((each for each in beyond if each.who not in own), None)) is None:
            return
        theirs = state.mob(neighbour.who)
        places = [index for index, each in enumerate(placed) if each.who in theirs]
        if self._move(row, places[-1] + 1 if step > 0 else places[0]):
            now = [(each.who, bool(each.members)) for each in self.rows].index((row.who, bool(row.members)))
            self.setCurrentIndex(self._model.index(now))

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
            self.menu_asked.emit(self.rows[index.row()], where)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place, step = self.currentIndex().row(), _STEPS.get(event.key())
        row = self.rows[place] if place >= 0 else None
        if row and event.text() in ("-", "+", "="):
            change = -1 if event.text() == "-" else 1
            self._controller.do(corrections.change_health, row, change)
        elif row and row.mob and event.key() in (Qt.Key.Key_Right, Qt.Key.Key_Left):
            self._show_members(row, shown=event.key() == Qt.Key.Key_Right)
        elif row and step and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._step(row, place, step)
        elif row and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._controller.do(corrections.remove, row)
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
    if isinstance(what, Tracker) and row.members:
        return f"{what.reading} are standing.\nClick to take one HP from the most hurt, right-click to give one back."
    if isinstance(what, Tracker):
        return f"{what.label}: {what.reading}\nClick to take one, right-click to give one back."
    if isinstance(what, Badge):
        return f"{what.name} {what.ends}\nClick to end it for {row.name}."
    if what == "turn":
        return f"Click to give the turn to {row.name}."
    return describe(row) + ("\nClick to show or hide the members." if row.members else "")
