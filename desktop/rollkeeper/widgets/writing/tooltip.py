"""A tooltip as the add-on shows it, made from plain values."""

import html
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QShowEvent, QTextDocument
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.export_sheet import Slot
from rollkeeper.core.model.markup import DESCRIPTION_LETTERS, Markup, Reading, Run, as_stored
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.layouts import column
from rollkeeper.widgets.writing.icon_library import library

# These stand in for the game's own art, which Rollkeeper does not ship.
_GLYPHS = {
    "health": ("heart", "red"),
    "armour": ("shield", "white"),
    "mana": ("rhombus", "#4c9aff"),
    "bullet": ("menu_right", "white"),
    "food": ("food_drumstick", "white"),
    "wood": ("pine_tree", "white"),
    "iron": ("anvil", "white"),
    "leather": ("texture_box", "white"),
    "image": ("image", "white"),
}
_ALIGNMENTS = {"c": "center", "r": "right"}
_HEADINGS = {"h1": "x-large", "h2": "large", "h3": "large"}
_MOST_SHOWN = 10_000  # This is twice the letters that the add-on's longest field holds.


@plain_data
class Line:
    text: str
    right: str = ""  # It stands at the right edge, as a range does beside a cost.
    colour: str = "white"  # `white`, `gold`, `green`, `red` or `#rrggbb`.
    markup: Markup = "plain"


def _ink(colour: str) -> str:
    return (QColor(colour) if colour.startswith("#") else theme.colour(f"game_{colour}")).name()


def _symbol(run: Run, pixels: int) -> str:
    if run.symbol == "image" and (image := library().picture(run.detail)) is not None:
        buffer = QBuffer()
        image.scaledToHeight(2 * pixels, Qt.TransformationMode.SmoothTransformation).save(buffer, "PNG")  # type: ignore[call-overload]
        data = bytes(buffer.data().toBase64().data()).decode()
        return f'<img src="data:image/png;base64,{data}" width="{pixels}" height="{pixels}">'
    glyph, tint = _GLYPHS[run.symbol]
    style = f"font-family: '{icons.font(pixels).family()}'; font-size: {pixels}px; color: {_ink(tint)}"
    return f'<span style="{style}">{icons.letter(glyph)}</span>'


def html_of(runs: Iterable[Run], colour: str = "gold") -> str:
    """Every piece of the user's text is escaped, so only the add-on's markup has any effect."""
    blocks: list[tuple[str, list[str]]] = [("p", [])]
    for run in runs:
        if run.symbol == "block":
            blocks.append((run.detail, []))
        elif run.symbol == "rule":
            blocks[-1][1].append(f'<br><span style="color: {_ink("white")}">{"―" * 14}</span>')
        elif run.symbol:
            blocks[-1][1].append(_symbol(run, theme.em(0.85)))
        else:
            text = html.escape(run.text).replace("\n", "<br>")
            blocks[-1][1].append(f'<span style="color: {_ink(run.colour or colour)}">{text}</span>')
    return "".join(
        f'<div align="{_ALIGNMENTS.get(tag.partition(":")[2], "left")}" '
        f'style="white-space: pre-wrap; font-size: {_HEADINGS.get(tag[:2], "medium")}">{"".join(parts)}</div>'
        for tag, parts in blocks
        if parts
    )


def _line(line: Line) -> str:
    left, right = (
        html_of(Reading(text[:_MOST_SHOWN], line.markup).runs, line.colour) for text in (line.text.strip(), line.right)
    )
    if not right:
        return left
    right = right.replace('align="left"', 'align="right"', 1)
    return f'<table width="100%" cellspacing="0"><tr><td>{left}</td><td>{right}</td></tr></table>'


def tooltip_html(
    title: str,
    lines: Sequence[Line | str] = (),
    text: str = "",
    icon: str | int = "",
    *,
    markup: Markup = "trait",
    title_colour: str = "white",
) -> str:
    """All texts are as the add-on stores them. The result also serves as a widget's own tooltip."""
    heading = html_of([Run(symbol="block", detail="h2"), *Reading(title[:_MOST_SHOWN], "plain").runs], title_colour)
    if icon:
        picture = _symbol(Run(symbol="image", detail=str(icon)), theme.em(1.9))
        heading = f'<table><tr><td>{picture}&nbsp;</td><td valign="middle">{heading}</td></tr></table>'
    body = [Line(each) if isinstance(each, str) else each for each in (*lines, Line(text, "", "gold", markup))]
    back = theme.colour("game_back").name()
    content = heading + "".join(map(_line, body))
    return f'<table width="100%" bgcolor="{back}" cellspacing="0" cellpadding="4"><tr><td>{content}</td></tr></table>'


def slot_tooltip(slot: Slot, advice: str = "") -> str:
    """Makes the tooltip of an exported trait, with a last line of Rollkeeper's own."""
    parts = (
        Line(as_stored(text), colour="gold", markup="trait") for text in (slot.flavour[:DESCRIPTION_LETTERS], slot.rule)
    )
    return tooltip_html(as_stored(slot.name), [*parts, as_stored(advice)])


class TooltipText(QWidget):
    """Draws what `tooltip_html` or `html_of` made."""

    def __init__(self, made: str = "") -> None:
        super().__init__()
        self.document = QTextDocument(self)
        self.document.setDocumentMargin(0)
        self.document.setDefaultFont(theme.font(0.9))
        self.setAccessibleName("Tooltip preview")
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.show_html(made)

    def show_html(self, made: str) -> None:
        self.document.setHtml(made)
        self.setAccessibleDescription(self.document.toPlainText().strip())
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        self.document.setTextWidth(width)
        return round(self.document.size().height())

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), theme.em(3))

    def paintEvent(self, event: QPaintEvent) -> None:
        self.document.setTextWidth(self.width())
        with QPainter(self) as painter:
            self.document.drawContents(painter, QRectF(event.rect()))


class TooltipCard(QFrame):
    """Previews the tooltip of a trait, a skill, an item, a buff or a currency."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "game-tooltip")
        self._text = TooltipText()
        self._make: Callable[[], str] = str
        self.setLayout(column(self._text, margin=4))
        library().changed.connect(self._draw)

    @property
    def shown(self) -> str:
        return self._text.accessibleDescription()

    def show_tooltip(
        self,
        title: str,
        lines: Sequence[Line | str] = (),
        text: str = "",
        icon: str | int = "",
        *,
        markup: Markup = "trait",
        title_colour: str = "white",
    ) -> None:
        self._make = lambda: tooltip_html(title, lines, text, icon, markup=markup, title_colour=title_colour)
        self._draw()

    def _draw(self) -> None:
        self._text.show_html(self._make())

    def showEvent(self, event: QShowEvent) -> None:
        library().read()
