"""The part of a roll-call form that says what passing and failing bring."""

import re
from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from rollkeeper.core.rolls import consequences
from rollkeeper.widgets.controls import field, number_field
from rollkeeper.widgets.forms import named, show_number, text_of
from rollkeeper.widgets.layouts import row


class ConsequenceFields(QWidget):
    def __init__(self, *, has_bar: bool) -> None:
        super().__init__()
        self._fail, self._pass = field("Failing brings", "-1, Poisoned"), field("Passing brings", "+1, Blessed")
        self._turns = number_field("Effects last, turns", 0, 99, 0, unset="Until cleared")
        self._progress = number_field("Progress a pass", 0, 99, 0, unset="None")
        self._progress.setEnabled(has_bar)
        if not has_bar:
            self._progress.setToolTip("Begin a bar with Group progress first.")
        self.setLayout(row((named(self._fail), 1), (named(self._pass), 1), named(self._turns), named(self._progress)))

    def show_options(self, keys: Mapping[str, str]) -> None:
        self._fail.setText(keys.get(consequences.FAIL, ""))
        self._pass.setText(keys.get(consequences.PASS, ""))
        for box, key in ((self._turns, consequences.TURNS), (self._progress, consequences.PROGRESS)):
            show_number(box, int(keys[key]) if re.fullmatch("-?[0-9]{1,4}", keys.get(key, "")) else 0)

    def options(self) -> dict[str, str]:
        controls = self._pass, self._fail, self._progress, self._turns
        typed = (text_of(control).strip() for control in controls)
        return {key: text for key, text in zip(consequences.KEYS, typed, strict=True) if text}
