"""Shows how long this turn or phase has run. A click begins or ends a break."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from rollkeeper.core.combatants import records
from rollkeeper.core.common import names
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.controls import action_button, set_icon
from rollkeeper.widgets.layouts import row


class TurnTimer(QWidget):
    def __init__(self, controller: BattleController, pause: QAction) -> None:
        super().__init__()
        self._controller, self.button = controller, action_button(pause)
        self.button.setFixedWidth(theme.em(4.4))  # A tick then lays nothing out again.
        self._ticks = QTimer(self, interval=1000, timerType=Qt.TimerType.CoarseTimer)
        self._ticks.timeout.connect(self._show_time)
        self.setLayout(row(self.button))
        controller.changed.connect(self._refresh)

    def _refresh(self) -> None:
        on_break, board = records.is_on_break(self._controller.state), self._controller.board
        is_running = board.turn is not None and board.winner is None
        self.setVisible(is_running or on_break)
        set_icon(self.button, icons.icon("coffee", "warning") if on_break else icons.icon("timer_outline"))
        theme.set_mood(self.button, "warning" if on_break else "")
        (self._ticks.start if is_running and not on_break else self._ticks.stop)()
        self._show_time()

    def _show_time(self) -> None:
        on_break = records.is_on_break(self._controller.state)
        self.button.setText("Break" if on_break else names.clock(self._controller.encounter.turn_seconds()))
