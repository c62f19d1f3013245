"""The widgets that a rule system supplies, from a `views` module in its folder."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtWidgets import QMenu, QWidget

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.character import Character
from rollkeeper.widgets.builder import Editor
from rollkeeper.widgets.notices import Notices

if TYPE_CHECKING:  # The Characters page shows a builder without loading the engine.
    from rollkeeper.core.model.data import Combatant
    from rollkeeper.core.model.state import State
    from rollkeeper.core.ruleset.system import Command, Roller

Builder = Editor[Any]  # It edits everything but a character's name and realm.


class SheetForm(QWidget):
    def options(self) -> dict[str, str]:
        """Gives the form's values as keys of the `set` command."""
        raise NotImplementedError


class Inspector(QWidget):
    """Shows more about one combatant than a row of the board can hold, such as a body diagram."""

    def show_combatant(self, combatant: Combatant) -> None:
        raise NotImplementedError


class AfterBattle(QWidget):
    """Stands on the victory card, with what a system has left to do once a fight is over."""

    def refresh(self) -> None:
        raise NotImplementedError


class WrittenRuleForm(QWidget):
    """Edits a house rule whose value is lines of text, such as roll tables."""

    is_edited = False  # It is true once the host has changed what `show_value` showed.

    def show_value(self, value: str) -> None:
        raise NotImplementedError

    def value(self) -> str:
        """Gives the rule's lines, or raises a refusal that says which part of the form cannot be read."""
        raise NotImplementedError


class OwnItems(Protocol):
    """Keeps what the host has made, as JSON values by name, from one encounter to the next."""

    def contents(self) -> dict[str, Any]: ...

    def keep(self, name: str, value: Any) -> None: ...

    def forget(self, name: str) -> None: ...


class LibraryLink(Protocol):
    """Joins the open event to the library's characters. `notes` are a system's own, on what it has saved from it."""

    def find(self, combatant: Combatant) -> tuple[int, Character] | None: ...

    def notes(self) -> dict[str, Any]: ...

    def save(self, characters: Mapping[int, Character], notes: Mapping[str, Any]) -> Callable[[], None]:
        """Stores both as one step, and returns the function that undoes it."""


@plain_data
class HostTools:
    """Holds what the window lends a system's parts of the battle."""

    state: Callable[[], State]
    run: Callable[[Command], bool]  # It gives False if refused, and the reason is then in `notices`.
    notices: Notices
    own_items: OwnItems
    choose_files: Callable[[str, str], list[Path]]  # It takes a title and a filter.
    save_file: Callable[[str, str, Callable[[Path], None]], None]  # It takes a name, a suffix and a writer.
    library: LibraryLink


@plain_data
class QuickTools:
    """Holds what the window lends a system's Quick roll view."""

    copy_sentence: Callable[[str], None]
    copy_command: Callable[[str], None]
    roll_die: Roller
    characters: Callable[[], list[Character]]
    read_pool: Callable[[str], tuple[str, str, tuple[int, ...]] | None]  # It finds who, pool and dice in chat.


@plain_data
class SystemViews:
    builder: Callable[[Notices], Builder] | None  # A system whose character is only a profile has none.
    sheet_form: Callable[[Combatant, HostTools], SheetForm]
    quick_roll: Callable[[QuickTools], QWidget]
    inspector: Callable[[HostTools], Inspector] | None = None
    fill_menu: Callable[[QMenu, HostTools], None] | None = None  # It adds to the battle menu.
    written_rule: Callable[[State], WrittenRuleForm] | None = None  # It stands for the switch that has `read`.
    after_battle: Callable[[HostTools], AfterBattle] | None = None
