"""Saving a fight's wounds and XP to the library's characters, as one step that can be undone."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from rollkeeper.core.model.character import Character
from rollkeeper.systems.jorunis import library_changes
from rollkeeper.systems.jorunis.character import JorunisCharacter
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.widgets.controls import button, menu_item
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.system_views import AfterBattle, HostTools
from rollkeeper.widgets.text import Label

_SAVE = "Save wounds and XP to the library"


@dataclass(slots=True)
class _Unsaved:
    notes: dict[str, Any]
    characters: dict[int, Character] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)


def _unsaved(tools: HostTools) -> _Unsaved:
    state, unsaved = tools.state(), _Unsaved(tools.library.notes())
    for own in map(Fighter, state.lineup()):
        key, old = tools.library.find(own.combatant) or (0, None)
        if not isinstance(old, JorunisCharacter):
            continue
        note = f"{own.id}:{key}"
        new = library_changes.updated(state, own, old, unsaved.notes.get(note))
        if changes := "; ".join(library_changes.described(old, new)):
            unsaved.characters[key], unsaved.notes[note] = new, library_changes.condition(state, own)
            unsaved.lines.append(f"{own.name} — {changes}.")
    return unsaved


def _save(tools: HostTools, changed: Callable[[], None]) -> None:
    def take_back() -> None:
        undo()
        tools.notices.say("The library is as it was before the save.")
        changed()

    with tools.notices.guarding():
        if (unsaved := _unsaved(tools)).characters:
            undo = tools.library.save(unsaved.characters, unsaved.notes)
            tools.notices.say(f"Saved to the library: {' '.join(unsaved.lines)}", ("Undo the save", take_back))
        else:
            tools.notices.say("The library has all these wounds and XP already.")
        changed()


def fill_menu(menu: QMenu, tools: HostTools) -> None:
    """Offers the save at any time, since the host may end a fight before a side has won."""
    save = partial(_save, tools, lambda: None)
    menu_item(menu, _SAVE, save, "content_save_outline").setEnabled(bool(_unsaved(tools).characters))


class SaveCard(AfterBattle):
    def __init__(self, tools: HostTools) -> None:
        super().__init__()
        self._tools, self._changes = tools, Label(wrap=True)
        self._save = button(_SAVE, partial(_save, tools, self.refresh), "content_save_outline")
        self.setLayout(column(self._changes, row(self._save, STRETCH)))

    def refresh(self) -> None:
        lines = _unsaved(self._tools).lines
        self._changes.say("\n".join(lines))
        self._save.setVisible(bool(lines))
