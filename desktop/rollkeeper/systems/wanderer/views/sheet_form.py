"""A Wanderer combatant's sheet, as the host edits it."""

import json
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant
from rollkeeper.systems.wanderer import own_traits, sheet
from rollkeeper.systems.wanderer.tables import RULES, SKILLS, Trait
from rollkeeper.systems.wanderer.views.trait_dialog import TraitDialog
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button, check_box, number_field
from rollkeeper.widgets.forms import named, text_of
from rollkeeper.widgets.layouts import Flow, column, frame, heading_row, row
from rollkeeper.widgets.system_views import HostTools, SheetForm
from rollkeeper.widgets.text import Label

_TITLES = {sheet.HP: "Maximum HP", sheet.INSPIRATION: "Inspiration", sheet.ACTIONS: "Actions a turn"}


class _OwnTraits(QWidget):
    """Lists the traits that the host has saved, and those on this sheet."""

    def __init__(self, held: tuple[Trait, ...], tools: HostTools) -> None:
        super().__init__()
        self._tools, self._known = tools, dict[str, Trait]()
        for data in tools.own_items.contents().values():
            with suppress(Refusal):  # A newer Rollkeeper made it.
                self._known |= {trait.name: trait for trait in own_traits.read(json.dumps([data]))}
        self._known |= {trait.name: trait for trait in held}
        self._boxes: dict[str, QCheckBox] = {}
        self._flow = Flow(cell=theme.em(10), gap=2)
        new = button("New trait…", lambda: TraitDialog(self, partial(self._keep, "")).open(), "plus")
        self.setLayout(column(heading_row("YOUR OWN TRAITS", new), self._flow))
        self._show({trait.name for trait in held})

    @property
    def chosen(self) -> list[Trait]:
        return [self._known[name] for name, box in self._boxes.items() if box.isChecked()]

    def _show(self, ticked: set[str]) -> None:
        self._boxes = {
            name: check_box(name, checked=name in ticked, tip=trait.text) for name, trait in self._known.items()
        }
        lines: list[QWidget] = []
        for name, box in self._boxes.items():
            edit = button("", partial(self._edit, name), "pencil", "flat", f"Edit {name}")
            drop = button("", partial(self._forget, name), "close", "flat", f"Forget {name}")
            lines.append(frame(row((box, 1), edit, drop, spacing=0)))
        self._flow.set_items(lines)

    def _edit(self, name: str) -> None:
        TraitDialog(self, partial(self._keep, name), self._known[name]).open()

    def _keep(self, old_name: str, trait: Trait) -> None:
        ticked = {each.name for each in self.chosen} | {trait.name}
        with self._tools.notices.guarding():
            self._tools.own_items.keep(trait.name, *own_traits.as_data([trait]))
            if self._known.pop(old_name, None) and old_name != trait.name:
                self._tools.own_items.forget(old_name)
        self._known[trait.name] = trait
        self._show(ticked)

    def _forget(self, name: str) -> None:
        trait, own_items = self._known[name], self._tools.own_items
        with self._tools.notices.guarding():
            own_items.forget(name)
            undo = partial(own_items.keep, name, *own_traits.as_data([trait]))
            self._tools.notices.say(f"{name} is forgotten. Other sheets that have it keep it.", ("Undo", undo))
            ticked = {each.name for each in self.chosen}
            del self._known[name]
            self._show(ticked)


class WandererSheetForm(SheetForm):
    def __init__(self, combatant: Combatant, tools: HostTools) -> None:
        super().__init__()
        own = combatant.sheet
        self._order = list(own["traits"])
        self.numbers = {
            key: number_field(_TITLES[key], low - 1, high, own.get(key, low - 1), unset="By the rules")
            for key, (low, high) in sheet.NUMBER_KEYS.items()
        }
        self.skills = {name: number_field(name, -99, 99, own["skills"].get(name, 0)) for name in SKILLS}
        self.traits = {
            trait.name: check_box(trait.name, checked=trait.name in own["traits"], tip=trait.text)
            for trait in RULES.traits
        }
        self._own = _OwnTraits(sheet.read(combatant.sheet).own, tools)
        traits = QGridLayout()
        for index, box in enumerate(self.traits.values()):
            traits.addWidget(box, index % 5, index // 5)
        numbers, skills = (row(*map(named, boxes.values())) for boxes in (self.numbers, self.skills))
        parts = (Label("TRAITS", "heading"), traits, self._own, Label("SKILLS", "heading"), skills)
        self.setLayout(column(numbers, *parts, spacing=10))

    def options(self) -> dict[str, str]:
        traits = [name for name in dict.fromkeys([*self._order, *self.traits]) if self.traits[name].isChecked()]
        return {
            "traits": ", ".join(traits),
            sheet.OWN: json.dumps(own_traits.as_data(self._own.chosen)),
            **{key: text_of(box, unset="default") for key, box in (self.numbers | self.skills).items()},
        }
