"""The control for each sort of field. One reports only what the user did, and never what it was shown."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QColor, QFontDatabase, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QColorDialog, QMenu, QSizePolicy, QWidget

from rollkeeper.core.model import profile
from rollkeeper.core.model.profile import Key, Place, as_number, as_text, fields
from rollkeeper.ui.characters.profile import choices
from rollkeeper.ui.characters.profile.fields import Field, Subject
from rollkeeper.ui.characters.profile.outline import plain
from rollkeeper.ui.characters.profile.previews import colour_of
from rollkeeper.widgets import controls, theme
from rollkeeper.widgets.forms import show_text
from rollkeeper.widgets.layouts import STRETCH, Flow, Item, column, row
from rollkeeper.widgets.text import RIGHT, ElidedLabel, Label, literal, set_tip
from rollkeeper.widgets.writing.editor import MarkupEditor
from rollkeeper.widgets.writing.icon_field import IconField

_LARGEST = 2**31 - 1  # Qt's number field holds no more.
_LONGEST = 1_000_000


def submenu(menu: QMenu, groups: dict[str, QMenu], title: str) -> QMenu:
    """Gives the submenu of this title, making it if need be. An empty title is the menu itself."""
    if title and title not in groups:
        groups[title] = menu.addMenu(literal(title))
    return groups.get(title, menu)


class Control(QWidget):
    edited = Signal(object)
    is_typed = True  # A run of typing is one step to undo.

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field = field
        self.limit = Label(role="small")
        self.limit.setAlignment(RIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        set_tip(self, field.tip)

    def lay_out(self, first: QWidget, *beside: Item) -> None:
        self.setFocusProxy(first)
        heading = row((ElidedLabel(self.field.title, "small"), 1), self.limit)
        self.setLayout(column(heading, row((first, 1), *beside, spacing=2), STRETCH, spacing=2))

    def show_value(self, value: Any, subject: Subject, at: Place) -> None:
        raise NotImplementedError


class _Line(Control):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.box = controls.field(field.title, " ")
        self.box.textEdited.connect(self._report)
        self.box.inputRejected.connect(lambda: self.limit.say(f"Stops at {field.letters}", "warning"))
        self.lay_out(self.box)

    def _report(self, text: str) -> None:
        self.edited.emit(text)

    def show_value(self, value: Any, subject: Subject, at: Place) -> None:
        text, most = as_text(value), self.field.letters
        room = max(most or _LONGEST, len(text.encode("utf-16-le", "replace")) // 2)
        if room != self.box.maxLength() or text != self.box.text():
            place = self.box.cursorPosition() if text == self.box.text() else 0
            self.box.setMaxLength(room)
            show_text(self.box, text)
            self.box.setCursorPosition(place)
        self.limit.say(f"{len(text)} / {most}" if most else "", "bad" if len(text) > most else "")


class _Names(_Line):
    def _names(self) -> list[str]:
        return [name.strip() for name in self.box.text().split(",") if name.strip()]

    def _report(self, text: str) -> None:
        self.edited.emit(self._names())

    def show_value(self, value: Any, subject: Subject, at: Place) -> None:
        if set(self._names()) != set(fields(value)):
            show_text(self.box, ", ".join(map(str, fields(value))))


class _Text(Control):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.editor = MarkupEditor(field.title, field.letters, field.markup, height=field.height)
        if field.control == "script":
            self.editor.box.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            self.limit.say("Script: shown as text, never run here", "warning")
        self.editor.edited.connect(self.edited.emit)
        self.lay_out(self.editor)

    def show_value(self, value: Any, subject: Subject, at: Place) -> None:
        # The add-on's prompt for a new trait would otherwise have to be deleted first.
        is_prompt = at[:1] == ("traits",) and profile.stored(subject.own, *at, *self.field.path) is None
        self.editor.box.setPlaceholderText(as_text(value) if is_prompt else "")
        self.editor.show_text("" if is_prompt else as_text(value), title=as_text(subject.record(at).get("name")))


class _Icon(Control):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.icon = IconField(field.title)
        self.icon.edited.connect(self.edited.emit)
        self.lay_out(self.icon)

    def show_value(self, value: Any, subject: Subject, at: Place) -> None:
        self.icon.show_icon(as_text(value))


class _Number(Control):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.box = controls.number_field(field.title, 0, 0, 0, field.unset[0] if field.unset else "")
        self.box.valueChanged.connect(self._report)
        self._scale = 100 if field.control == "percent" else 1
        self.lay_out(self.box)

    def _report(self, number: int) -> None:
        if self.field.unset and number == self.box.minimum():
            self.edited.emit(self.field.unset[1])
        else:
            self.edited.emit(as_number(number / self._scale))

    def show_value(self, value: Any, subject: Subject, at: Place) -> None:
        limits, unset = self.field.limits, self.field.unset
        least, most = limits(subject.record(at)) if callable(limits) else limits
        number, lowest = round(as_number(value) * self._scale), least - bool(unset)
        is_unset = unset is not None and (value is None or value is False or number == lowest)
        shown = lowest if is_unset else number
        self.limit.say(f"{least} to {most}" if most < 10_000 else "", "" if lowest <= shown <= most else "bad")
        low, high, shown = (
            max(-_LARGEST, min(each, _LARGEST)) for each in (min(lowest, shown), max(most, shown), shown)
        )
        with QSignalBlocker(self.box):
            if (low, high) != (self.box.minimum(), self.box.maximum()):
                self.box.setRange(low, high)
            if shown != self.box.value():
                self.box.setValue(shown)


class _Flag(Control):
    is_typed = False

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.box = controls.check_box(field.title, tip=field.tip)
        self.box.clicked.connect(lambda: self.edited.emit(self.box.isChecked()))
        self.setFocusProxy(self.box)
        self.setLayout(column(STRETCH, self.box))

    def show_value(self, value: Any, subject: Subject, at: Place) -> None:
        self.box.setChecked(value is not None and value is not False)  # In Lua, 0 is true.


class _Choice(Control):
    is_typed = False

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.box = controls.DropDown(field.title)
        self.box.setMinimumContentsLength(4)
        self.box.activated.connect(self._report)
        self._values: dict[str, Any] = {}
        self.lay_out(self.box)

    def _report(self) -> None:
        if self.box.value in self._values:
            self.edited.emit(self._values[self.box.value])

    def _offer(self, titles: Mapping[Any, str], value: str) -> None:
        self._values = {str(each): each for each in titles}
        self.box.set_choices({str(each): title for each, title in titles.items()}, value)

    def show_value(self, value: Any, subject: Subject, at: Place) -> None:
        self._offer(self.field.titles(subject), as_text(self.field.default if value is False else value))


class _Copy(_Choice):
    def show_value(self, value: Any, subject: Subject, at: Place) -> None:
        titles = {"": self.field.unset[0]} if self.field.unset else {}
        titles |= {guid: plain(each.get("name")) for guid, each in subject.by_guid(self.field.source).items()}
        guid = as_text(profile.stored(value, "guid"))
        titles.setdefault(guid, plain(profile.stored(value, "name")))
        self._offer(titles, guid)


class _Colour(Control):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.box = controls.field(field.title, "#rrggbb")
        self.box.textEdited.connect(self._report)
        self.pick = controls.button("", self._ask, tip="Choose a colour")
        self.lay_out(self.box, self.pick)

    def _report(self, text: str) -> None:
        digits = text.strip().removeprefix("#")
        if len(digits) == len("rrggbb") and (colour := QColor(f"#{digits}")).isValid():
            self.edited.emit((colour.red(), colour.green(), colour.blue()))
        else:
            self.limit.say("Needs six digits, as in #ff8000", "warning")

    def _ask(self) -> None:
        if (colour := QColorDialog.getColor(QColor(self.box.text()), self)).isValid():
            self._report(colour.name())

    def show_value(self, value: Any, subject: Subject, at: Place) -> None:
        show_text(self.box, colour := colour_of(value))
        self.limit.say("")
        swatch = QPixmap(32, 32)
        swatch.fill(QColor(colour))
        self.pick.setIcon(QIcon(swatch))


class _Set(Control):
    is_typed = False

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self._flow = Flow(cell=theme.em(16 if field.control == "conditions" else 6), gap=3)
        self._titles: Mapping[Key, str] = {}
        self._boxes: dict[Key, QCheckBox] = {}
        self.setLayout(column(row((ElidedLabel(field.title, "small"), 1), *self._tools()), self._flow, spacing=2))

    def _tools(self) -> list[QWidget]:
        return []

    def _tick(self, titles: Mapping[Key, str], ticked: list[Key]) -> None:
        if titles != self._titles:
            self._titles = titles
            self._boxes = {key: controls.check_box(title, tip=title) for key, title in titles.items()}
            for key, box in self._boxes.items():
                box.clicked.connect(lambda checked, key=key: self.edited.emit((key, checked)))
            self._flow.set_items(list(self._boxes.values()))
        for key, box in self._boxes.items():
            box.setChecked(key in ticked)

    def show_value(self, value: Any, subject: Subject, at: Place) -> None:
        ticked = [key for key, member in fields(value).items() if member is not False]
        self._tick({**self.field.titles(subject), **{key: str(key) for key in ticked}}, ticked)


class _Conditions(_Set):
    def _tools(self) -> list[QWidget]:
        self._subject = Subject({})
        add = controls.menu_button("Add a condition", self._fill, "plus", "flat")
        add.setAccessibleName(f"Add a condition: {self.field.title}")
        return [add]

    def _fill(self, menu: QMenu) -> None:
        groups: dict[str, QMenu] = {}
        for group, phrase in choices.conditions(self._subject):
            title = phrase.removeprefix(group).strip()
            controls.menu_item(submenu(menu, groups, group), title, partial(self.edited.emit, (phrase, True)))

    def show_value(self, value: Any, subject: Subject, at: Place) -> None:
        self._subject = subject
        super().show_value(value, subject, at)


class _Modifiers(_Set):
    def show_value(self, value: Any, subject: Subject, at: Place) -> None:
        own = as_text(subject.record(at).get("guid"))
        ticked: list[Key] = [as_text(guid) for guid in fields(value).values()]
        skills = subject.by_guid("skills").items()
        titles: dict[Key, str] = {
            guid: plain(each.get("name")) for guid, each in skills if guid != own or own in ticked
        }
        self._tick(titles | {guid: "A missing skill" for guid in ticked if guid not in titles}, ticked)


CONTROLS: dict[str, type[Control]] = {
    "line": _Line,
    "names": _Names,
    "text": _Text,
    "script": _Text,
    "icon": _Icon,
    "number": _Number,
    "percent": _Number,
    "flag": _Flag,
    "choice": _Choice,
    "copy": _Copy,
    "colour": _Colour,
    "set": _Set,
    "conditions": _Conditions,
    "modifiers": _Modifiers,
}
