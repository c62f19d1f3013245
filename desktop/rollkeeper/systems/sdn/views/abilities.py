"""Traits and powers, in the player's own words."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from rollkeeper.core.model.character import Problem
from rollkeeper.systems.sdn.character import LONGEST_NAME, MOST_ABILITIES, TRAITS, Ability
from rollkeeper.systems.sdn.views.odds_bar import emblem
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button, check_box, field
from rollkeeper.widgets.layouts import STRETCH, column, discard, row
from rollkeeper.widgets.problems import ProblemLabel
from rollkeeper.widgets.text import Label


class _Card(QFrame):
    edited = Signal(str, object)
    removed = Signal()

    def __init__(self, title: str, *, is_trait: bool) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.name = field(f"{title} name", f"{title}: its name")
        self.name.setFont(theme.font(bold=True))
        self.name.setMaxLength(LONGEST_NAME)
        self.name.textEdited.connect(partial(self.edited.emit, "name"))
        self._text = QPlainTextEdit(placeholderText="What it does, in your own words", tabChangesFocus=True)
        self._text.setAccessibleName(f"{title} description")
        self._text.setFixedHeight(theme.em(2.9))
        self._text.textChanged.connect(lambda: self.edited.emit("text", self._text.toPlainText()))
        self._flags = {"when_injured": check_box("When Injured", tip="The log reminds the Dispatcher of it then.")}
        if is_trait:
            self._flags["adds_power"] = check_box("Adds a power", tip="This trait gives one more starting power.")
        for key, box in self._flags.items():
            box.setAccessibleName(f"{title}: {box.text().lower()}")
            box.clicked.connect(partial(self._tick, key))
        remove = button("", self.removed.emit, "close", "flat", f"Remove {title.lower()}")
        top = row(emblem("star_circle" if is_trait else "flash"), (self.name, 1), *self._flags.values(), remove)
        self.setLayout(column(top, self._text, spacing=4, margin=7))
        self.controls: list[QWidget] = [self.name, self._text, *self._flags.values(), remove]

    def _tick(self, key: str) -> None:
        self.edited.emit(key, self._flags[key].isChecked())

    def show_ability(self, ability: Ability) -> None:
        if self.name.text() != ability.name:
            self.name.setText(ability.name)
            self.name.setCursorPosition(0)
        if self._text.toPlainText() != ability.text:
            with QSignalBlocker(self._text):
                self._text.setPlainText(ability.text)
        for key, box in self._flags.items():
            box.setChecked(getattr(ability, key))


class AbilityList(QWidget):
    """Blank cards stand for those still to be named. Cards are kept between edits, and so is the cursor."""

    edited = Signal(object, str)

    def __init__(self, key: str) -> None:
        super().__init__()
        self._key, self._noun = key, key.removesuffix("s")
        self._shown, self._cards = list[Ability](), list[_Card]()
        self._list, self._problem = column(spacing=6), ProblemLabel()
        self._add = button(f"Add a {self._noun}", self._append, "plus", "flat")
        heading = row(Label(key.upper(), "heading"), STRETCH, self._add)
        self.setLayout(column(heading, self._list, self._problem, spacing=3))

    def show_abilities(self, abilities: list[Ability], fewest: int, problems: list[Problem]) -> None:
        self._shown = [*abilities, *(Ability() for _ in range(min(fewest, MOST_ABILITIES) - len(abilities)))]
        while len(self._cards) > len(self._shown):
            discard(self._cards.pop())
        for place in range(len(self._cards), len(self._shown)):
            card = _Card(f"{self._noun.title()} {place + 1}", is_trait=self._key == TRAITS)
            card.edited.connect(partial(self._edit, place))
            card.removed.connect(partial(self._remove, place))
            self._cards.append(card)
            self._list.addWidget(card)
        for card, ability in zip(self._cards, self._shown, strict=True):
            card.show_ability(ability)
        self._add.setEnabled(len(self._shown) < MOST_ABILITIES)
        self._problem.show_problems(problems, self._key)

    @property
    def controls(self) -> list[QWidget]:
        """In the order in which Tab should visit them."""
        return [self._add, *(each for card in self._cards for each in card.controls)]

    def _edit(self, place: int, key: str, value: object) -> None:
        changed = list(self._shown)
        changed[place] = changed[place].model_copy(update={key: value})
        self.edited.emit({self._key: changed}, f"{self._key} {place} {key}" if isinstance(value, str) else "")

    def _remove(self, place: int) -> None:
        self.edited.emit({self._key: self._shown[:place] + self._shown[place + 1 :]}, "")

    def _append(self) -> None:
        self.edited.emit({self._key: [*self._shown, Ability()]}, "")
        self._cards[-1].name.setFocus()
