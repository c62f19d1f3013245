"""One roll in the form: its dice, and a row for each band with the odds beside it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.notation import Notation
from rollkeeper.core.ruleset.words import quote, straighten
from rollkeeper.systems.dicemaster import odds, table_lines
from rollkeeper.systems.dicemaster.bands import ATTACK, DEFEND, Band, Span, Table, Tables
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button, check_box, field
from rollkeeper.widgets.forms import drop_down, on_change
from rollkeeper.widgets.layouts import column, discard, row
from rollkeeper.widgets.text import RIGHT, Label

_AGAINST = {"": "The total counts", "dc": "Against the difficulty", "roll": "Against the target's roll"}
# Each column has a heading and a width in lines of text. The one with no width takes the spare room.
_COLUMNS = {
    "From": 3.2,
    "To": 3.2,
    "Target's HP": 4.6,
    "Roller's HP": 4.6,
    "Counter": 3.2,
    "Says": 0,
    "Odds": 2.8,
    "": 2,
}
_ABOUT = {
    ATTACK: "Every attack makes this roll. Write -1 for one damage, or +2, -1d4, -roll or -all.",
    DEFEND: "A player makes this roll when an NPC attacks them, so the roller is the player.",
}
_COUNTING = {
    "dc": "The bands count from the difficulty, so 0 and up means meet or beat.",
    "roll": "The bands count the difference, so 1 and up means the higher roll.",
}


def _in_columns(*cells: QWidget) -> QWidget:
    for cell, width in zip(cells, _COLUMNS.values(), strict=True):
        if width:
            cell.setFixedWidth(theme.em(width))
    made = QWidget()
    made.setLayout(row(*((cell, int(not width)) for cell, width in zip(cells, _COLUMNS.values(), strict=True))))
    return made


def _word(text: str) -> str:
    return quote(straighten(text))


class BandRow:
    def __init__(self, band: Band) -> None:
        def text(value: object) -> str:
            return "" if value is None else str(value)

        self.low, self.high = field("From", "any", text(band.span.low)), field("To", "any", text(band.span.high))
        self.target, self.own = field("Target's HP", " ", text(band.target)), field("Roller's HP", " ", text(band.own))
        self.counter = check_box("", checked=band.counter, tip="The target gets an attack in return.")
        self.say, self.odds = field("Says", " ", band.say), Label(role="strong")
        self.odds.setAlignment(RIGHT)
        self.remove = button("", None, "close", "flat", "Remove this band")
        self.inputs = (self.low, self.high, self.target, self.own, self.counter, self.say)
        self.widget = _in_columns(*self.inputs, self.odds, self.remove)

    def name_controls(self, title: str) -> None:
        for control, heading in zip((*self.inputs, self.odds), _COLUMNS, strict=False):
            control.setAccessibleName(f"{title}: {heading}")
        self.remove.setAccessibleName(f"Remove {title}")
        self.remove.setEnabled(not self.is_blank)

    @property
    def is_blank(self) -> bool:
        typed = (each.text().strip() for each in (self.low, self.high, self.target, self.own, self.say))
        return not (any(typed) or self.counter.isChecked())

    def line(self, roll: str) -> str:
        low, high = self.low.text().strip(), self.high.text().strip()
        for end, heading in ((low, "From"), (high, "To")):
            if end and not names.is_number(end):
                raise Refusal(f'{heading} must be a whole number, or empty for no limit, not "{end[:20]}".')
        values = {"target": self.target.text(), "self": self.own.text(), "say": self.say.text()}
        keys = [f"{key}={_word(value)}" for key, value in values.items() if value.strip()]
        return " ".join(["band", _word(roll), f"{low}..{high}", *keys, f"counter={self.counter.isChecked()}"])


class RollCard(QFrame):
    edited = Signal()
    removed = Signal()

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.name = field("Name of the roll", "heal", table.name)
        self.name.setFont(theme.font(bold=True))
        self.dice = field("Dice", "d20, 2d6+1 or own", table_lines.dice_word(table))
        self.against = drop_down("Against", _AGAINST, table.against)
        self.remove = button("", self.removed.emit, "trash_can_outline", "flat", "Remove this roll")
        self.about, self.rest, self.remarks = Label(role="small", wrap=True), Label(role="small"), Label(wrap=True)
        self.rest.setAlignment(RIGHT)
        self.rows, self._rows = list[BandRow](), column(spacing=2)
        headings = [Label(heading, "small") for heading in _COLUMNS]
        headings[-2].setAlignment(RIGHT)
        head = row((self.name, 2), (self.dice, 2), (self.against, 3), self.remove)
        parts = (head, self.about, _in_columns(*headings), self._rows, self.rest, self.remarks)
        self.setLayout(column(*parts, spacing=4, margin=8))
        on_change(self.edited, self.name, self.dice, self.against)
        for band in table.bands:
            self._add(band)
        self.tidy()

    def _add(self, band: Band) -> None:
        self.rows.append(made := BandRow(band))
        self._rows.addWidget(made.widget)
        on_change(self.edited, *made.inputs)
        made.remove.clicked.connect(partial(self._remove, made))

    def _remove(self, gone: BandRow) -> None:
        self.rows[self.rows.index(gone) + 1].low.setFocus()
        self.rows.remove(gone)
        discard(gone.widget)
        self.edited.emit()

    @property
    def title(self) -> str:
        return names.one_line(self.name.text()).capitalize() or "New roll"

    def tidy(self) -> None:
        """Keeps an empty row at the end, so that adding a band takes no click."""
        if not (self.rows and self.rows[-1].is_blank):
            self._add(Band(Span(None, None)))
        for number, each in enumerate(self.rows, 1):
            each.name_controls(f"{self.title} band {number}")
        for control, word in ((self.name, "name"), (self.dice, "dice"), (self.against, "against")):
            control.setAccessibleName(f"{self.title}: {word}")
        self.remove.setAccessibleName(f"Remove {self.title}")
        hints = _ABOUT.get(names.fold(self.name.text())), _COUNTING.get(self.against.value)
        self.about.say(" ".join(filter(None, hints)))

    def table(self) -> Table | None:
        """Reads the card with the reader of typed lines. A card with no name and no bands is no roll."""
        name, place = self.name.text(), self.title
        if not name.strip() and all(each.is_blank for each in self.rows):
            return None
        try:
            if not name.strip():
                raise Refusal("Give it a name, such as heal.")
            against = f" against={self.against.value}" if self.against.value else ""
            found = table_lines.with_line(Tables(), f"dice {_word(name)} {_word(self.dice.text())}{against}")
            [name] = found.rolls
            for number, each in enumerate(self.rows, 1):
                place = f"{self.title}, band {number}"
                if not each.is_blank:
                    found = table_lines.with_line(found, each.line(name))
        except Refusal as refusal:
            raise Refusal(f"{place}: {refusal}") from refusal
        return found.rolls[name]

    def show_odds(self, box: Notation | None, dc: int | None) -> None:
        """`box` is the dice box to work with, where the roll takes the roller's own."""
        for label in (self.rest, *(each.odds for each in self.rows)):
            label.clear()
        try:
            table = self.table()
        except Refusal as refusal:
            self.remarks.say(str(refusal), "bad")
            return
        warnings = odds.warnings(table) if table else []
        if table and table.against == "dc" and dc is None:
            warnings.append("Set the difficulty below, or give each NPC one of its own.")
        elif table and (dice := table.dice or box):
            *shares, rest = odds.shares(table, odds.spread_for(table, dice, dice, dc or 0))
            for each, share in zip((each for each in self.rows if not each.is_blank), shares, strict=True):
                each.odds.setText(names.percent(round(share, 12)))
            self.rest.setText(f"Anything else does nothing: {names.percent(round(rest, 12))}")
        self.remarks.say("\n".join(names.shortened(warnings, 4)), "warning")
