"""A sheet's weapons, and the form for one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rollkeeper.systems.sentius import weapons
from rollkeeper.systems.sentius.character import SentiusCharacter
from rollkeeper.systems.sentius.tables import RULES
from rollkeeper.systems.sentius.weapons import Weapon
from rollkeeper.widgets import icons
from rollkeeper.widgets.builder import Editor
from rollkeeper.widgets.controls import DropDown, button, check_box, field, number_field
from rollkeeper.widgets.forms import FormDialog, named_row
from rollkeeper.widgets.layouts import column, frame, grid, heading_row, refill, row, titled
from rollkeeper.widgets.text import ElidedLabel, Label


class WeaponDialog(FormDialog):
    def __init__(self, parent: QWidget, old: Weapon, keep: Callable[[Weapon], None]) -> None:
        super().__init__(parent, "A weapon")
        self._name = field("Weapon name", "Name (optional)", old.name)
        self._name.setMaxLength(weapons.LONGEST_NAME)
        self._type, self._skill = DropDown("Type"), DropDown("Skill")
        self._type.set_choices({kind: f"{kind}, {each.span} Wounds" for kind, each in RULES.weapons.items()}, old.type)
        self._wounds = number_field("Wounds", 0, weapons.LARGEST, old.wounds or 0)
        self._rof = number_field("Rate of fire", 1, weapons.LARGEST, old.rof)
        self._piercing = number_field("Armor Piercing", 0, weapons.LARGEST, old.armor_piercing)
        self._ammo = number_field("Ammo", 0, weapons.MOST_AMMO, old.capacity, unset="Not counted")
        self._traits = {trait: check_box(trait, tip=text) for trait, text in RULES.traits.items()}
        self._fit_to_type(old)
        self._type.activated.connect(
            lambda: self._fit_to_type(Weapon(type=self._type.value, traits=self._own_traits()).playable())
        )

        def submit() -> None:
            keep(self._weapon())
            self.accept()

        kind, numbers = (
            named_row(self._type, self._skill),
            named_row(self._wounds, self._rof, self._piercing, self._ammo),
        )
        traits = Label("TRAITS", "heading"), grid(self._traits.values(), 3)
        self.lay_out(titled("Name", self._name), kind, numbers, *traits, keep=submit, width=25)

    def _fit_to_type(self, weapon: Weapon) -> None:
        """What comes with the type is shown, and cannot be changed."""
        self._wounds.setRange(*weapon.row.wounds)
        self._skill.set_choices({skill: skill for skill in RULES.weapon_skills}, weapon.skill)
        for trait, box in self._traits.items():
            box.setChecked(trait in weapon.all_traits)
            box.setEnabled(trait not in weapon.row.traits)

    def _own_traits(self) -> list[str]:
        return [trait for trait, box in self._traits.items() if box.isChecked() and box.isEnabled()]

    def _weapon(self) -> Weapon:
        return Weapon(
            name=self._name.text(),
            type=self._type.value,
            wounds=self._wounds.value(),
            skill=self._skill.value,
            rof=self._rof.value(),
            armor_piercing=self._piercing.value(),
            traits=self._own_traits(),
            ammo=self._ammo.value(),
        ).playable()


class WeaponPanel(Editor[SentiusCharacter]):
    def __init__(self) -> None:
        super().__init__(SentiusCharacter())
        self._lines, self._shown = column(spacing=4), list[Weapon]()
        self._add = button("Add a weapon…", lambda: self._ask(len(self._shown)), "plus")
        self.setLayout(
            column(
                heading_row("WEAPONS", self._add), self._lines, Label("The first starts in hand.", "small"), spacing=4
            )
        )

    def refresh(self) -> None:
        shown = [weapon.playable() for weapon in self.character.weapons]
        self._add.setEnabled(len(shown) < weapons.MOST)
        if shown != self._shown:
            self._shown = shown
            refill(self._lines, [self._line(place, weapon) for place, weapon in enumerate(shown)])

    def _line(self, place: int, weapon: Weapon) -> QWidget:
        ammo = f" · Ammo {weapon.capacity}" if weapon.capacity else ""
        about = Label(f"{weapon.type} · {weapon.skill} · {weapon.effects}{ammo}", "small", wrap=True)
        words = column(ElidedLabel(weapon.label, "strong"), about, spacing=0)
        buttons = [
            button("", partial(self._ask, place), "pencil", "flat", f"Edit {weapon.label}"),
            button("", partial(self._replace, place, None), "close", "flat", f"Remove {weapon.label}"),
        ]
        if place:
            first = button("", partial(self._put_first, place), "arrow_up", "flat", f"Start with {weapon.label}")
            buttons.insert(0, first)
        return frame(row(icons.picture(weapon.row.glyph, 1.3), (words, 1), *buttons, margin=5), "card")

    def _ask(self, place: int) -> None:
        old = self._shown[place] if place < len(self._shown) else Weapon(type=next(iter(RULES.weapons))).playable()
        WeaponDialog(self, old, partial(self._replace, place)).open()

    def _replace(self, place: int, new: Weapon | None) -> None:
        own = self.character.weapons
        self.change({"weapons": [*own[:place], *([new] if new else []), *own[place + 1 :]]})

    def _put_first(self, place: int) -> None:
        own = self.character.weapons
        self.change({"weapons": [own[place], *own[:place], *own[place + 1 :]]})
