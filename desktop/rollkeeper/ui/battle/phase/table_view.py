"""Shows the phase table. A click or a key in a cell changes its action, target or dice."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from rollkeeper.core.combatants import mobs
from rollkeeper.core.common import names
from rollkeeper.core.projections.phase_table import Line
from rollkeeper.core.ruleset.display import Action
from rollkeeper.core.ruleset.system import ATTACK
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.common.paste_field import PasteField
from rollkeeper.ui.battle.phase import edits
from rollkeeper.ui.battle.phase.table_model import (
    ACTION,
    DICE,
    TARGET,
    TITLES,
    WHO,
    CellDelegate,
    Index,
    PhaseModel,
    can_be_typed,
    width_needed,
)
from rollkeeper.widgets import icons, text, theme
from rollkeeper.widgets.controls import menu_item

_SHARES = (0.19, 0.18, 0.17, 0.17)  # The result has the rest of the width.
_LEAST_WIDTHS = (4.7, 4.7, 0, 4.6)  # These are in lines of text, and fit a name, "follow-up" and a re-rolled die.
_BESIDE_A_NAME, _MOST_FOR_NAMES = 1.7, 0.24  # The first is in lines of text, and the second is a share of the width.
_FOR_RESULTS, _AROUND_A_LINE = 5.6, 8  # The first is in lines of text, and the second in pixels.
_EDITS = {ACTION: edits.type_action, TARGET: edits.type_target, DICE: edits.type_dice}


class PhaseTableView(QTableView):
    selection_changed = Signal()
    options_asked = Signal(str)  # The selected actor's action needs more than a target, which the picker asks for.
    done_entering = Signal()

    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self._controller, self._model = controller, PhaseModel()
        self.lines, self._delegate = self._model.lines, CellDelegate(self._model)
        self._phase: object = None
        self._is_following = self._came_from_table = False
        self._edited: tuple[Line, int] | None = None
        self.setAccessibleName("Phase table")
        self.setProperty("role", "phase")
        self.setModel(self._model)
        self.setItemDelegate(self._delegate)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard in the command bar.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(theme.em(1) + _AROUND_A_LINE)
        titles = self.horizontalHeader()
        titles.setDefaultAlignment(text.LEFT)
        titles.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        titles.setMinimumSectionSize(1)
        titles.setSectionsClickable(False)
        self.entry = PasteField(controller)
        self.entry.setParent(self.viewport())
        self.entry.setProperty("role", "cell")
        self.entry.hide()
        self.entry.installEventFilter(self)

    @property
    def selected(self) -> Line | None:
        return None if self._delegate.selected is None else self.lines[self._delegate.selected]

    @property
    def full_height(self) -> int:
        return self.horizontalHeader().sizeHint().height() + self.verticalHeader().length() + 2 * self.frameWidth()

    def refresh(self) -> None:
        table, state, before = self._controller.phase, self._controller.state, self.selected
        if table is None and not self.lines:
            return
        phase = (self._controller.encounter.id, state.round, state.progress and state.progress.number)
        if phase != self._phase:
            self._phase, before = phase, None
            self.scrollToTop()
        known = {line.exchange for line in self.lines}
        self._is_following, self._delegate.selected = True, None
        self._model.show_lines(table.lines if table else ())
        self._is_following = False
        self._fit_columns()
        if self._edited and self._edited[0] not in self.lines:
            self._stop_typing()
        elif self._edited:
            self._place_entry(self.lines.index(self._edited[0]), self._edited[1])
        self._mark(self._place_after(before, known))

    def _place_after(self, before: Line | None, known: set[int | None]) -> int | None:
        """Keeps the selection with its actor as their action moves on. A question for the host takes it."""
        own = [(place, line) for place, line in enumerate(self.lines) if before and line.who == before.who]
        same = [place for place, line in own if before and line.exchange == before.exchange]
        unfinished = [place for place, line in own if line.status == "open"]
        if opened := [place for place in unfinished if self.lines[place].exchange not in known]:
            return opened[0]
        if same and before and self.lines[same[-1]].status == before.status != "done":
            return same[-1]
        asking = [place for place, line in enumerate(self.lines) if line.asks]
        if before and before.status == "done":
            return next(iter(asking + same), None)
        return next(iter(unfinished + asking + same + [place for place, _ in reversed(own)]), None)

    def _mark(self, place: int | None) -> None:
        self._delegate.selected = place
        self._controller.selected_exchange = self.selected.exchange if self.selected else None
        if place is not None and place != self.currentIndex().row():
            self._is_following = True
            self.setCurrentIndex(self._model.index(place, max(WHO, self.currentIndex().column())))
            self._is_following = False
        self.viewport().update()

    def select(self, place: int | None) -> None:
        if place != self._delegate.selected:
            self._mark(place)
            self.selection_changed.emit()

    def show_selected(self) -> None:
        if self._delegate.selected is not None:
            self.scrollTo(self._model.index(self._delegate.selected, WHO))

    def take_keyboard(self) -> None:
        """Takes the keyboard, on the selected line or else the first that is not done."""
        if self.isVisible() and self.lines:
            waiting = (place for place, line in enumerate(self.lines) if line.status not in ("done", "out"))
            place = next(waiting, 0) if self._delegate.selected is None else self._delegate.selected
            self.setFocus()
            self.setCurrentIndex(self._model.index(place, DICE if self.lines[place].status == "open" else ACTION))
            self.select(place)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and self.hasFocus() and not self._is_following:
            self.select(current.row())

    def _fit_columns(self) -> None:
        """Gives long names more room, which the action and the dice give up as far as they can."""
        width = self.viewport().width()
        longest = max((c.name for c in self._controller.state.combatants.values()), key=len, default="")
        name = text.width(longest, theme.font(bold=True)) + theme.em(_BESIDE_A_NAME)
        name = min(name, round(width * _MOST_FOR_NAMES))
        is_long = name > width * _SHARES[WHO]
        widths = []
        for column, share in enumerate(_SHARES):
            least = min(theme.em(_LEAST_WIDTHS[column]), round(width * (0.28 if column == WHO else 0.2)))
            wanted = round(width * share)
            if is_long:
                wanted = name if column in (WHO, TARGET) else 0
            widths.append(max(wanted, least))
        self._make_room_for_results(widths, width)
        for column, each in enumerate((*widths, width - sum(widths))):
            self.setColumnWidth(column, max(1, each))

    def _make_room_for_results(self, widths: list[int], width: int) -> None:
        """Takes what the other columns leave empty. If that is far too little, the action and the target give way."""
        if (lacking := sum(widths) + theme.em(_FOR_RESULTS) - width) <= 0:
            return
        spare = [each - width_needed(self.lines, column) for column, each in enumerate(widths)]
        taken = min(1, lacking / max(1, sum(each for each in spare if each > 0)))
        for column, each in enumerate(spare):
            widths[column] -= round(max(0, each) * taken)
        lacking = max(0, sum(widths) + width // 5 - width)
        for column in (ACTION, TARGET):
            widths[column] -= lacking // 2

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()
        if self._edited and self._edited[0] in self.lines:
            self._place_entry(self.lines.index(self._edited[0]), self._edited[1])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        self._stop_typing()
        if not index.isValid():
            self.select(None)
        elif can_be_typed(self.lines[index.row()], index.column()):
            self.select(index.row())
            self._open(index.row(), index.column())
        else:
            self.select(None if index.row() == self._delegate.selected else index.row())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has done all that there is to do."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Dragging selects nothing."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place, column = self.currentIndex().row(), self.currentIndex().column()
        is_open = place >= 0 and can_be_typed(self.lines[place], column)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and place >= 0:
            self.select(place)
            if is_open:
                self._open(place, column)
        elif event.text().strip() and event.text().isprintable():
            if is_open:
                self._begin_typing(place, column, event.text())
            else:
                event.ignore()  # The page hands it to the command bar.
        else:
            super().keyPressEvent(event)

    def _open(self, place: int, column: int) -> None:
        """Opens a field for dice, or the list of actions or targets."""
        line = self.lines[place]
        if column == DICE:
            self._begin_typing(place, column, "")
            return
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        if column == ACTION:
            self._fill_actions(menu, line)
        else:
            self._fill_targets(menu, line, line.action or ATTACK)
        menu.addSeparator()
        menu_item(menu, "Type it…", partial(self._begin_typing, place, column, ""), "pencil")
        menu.popup(self.viewport().mapToGlobal(self.visualRect(self._model.index(place, column)).bottomLeft()))

    def _fill_actions(self, menu: QMenu, line: Line) -> None:
        state, system = self._controller.state, self._controller.system
        for action in system.actions.available(state, state.combatants[line.who]):
            if action.on_sheet and not action.reactive:
                self._add_action(menu, line, action)

    def _add_action(self, menu: QMenu, line: Line, action: Action) -> None:
        title = action.name if action.uses is None else f"{action.name} ({action.uses} left)"
        if any(each.required for each in action.fields) and line.exchange is None:
            menu_item(menu, f"{title}…", partial(self.options_asked.emit, action.name), action.glyph)
        elif action.targeted:
            self._fill_targets(menu.addMenu(icons.icon(action.glyph), text.literal(title)), line, action.name)
        else:
            menu_item(menu, title, partial(self._controller.do, edits.declare, line, action.name, ()), action.glyph)

    def _fill_targets(self, menu: QMenu, line: Line, action: str) -> None:
        state, system = self._controller.state, self._controller.system
        actor = state.combatants[line.who]
        is_aimed = any(each.name == action and each.targeted for each in system.actions.available(state, actor))
        legal = mobs.legal_targets(state, system, actor, action) if is_aimed else []
        if not legal:
            menu.addAction(text.literal(f"{action} has no target just now")).setEnabled(False)
        for who in sorted(legal, key=lambda who: names.alphabetical(state.name(who))):
            item = menu_item(menu, state.name(who), partial(self._controller.do, edits.declare, line, action, [who]))
            if marker := state.marks_of(who).marker:
                item.setIcon(icons.icon(*icons.marker(marker)))

    def _begin_typing(self, place: int, column: int, typed: str) -> None:
        line = self.lines[place]
        self._edited = line, column
        self.entry.setAccessibleName(f"{TITLES[column]} for {self._controller.state.name(line.who)}")
        self.entry.setPlaceholderText(line.dice if column == DICE else "")
        self.entry.setText(typed)
        self._place_entry(place, column)
        self._came_from_table = self.hasFocus()
        self.entry.show()
        self.entry.setFocus()
        self.entry.deselect()

    def _place_entry(self, place: int, column: int) -> None:
        box = self.visualRect(self._model.index(place, column))
        self.entry.setGeometry(box.adjusted(0, 0, theme.em(3), 0))

    def _stop_typing(self) -> None:
        self._edited = None
        if self.entry.hasFocus() and self._came_from_table:
            self.setFocus()
        elif self.entry.hasFocus():
            self.done_entering.emit()
        self.entry.hide()

    def _submit(self) -> None:
        edited, typed = self._edited, self.entry.text().strip()
        if edited is None or not typed or self._controller.do(_EDITS[edited[1]], edited[0], typed):
            self._stop_typing()
        else:
            self.entry.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self.entry:
            return super().eventFilter(watched, event)
        is_enter = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and event.type() == QEvent.Type.KeyPress:  # The field would pass Enter on to the table.
            self._submit()
            return True
        # What is half typed stays while the host looks at the game.
        if event.type() == QEvent.Type.FocusOut and self.isActiveWindow() and not self.entry.hasFocus():
            self._edited = None
            self.entry.hide()
        return False
