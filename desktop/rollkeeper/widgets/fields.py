"""The few things asked along with an action or an offer."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from rollkeeper.core.ruleset.display import Field
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown, field
from rollkeeper.widgets.forms import named, on_change, text_of
from rollkeeper.widgets.layouts import Flow, frame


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
        self.set_items([frame(named(each, 0)) for each in self._inputs.values()])
        self.setHidden(not fields)
        on_change(self.changed, *self._inputs.values())

    def take_keyboard(self) -> None:
        if self._inputs:
            next(iter(self._inputs.values())).setFocus()

    def options(self) -> dict[str, str]:
        return {key: text for key, each in self._inputs.items() if (text := text_of(each).strip())}


def _input(asked: Field) -> QLineEdit | DropDown:
    if asked.choices:
        return DropDown(asked.label, asked.choices, blank="" if asked.required else "default")
    return field(asked.label, " ")
