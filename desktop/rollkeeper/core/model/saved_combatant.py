"""A combatant outside any encounter."""

from dataclasses import replace
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import NO_MARKS, PARTY, Combatant, Marks
from rollkeeper.core.model.state import State


@plain_data
class SavedCombatant:
    """A saved NPC, or one member of a saved party or wave. Its fields are a stored format."""

    name: str
    side: str
    sheet: dict[str, Any]
    realm: str = ""
    marks: Marks = NO_MARKS

    @property
    def is_player(self) -> bool:
        return self.side == PARTY if self.marks.player is None else self.marks.player

    def as_mob(self) -> "SavedCombatant":
        """Returns an NPC whose copies form a mob of its name."""
        return replace(self, marks=replace(self.marks, mob=names.split_number(self.name)[0]))

    @staticmethod
    def of(state: State, combatant: Combatant) -> "SavedCombatant":
        own = replace(state.marks_of(combatant.id), away=False)
        return SavedCombatant(combatant.name, combatant.side, combatant.sheet, combatant.realm, own)
