"""Shows the board as the players may see it in a window of its own, for a stream or a screenshot."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rollkeeper.core.projections.board import Board
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.ui.battle.board import board_picture
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.common.detached_window import DetachedWindow
from rollkeeper.widgets import theme
from rollkeeper.widgets.layouts import column, frame
from rollkeeper.widgets.text import Label

_LARGEST_SCALE = 3


class _Picture(QWidget):
    board = Board(0, (), None)

    def _scale(self, columns: int) -> float:
        size = board_picture.size(self.board, columns)
        return min(self.width() / size.width(), self.height() / size.height(), _LARGEST_SCALE)

    def best_fit(self) -> tuple[int, float]:
        """Returns the number of columns that shows the board largest, and its scale."""
        columns = max((1, 2, 3), key=self._scale)
        return columns, self._scale(columns)

    def paintEvent(self, event: QPaintEvent) -> None:
        columns, scale = self.best_fit()
        with QPainter(self) as painter:
            painter.translate((self.width() - scale * board_picture.size(self.board, columns).width()) / 2, 0)
            painter.scale(scale, scale)
            board_picture.paint(painter, self.board, columns)


class PlayersWindow(DetachedWindow):
    def __init__(self, controller: BattleController) -> None:
        size = theme.em(54), theme.em(31)  # A raid fits in two columns at full size.
        super().__init__(controller.workspace, "players", "Rollkeeper: the players' view", size)
        self._controller, self.picture, self.result = controller, _Picture(), Label(wrap=True)
        self.picture.setAccessibleName("The players' board")
        self.result.setFont(theme.font(1.2))
        self.result.setFixedHeight(2 * self.result.fontMetrics().lineSpacing())
        self.result.setAlignment(Qt.AlignmentFlag.AlignTop)  # A long result loses its end, not its start.
        self.setLayout(column((frame(column(self.picture), "panel"), 1), self.result, margin=10))
        controller.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.picture.board = self._controller.public_board
        self.picture.update()
        lines = PlayersView(self._controller.state).lines(self._controller.encounter.last_result())
        self.result.setText(" ".join(lines))
