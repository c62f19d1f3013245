"""The parts of a sheet. The builder and the battle's sheet form share them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from rollkeeper.systems.sentius.character import ENTRIES, SentiusCharacter
from rollkeeper.systems.sentius.tables import APPRENTICE, PROVISIONAL_SKILLS, RANKS, RULES, UNTRAINED, rank_text
from rollkeeper.widgets import theme
from rollkeeper.widgets.builder import Editor
from rollkeeper.widgets.controls import DropDown, number_field
from rollkeeper.widgets.forms import named
from rollkeeper.widgets.layouts import STRETCH, Flow, column, frame, grid, refill, row
from rollkeeper.widgets.text import Label, set_tip

UNSET = "?"
RANK_TITLES = {rank: rank_text(rank) for rank in RANKS}
_TIPS = {
    "melee_defense": "The total that a melee attack must reach, before cover and shield.",
    "ranged_defense": "The total that a ranged attack must reach, before cover and shield.",
    "cybernetic_die": "It takes checks and steps before Health does.",
    "heavy_armor": "Extra AR, which Heavy Weapons skip.",
    "unarmed": "The rules give none. If this is left blank, a battle asks at the first Unarmed attack.",
    "grit_die": "d6, or d4 for companions and wild creatures.",
}


def level(*fields: QWidget, like: QWidget) -> None:
    """A spin box is a little taller than a drop-down, which would put their titles out of line."""
    like.ensurePolished()
    for each in fields:
        each.setFixedHeight(like.sizeHint().height())


class RankPanel(Editor[SentiusCharacter]):
    pointed_at = Signal(str, str)  # It carries an ability or skill, and a rank in its list.

    def __init__(self, title: str, listed: Sequence[str], *, may_be_unknown: bool = False) -> None:
        super().__init__(SentiusCharacter())
        self._may_be_unknown, self._pickers = may_be_unknown, {name: DropDown(name) for name in listed}
        cells: list[QWidget] = []
        for name, picker in self._pickers.items():
            picker.activated.connect(partial(self._picked, name))
            picker.pointed_at.connect(partial(self._point, name))
            cells += [Label(name.replace("Resistance", "Res.")), picker]
        lines = grid(cells, 2, [1])
        lines.setVerticalSpacing(1)
        lines.setColumnMinimumWidth(0, self.fontMetrics().horizontalAdvance("Stamina Res. "))
        self.setLayout(column(Label(title, "heading"), lines, spacing=3))

    def refresh(self) -> None:
        own = self.character.as_spelt()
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
            self.change({"skills": {**self.character.skills, name: rank}})
        else:
            self.edited.emit(self.character.with_rank(name, rank), "")


class ProvisionalPanel(Editor[SentiusCharacter]):
    """Lists only the provisional skills that are trained, since all thirty would bury the rest of the sheet."""

    def __init__(self) -> None:
        super().__init__(SentiusCharacter())
        self._lines, self._pickers = column(spacing=3), dict[str, DropDown]()
        self._add = DropDown("Add a provisional skill", sorted(PROVISIONAL_SKILLS), blank="Add a skill…")
        self._add.activated.connect(self._train)
        set_tip(self._add, "These come from the author's older prototype. One that is not listed here is Untrained.")
        self.setLayout(column(Label("PROVISIONAL SKILLS", "heading"), self._add, self._lines, spacing=3))

    def refresh(self) -> None:
        own = self.character.as_spelt()
        trained = [name for name in PROVISIONAL_SKILLS if own.rank(name) != UNTRAINED]
        if trained != list(self._pickers):
            self._pickers = {name: DropDown(name) for name in trained}
            for name, picker in self._pickers.items():
                picker.activated.connect(partial(self._picked, name))
            refill(self._lines, [frame(named(picker)) for picker in self._pickers.values()])
        for name, picker in self._pickers.items():
            picker.set_choices(RANK_TITLES, own.rank(name))

    def _train(self) -> None:
        name = self._add.value
        self._add.setCurrentIndex(0)
        if name and name not in self._pickers:
            self.edited.emit(self.character.with_rank(name, APPRENTICE), "")

    def _picked(self, name: str, _index: int) -> None:
        if (rank := self._pickers[name].value) == UNTRAINED:
            self._add.setFocus()
        self.edited.emit(self.character.with_rank(name, rank), "")


class EntryPanel(Editor[SentiusCharacter]):
    """Edits the values that the rules leave to be typed in."""

    def __init__(self) -> None:
        super().__init__(SentiusCharacter())
        controls = {key: self._die(key) if entry.is_die else self._number(key) for key, entry in ENTRIES.items()}
        for key, tip in _TIPS.items():
            set_tip(controls[key], tip)
        self._size, self._vehicle = self.choice("Size", "size"), self.choice("Kind", "vehicle")
        for picker in (self._size, self._vehicle):
            picker.setMinimumContentsLength(4)
        shield = self.flag("Shield", "shield", "Held: +1 to both Defenses.")
        npc = self.flag("NPC", "npc", "Rolls morale from round 3, even on the party's side.")
        level(shield, npc, *(each for each in controls.values() if isinstance(each, QSpinBox)), like=self._size)
        cells = (frame(named(each)) for each in (*controls.values(), self._size, self._vehicle))
        self.setLayout(column(Flow(theme.em(6), 6, items=cells), row(shield, npc, STRETCH, spacing=14)))

    def _die(self, key: str) -> QWidget:
        entry = ENTRIES[key]
        titles = ({"": UNSET} if entry.needed else {}) | {str(each): entry.text(each) for each in entry.allowed}
        picker = self.choice(entry.label, key, lambda size: int(size) if size else None)
        picker.setMinimumContentsLength(3)

        def show(picker: DropDown) -> None:
            size = getattr(self.character, key)
            picker.set_choices(titles, "" if size is None else str(size))

        return self.watch(picker, show)

    def _number(self, key: str) -> QWidget:
        entry = ENTRIES[key]
        low, unset = (entry.low - 1, UNSET) if entry.needed else (entry.low, "")
        return self.number(number_field(entry.label, low, entry.high, 0, unset), key, widens=False)

    def refresh(self) -> None:
        own = self.character.as_spelt()
        self._size.set_choices({size: size for size in RULES.sizes}, own.size)
        self._vehicle.set_choices({"": "Creature", **{each: each.title() for each in RULES.vehicles}}, own.vehicle)
