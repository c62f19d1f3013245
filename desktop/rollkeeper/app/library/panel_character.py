"""One character in a player's own hands: what is left of their health and uses. It needs no encounter."""

from collections.abc import Callable, Mapping
from functools import partial

from rollkeeper import systems
from rollkeeper.app.library import bestiary
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import PARTY, Meter
from rollkeeper.core.model.export_sheet import Slot
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.storage.database import Database
from rollkeeper.storage.settings import Settings


class PanelCharacter:
    """It stores what is spent, not what is left, so that a change to the build carries over."""

    def __init__(self, database: Database, key: int, character: Character) -> None:
        self._setting, self.character = Settings(database).panel.of(key), character
        self.system = systems.load(character.system)
        self.slots = self.system.characters.export_sheet(self.system.panel.for_slots(character)).slots
        stored = self._setting.get()
        self._spent: dict[str, int] = stored.get("spent", {})
        self.ticked = frozenset(stored.get("ticked", []))
        self._rules: dict[str, str] = stored.get("rules", {})
        self._work_out()
        # A tick for one roll does not outlast the panel.
        self.ticked -= {tick.name for tick in self.ticks if tick.for_roll}

    def _work_out(self) -> None:
        saved = SavedCombatant("You", PARTY, self.system.characters.battle_sheet(self.character))
        self.state = bestiary.scratch_state(self.system, saved, self._rules)
        [self.player] = self.state.combatants.values()
        self.player.name = self.character.label
        for key, meter in self.player.meters.items():
            left = max(0, min(meter.value - self._spent.get(key, 0), meter.maximum))
            self.player.meters[key] = Meter(left, meter.maximum)
        self.trackers = [each for each in self.system.combatants.trackers(self.state, self.player) if not each.per_turn]
        self.ticks = self.system.panel.ticks(self.state, self.player)
        self.ticked &= {tick.name for tick in self.ticks}

    def _store(self, spent: Mapping[str, int], ticked: frozenset[str], rules: Mapping[str, str]) -> None:
        self._setting.set({"spent": dict(spent), "ticked": sorted(ticked), "rules": dict(rules)})
        self._spent, self.ticked, self._rules = dict(spent), ticked, dict(rules)
        self._work_out()

    def uses_of(self, slot: Slot) -> Tracker | None:
        return next((each for each in self.trackers if each.style == "uses" and each.label == slot.tick), None)

    def change(self, changes: Mapping[str, int]) -> None:
        """Changes meters, and holds each between nothing and its maximum."""
        spent = dict(self._spent)
        for key, by in changes.items():
            meter = self.player.meter(key)
            spent[key] = spent.get(key, 0) + meter.value - max(0, min(meter.value + by, meter.maximum))
        self._store(spent, self.ticked, self._rules)

    def tick(self, name: str, *, on: bool) -> None:
        self._store(self._spent, self.ticked | {name} if on else self.ticked - {name}, self._rules)

    def set_rules(self, rules: Mapping[str, str]) -> None:
        self._store(self._spent, self.ticked, rules)

    def new_battle(self) -> Callable[[], None]:
        """Restores everything that was spent, and returns a function that undoes this."""
        undo = partial(self._store, self._spent, self.ticked, self._rules)
        self._store({}, frozenset(), self._rules)
        return undo
