"""The few things asked along with an action or an offer."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from rollkeeper.core.display import Field
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown, field
from rollkeeper.widgets.layouts import Flow, column, frame
from rollkeeper.widgets.text import Label


class Fields(Flow):
    def __init__(self) -> None:
        super().__init__(cell=theme.em(7), gap=4)
        self._inputs: dict[str, QLineEdit | DropDown] = {}

    def show_fields(self, fields: Sequence[Field]) -> None:
        self._inputs = {each.key: _input(each) for each in fields}
        titled = (column(Label(each.label, "small"), self._inputs[each.key], spacing=0) for each in fields)
        self.set_items(list[QWidget](map(frame, titled)))
        self.setHidden(not fields)

    def options(self) -> dict[str, str]:
        given = {key: each.text() if isinstance(each, QLineEdit) else each.value for key, each in self._inputs.items()}
        return {key: value.strip() for key, value in given.items() if value.strip()}


def _input(asked: Field) -> QLineEdit | DropDown:
    return DropDown(asked.label, asked.choices, blank="default") if asked.choices else field(asked.label, " ")
