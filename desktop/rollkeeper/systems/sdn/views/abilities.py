"""Traits and powers, in the player's own words."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from rollkeeper.core.model.markup import room_beside
from rollkeeper.systems.sdn import tables
from rollkeeper.systems.sdn.character import LONGEST_NAME, MOST_ABILITIES, TRAITS, Ability, SdnCharacter
from rollkeeper.systems.sdn.export import rule_of
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.builder import Editor
from rollkeeper.widgets.controls import button, check_box, field
from rollkeeper.widgets.layouts import STRETCH, column, discard, heading_row, row
from rollkeeper.widgets.writing.editor import MarkupEditor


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
        self._text = MarkupEditor(f"{title} description", height=2.9, exported=True)
        self._text.box.setPlaceholderText("What it does, in your own words")
        self._text.edited.connect(partial(self.edited.emit, "text"))
        self._flags = {"when_injured": check_box("When Injured", tip="The log reminds the Dispatcher of it then.")}
        if is_trait:
            self._flags["adds_power"] = check_box("Adds a power", tip="This trait gives one more starting power.")
        for key, box in self._flags.items():
            box.setAccessibleName(f"{title}: {box.text().lower()}")
            box.clicked.connect(partial(self._tick, key))
        remove = button("", self.removed.emit, "close", "flat", f"Remove {title.lower()}")
        emblem = icons.picture("star_circle" if is_trait else "flash", 1.2)
        # Remove comes last, so that Tab leads from the name to the description and a space cannot press it.
        foot = row(*self._flags.values(), STRETCH, remove, spacing=14)
        self.setLayout(column(row(emblem, (self.name, 1)), self._text, foot, spacing=4, margin=7))

    def _tick(self, key: str) -> None:
        self.edited.emit(key, self._flags[key].isChecked())

    def show_ability(self, ability: Ability, rule: str) -> None:
        if self.name.text() != ability.name:
            self.name.setText(ability.name)
            self.name.setCursorPosition(0)
        self._text.show_text(ability.text, title=ability.label, limit=room_beside(rule))
        for key, box in self._flags.items():
            box.setChecked(getattr(ability, key))


class AbilityList(Editor[SdnCharacter]):
    """Blank cards stand for those still to be named. Cards are kept between edits, and so is the cursor."""

    def __init__(self, key: str) -> None:
        super().__init__(SdnCharacter())
        self._key, self._noun = key, key.removesuffix("s")
        self._shown, self._cards = list[Ability](), list[_Card]()
        self._list = column(spacing=6)
        self._add = button(f"Add a {self._noun}", self._append, "plus", "flat")
        self.setLayout(column(heading_row(key.upper(), self._add), self._list, self.problem_label(key), spacing=3))

    def refresh(self) -> None:
        own, abilities = self.character, getattr(self.character, self._key)
        fewest = 0 if own.npc else tables.FIRST_TRAITS if self._key == TRAITS else own.starting_powers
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
            card.show_ability(ability, rule_of(self._key, ability))
        self._add.setEnabled(len(self._shown) < MOST_ABILITIES)

    def _edit(self, place: int, key: str, value: object) -> None:
        changed = list(self._shown)
        changed[place] = changed[place].model_copy(update={key: value})
        self.change({self._key: changed}, f"{self._key} {place} {key}" if isinstance(value, str) else "")

    def _remove(self, place: int) -> None:
        self.change({self._key: self._shown[:place] + self._shown[place + 1 :]})

    def _append(self) -> None:
        self.change({self._key: [*self._shown, Ability()]})
        self._cards[-1].name.setFocus()
