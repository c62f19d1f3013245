"""Forms for the player's own weapons and abilities."""

from collections.abc import Callable, Mapping
from typing import get_args

from PySide6.QtWidgets import QFormLayout, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.model.markup import room_beside
from rollkeeper.systems.sonder.character import SonderCharacter
from rollkeeper.systems.sonder.export import ability_text
from rollkeeper.systems.sonder.tables import (
    A_DEFENSE,
    COSTS,
    RULES,
    Ability,
    AbilityType,
    Kind,
    Power,
    Reach,
    Weapon,
    find,
)
from rollkeeper.widgets.controls import field, number_field
from rollkeeper.widgets.forms import FormDialog, drop_down
from rollkeeper.widgets.text import Label
from rollkeeper.widgets.writing.editor import MarkupEditor
from rollkeeper.widgets.writing.icon_field import IconField


def _ask(parent: QWidget, title: str, rows: Mapping[str, QWidget], keep: Callable[[], str]) -> None:
    """`keep` returns what is wrong, if anything."""
    dialog, form, fault = FormDialog(parent, title), QFormLayout(), Label(wrap=True)
    for label, widget in rows.items():
        form.addRow(label, widget)

    def submit() -> None:
        if reason := keep():
            fault.say(reason, "bad")
        else:
            dialog.accept()

    dialog.lay_out(form, fault, keep=submit, width=24, spacing=6)
    fault.hide()
    dialog.open()


def _plain(options: object) -> dict[str, str]:
    return {each: each for each in get_args(options)}


def _name_fault(name: str, old: str, taken: Mapping[str, object]) -> str:
    if not names.squash(name):
        return "It needs a name."
    return f'The name "{name}" is already taken.' if find(name, [each for each in taken if each != old]) else ""


def ask_weapon(parent: QWidget, character: SonderCharacter, old: Weapon, keep: Callable[[Weapon], None]) -> None:
    name = field("Name", text=old.name)
    kinds = {"kind": Kind, "power": Power, "reach": Reach}
    pickers = {key: drop_down(key.capitalize(), _plain(options), getattr(old, key)) for key, options in kinds.items()}

    def submit() -> str:
        new = old.model_copy(update={"name": names.one_line(name.text()), **{k: p.value for k, p in pickers.items()}})
        if not (fault := _name_fault(new.name, old.name, character.all_weapons)):
            keep(new)
        return fault

    _ask(parent, "Your own weapon", {"Name": name, **{k.capitalize(): p for k, p in pickers.items()}}, submit)


def ask_ability(parent: QWidget, character: SonderCharacter, old: Ability, keep: Callable[[Ability], None]) -> None:
    pools = {pool: pool for pool in (f"{main} + {sub}" for main in RULES.main_skills for sub in character.sub_skills)}
    name, reach = (
        field("Name", text=old.name),
        field("Range", "self, touch, melee, weapon, cantrip, or blocks", old.range),
    )
    pickers = {
        "cost": drop_down("Cost", {str(cost): title for cost, title in COSTS.items()}, old.cost),
        "type": drop_down("Type", _plain(AbilityType), old.type),
        "roll": drop_down("Roll", {"": "None", **pools}, old.roll),
        "against": drop_down("Against", {"": "Nothing", A_DEFENSE: "A defense", **pools}, old.against),
    }
    charge = number_field("Charge time", 1, 99, old.charge)
    duration = number_field("Duration", 0, 99, old.duration, "None")
    heal = number_field("Heals", 0, 9999, old.heal, "None")
    text, icon = MarkupEditor("What it does", height=4, exported=True), IconField("DiceMaster icon")
    text.show_text(old.text, title=old.name, limit=room_beside(ability_text(old)))
    icon.show_icon(old.icon)

    def submit() -> str:
        typed = {"name": names.one_line(name.text()), "range": names.fold(reach.text()), "text": text.text}
        typed["icon"] = icon.short_value.strip() or old.icon
        numbers = {"charge": charge.value(), "duration": duration.value(), "heal": heal.value()}
        new = old.model_copy(update={**typed, **numbers, **{key: picker.value for key, picker in pickers.items()}})
        fault = _name_fault(new.name, old.name, character.all_abilities) or " ".join(character.faults_of(new))
        if not fault:
            keep(new)
        return fault

    rows = {"Name": name, **{key.capitalize(): picker for key, picker in pickers.items()}, "Range": reach}
    rows |= {
        "Charge time, in turns": charge,
        "Duration, in rounds": duration,
        "Heals, in HP": heal,
        "What it does": text,
        "DiceMaster icon": icon,
    }
    _ask(parent, "Your own ability", rows, submit)
