"""A system's exact odds: its options on the left, its charts on the right."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QWidget

from rollkeeper import systems
from rollkeeper.app.workspace import Workspace
from rollkeeper.core.ruleset.odds_form import Given, Option
from rollkeeper.widgets import theme
from rollkeeper.widgets.charts import ChartCard
from rollkeeper.widgets.controls import DropDown, Handler, check_box, menu_button, menu_item, number_field
from rollkeeper.widgets.layouts import STRETCH, Flow, Item, column, frame, row, scrolling
from rollkeeper.widgets.tables import TextTable
from rollkeeper.widgets.text import Label

_MOST_LISTED = 40


class _Field(NamedTuple):
    """Reads and writes the control of one option, whatever its kind."""

    read: Callable[[], Any]
    write: Callable[[Any], object]


class _Several(Flow):
    def __init__(self, option: Option, side: str, on_change: Handler) -> None:
        super().__init__(cell=theme.em(6), gap=3)
        self._boxes = {choice: check_box(choice) for choice in option.choices}
        for choice, box in self._boxes.items():
            box.setAccessibleName(f"{side}: {choice}")
            box.clicked.connect(on_change)
        self.set_items(list(self._boxes.values()))

    def value(self) -> str:
        return ", ".join(choice for choice, box in self._boxes.items() if box.isChecked())

    def set_value(self, listed: str) -> None:
        for choice, box in self._boxes.items():
            box.setChecked(choice in listed.split(", "))


class ExactView(QWidget):
    def __init__(self, workspace: Workspace, system: str) -> None:
        super().__init__()
        self._workspace, self._system, self._form = workspace, system, systems.odds_form(system)
        self._fields: dict[str, _Field] = {}
        self._soon = QTimer(self, singleShot=True, interval=0)  # A run of key presses is worked out once.
        self._soon.timeout.connect(self.work_out)
        self.cards: list[ChartCard] = []
        self._charts, self._about = Flow(cell=theme.em(15), gap=8), Label(role="small", wrap=True)
        self.ranking = TextTable("Ranking", ())
        sides = scrolling(column(*map(self._side, range(len(self._form.sides))), STRETCH, spacing=8))
        sides.setFixedWidth(theme.em(15.5))
        self._ranked = frame(column(self._about, self.ranking, margin=10), "card")
        self.setLayout(row(sides, (scrolling(column(self._charts, self._ranked, STRETCH, spacing=8)), 1), spacing=10))

    def _side(self, side: int) -> QWidget:
        title = self._form.sides[side]
        tip = f"{title}: take from a character"
        pick = menu_button("", partial(self._fill_characters, side), "account_group", "flat", tip)
        lines = (self._line(option, title) for option in self._form.options if option.side == side)
        return frame(column(row((Label(title, "title"), 1), pick), *lines, margin=10), "panel")

    def _line(self, option: Option, side: str) -> Item:
        name = f"{side}: {option.label}"
        if option.kind == "number":
            number = number_field(name, option.low, option.high, int(option.default), option.unset)
            number.valueChanged.connect(self._changed)
            self._fields[option.key] = _Field(number.value, number.setValue)
            return row((Label(option.label, "dim"), 1), (number, 1))
        if option.kind == "choice":
            choice = DropDown(name, option.choices)
            choice.setCurrentText(str(option.default))
            choice.activated.connect(self._changed)
            self._fields[option.key] = _Field(choice.currentText, choice.setCurrentText)
            return row((Label(option.label, "dim"), 1), (choice, 1))
        if option.kind == "flag":
            flag = check_box(option.label)
            flag.clicked.connect(self._changed)
            self._fields[option.key] = _Field(flag.isChecked, flag.setChecked)
            return flag
        several = _Several(option, side, self._changed)
        self._fields[option.key] = _Field(several.value, several.set_value)
        return several

    def _changed(self) -> None:
        self._soon.start()

    def _fill_characters(self, side: int, menu: QMenu) -> None:
        library = self._workspace.library
        own = (library.characters[key] for key in library.search(system=self._system)[:_MOST_LISTED])
        for character in own:
            menu_item(menu, character.full_label, partial(self._take, self._form.of_character(character, side)))
        if menu.isEmpty():
            menu.addAction("Your library has no character for these rules.").setEnabled(False)

    def _take(self, given: Given) -> None:
        for key, value in given.items():
            self._fields[key].write(value)
        self._changed()

    def work_out(self) -> None:
        """Draws the odds, under the open battle's house rules if it is of this system."""
        encounter, given = self._workspace.encounter, {key: each.read() for key, each in self._fields.items()}
        rules = encounter.state.rules if encounter.system.key == self._system else {}
        charts = self._form.charts(given, rules)
        self.cards = (self.cards + [ChartCard() for _ in charts[len(self.cards) :]])[: len(charts)]
        for card, chart in zip(self.cards, charts, strict=True):
            card.retitle(chart.title)
            card.chart.show_bars(chart.bars)
            card.note.say(chart.note)
        ranking = self._form.ranking(given, rules)
        self._charts.cell = theme.em(15 if ranking else 22)
        self._charts.set_items(self.cards)
        self._ranked.setHidden(ranking is None)
        if ranking is not None:
            self._about.setText(ranking[0])
            self.ranking.setHeaderLabels(list(ranking[1].header))
            self.ranking.show_rows(ranking[1].rows)
            self.ranking.fit_height()
