"""The host's NPCs, and saved parties and waves, for one rule system."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from pydantic import TypeAdapter, ValidationError

from rollkeeper.core.combatants import marks
from rollkeeper.core.common import names
from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.apply import apply
from rollkeeper.core.model.data import FOES
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.model.state import State
from rollkeeper.core.play import roster
from rollkeeper.core.ruleset.system import Context, RuleSystem
from rollkeeper.storage.database import Database
from rollkeeper.storage.saved_items import SavedItems


@cache
def _groups() -> TypeAdapter[list[SavedCombatant]]:
    return TypeAdapter(list[SavedCombatant])


def scratch_state(system: RuleSystem, saved: SavedCombatant, rules: Mapping[str, str] | None = None) -> State:
    """Returns a battle with only this combatant in it, from which to read what follows from the sheet."""
    context = Context(State(rules=dict(rules or {})), system, roll_die=lambda sides: 1)
    for event in roster.enter(context, replace(saved, name="Someone")):
        apply(context.state, event)
    return context.state


class SavedGroups:
    """Keeps groups of combatants by name. An NPC is kept as a group of one."""

    def __init__(self, items: SavedItems) -> None:
        self._items = items

    def contents(self) -> dict[str, list[SavedCombatant]]:
        found = {}
        for name, data in self._items.contents().items():
            with suppress(ValidationError):  # One that a newer Rollkeeper stored is left as it is.
                found[name] = _groups().validate_python(data)
        return found

    def keep(self, name: str, group: Sequence[SavedCombatant]) -> None:
        if not (name := names.one_line(name)[: roster.LONGEST_NAME]):
            raise Refusal("Give it a name first.")
        if not group:
            raise Refusal("There is nobody to save.")
        self._items.keep(name, _groups().dump_python(list(group), mode="json"))

    def forget(self, name: str) -> None:
        self._items.forget(name)


class Bestiary:
    def __init__(self, database: Database, system: RuleSystem) -> None:
        self._system = system
        self.npcs = SavedGroups(SavedItems(database, "npc", system.key))
        self.groups = SavedGroups(SavedItems(database, "group", system.key))

    def everything(self) -> dict[str, list[SavedCombatant]]:
        return self.npcs.contents() | self.groups.contents()

    def npc_named(self, name: str) -> SavedCombatant | None:
        return next((npc for own, [npc] in self.npcs.contents().items() if names.fold(own) == names.fold(name)), None)

    def keep_npc(self, npc: SavedCombatant, old_name: str = "") -> str:
        """Saves an NPC, but never over another of the same name, and returns its name."""
        if (holder := self.npc_named(npc.name)) and holder.name != old_name:
            raise Refusal(f"The library already has {holder.name}. Choose another name.")
        if len(npc.name) > roster.LONGEST_NAME:
            raise Refusal(f"A name is at most {roster.LONGEST_NAME} letters.")
        self.npcs.keep(npc.name, [npc])
        if old_name not in ("", npc.name):
            self.npcs.forget(old_name)
        return npc.name

    def blank(self) -> SavedCombatant:
        return SavedCombatant("", FOES, self._system.characters.battle_sheet(None))

    def amended(self, saved: SavedCombatant, options: dict[str, str]) -> SavedCombatant:
        """Returns the combatant as the keys of `set` would change it."""
        options = dict(options)
        name, side = names.one_line(options.pop("name", saved.name)), options.pop("side", saved.side)
        own = marks.amend(saved.marks, options, name)
        sheet = self._system.combatants.amend_sheet(saved.sheet, options)
        return replace(saved, name=name, side=side, marks=own, sheet=sheet)

    def add_samples(self) -> None:
        """Adds the sample NPCs, whose files hold the keys of `add`. None takes the place of the host's own."""
        for path in sorted(bundled("profiles", self._system.key, "npcs").glob("*.json")):
            given = json.loads(path.read_text(encoding="utf-8"))
            npc = self.amended(self.blank(), {k: v if isinstance(v, str) else json.dumps(v) for k, v in given.items()})
            if self.npc_named(npc.name) is None:
                self.npcs.keep(npc.name, [npc])
