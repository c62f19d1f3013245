"""Fills the middle of the page with what is owed, what just happened, and what can be done next."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rollkeeper.app.plans import running
from rollkeeper.core.model import wording
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.play import engine, roster
from rollkeeper.core.projections.phase_table import GROUP_KINDS
from rollkeeper.core.rolls import roll_call
from rollkeeper.core.turns import initiative, whose_turn
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.common.spare_room import SpareRoom
from rollkeeper.ui.battle.phase.reason_card import ReasonCard
from rollkeeper.ui.battle.phase.switching import PhaseSuggestion
from rollkeeper.ui.battle.phase.table_view import PhaseTableView
from rollkeeper.ui.battle.plans.story_card import StoryCard, has_no_fight
from rollkeeper.ui.battle.resolver.action_picker import ActionPicker
from rollkeeper.ui.battle.resolver.exchange_card import ExchangeCard
from rollkeeper.ui.battle.resolver.offer_panel import OfferPanel
from rollkeeper.ui.battle.resolver.tray_panel import TrayPanel
from rollkeeper.ui.common.page import SystemPicker
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button, key_name
from rollkeeper.widgets.empty import empty_state
from rollkeeper.widgets.fitting import Stack
from rollkeeper.widgets.layouts import STRETCH, Flow, column, discard, frame, lay_out_now, row, scrolling
from rollkeeper.widgets.outcome_table import OutcomeTableView
from rollkeeper.widgets.system_views import AfterBattle, Inspector
from rollkeeper.widgets.text import Label

_ROOMY_HEIGHT = 31  # A window of this many lines of text has room for everything.
_TABLE_SHARE = 0.45  # The phase table keeps this much of the height, however much stands under it.
_MARGINS = 34  # A card's edges and the scroll bar take this many pixels.


class Resolver(QWidget):
    sample_asked = Signal()
    evening_asked = Signal()
    own_dice_asked = Signal()
    plans_asked = Signal()
    finish_asked = Signal()
    chat_help_asked = Signal()
    done_entering = Signal()

    def __init__(self, controller: BattleController, spare_room: SpareRoom) -> None:
        super().__init__()
        self._controller, self._spare_room, self.is_strip = controller, spare_room, False
        self.cards: list[ExchangeCard] = []
        self.tray, self.picker, self.table = TrayPanel(controller), ActionPicker(controller), OutcomeTableView()
        self.last, self.result = ExchangeCard(controller), Label(wrap=True)
        self.result.setContentsMargins(10, 0, 10, 0)
        self.picker.declared.connect(self.done_entering)  # The bar takes "17 4", or one number at a time.

        self.offers, self._rules = OfferPanel(controller), SystemPicker(controller.workspace)
        self._rules.picked.connect(controller.announce)
        paste = key_name("Ctrl+V")
        self._nobody = empty_state(
            "sword_cross",
            "Host a battle",
            f"Add the players and the NPCs, then ask for initiative. Or paste the raid's rolls with {paste}, "
            "and add the players from those.",
            self._rules,
            button("Try the sample battle", self.sample_asked.emit, "sword_cross"),
            button("Try the sample evening", self.evening_asked.emit, "script_text_outline"),
            button("Use my guild's own dice", self.own_dice_asked.emit, "dice_d20"),
            button("Plan an evening…", self.plans_asked.emit, "pencil"),
            button("Get rolls from the game…", self.chat_help_asked.emit, "link_variant"),
        )
        self._unstarted = empty_state(
            "dice_multiple",
            "Ready when you are",
            f"Everyone rolls for initiative in the game. Type the numbers, or paste the chat with {paste}.",
            button("Ask for initiative", self._start, "play", "primary"),
        )
        self.victory, again = Label(role="title", wrap=True), Flow(gap=4)
        new_battle = partial(controller.do, roster.new_battle)
        refilled = button("New battle", new_battle, "restart", "primary", "The party stays, refilled")
        again.set_items([refilled, button("New battle, wounds kept", partial(new_battle, keep_wounds=True))])
        self._again, self.story = again, StoryCard()
        self._next_scene = button("Next scene", self.story.next_scene_asked.emit, "page_next_outline", "primary")
        self._finish = button("Finish the evening", self.finish_asked.emit, "book_open_variant", "primary")
        self._after_battle, self._after_battles = Stack(), dict[str, AfterBattle]()
        onward = row(self._next_scene, self._finish, STRETCH)
        self._won = frame(column(self.victory, self._after_battle, again, onward, margin=10), "card")
        self._inspector, self._inspectors = Stack(), dict[str, Inspector]()
        self.phase_table, self.reason = PhaseTableView(controller), ReasonCard(controller)
        self.phase_table.selection_changed.connect(self._show_selection)
        self.phase_table.options_asked.connect(self._ask_options)
        self.phase_table.done_entering.connect(self.done_entering)
        self._suggestion = PhaseSuggestion(controller)
        self._suggestion.accepted.connect(self.done_entering)  # Otherwise the first attack is typed as a name to add.
        fixed = (self.reason, self.tray, self._won, (self._nobody, 100))
        movable = (
            self.story,
            self._suggestion,
            (self._unstarted, 100),
            self.result,
            self.last,
            self.offers,
            self.picker,
            self.table,
        )
        self._layout = column(*fixed, *movable, self._inspector, STRETCH, spacing=8)
        self._first_movable = len(fixed)
        self._scroll = scrolling(self._layout)
        self._scroll.setMinimumHeight(1)
        self._halves = column((self.phase_table, 1000), (self._scroll, 1))
        self.setLayout(self._halves)
        self._top: object = None
        self._inspected: int | None = None
        self._has_inspector = False
        spare_room.room_changed.connect(self._place_inspector)
        controller.changed.connect(self.refresh)
        controller.out_of_turn_asked.connect(self._act_out_of_turn)
        controller.inspection_asked.connect(self._look_at)

    def _tight_width(self) -> int:
        """Returns the width that a single row of buttons may take where height is short, and otherwise 0."""
        is_tight = self.is_strip or self.window().height() < theme.em(_ROOMY_HEIGHT)
        return max(1, self.width() - _MARGINS) if is_tight else 0

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._controller.announce()  # A page is sized before it is activated, when its board may be out of date.
        if self._tight_width() != self.picker.one_row:
            self.refresh()
        self._share_height()

    def _share_height(self) -> None:
        """Gives the phase table all the height that what stands under it does not need."""
        if self._controller.phase is not None:
            wrapped = self._layout.totalHeightForWidth(self._scroll.viewport().width())
            needed = wrapped if wrapped >= 0 else self._layout.totalMinimumSize().height()
            self._halves.setSpacing(8 if needed else 0)
            left = self.height() - needed - self._halves.spacing() - 1
            self.phase_table.setMaximumHeight(
                max(left, min(self.phase_table.full_height, round(self.height() * _TABLE_SHARE)))
            )
            self.phase_table.show_selected()

    def _ask_options(self, action: str) -> None:
        if (line := self.phase_table.selected) is not None:
            self.picker.member = line.who
            self.picker.refresh(action)
            QTimer.singleShot(0, self, self._share_height)

    def _place_inspector(self) -> None:
        """Puts the inspector under the board while that has room to spare, where it is in view without scrolling."""
        is_under_board = self._has_inspector and self._spare_room.has_room and not self.is_strip
        if is_under_board:
            self._spare_room.hold(self._inspector)
        elif self._layout.indexOf(self._inspector) < 0:
            self._layout.insertWidget(self._layout.count() - 1, self._inspector)
        self._spare_room.setVisible(is_under_board)
        self._inspector.setVisible(self._has_inspector)

    def _inspect(self, who: int | None) -> None:
        controller, key, make = self._controller, self._controller.system.key, self._controller.views.inspector
        self._has_inspector = make is not None and who in controller.state.combatants
        self._place_inspector()
        if self._has_inspector and make and who is not None:
            if key not in self._inspectors:
                self._inspectors[key] = make(controller.tools)
            self._inspector.show_only(self._inspectors[key])
            self._inspectors[key].show_combatant(controller.state.combatants[who])

    def _show_after_battle(self) -> None:
        controller, key, make = self._controller, self._controller.system.key, self._controller.views.after_battle
        self._after_battle.setHidden(make is None)
        if make is not None and controller.board.winner is not None:
            if key not in self._after_battles:
                self._after_battles[key] = make(controller.tools)
            self._after_battle.show_only(self._after_battles[key])
            self._after_battles[key].refresh()

    def _look_at(self, who: int) -> None:
        self._inspected = who
        self._inspect(who)
        QTimer.singleShot(0, self, self._share_height)
        if self._spare_room.isHidden():
            QTimer.singleShot(0, self, lambda: self._scroll.ensureWidgetVisible(self._inspector))

    def _act_out_of_turn(self, who: int) -> None:
        self.picker.refresh(speaker=who)
        QTimer.singleShot(0, self, self._share_height)
        QTimer.singleShot(0, self, lambda: self._scroll.ensureWidgetVisible(self.picker))

    def refresh(self) -> None:
        state, board = self._controller.state, self._controller.board
        self.picker.one_row = self.offers.one_row = self._tight_width()
        self.tray.refresh()
        self.phase_table.refresh()
        self.phase_table.setHidden(self._controller.phase is None)
        self._suggestion.refresh()
        if not board.rows:
            self._rules.refresh(self._controller.system.key)
        self._nobody.setHidden(bool(board.rows))
        can_start = bool(board.rows) and initiative.can_start(state) and not state.exchanges
        self._unstarted.setVisible(can_start and not self._suggestion.is_the_only_start)
        self._won.setHidden(board.winner is None)
        self._show_after_battle()
        self._follow_the_plan()
        self.victory.setText(wording.plain(engine.victory(board.winner)) if board.winner else "")
        self.result.say(self._latest_result())
        if self._controller.phase is None:
            self._show_turn()
        else:
            self._show_selection()
        # Laid out from the inside, the whole column is measured once and not at each level.
        cards = (*self.cards, self.last)
        lay_out_now(*(each for card in cards for each in card.rows), *cards, self.picker)

    def _follow_the_plan(self) -> None:
        """With a plan, what comes next is a scene, and not initiative or a new battle."""
        now = running.running(self._controller.state)
        self.story.show_plan(now, self._controller.state)
        self._again.setVisible(now is None)
        self._next_scene.setVisible(now is not None and now.upcoming is not None)
        self._finish.setVisible(now is not None and now.upcoming is None)
        if now is not None and has_no_fight(self._controller.state):
            for part in (self._nobody, self._unstarted, self._suggestion):
                part.hide()

    def _show_cards(self, stack: list[Exchange], last: Exchange | None) -> None:
        while len(self.cards) > len(stack):
            discard(self.cards.pop())
        while len(self.cards) < len(stack):
            self.cards.append(ExchangeCard(self._controller))
            self.cards[-1].entered.connect(self._focus_dice)
        for card, exchange in zip(self.cards, stack, strict=True):
            card.show_exchange(exchange, is_open=True)
        self.last.setHidden(last is None or not last.rolls)  # Without dice it would be a title alone.
        if last is not None:
            self.last.show_exchange(last, is_open=False)

    def _show_selection(self) -> None:
        """Shows what can be done about the phase table's selected line, and any roll that many are making."""
        state, line = self._controller.state, self.phase_table.selected
        key = line.exchange if line else None
        stack = [state.exchanges[key]] if key in state.exchanges else []
        done = (each.exchange for each in reversed(state.results) if each.exchange.id == key and not stack)
        last = next(done, None)
        self.reason.show_line(line)
        if self._controller.phase is not None and self._controller.phase.shows_the_tray:
            self.tray.hide()
        with state.focused_on(key):
            self._show_cards(stack + [each for each in state.stack if each.kind in GROUP_KINDS], last)
            self.offers.refresh()
        if state.blocking is not None and not stack:
            self.offers.hide()  # They would be about an exchange that is not in view.
        self.picker.member = None
        if line is not None and line.status in ("awaited", "done") and self._controller.board.winner is None:
            self.picker.show_for(line.who)
        if self.picker.member is None:  # Nobody is selected, or they can do no more.
            self.picker.hide()
        self.table.hide()
        self._arrange(is_short=False)
        if (top := (line.who if line else None, key)) != self._top:
            self._top, self._inspected = top, None
            self._scroll.verticalScrollBar().setValue(0)
        self._inspect(self._inspected or (self._most_concerned(self.cards[0]) if stack else line.who if line else None))
        QTimer.singleShot(0, self, self._share_height)

    def _show_turn(self) -> None:
        state, board = self._controller.state, self._controller.board
        stack, last = state.stack, state.last.exchange if state.last and state.last_is_fresh else None
        self.reason.show_line(None)
        self.offers.refresh()
        self._show_cards(stack, last)
        if state.blocking is None and board.winner is None:
            self.picker.refresh()
        else:
            self.picker.hide()

        # The row that just applied stays lit while its follow-up is still to be rolled.
        shown = [self.last] if last else []
        table = next((card.summary.table for card in shown + self.cards if card.summary.table), None)
        self.table.setHidden(table is None or self.is_strip)
        if table is not None:
            self.table.show_table(table)
        self._arrange(is_short=last is not None and len(last.rolls) <= 2)
        if (top := (state.turn, stack[0].id if stack else None)) != self._top:
            self._top, self._inspected = top, None
            self._scroll.verticalScrollBar().setValue(0)
        self._inspect(self._inspected or self._most_concerned(next(iter(self.cards + shown), None)))

    def _most_concerned(self, card: ExchangeCard | None) -> int | None:
        """Picks whoever is attacked, or else whoever is to roll, or else whoever's turn it is."""
        state = self._controller.state
        if card and card.summary.strikes:
            return card.summary.strikes[0]
        return state.blocking.rolls[0].who if state.blocking and state.blocking.rolls else state.turn

    def _latest_result(self) -> str:
        encounter, system = self._controller.encounter, self._controller.system
        if encounter.state.in_phase or encounter.state.blocking or not encounter.log:
            return ""
        step, winner = encounter.log[-1], self._controller.board.winner
        lines = [line.text for line in step.lines if line.tone == "result"][-6:]
        if lines and winner and winner != whose_turn.winner(encounter.journal.state_at(step.number - 1), system):
            lines.pop()  # A step that wins the battle ends by saying so, and the victory card says that already.
        return " ".join(lines)

    def _arrange(self, *, is_short: bool) -> None:
        """What needs the host comes first; a short result stands above the next choice."""
        order: list[QWidget] = [self.result, self.offers, *self.cards, self.picker, self.table, self.last]
        if is_short and not self.is_strip:
            order = [self.offers, *self.cards, self.last, self.result, self.picker, self.table]
        if self.cards and any(each.kind in initiative.KINDS for each in self._controller.state.stack[:1]):
            order.remove(self.offers)  # There may be one for each combatant, and the dice matter more.
            order.insert(order.index(self.cards[0]) + 1, self.offers)
        # Once play has begun, the suggestion stands last, where it is in nobody's way.
        order.insert(0, self._unstarted)
        order.insert(len(order) if self._controller.state.order or self.cards else 0, self._suggestion)
        for place, widget in enumerate(order, self._first_movable):
            if self._layout.indexOf(widget) != place:
                self._layout.removeWidget(widget)
                self._layout.insertWidget(place, widget, 100 if widget is self._unstarted else 0)

    def _start(self) -> None:
        if self._controller.do(initiative.start):
            self._focus_dice()

    def _focus_dice(self) -> None:
        state = self._controller.state
        has_priority = self.cards and (state.blocking or not state.order or state.stack[0].kind == roll_call.KIND)
        owed = self.cards[0].first_owed() if has_priority else None
        if owed is None:
            self.done_entering.emit()
        else:
            self.cards[0].show()
            owed.entry.setFocus()
            self._scroll.ensureWidgetVisible(owed, 0, 0)
