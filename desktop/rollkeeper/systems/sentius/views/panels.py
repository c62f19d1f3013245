"""The parts of a sheet. The builder and the battle's sheet form share them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QSpinBox, QWidget

from rollkeeper.systems.sentius.character import ENTRIES, SentiusCharacter
from rollkeeper.systems.sentius.tables import RANKS, RULES, rank_text
from rollkeeper.widgets.controls import DropDown, check_box, number_field
from rollkeeper.widgets.layouts import STRETCH, column, row, titled
from rollkeeper.widgets.text import Label, set_tip

UNSET = "?"
RANK_TITLES = {rank: rank_text(rank) for rank in RANKS}
_COLUMNS = 4
_TIPS = {
    "melee_defense": "The total that a melee attack must reach, before cover and shield.",
    "ranged_defense": "The total that a ranged attack must reach, before cover and shield.",
    "cybernetic_die": "It takes checks and steps before Health does.",
    "heavy_armor": "Extra AR, which Heavy Weapons skip.",
    "grit_die": "d6, or d4 for companions and wild creatures.",
}


def level(*fields: QWidget, like: QWidget) -> None:
    """A spin box is a little taller than a drop-down, which would put their titles out of line."""
    like.ensurePolished()
    for each in fields:
        each.setFixedHeight(like.sizeHint().height())


class Panel(QWidget):
    """`edited` gives the new character, and the field if it is being typed in."""

    edited = Signal(object, str)

    def __init__(self) -> None:
        super().__init__()
        self.character = SentiusCharacter()

    def show_character(self, character: SentiusCharacter) -> None:
        self.character = character

    def change(self, key: str, value: object, *, is_typed: bool = False) -> None:
        self.edited.emit(self.character.model_copy(update={key: value}), key * is_typed)


class RankPanel(Panel):
    pointed_at = Signal(str, str)  # An ability or skill, and a rank in its list.

    def __init__(self, title: str, listed: Sequence[str], *, may_be_unknown: bool = False) -> None:
        super().__init__()
        self._may_be_unknown, self._pickers = may_be_unknown, {name: DropDown(name) for name in listed}
        grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.setColumnStretch(1, 1)
        for line, (name, picker) in enumerate(self._pickers.items()):
            picker.activated.connect(partial(self._picked, name))
            picker.pointed_at.connect(partial(self._point, name))
            grid.addWidget(Label(name.replace("Resistance", "Res.")), line, 0)
            grid.addWidget(picker, line, 1)
        grid.setColumnMinimumWidth(0, self.fontMetrics().horizontalAdvance("Stamina Res. "))
        self.setLayout(column(Label(title, "heading"), grid, spacing=3))

    def show_character(self, character: SentiusCharacter) -> None:
        self.character, own = character, character.as_spelt()
        for name, picker in self._pickers.items():
            if self._may_be_unknown:
                picker.set_choices({"": "Ask when needed", **RANK_TITLES}, own.skills.get(name, ""))
            else:
                picker.set_choices(RANK_TITLES, own.rank(name))

    def _point(self, name: str, index: int) -> None:
        self.pointed_at.emit(name, self._pickers[name].itemData(index))

    def _picked(self, name: str, _index: int) -> None:
        rank = self._pickers[name].value
        if self._may_be_unknown and rank:  # Here Untrained is an answer, and has to be kept.
            self.change("skills", {**self.character.skills, name: rank})
        else:
            self.edited.emit(self.character.with_rank(name, rank), "")


class EntryPanel(Panel):
    """The values that the rules leave to be typed in."""

    def __init__(self) -> None:
        super().__init__()
        self._numbers: dict[str, QSpinBox] = {}
        self._dice: dict[str, DropDown] = {}
        self._chosen = {"size": DropDown("Size"), "vehicle": DropDown("Kind")}
        self._flags = {
            "shield": check_box("Shield", tip="Held: +1 to both Defenses."),
            "npc": check_box("NPC", tip="Rolls morale from round 3, even on the party's side."),
        }
        grid = QGridLayout()
        for index, (key, entry) in enumerate(ENTRIES.items()):
            control = self._die(key) if entry.is_die else self._number(key)
            set_tip(control, _TIPS.get(key, ""))
            grid.addLayout(titled(entry.label, control), *divmod(index, _COLUMNS))
            grid.setColumnStretch(index % _COLUMNS, 1)
        last = len(ENTRIES) // _COLUMNS
        for place, (key, picker) in enumerate(self._chosen.items()):
            picker.setMinimumContentsLength(4)
            picker.activated.connect(partial(self._choose, key))
            grid.addLayout(titled(picker.accessibleName(), picker), last, place)
        level(*self._flags.values(), like=self._chosen["size"])
        for key, flag in self._flags.items():
            flag.clicked.connect(partial(self._tick, key))
        grid.addLayout(
            column(Label(" ", "small"), row(*self._flags.values(), STRETCH, spacing=14), spacing=2), last, 2, 1, 2
        )
        level(*self._numbers.values(), like=self._chosen["size"])
        self.setLayout(column(grid))

    def _die(self, key: str) -> QWidget:
        picker = self._dice[key] = DropDown(ENTRIES[key].label)
        picker.setMinimumContentsLength(3)
        picker.activated.connect(lambda: self.change(key, int(picker.value) if picker.value else None))
        return picker

    def _number(self, key: str) -> QWidget:
        entry = ENTRIES[key]
        box = self._numbers[key] = number_field(
            entry.label, entry.low - entry.needed, entry.high, 0, UNSET * entry.needed
        )
        box.valueChanged.connect(lambda value: self.change(key, value if value >= entry.low else None, is_typed=True))
        return box

    def _choose(self, key: str, _index: int) -> None:
        self.change(key, self._chosen[key].value)

    def _tick(self, key: str) -> None:
        self.change(key, self._flags[key].isChecked())

    def show_character(self, character: SentiusCharacter) -> None:
        self.character, own = character, character.as_spelt()
        for key, box in self._numbers.items():
            if box.value() != (value := box.minimum() if getattr(own, key) is None else getattr(own, key)):
                box.blockSignals(True)
                box.setValue(value)
                box.blockSignals(False)
        for key, picker in self._dice.items():
            entry, size = ENTRIES[key], getattr(own, key)
            titles = ({"": UNSET} if entry.needed else {}) | {str(each): entry.text(each) for each in entry.allowed}
            picker.set_choices(titles, "" if size is None else str(size))
        self._chosen["size"].set_choices({size: size for size in RULES.sizes}, own.size)
        self._chosen["vehicle"].set_choices(
            {"": "Creature", **{each: each.title() for each in RULES.vehicles}}, own.vehicle
        )
        for key, flag in self._flags.items():
            flag.setChecked(getattr(own, key))
