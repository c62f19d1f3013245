"""The widgets that a rule system supplies, from a `views` module in its folder."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rollkeeper.core.character import Character
from rollkeeper.core.model import Combatant
from rollkeeper.core.table import Command, Roller
from rollkeeper.widgets.notices import Notices


class Builder(QWidget):
    """Edits everything but a character's name and realm."""

    # The new character, and the name of the field if it is being typed in, so that one undo takes a whole run.
    edited = Signal(object, str)

    def show_character(self, character: Character) -> None:
        raise NotImplementedError


class SheetForm(QWidget):
    def options(self) -> dict[str, str]:
        """The keys of `set`."""
        raise NotImplementedError


class CheckForm(QWidget):
    def show_roller(self, combatant: Combatant) -> None:
        """For a form that depends on whose check it is."""

    def command(self, who: int) -> Command:
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class QuickTools:
    """What the window lends a system's Quick roll view."""

    copy_sentence: Callable[[str], None]
    copy_command: Callable[[str], None]
    roll_die: Roller
    characters: Callable[[], list[Character]]
    read_pool: Callable[[str], tuple[str, str, tuple[int, ...]] | None]  # From chat: who, which pool, its dice.


@dataclass(frozen=True, slots=True)
class SystemViews:
    builder: Callable[[Notices], Builder]
    sheet_form: Callable[[Combatant], SheetForm]
    check_form: Callable[[], CheckForm]
    quick_roll: Callable[[QuickTools], QWidget]
