"""An editor for text with the add-on's markup: a toolbar, a letter count and a preview."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPixmap, QTextCursor
from PySide6.QtWidgets import QColorDialog, QMenu, QPlainTextEdit, QPushButton, QWidget

from rollkeeper.core.model.markup import Markup, Reading, as_stored
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button, menu_button, menu_item
from rollkeeper.widgets.forms import show_text
from rollkeeper.widgets.layouts import STRETCH, column, row, scrolling
from rollkeeper.widgets.text import RIGHT, ElidedLabel, Label, set_tip
from rollkeeper.widgets.windows import Dialog, fit
from rollkeeper.widgets.writing.icon_field import IconSearch
from rollkeeper.widgets.writing.icon_library import library
from rollkeeper.widgets.writing.tooltip import TooltipCard

_COLOURS = {"White": "FFFFFF", "Grey": "9D9D9D", "Red": "FF2020", "Orange": "FF8000"}
_COLOURS |= {"Green": "1EFF00", "Blue": "3FA9FF", "Purple": "C070FF"}
_BLOCKS = {"Large heading": "h1", "Large heading, centred": "h1:c", "Small heading": "h2"}
_BLOCKS |= {"Small heading, centred": "h2:c", "Paragraph, centred": "p:c", "Paragraph, to the right": "p:r"}
_TOOLS: dict[Markup, tuple[str, ...]] = {
    "trait": ("Colour", "Icon", "Rule", "Bullet", "Secret"),
    "item": ("Icon", "Line break"),
    "book": ("Heading", "Colour", "Icon", "Rule"),
    "plain": (),
}


class _Box(QPlainTextEdit):
    def sizeHint(self) -> QSize:
        """Asks for no more than its least height, so that it does not crowd a builder."""
        return QSize(super().sizeHint().width(), self.minimumHeight())


class MarkupEditor(QWidget):
    """Shows text with `show_text`, which reports nothing. `edited` carries each change. Long text is never cut."""

    edited = Signal(str)

    def __init__(
        self,
        name: str,
        limit: int = 0,
        markup: Markup = "trait",
        *,
        height: float = 6,
        preview: bool = False,
        exported: bool = False,
        large: bool = False,
    ) -> None:
        """A `limit` of 0 is none. Text that is `exported` has its pipes doubled later, and a rule added to it."""
        super().__init__()
        self._name, self._limit, self._markup, self._exported = name, limit, markup, exported
        self._title = ""
        self.box = _Box(tabChangesFocus=True)
        self.box.setAccessibleName(name)
        self.box.setMinimumHeight(theme.em(height))
        self.setFocusProxy(self.box)
        self.count, self.warning = ElidedLabel(role="small"), Label(role="small", wrap=True)
        self.count.setAlignment(RIGHT)
        self.preview = TooltipCard() if preview or large else None
        self.tools = self._tools(titled=large)
        if not large:
            for tool in self.tools.values():
                tool.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab reaches them all in the large window.
            self.tools["Larger"] = button("", self.enlarge, "arrow_expand", "flat", "Write in a large window")
            for tool in self.tools.values():
                tool.setFixedWidth(theme.em(1.7))
                tool.setStyleSheet("QPushButton { padding: 2px; } QPushButton::menu-indicator { width: 0; }")
        toolbar = row(*self.tools.values(), (self.count, 1), spacing=0)
        if large:
            beside = scrolling(column(self.preview, self.warning, STRETCH))
            beside.setFixedWidth(theme.em(21))
            self.setLayout(column(toolbar, (row((self.box, 1), beside, spacing=10), 1)))
        else:
            # The toolbar is below, so that Tab reaches the text first.
            self.setLayout(column((self.box, 1), toolbar, self.warning, *filter(None, [self.preview]), spacing=2))
        self.box.textChanged.connect(self._report)
        library().changed.connect(self._refresh)
        self._refresh()

    def _tools(self, *, titled: bool) -> dict[str, QPushButton]:
        tools: dict[str, QPushButton] = {}

        def add(title: str, glyph: str, insert: str = "") -> None:
            handler = partial(self._wrap, insert) if insert else self._find_icon
            tools[title] = button(title if titled else "", handler, glyph, "flat", f"Insert: {title.lower()}")

        menus = {"Colour": (self._fill_colours, "palette"), "Heading": (self._fill_blocks, "format_header_pound")}
        menus["Secret"] = self._fill_secrets, "eye_off_outline"
        plain = {"Icon": ("image_outline", ""), "Bullet": ("format_list_bulleted", "<*> ")}
        plain["Rule"] = "minus", "{rule}" if self._markup == "book" else "<rule>\n"
        plain["Line break"] = "keyboard_return", "<BR>"
        for title in _TOOLS[self._markup]:
            if title in menus:
                tools[title] = menu_button(title if titled else "", *menus[title], "flat", title)
            else:
                add(title, *plain[title])
        return tools

    @property
    def text(self) -> str:
        # Qt's plain text would turn each no-break space into an ordinary one.
        return self.box.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def show_text(self, text: str, *, title: str = "", limit: int | None = None) -> None:
        """`title` heads the preview."""
        self._title, self._limit = title, self._limit if limit is None else limit
        if text != self.text:
            show_text(self.box, text)
        self._refresh()

    def enlarge(self) -> Dialog:
        """Opens the text in a large window. Each change there is a change here, so closing it loses nothing."""
        dialog = Dialog(self, self._name)
        large = MarkupEditor(self._name, self._limit, self._markup, exported=self._exported, large=True)
        large.show_text(self.text, title=self._title)
        large.box.moveCursor(QTextCursor.MoveOperation.End)
        large.edited.connect(self._replace)
        done = button("Done", dialog.accept, role="primary")
        dialog.setLayout(column((large, 1), row(STRETCH, done), margin=14))
        fit(dialog, theme.em(60), theme.em(34))
        dialog.open()
        large.setFocus()
        return dialog

    def _replace(self, text: str) -> None:
        self.show_text(text, title=self._title)
        self.edited.emit(text)

    def _report(self) -> None:
        self._refresh()
        self.edited.emit(self.text)

    def _refresh(self) -> None:
        stored = as_stored(self.text) if self._exported else self.text
        over = len(stored) - self._limit if self._limit else 0
        count = f"{len(stored)} / {self._limit}" if self._limit else str(len(stored))
        self.count.set_wordings(f"{count} letters", count, str(len(stored)))
        theme.set_mood(self.count, "bad" if over > 0 else "")
        reading, known = Reading(stored, self._markup), library().icons
        warnings = [f"This is {over} over DiceMaster's limit of {self._limit} letters."] if over > 0 else []
        warnings += [known.warning(run.detail) for run in reading.runs if known and run.symbol == "image"]
        # The add-on's own terms are a fault only beside another system's rule.
        warnings += [each for each in reading.warnings if self._exported or "own rule" not in each]
        warnings = list(dict.fromkeys(filter(None, warnings)))
        self.warning.say("\n".join(warnings[: 6 if self.preview else 1]), "warning")
        set_tip(self.warning, "\n".join(warnings[:20]))
        if self.preview:
            title = as_stored(self._title) if self._exported else self._title
            self.preview.show_tooltip(title, (), stored, markup=self._markup)

    def _wrap(self, opening: str, closing: str = "") -> None:
        """Puts tags around the selection, which stays selected. A tag with no closing half goes before it."""
        cursor = self.box.textCursor()
        start, end, shift = cursor.selectionStart(), cursor.selectionEnd(), len(opening.encode("utf-16-le")) // 2
        cursor.beginEditBlock()
        for place, tag in ((end, closing), (start, opening)):
            cursor.setPosition(place)
            cursor.insertText(tag)
        cursor.endEditBlock()
        cursor.setPosition(start + shift)
        cursor.setPosition(end + shift, QTextCursor.MoveMode.KeepAnchor)
        self.box.setTextCursor(cursor)
        self.box.setFocus()

    def _colour(self, digits: str) -> None:
        if self._markup == "book":
            self._wrap(f"{{color:{digits}}}", "{/color}")
        else:
            self._wrap(f"<color={digits}>", "</color>")

    def _fill_colours(self, menu: QMenu) -> None:
        for title, digits in _COLOURS.items():
            swatch = QPixmap(16, 16)
            swatch.fill(QColor(f"#{digits}"))
            menu_item(menu, title, partial(self._colour, digits)).setIcon(QIcon(swatch))
        menu_item(menu, "Another colour…", self._ask_colour)

    def _ask_colour(self) -> None:
        if (chosen := QColorDialog.getColor(parent=self)).isValid():
            self._colour(chosen.name()[1:].upper())

    def _fill_secrets(self, menu: QMenu) -> None:
        for level in "123":
            menu_item(menu, f"Secret {level}", partial(self._wrap, f"<secret{level}>", f"</secret{level}>"))

    def _fill_blocks(self, menu: QMenu) -> None:
        for title, tag in _BLOCKS.items():
            menu_item(menu, title, partial(self._wrap, f"{{{tag}}}", f"{{/{tag.partition(':')[0]}}}"))

    def _find_icon(self) -> None:
        tag = "{{icon:{}:16}}" if self._markup == "book" else "<img>{}</img>"
        IconSearch(self, lambda path: self._wrap(tag.format(path))).open()
