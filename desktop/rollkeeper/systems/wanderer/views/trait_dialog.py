"""The form in which a host makes a trait or a boss ability."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rollkeeper.core.common.errors import Refusal
from rollkeeper.systems.wanderer import own_traits
from rollkeeper.systems.wanderer.tables import MODES, RULES, EffectKind, Part, Trait
from rollkeeper.systems.wanderer.views.ability_fields import AbilityFields
from rollkeeper.widgets import theme, windows
from rollkeeper.widgets.controls import Choices, DropDown, button, field, number_field
from rollkeeper.widgets.forms import FormDialog, drop_down, on_change
from rollkeeper.widgets.layouts import STRETCH, column, discard, row, scrolling
from rollkeeper.widgets.text import Label

_EFFECTS = {
    "attack": "Attack",
    "advantage": "Advantage",
    "disadvantage": "Disadvantage",
    "heal": "Heal",
    "hide": "Hide, as Stealth does",
    "taunt": "Taunt",
    "go-first": "Go first",
    "widen-criticals": "Wider criticals",
    "add-hp": "More HP",
    "add-inspiration": "More Inspiration",
    "add-uses": "More uses",
    "stun": "Stun",
    "summon": "Summon",
}
_BLANK = Trait("", (Part("attack"),), uses=2, target="enemy")


class _PartRow(QWidget):
    changed = Signal()

    def __init__(self, part: Part) -> None:
        super().__init__()
        self._effect = drop_down("Effect", {part.do: _EFFECTS[part.do]}, part.do)
        self._on = drop_down("On which rolls", {key: f"on {text}" for key, text in own_traits.ROLLS.items()}, part.on)
        self._when = drop_down("When", own_traits.WHENS, part.when)
        self._of = DropDown("Of which trait", [trait.name for trait in RULES.traits if trait.uses])
        self._amount = number_field("Amount", 1, 99, part.amount)
        self._of.setCurrentText(part.of)
        self._summoned = field("Name of what is summoned", "Whelp", part.of if part.do == "summon" else "")
        self._hp = number_field("HP of each", 1, own_traits.MOST_SUMMONED_HP, part.hp)
        self._hp.setSuffix(" HP")
        self.remove = button("", None, "close", "flat", "Remove this effect")
        on_change(self.changed, self._effect, self._on, self._when, self._of, self._amount, self._summoned, self._hp)
        details = (self._on, 3), (self._when, 4), self._amount, (self._of, 3), (self._summoned, 3), self._hp
        self.setLayout(row((self._effect, 3), *details, self.remove))

    @property
    def attacks(self) -> bool:
        return self._effect.value == "attack"

    def read(self, *, passive: bool, lasting: bool) -> Part:
        """Shows only the controls that apply."""
        effects = own_traits.PASSIVE if passive else own_traits.ACTIVE
        effect: EffectKind = next((each for each in effects if each == self._effect.value), effects[0])
        self._effect.set_choices({each: _EFFECTS[each] for each in effects}, effect)
        leans = effect in MODES and not lasting
        values: dict[str, tuple[QWidget, bool, Any]] = {
            "on": (self._on, leans, self._on.value),
            "when": (self._when, leans, self._when.value),
            "amount": (self._amount, effect in own_traits.MOST, self._amount.value()),
            "of": (self._of, effect == "add-uses", self._of.value),
            "hp": (self._hp, effect == "summon", self._hp.value()),
        }
        self._summoned.setHidden(effect != "summon")
        self._amount.setSuffix({"stun": " turn(s)", "summon": " ×"}.get(effect, ""))
        for control, applies, _ in values.values():
            control.setHidden(not applies)
        part = Part(effect, **{key: value for key, (_, applies, value) in values.items() if applies})
        return replace(part, of=self._summoned.text().strip()) if effect == "summon" else part


class TraitDialog(FormDialog):
    def __init__(self, parent: QWidget, keep: Callable[[Trait], None], trait: Trait = _BLANK) -> None:
        super().__init__(parent, "Your own trait")
        self._keep_trait, self._parts, self._rows = keep, column(), list[_PartRow]()
        self._name = field("Name of the trait", "Tail Sweep", trait.name)
        self._glyph = Choices([""] * len(own_traits.GLYPHS), glyphs=own_traits.GLYPHS)
        for each, glyph in zip(self._glyph.buttons, own_traits.GLYPHS, strict=True):
            each.setAccessibleName(f"Icon: {glyph.replace('_', ' ')}")
            each.setChecked(glyph == (trait.glyph or own_traits.GLYPHS[0]))
        self._kind = Choices(["Active", "Passive"])
        self._kind.choose(trait.uses is None)
        self._uses = number_field("Uses a battle", 1, own_traits.MOST_USES, trait.uses or 1)
        targets = {str(key): f"Aimed at {text}" for key, text in own_traits.REACHES.items()}
        self._target = drop_down("Aimed at", targets, trait.target)
        self._uses.setSuffix(" a battle")
        self._meaning = Label(wrap=True)
        self._ability = AbilityFields(trait)
        self._ability.changed.connect(self._read)
        on_change(self._read, self._name, self._kind, self._target, self._uses)
        more = button("Add an effect", partial(self._add, Part("advantage")), "plus")
        top = self._name, self._glyph, row(self._kind, self._uses, (self._target, 1))
        effects = Label("EFFECTS", "heading"), self._parts, row(more, STRETCH), self._ability
        body = scrolling(column(*top, *effects, STRETCH, spacing=10), clips=False)
        self.lay_out((body, 1), self._meaning, keep=self._finish, width=33, text="Keep it")
        windows.fit(self, theme.em(36), theme.em(30))
        for part in trait.effects:
            self._add(part)

    def _add(self, part: Part) -> None:
        self._rows.append(made := _PartRow(part))
        made.changed.connect(self._read)
        made.remove.clicked.connect(lambda: self._remove(made))
        self._parts.addWidget(made)
        self._read()

    def _remove(self, part: _PartRow) -> None:
        self._rows.remove(part)
        discard(part)
        self._read()

    def _read(self) -> Trait | None:
        passive = bool(self._kind.index)
        self._uses.setHidden(passive)
        self._target.setHidden(passive)
        self._ability.setHidden(passive)
        self._ability.aim(self._target.value)
        lasting = not passive and (self._ability.is_resisted or not any(part.attacks for part in self._rows))
        name = self._name.text().strip()
        draft = Trait(
            name or "This trait",  # Having no name yet is not a fault.
            tuple(part.read(passive=passive, lasting=lasting) for part in self._rows),
            own_traits.GLYPHS[self._glyph.index],
            uses=None if passive else self._uses.value(),
            target="self" if passive else cast(Any, self._target.value),
        )
        trait = None
        try:
            checked = own_traits.checked(draft if passive else self._ability.added_to(draft))
            self._meaning.say(checked.text if name else f"{checked.text} Give it a name to keep it.")
            trait = checked if name else None
        except Refusal as refusal:
            self._meaning.say(str(refusal), "warning")
        self.keep_button.setEnabled(trait is not None)
        return trait

    def _finish(self) -> None:
        if trait := self._read():
            self._keep_trait(trait)
            self.accept()
