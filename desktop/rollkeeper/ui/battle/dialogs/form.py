"""Holds what the battle's forms share."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QPushButton, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal, RollkeeperError
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button, check_box
from rollkeeper.widgets.layouts import STRETCH, Flow, Item, column, row, scrolling
from rollkeeper.widgets.text import Label, literal
from rollkeeper.widgets.windows import Dialog


class Form(Dialog):
    """A form stays open, and shows the reason, if its command is refused."""

    def __init__(self, parent: QWidget, controller: BattleController, title: str) -> None:
        super().__init__(parent, title)
        self.controller, self.status = controller, Label(wrap=True)

    def attempt(self, change: Callable[[], object]) -> bool:
        """Makes a change and shows why if it fails, by raising or by returning False as the controller does."""
        try:
            failure = self.controller.notices.text if change() is False else ""
        except RollkeeperError as error:
            failure = str(error)
        self.status.say(failure, "bad")
        return not failure

    def submit(self, text: str, change: Callable[[], object], role: str = "primary") -> QPushButton:
        def submit() -> None:
            if self.attempt(change):
                self.accept()

        made = button(text, submit, role=role)
        made.setDefault(role == "primary")
        return made

    def lay_out(self, body: list[Item], *buttons: QPushButton, spacing: int = 10) -> None:
        footer = row(STRETCH, button("Close", self.reject), *buttons)
        self.setLayout(column(*body, self.status, footer, spacing=spacing, margin=14))
        self.status.hide()


def _name_box(name: str, *, checked: bool) -> QCheckBox:
    made = check_box(name, checked=checked, tip=name)
    made.setText(literal(made.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, theme.em(11))))
    return made


class People(QWidget):
    """Lets the host tick some or all of those on the board."""

    def __init__(self, controller: BattleController, chosen: Iterable[int]) -> None:
        super().__init__()
        ticked = set(chosen)
        rows = sorted(controller.board.rows, key=lambda each: (not each.is_player, names.alphabetical(each.name)))
        self._boxes = {each.who: _name_box(each.name, checked=each.who in ticked) for each in rows}
        standing = [each for each in rows if not each.is_down]
        playing = [each for each in standing if each.is_player and not each.marks.away]
        teams = sorted({each.side for each in rows if each.is_player})
        has_teams = len(teams) > 1
        groups = {
            "Players" if has_teams else "Party": {each.who for each in playing},
            "NPCs": {each.who for each in standing if not each.is_player},
            "Everyone": set(self._boxes),
            "Nobody": set(),
        }
        quick = (button(title, partial(self._tick, group)) for title, group in groups.items())
        heading = row(Label("WHO", "heading"), STRETCH, *quick, spacing=4)
        widest = max([theme.em(6), *(box.sizeHint().width() for box in self._boxes.values())])
        lists = column(spacing=4)
        for team in (*teams, None):
            members = [each for each in rows if (each.side if each.is_player else None) == team]
            if boxes := [self._boxes[each.who] for each in members]:
                flow = Flow(cell=widest + theme.em(0.5), gap=4)
                flow.set_items(boxes)
                if team and has_teams:
                    tick = partial(self._tick, {each.who for each in playing if each.side == team})
                    lists.addLayout(row(button(team.capitalize(), tick, tip="Tick only this side"), STRETCH))
                else:
                    lists.addWidget(Label("Players" if team else "NPCs", "small"))
                lists.addWidget(flow)
        self.setLayout(column(heading, (scrolling(column(lists, STRETCH)), 1), spacing=4))

    def _tick(self, group: set[int]) -> None:
        for who, box in self._boxes.items():
            box.setChecked(who in group)

    @property
    def chosen(self) -> list[int]:
        if not (found := [who for who, box in self._boxes.items() if box.isChecked()]):
            raise Refusal("Tick at least one name.")
        return found
