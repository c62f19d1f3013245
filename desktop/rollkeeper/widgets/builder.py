"""What every system's character builder is made of."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLayout, QSpinBox, QWidget

from rollkeeper.core.model.character import Character, Problem
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown, check_box
from rollkeeper.widgets.forms import show_number
from rollkeeper.widgets.layouts import column, frame, row, scrolling
from rollkeeper.widgets.problems import ProblemLabel
from rollkeeper.widgets.text import ElidedLabel, Label

_Own = TypeVar("_Own", bound=Character)
_Part = TypeVar("_Part", bound="Editor[Any]")
_Widget = TypeVar("_Widget", bound=QWidget)


class Editor(QWidget, Generic[_Own]):
    """Edits a character, or a part of one. It reports each change, and its owner then shows it the new character."""

    # It carries the new character, and the name of the field if one is being typed in, so that one undo takes it all.
    edited = Signal(object, str)

    def __init__(self, blank: _Own, find_problems: Callable[[_Own], list[Problem]] = lambda own: []) -> None:
        super().__init__()
        self.character, self.problems, self._find_problems = blank, list[Problem](), find_problems
        self._updates: list[Callable[[], object]] = []

    def show_character(self, character: _Own, problems: list[Problem] | None = None) -> None:
        self.character, self.problems = character, self._find_problems(character) if problems is None else problems
        for update in self._updates:
            update()
        self.refresh()

    def refresh(self) -> None:
        """Brings up to date whatever is not watched."""

    def change(self, changes: Mapping[str, object], typing_in: str = "") -> None:
        self.edited.emit(self.character.model_copy(update=changes), typing_in)

    def watch(self, widget: _Widget, show: Callable[[_Widget], object]) -> _Widget:
        """Calls `show` with the widget whenever a character is shown."""
        self._updates.append(lambda: show(widget))
        return widget

    def part(self, editor: _Part) -> _Part:
        editor.edited.connect(self.edited)
        return self.watch(editor, lambda each: each.show_character(self.character, self.problems))

    def problem_label(self, *places: str) -> ProblemLabel:
        return self.watch(ProblemLabel(), lambda label: label.show_problems(self.problems, *places))

    def flag(self, text: str, key: str, tip: str = "") -> QCheckBox:
        made = check_box(text, tip=tip)
        made.clicked.connect(lambda: self.change({key: made.isChecked()}))
        return self.watch(made, lambda box: box.setChecked(getattr(self.character, key)))

    def number(self, box: QSpinBox, key: str, *, widens: bool = True) -> QSpinBox:
        """Ties a number field to a key, with "not set" as None. Unless it `widens`, it keeps to its limits."""
        unset = box.minimum() if box.specialValueText() else None
        box.valueChanged.connect(lambda value: self.change({key: None if value == unset else value}, key))

        def show(box: QSpinBox) -> None:
            value = getattr(self.character, key)
            value = box.minimum() if value is None else value
            show_number(box, value if widens else max(box.minimum(), min(value, box.maximum())))

        return self.watch(box, show)

    def choice(self, name: str, key: str, read: Callable[[str], object] = str) -> DropDown:
        """Makes a drop-down that changes a key. Its choices are left to the caller."""
        made = DropDown(name)
        made.activated.connect(lambda: self.change({key: read(made.value)}))
        return made


def three_columns(
    left: QLayout, middle: QLayout, right: QLayout, widths: tuple[float, float, float], left_margin: int = 10
) -> QLayout:
    """Lays out a builder. `widths` are the left panel's, then the least and the most of the right panel's."""
    first, last = (frame(column(scrolling(part), margin=m), "panel") for part, m in ((left, left_margin), (right, 10)))
    first.setFixedWidth(theme.em(widths[0]))
    last.setMinimumWidth(theme.em(widths[1]))
    last.setMaximumWidth(theme.em(widths[2]))
    return row(first, (scrolling(middle, clips=False), 1), (last, 1), spacing=8)


def fact_line(title: str, value: str, about: str = "") -> QWidget:
    """Shows one thing that follows from a character, with small print under it."""
    details = Label(role="small", wrap=True)
    line = frame(column(row((ElidedLabel(title), 1), Label(value, "strong")), details, spacing=0))
    line.setAccessibleName(f"{title}: {value}")
    details.say(about)
    return line
