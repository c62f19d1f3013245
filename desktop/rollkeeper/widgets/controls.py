"""Buttons, fields, actions and menus, each made in one call."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QFocusEvent, QIcon, QKeySequence, QPainter, QPaintEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMenu,
    QPushButton,
    QSpinBox,
    QToolTip,
    QWidget,
)

from rollkeeper.widgets import icons, shortcuts, theme
from rollkeeper.widgets.layouts import row
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.text import literal, set_tip, tooltip

Handler = Callable[[], object]


def key_name(keys: str) -> str:
    """Names keys as this computer's keyboard does. On macOS, Qt's Ctrl is the Command key."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def button(text: str, on_click: Handler | None = None, glyph: str = "", role: str = "", tip: str = "") -> QPushButton:
    """Makes a button. If it has no text, a screen reader says its `tip`."""
    made = QPushButton(literal(text))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.setAccessibleName(text or tip)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard where it was.
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    set_tip(made, tip)
    if glyph:
        made.setIcon(icons.icon(glyph, "on_gold" if role == "primary" else "dim"))
        made.setIconSize(QSize(theme.em(1), theme.em(1)))
    if on_click is not None:
        made.clicked.connect(lambda: on_click())  # noqa: PLW0108 (it drops Qt's `checked`)
    return made


def relabel(made: QPushButton, text: str) -> None:
    made.setText(literal(text))
    made.setAccessibleName(text)


def set_icon(made: QPushButton, icon: QIcon) -> None:
    """Sets an icon only if it is new, since Qt would lay out and paint the button again for the same one."""
    if made.icon().cacheKey() != icon.cacheKey():
        made.setIcon(icon)


def action(owner: QWidget, text: str, handler: Handler, shortcut: Shortcut | None = None, glyph: str = "") -> QAction:
    """Makes one action for a menu, a button and a shortcut. The shortcut works while `owner` is shown."""
    made = QAction(literal(text), owner)
    if shortcut:
        made.setData(shortcut.value)
        made.setShortcuts(shortcut.keys(shortcuts.OWN_KEYS))
    if glyph:
        made.setIcon(icons.icon(glyph))
    made.triggered.connect(lambda: handler())  # noqa: PLW0108
    owner.addAction(made)
    return made


def action_button(source: QAction, text: str = "", role: str = "flat") -> QPushButton:
    keys = source.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    made = button(text, source.trigger, role=role, tip=source.text() + (f" ({keys})" if keys else ""))
    made.setAccessibleName(text or source.text())
    made.setIcon(source.icon())
    made.setIconSize(QSize(theme.em(1), theme.em(1)))
    made.setEnabled(source.isEnabled())
    source.enabledChanged.connect(made.setEnabled)
    return made


def menu_item(menu: QMenu, text: str, handler: Handler, glyph: str = "", tip: str = "") -> QAction:
    made = action(menu, text, handler, glyph=glyph)
    if tip:
        made.setToolTip(tooltip(tip))
    return made


def menu_button(
    text: str, fill: Callable[[QMenu], object], glyph: str = "", role: str = "", tip: str = ""
) -> QPushButton:
    """Makes a button whose menu is filled afresh each time it opens."""
    made = button(text, None, glyph, role, tip)
    menu = QMenu(made)

    def refill() -> None:
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    # The menu takes the pointer without a leave event, so the button would stay lit.
    menu.aboutToHide.connect(lambda: made.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))
    made.setMenu(menu)
    return made


def check_item(menu: QMenu, text: str, handler: Handler, *, checked: bool) -> QAction:
    made = menu_item(menu, text, handler)
    made.setCheckable(True)
    made.setChecked(checked)
    return made


def check_box(text: str, *, checked: bool = False, tip: str = "") -> QCheckBox:
    made = QCheckBox(literal(text))
    made.setAccessibleName(text)
    made.setChecked(checked)
    set_tip(made, tip)
    return made


def field(name: str, placeholder: str = "", text: str = "") -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setPlaceholderText(placeholder or name)
    return made


class _NumberField(QSpinBox):
    def validate(self, text: str, place: int) -> tuple[QValidator.State, str, int]:
        """Qt would drop the digit that passes a limit, so that 12 became 1. This stops at the limit, and says so."""
        found = super().validate(text, place)
        if found[0] == QValidator.State.Invalid and self.hasFocus():
            lowest = self.minimum() + bool(self.specialValueText())
            advice = f"{self.accessibleName()} takes a whole number from {lowest} to {self.maximum()}."
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tooltip(advice), self)
            with suppress(ValueError):
                nearest = str(max(self.minimum(), min(int(text), self.maximum())))
                return QValidator.State.Acceptable, nearest, len(nearest)
        return found

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past it must not change a sheet.

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        # This waits until the click has placed the cursor, so that typing replaces what is there.
        QTimer.singleShot(0, self, self.selectAll)


def number_field(name: str, low: int, high: int, value: int, unset: str = "") -> QSpinBox:
    """Makes a field for a whole number. With `unset`, the lowest number shows as that word."""
    made = _NumberField()
    made.setAccessibleName(name)
    made.setRange(low, high)
    made.setValue(value)
    made.setSpecialValueText(unset)
    made.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
    return made


def step_button(box: QSpinBox, by: int, tip: str) -> QPushButton:
    """QSpinBox's own steps would leave the number selected, in a field that does not have the keyboard."""
    return button("", lambda: box.setValue(box.value() + by), "plus" if by > 0 else "minus", "flat", tip)


class DropDown(QComboBox):
    """A style sheet can give a combo box its arrow only as an image file, so this paints one."""

    pointed_at = Signal(int)  # It carries the index of an entry in the open list.

    def __init__(self, name: str, choices: Sequence[str] = (), blank: str = "") -> None:
        """With `blank`, a first entry of that title stands for no value."""
        super().__init__()
        self._choices: Mapping[str, str] = {}
        self.setAccessibleName(name)
        self.setMaxVisibleItems(20)
        self.highlighted.connect(self._point)
        self.setMinimumContentsLength(9)
        if choices:
            titles = {each: each for each in choices}
            self.set_choices({"": blank, **titles} if blank else titles, "" if blank else choices[0])
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def _point(self, index: int) -> None:
        if self.view().isVisible():  # Qt also highlights an entry that is set from code.
            self.pointed_at.emit(index)

    @property
    def value(self) -> str:
        return str(self.currentData() or "")

    def set_choices(self, titles: Mapping[str, str], value: str) -> None:
        """A value that is not among them, as from a misspelt file, is shown as it is."""
        titles = titles if value in titles else {**titles, value: value}
        if titles != self._choices:
            self._choices = titles
            self.clear()
            for key, title in titles.items():
                self.addItem(title, key)
        self.setCurrentIndex(self.findData(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past it must not change a sheet.

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            icons.draw(painter, self.rect().adjusted(self.width() - self.height(), 0, 0, 0), "menu_down", "dim")


class Choices(QWidget):
    """A row of buttons of which one is on."""

    chosen = Signal(int)

    def __init__(self, titles: Sequence[str], role: str = "", glyphs: Sequence[str] = ()) -> None:
        super().__init__()
        self.buttons = [button(title, None, glyphs[i] if glyphs else "", role) for i, title in enumerate(titles)]
        self._titles = titles
        self._group = QButtonGroup(self)
        for index, each in enumerate(self.buttons):
            each.setCheckable(True)
            self._group.addButton(each, index)
        self.buttons[0].setChecked(True)
        self._group.idClicked.connect(self.chosen)
        self.setLayout(row(*self.buttons, spacing=2 if role else 4))

    @property
    def index(self) -> int:
        return self._group.checkedId()

    def set_brief(self, brief: bool) -> None:
        """Shows only an icon on every button but the chosen one, or brings their titles back."""
        for each, title in zip(self.buttons, self._titles, strict=True):
            each.setText("" if brief and not each.isChecked() else literal(title))
            set_tip(each, "" if each.text() else title)

    def choose(self, index: int) -> None:
        self.buttons[index].setChecked(True)
        self.chosen.emit(index)
