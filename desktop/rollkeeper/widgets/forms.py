"""The pieces that forms are made of, and one way to fill in, watch and read controls of any kind."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSignalBlocker, Qt, SignalInstance
from PySide6.QtWidgets import QCheckBox, QLayout, QLineEdit, QPlainTextEdit, QPushButton, QSpinBox, QWidget

from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import Choices, DropDown, Handler, button, step_button
from rollkeeper.widgets.layouts import STRETCH, Item, column, row, titled
from rollkeeper.widgets.windows import Dialog

_Control = DropDown | Choices | QSpinBox | QCheckBox | QLineEdit


def drop_down(name: str, titles: Mapping[str, str], value: str) -> DropDown:
    made = DropDown(name)
    made.set_choices(titles, value)
    return made


def text_box(name: str, height: float, text: str = "", placeholder: str = "") -> QPlainTextEdit:
    made = QPlainTextEdit(text, placeholderText=placeholder, tabChangesFocus=True)
    made.setAccessibleName(name)
    made.setFixedHeight(theme.em(height))
    return made


def steppers(box: QSpinBox) -> tuple[QPushButton, QPushButton]:
    """Centres a number, and makes the minus and plus buttons that go on either side of it."""
    box.setAlignment(Qt.AlignmentFlag.AlignCenter)
    made = step_button(box, -1, f"Lower {box.accessibleName()}"), step_button(box, 1, f"Raise {box.accessibleName()}")
    for step in made:
        step.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The arrow keys do the same in the field.
    return made


def named(control: QWidget, spacing: int = 2) -> QLayout:
    """Puts a control under its accessible name."""
    return titled(control.accessibleName(), control, spacing)


def named_row(*controls: QWidget) -> QLayout:
    return row(*((named(control), 1) for control in controls))


def show_number(box: QSpinBox, value: int) -> None:
    """Shows a number without reporting a change. An illegal one from a file is shown too, and can be stepped back."""
    if box.value() != value:
        with QSignalBlocker(box):
            box.setRange(min(box.minimum(), value), max(box.maximum(), value))
            box.setValue(value)


def show_text(box: QLineEdit | QPlainTextEdit, text: str) -> None:
    """Shows text without reporting a change. The same text is not set again, because that would move the cursor."""
    with QSignalBlocker(box):
        if isinstance(box, QLineEdit) and box.text() != text:
            box.setText(text)
        elif isinstance(box, QPlainTextEdit) and box.toPlainText() != text:
            box.setPlainText(text)


def on_change(handler: Callable[..., object] | SignalInstance, *controls: _Control) -> None:
    for control in controls:
        match control:
            case DropDown():
                control.activated.connect(handler)
            case Choices():
                control.chosen.connect(handler)
            case QCheckBox():
                control.toggled.connect(handler)
            case QSpinBox():
                control.valueChanged.connect(handler)
            case QLineEdit():
                control.textChanged.connect(handler)


def text_of(control: DropDown | QLineEdit | QSpinBox, unset: str = "") -> str:
    """Reads a control as a command would have it typed. A number field that stands at "not set" gives `unset`."""
    if isinstance(control, QSpinBox):
        return unset if control.specialValueText() and control.value() == control.minimum() else str(control.value())
    return control.value if isinstance(control, DropDown) else control.text()


class FormDialog(Dialog):
    """A dialog that ends in Close and a default button."""

    def lay_out(self, *items: Item, keep: Handler, width: float, text: str = "Keep", spacing: int = 10) -> None:
        self.keep_button = button(text, keep, role="primary")
        self.keep_button.setDefault(True)
        footer = row(STRETCH, button("Close", self.reject), self.keep_button)
        self.setLayout(column(*items, footer, spacing=spacing, margin=14))
        self.setMinimumWidth(theme.em(width))
