"""The part of the own-trait form that makes a boss ability: damage, targets, resisting, cooldown and wind-up."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rollkeeper.systems.wanderer import own_traits
from rollkeeper.systems.wanderer.tables import SKILLS, Trait
from rollkeeper.widgets.controls import check_box, number_field
from rollkeeper.widgets.forms import drop_down, named, on_change
from rollkeeper.widgets.layouts import column, frame, row
from rollkeeper.widgets.text import Label


class AbilityFields(QWidget):
    changed = Signal()

    def __init__(self, trait: Trait) -> None:
        super().__init__()
        limits = own_traits.LIMITS
        self._damage = number_field("Damage", *limits["damage"], trait.damage)
        self._targets = number_field("How many targets", *limits["targets"], trait.targets, unset="All")
        self._cooldown = number_field("Rounds of cooldown", *limits["cooldown"], trait.cooldown, unset="None")
        self._resist = drop_down("Resisted with", {"": "No skill roll"} | {name: name for name in SKILLS}, trait.resist)
        self._difficulty = number_field("Difficulty", *limits["difficulty"], trait.difficulty)
        self._wind_up = check_box("Winds up, and lands next round", checked=trait.wind_up)
        numbers, resisting = (self._damage, self._targets, self._cooldown), (self._resist, self._difficulty)
        on_change(self.changed, *numbers, *resisting, self._wind_up)
        heading = Label("FOR A BOSS (OUR RULES, NOT WANDERER'S)", "heading")
        self._boxes: dict[QWidget, QWidget] = {each: frame(named(each)) for each in (*numbers, *resisting)}
        rows = (row(*((self._boxes[each], 1) for each in group)) for group in (numbers, resisting))
        self.setLayout(column(heading, *rows, self._wind_up))

    def _applies(self, control: QWidget) -> bool:
        return not self._boxes[control].isHidden()

    @property
    def is_resisted(self) -> bool:
        return self._applies(self._resist) and bool(self._resist.value)

    def aim(self, target: str) -> None:
        self._boxes[self._resist].setVisible(target in ("enemy", "enemies"))
        self._boxes[self._targets].setVisible(target in ("enemies", "allies"))
        self._boxes[self._difficulty].setVisible(self.is_resisted)

    def added_to(self, trait: Trait) -> Trait:
        """Returns the trait with the values that apply to it."""
        self._boxes[self._damage].setVisible(trait.does("attack"))
        if self.is_resisted:
            trait = replace(trait, resist=self._resist.value, difficulty=self._difficulty.value())
        return replace(
            trait,
            damage=self._damage.value() if trait.does("attack") else 1,
            targets=self._targets.value() if self._applies(self._targets) else 0,
            cooldown=self._cooldown.value(),
            wind_up=self._wind_up.isChecked(),
        )
