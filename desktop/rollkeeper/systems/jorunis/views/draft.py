"""The character being built, and controls that each edit one value of it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from rollkeeper.systems.jorunis.character import JorunisCharacter
from rollkeeper.systems.jorunis.gear import LARGEST
from rollkeeper.widgets import theme
from rollkeeper.widgets.builder import Editor
from rollkeeper.widgets.controls import DropDown, check_box, field, number_field
from rollkeeper.widgets.forms import show_text
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.text import Label

Path = tuple[str | int, ...]
_Widget = TypeVar("_Widget", bound=QWidget)


def _holder(values: Any, path: Path) -> Any:
    for key in path[:-1]:
        values = values[key]
    return values


class Draft:
    """Reads and changes the builder's character by paths into its file."""

    def __init__(self, builder: Editor[JorunisCharacter], notices: Notices) -> None:
        self._builder, self.notices = builder, notices
        self.read()

    def read(self) -> None:
        self.own = self._builder.character
        self._values = self.own.model_dump()

    def get(self, path: Path) -> Any:
        holder = _holder(self._values, path)
        return holder.get(path[-1]) if isinstance(holder, dict) else holder[path[-1]]

    def put(self, changes: Mapping[Path, object], typing: str = "") -> None:
        values = self.own.model_dump()
        for path, value in changes.items():
            holder = _holder(values, path)
            if value is None and isinstance(holder, dict):
                holder.pop(path[-1], None)
            else:
                holder[path[-1]] = value
        self._builder.edited.emit(JorunisCharacter.model_validate(values), typing)

    def add(self, key: str, *items: Mapping[str, object]) -> None:
        self.put({(key,): [*self.get((key,)), *items]})

    def remove(self, key: str, index: int) -> None:
        self.put({(key,): [item for place, item in enumerate(self.get((key,))) if place != index]})

    def change(self, how: Callable[[JorunisCharacter], JorunisCharacter], done: str = "") -> None:
        """Changes the character by a rule, which may refuse."""
        with self.notices.guarding():
            self._builder.edited.emit(how(self.own), "")
            self.notices.say(done)


class Bound:
    """Makes controls, and brings them all up to date without disturbing the one being typed in."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._refreshers: list[Callable[[], object]] = []

    def refresh(self) -> None:
        for refresh in self._refreshers:
            refresh()

    def watch(self, widget: _Widget, show: Callable[[_Widget], object]) -> _Widget:
        def refresh() -> None:
            with QSignalBlocker(widget):
                show(widget)

        self._refreshers.append(refresh)
        return widget

    def _typed(self, path: Path, value: object) -> None:
        self.draft.put({path: value}, ".".join(map(str, path)))

    def text(self, name: str, path: Path, hint: str = " ") -> QLineEdit:
        made = field(name, hint)
        made.textEdited.connect(partial(self._typed, path))
        return self.watch(made, lambda box: show_text(box, self.draft.get(path)))

    def counter(
        self, name: str, read: Callable[[], int], write: Callable[[int], None], low: int, high: int, unset: str = ""
    ) -> QSpinBox:
        made = number_field(name, low, high, low, unset)
        made.setAlignment(Qt.AlignmentFlag.AlignCenter)
        made.setMinimumWidth(theme.em(2.4))
        made.valueChanged.connect(write)
        # Setting the same value again would move the cursor.
        return self.watch(made, lambda box: None if box.value() == read() else box.setValue(read()))

    def number(self, name: str, path: Path, high: int = LARGEST) -> QSpinBox:
        return self.counter(name, lambda: self.draft.get(path), partial(self._typed, path), 0, high)

    def optional(self, name: str, path: Path, low: int = 0) -> QSpinBox:
        """Emptying it takes the value off the sheet."""

        def read() -> int:
            return low - 1 if (value := self.draft.get(path)) is None else int(value)

        def emptied(text: str) -> None:
            if not text:
                self._typed(path, None)
                made.selectAll()  # The next digit then replaces the dash.

        made = self.counter(name, read, lambda n: self._typed(path, None if n < low else n), low - 1, LARGEST, "–")
        if (editor := made.findChild(QLineEdit)) is not None:
            editor.textEdited.connect(emptied)
        return made

    def choice(
        self, name: str, path: Path, choices: Sequence[str], blank: str = "", read: Callable[[str], object] = str
    ) -> DropDown:
        made, titles = DropDown(name), {"": blank} if blank else {}
        titles |= {each: each[0].upper() + each[1:] for each in choices}
        made.setMinimumContentsLength(3)
        made.activated.connect(lambda: self.draft.put({path: read(made.value)}))
        return self.watch(made, lambda box: box.set_choices(titles, str(self.draft.get(path))))

    def flag(self, text: str, path: Path, name: str = "") -> QCheckBox:
        made = check_box(text)
        made.setAccessibleName(name or text)
        made.clicked.connect(lambda: self.draft.put({path: made.isChecked()}))
        return self.watch(made, lambda box: box.setChecked(self.draft.get(path)))

    def label(self, read: Callable[[JorunisCharacter], object], role: str = "strong") -> Label:
        return self.watch(Label(role=role), lambda label: label.setText(str(read(self.draft.own))))
