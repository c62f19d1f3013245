"""The one form, which lays out the fields of any kind of entry."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from rollkeeper.core.model.profile import Place
from rollkeeper.ui.characters.profile.controls import CONTROLS, Control
from rollkeeper.ui.characters.profile.fields import Kind, Subject

_COLUMNS = 6


class Form(QWidget):
    edited = Signal(object, object)  # It carries the control and its new value.

    def __init__(self, kind: Kind) -> None:
        super().__init__()
        self.controls = [CONTROLS[field.control](field) for field in kind.fields]
        self._shown: list[Control] = []
        self._lines = QGridLayout(self)
        self._lines.setContentsMargins(0, 0, 0, 0)
        self._lines.setHorizontalSpacing(10)
        self._lines.setVerticalSpacing(6)
        for place in range(_COLUMNS):
            self._lines.setColumnStretch(place, 1)
        for control in self.controls:
            control.setParent(self)
            control.hide()
            control.edited.connect(partial(self.edited.emit, control))
        for box in self.findChildren(QWidget):
            if isinstance(box, QLineEdit | QPlainTextEdit | QSpinBox):
                box.installEventFilter(self)

    def show_entry(self, subject: Subject, at: Place) -> None:
        record, shown = subject.record(at), []
        for control in self.controls:
            field = control.field
            if (*at, *field.path) not in subject.ruled and (field.when is None or field.when(record)):
                control.show_value(field.value(subject.shown, at), subject, at)
                shown.append(control)
        if shown != self._shown:
            self._lay_out(shown)

    def _lay_out(self, shown: list[Control]) -> None:
        for control in self._shown:
            self._lines.removeWidget(control)
            control.setVisible(control in shown)
        self._shown = shown
        line = used = 0
        for control in shown:
            if used + control.field.width > _COLUMNS:
                line, used = line + 1, 0
            self._lines.addWidget(control, line, used, 1, control.field.width)
            control.show()
            used += control.field.width

    def take_keyboard(self) -> None:
        if self._shown:
            self._shown[0].setFocus()
            if isinstance(box := self.focusWidget(), QLineEdit):
                box.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A box with no typing of its own to undo or redo leaves those keys to the page."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        typed = watched.document() if isinstance(watched, QPlainTextEdit) else watched
        for keys, asked in (
            (QKeySequence.StandardKey.Undo, "isUndoAvailable"),
            (QKeySequence.StandardKey.Redo, "isRedoAvailable"),
        ):
            if event.matches(keys):
                return isinstance(watched, QSpinBox) or not getattr(typed, asked)()
        return False
