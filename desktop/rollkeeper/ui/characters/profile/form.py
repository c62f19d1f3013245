"""The one form, which lays out the fields of any kind of entry."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from rollkeeper.core.model.profile import Place
from rollkeeper.ui.characters.profile.controls import CONTROLS
from rollkeeper.ui.characters.profile.fields import Kind, Subject

_COLUMNS = 6


class Form(QWidget):
    edited = Signal(object, object)  # It carries the control and its new value.

    def __init__(self, kind: Kind) -> None:
        super().__init__()
        self.controls = [CONTROLS[field.control](field) for field in kind.fields]
        lines = QGridLayout(self)
        lines.setContentsMargins(0, 0, 0, 0)
        lines.setHorizontalSpacing(10)
        lines.setVerticalSpacing(6)
        line = used = 0
        for control in self.controls:
            if used + control.field.width > _COLUMNS:
                line, used = line + 1, 0
            lines.addWidget(control, line, used, 1, control.field.width)
            used += control.field.width
            control.edited.connect(partial(self.edited.emit, control))
        for place in range(_COLUMNS):
            lines.setColumnStretch(place, 1)

    def show_entry(self, subject: Subject, at: Place) -> None:
        record = subject.record(at)
        for control in self.controls:
            field = control.field
            is_shown = (*at, *field.path) not in subject.ruled and (field.when is None or field.when(record))
            control.setHidden(not is_shown)
            control.show_value(field.value(subject.shown, at), subject, at)

    def take_keyboard(self) -> None:
        if first := next((control for control in self.controls if not control.isHidden()), None):
            first.setFocus()
            if isinstance(box := self.focusWidget(), QLineEdit):
                box.selectAll()
