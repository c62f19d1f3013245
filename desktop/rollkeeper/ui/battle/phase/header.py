"""The bar above a phase: its name, its timer, how many are in, and the steps of a round."""

from collections.abc import Mapping

from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QFrame

from rollkeeper.core.play import phase_commands
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.turn_timer import TurnTimer
from rollkeeper.widgets.controls import action_button, button, relabel
from rollkeeper.widgets.layouts import frame, row
from rollkeeper.widgets.text import ElidedLabel, Label


class PhaseHeader(QFrame):
    def __init__(
        self, controller: BattleController, steps: Mapping[str, QAction], spread: QAction, pause: QAction
    ) -> None:
        """`steps` gives the actions that every phase has, by the words on their buttons."""
        super().__init__()
        self._controller = controller
        self.title, self.count = Label(role="title"), ElidedLabel(role="strong")
        self._name_and_time = frame(row(self.title, TurnTimer(controller, pause), spacing=10))
        tip = "Accepts every proposal (Enter, while the command bar is empty)"
        self._accept = button("Accept", lambda: controller.do(phase_commands.accept), role="primary", tip=tip)
        self._spread = action_button(spread, "Spread", "primary")
        buttons = [action_button(each, title, role="") for title, each in steps.items()]
        for each in (self._spread, *buttons):
            each.setIcon(QIcon())
        self.setLayout(row(self._name_and_time, (self.count, 1), self._accept, self._spread, *buttons, spacing=4))
        self.hide()
        controller.changed.connect(self._refresh)

    def set_strip(self, strip: bool) -> None:
        """In the strip, the window's own header has the name and the timer."""
        self._name_and_time.setHidden(strip)
        self.setContentsMargins(4 if strip else 10, 0, 0, 0)

    def _refresh(self) -> None:
        table = self._controller.phase
        self.setHidden(table is None or self._controller.board.winner is not None)
        if table is not None:
            self.title.setText(table.title)
            self.count.set_wordings(table.count, f"{table.finished}/{table.actors} in")
            relabel(self._accept, f"Accept {table.proposals}")
            self._accept.setVisible(table.proposals > 0)
            self._spread.setVisible(table.can_spread)
