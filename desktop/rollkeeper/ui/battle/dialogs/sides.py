"""Asks for a side, for duels and teams."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.model.data import FOES, PARTY
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs.form import Form
from rollkeeper.widgets.controls import field
from rollkeeper.widgets.layouts import titled
from rollkeeper.widgets.text import Label, set_tip

_ADVICE = "Any word names a side, and different sides are enemies. A player stays a player on any side."


def known_sides(controller: BattleController) -> list[str]:
    return list(dict.fromkeys([PARTY, FOES, *(row.side for row in controller.board.rows)]))


def side_field(controller: BattleController, side: str = PARTY) -> QLineEdit:
    made = field("Side", text=side)
    completer = QCompleter(known_sides(controller), made)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    made.setCompleter(completer)
    set_tip(made, _ADVICE)
    return made


def spoken(side: str) -> str:
    """Names a side as it follows `Add to`."""
    side = names.fold(names.one_line(side))
    return "the party" if side == PARTY else side[:20] or "a side"


class SideDialog(Form):
    def __init__(self, parent: QWidget, controller: BattleController, title: str, apply: Callable[[str], bool]) -> None:
        super().__init__(parent, controller, title)
        side = side_field(controller, "")
        self.lay_out(
            [titled("Side", side), Label(_ADVICE, "small", wrap=True)], self.submit("Apply", lambda: apply(side.text()))
        )
        side.setFocus()
