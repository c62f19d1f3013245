"""The few things asked along with an action or an offer."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from rollkeeper.core.ruleset.display import Field
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown, field
from rollkeeper.widgets.layouts import Flow, column, frame
from rollkeeper.widgets.text import Label


class Fields(Flow):
    changed = Signal()

    def __init__(self, width: float = 7) -> None:
        super().__init__(cell=theme.em(width), gap=4)
        self._inputs: dict[str, QLineEdit | DropDown] = {}

    def show_fields(self, fields: Sequence[Field]) -> None:
        if not (fields or self._inputs):
            self.hide()
            return
        self._inputs = {each.key: _input(each) for each in fields}
        titled = (column(Label(each.label, "small"), self._inputs[each.key], spacing=0) for each in fields)
        self.set_items(list[QWidget](map(frame, titled)))
        self.setHidden(not fields)
        for each in self._inputs.values():
            (each.textChanged if isinstance(each, QLineEdit) else each.activated).connect(self.changed)

    def take_keyboard(self) -> None:
        for first in list(self._inputs.values())[:1]:
            first.setFocus()

    def options(self) -> dict[str, str]:
        given = {key: each.text() if isinstance(each, QLineEdit) else each.value for key, each in self._inputs.items()}
        return {key: value.strip() for key, value in given.items() if value.strip()}


def _input(asked: Field) -> QLineEdit | DropDown:
    return (
        DropDown(asked.label, asked.choices, blank="" if asked.required else "default")
        if asked.choices
        else field(asked.label, " ")
    )
