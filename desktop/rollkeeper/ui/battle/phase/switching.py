"""Turning phases on and off: the suggestion for a large party, and the battle menu's entries."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu

from rollkeeper.core.combatants import records
from rollkeeper.core.play import phase_commands
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.turns import initiative, phases
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets.controls import button, check_box, check_item, relabel
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.text import Label

LARGEST_SMALL_PARTY = 6
_APP_DICE = "Rollkeeper rolls the NPCs' dice"
_MODES = {
    phases.OFF: "One at a time",
    phases.SIDES: "Each side acts together",
    phases.NEIGHBOURS: "Neighbours in the order act together",
}


def fill_menu(menu: QMenu, controller: BattleController) -> None:
    for mode, title in _MODES.items():
        choose = partial(controller.do, phase_commands.set_phases, mode)
        check_item(menu, title, choose, checked=mode == phases.chosen(controller.state))
    menu.addSeparator()
    by_app = records.app_rolls_for_npcs(controller.state)
    switch = partial(controller.do, records.set_npc_dice, "game" if by_app else "app")
    check_item(menu, _APP_DICE, switch, checked=by_app)


class PhaseSuggestion(QFrame):
    """It stands beside the usual controls, so a host who ignores it loses nothing."""

    accepted = Signal()

    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._controller, self._declined_in = controller, 0
        self._title = Label(role="title", wrap=True)
        about = "A whole side declares and rolls at once, and you paste the chat. Phases are our house rule."
        self._app_dice = check_box(_APP_DICE, tip="You then roll nothing in the game. Result shows these dice.")
        tip = "You then need not leave the game to paste chat. Nothing else that you copy is kept."
        self._quick_chat = check_box("Take chat as I copy it, and copy each result", tip=tip)
        self._accept = button("", lambda: controller.run(self._begin), "account_group", "primary")
        self._accept.clicked.connect(self._finish)
        self._decline = button("Not now", self._put_away, role="flat")
        buttons = row(self._accept, self._decline, STRETCH)
        self.setLayout(
            column(self._title, Label(about, "dim", wrap=True), self._app_dice, self._quick_chat, buttons, margin=10)
        )
        self.hide()

    @property
    def is_the_only_start(self) -> bool:
        """Whether sides have been chosen already, so that there is no initiative to ask for."""
        return self._can_start and phases.chosen(self._controller.state) == phases.SIDES

    @property
    def _can_start(self) -> bool:
        state = self._controller.state
        return bool(state.combatants) and initiative.can_start(state) and not state.exchanges

    def refresh(self) -> None:
        controller, state, was_hidden = self._controller, self._controller.state, self.isHidden()
        players = sum(c.is_player for c in state.combatants.values())
        is_wanted = players > LARGEST_SMALL_PARTY and phases.chosen(state) == phases.OFF and not state.in_phase
        is_wanted = is_wanted and self._declined_in != controller.encounter.id and controller.board.winner is None
        self.setVisible(is_wanted or self.is_the_only_start)
        self._decline.setVisible(is_wanted)
        self._title.setText(f"With {players} players, phases are quicker" if is_wanted else "Each side acts together")
        relabel(self._accept, "Use phases from the next round" if state.order else "Start with phases")
        if was_hidden or records.app_rolls_for_npcs(state):
            self._app_dice.setChecked(records.app_rolls_for_npcs(state))

    def _finish(self) -> None:
        if self._quick_chat.isChecked():
            self._controller.quick_chat_asked.emit()
        self.accepted.emit()

    def _put_away(self) -> None:
        self._declined_in = self._controller.encounter.id
        self.refresh()

    def _begin(self, context: Context) -> Events:
        state, can_start = context.state, self._can_start
        if (by_app := self._app_dice.isChecked()) != records.app_rolls_for_npcs(state):
            yield from records.set_npc_dice(context, "app" if by_app else "game")
        if phases.chosen(state) != phases.SIDES:
            yield from phase_commands.set_phases(context, phases.SIDES)
        if can_start:
            yield from initiative.start(context)
