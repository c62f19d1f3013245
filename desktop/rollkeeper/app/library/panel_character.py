"""One character in a player's own hands: what is left of their bars and uses, and their cooldowns.

It needs no encounter.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from math import ceil

from rollkeeper import systems
from rollkeeper.app.library import bestiary, panel_profile
from rollkeeper.app.library.panel_profile import TraitCost
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model import profile
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import PARTY, Meter
from rollkeeper.core.model.export_sheet import Slot
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.storage.database import Database
from rollkeeper.storage.settings import PanelState, Settings


class PanelCharacter:
    """It stores what is spent, not what is left, so that a change to the build carries over."""

    def __init__(self, database: Database, key: int, character: Character, clock: Callable[[], float]) -> None:
        self._setting, self.character, self._clock = Settings(database).panel.of(key), character, clock
        self.system = systems.load(character.system)
        sheet = self.system.characters.export_sheet(self.system.panel.for_slots(character))
        self.slots = sheet.slots
        self.costs = self._costs()
        self._bars = list(panel_profile.bars(character, has_resource=sheet.resource is not None))
        self._stored = self._setting.get()
        self._work_out()
        # A tick for one roll does not outlast the panel.
        self._stored = self._stored | {"ticked": sorted(self.ticked - {t.name for t in self.ticks if t.for_roll})}
        self._work_out()

    def _costs(self) -> list[TraitCost]:
        character = self.character
        if character.is_free_form:
            return [panel_profile.cost(character, slot) for slot in profile.used_traits(character.profile)]
        # The profile numbers the traits as they are exported, and the panel may show others.
        exported = enumerate(self.system.characters.export_sheet(character).slots, 1)
        costs = {slot.name: panel_profile.cost(character, place) for place, slot in exported}
        return [costs.get(slot.name, TraitCost()) for slot in self.slots]

    def _work_out(self) -> None:
        saved = SavedCombatant("You", PARTY, self.system.characters.battle_sheet(self.character))
        self.state = bestiary.scratch_state(self.system, saved, self._stored.get("rules", {}))
        [self.player] = self.state.combatants.values()
        self.player.name = self.character.label
        own = dict(self.player.meters)
        bars = {bar.meter: Meter(bar.value, bar.maximum) for bar in self._bars}
        self._from_profile = bars | {key: own[key] for key in self.system.panel.profile_meters}
        # A bar that the profile now gives another value starts from there, or one wound would count twice.
        began = self._stored.get("began", {})
        moved = {key for key, meter in self._from_profile.items() if began.get(key, meter.value) != meter.value}
        self._spent = {key: by for key, by in self._stored.get("spent", {}).items() if key not in moved}
        self.meters = {
            key: Meter(max(0, min(meter.value - self._spent.get(key, 0), meter.maximum)), meter.maximum)
            for key, meter in (own | bars).items()
        }
        self.player.meters.update({key: self.meters[key] for key in own})
        ruled = self.system.combatants.trackers(self.state, self.player)
        self.trackers = [each for each in ruled if self.system.panel.shows(each)]
        for bar in self._bars:
            left = self.meters[bar.meter].value
            self.trackers.append(replace(bar, value=left, text=str(left) if bar.meter in panel_profile.ARMOURS else ""))
        self.ticks = self.system.panel.ticks(self.state, self.player)
        self.ticked = frozenset(self._stored.get("ticked", [])) & {tick.name for tick in self.ticks}

    def _now(self) -> PanelState:
        began = {key: meter.value for key, meter in self._from_profile.items()}
        return self._stored | {"spent": self._spent, "ticked": sorted(self.ticked), "began": began}

    def _store(self, changes: PanelState) -> None:
        self._setting.set(stored := self._now() | changes)
        self._stored = stored
        self._work_out()

    def uses_of(self, slot: Slot) -> Tracker | None:
        ruled = (each for each in self.trackers if each.meter in self.player.meters)
        return next((each for each in ruled if each.style == "uses" and each.label == slot.tick), None)

    def _spent_after(self, changes: Mapping[str, int]) -> dict[str, int]:
        spent = dict(self._spent)
        for key, by in changes.items():
            meter = self.meters.get(key, Meter(0, 0))
            spent[key] = spent.get(key, 0) + meter.value - max(0, min(meter.value + by, meter.maximum))
        return spent

    def change(self, changes: Mapping[str, int]) -> None:
        """Changes meters, and holds each between nothing and its maximum."""
        self._store({"spent": self._spent_after(changes)})

    def _cooldown_key(self, index: int) -> str:
        return self.slots[index].tick or self.slots[index].name

    def cooldown_left(self, index: int) -> str:
        """Says how long a trait is still on cooldown, or nothing if it is ready."""
        key, cost = self._cooldown_key(index), self.costs[index]
        if (turns := min(self._stored.get("turns_left", {}).get(key, 0), cost.turns)) > 0:
            return names.counted(turns, "turn")
        seconds = min(ceil(self._stored.get("ready_at", {}).get(key, 0) - self._clock()), cost.seconds)
        return panel_profile.duration(seconds) if seconds > 0 else ""

    def price_of(self, index: int) -> str:
        cost = self.costs[index]
        label = next((bar.label for bar in self._bars if bar.meter == cost.bar), "")
        return f"{cost.price} {label}" if label and cost.price else ""

    def is_played(self, index: int) -> bool:
        """Says whether using a trait changes anything here."""
        slot = self.slots[index]
        return self.uses_of(slot) is not None or (slot.uses is not None and self.costs[index] != TraitCost())

    def why_not(self, index: int) -> str:
        """Says why a trait cannot be used now, if it cannot."""
        slot, cost = self.slots[index], self.costs[index]
        if (uses := self.uses_of(slot)) and not uses.value:
            return f"{slot.name} has no uses left. A right click gives one back."
        if left := self.cooldown_left(index):
            return f"{slot.name} is ready in {left}. A right click takes its last use back."
        if cost.price and cost.bar not in self.meters:
            bar = "mana" if cost.bar == panel_profile.MANA else "custom resource"
            return f"{slot.name} costs {cost.price} from the {bar} bar, which is turned off in this character."
        if cost.price and (held := self.meters[cost.bar].value) < cost.price:
            return f"{slot.name} costs {self.price_of(index)}, and you have {held}."
        return ""

    def use(self, index: int, *, taking_back: bool = False) -> None:
        """Spends a trait's use and its price and starts its cooldown, or takes all that back."""
        if not taking_back and (reason := self.why_not(index)):
            raise Refusal(reason)
        cost, key, sign = self.costs[index], self._cooldown_key(index), 1 if taking_back else -1
        changes = {cost.bar: sign * cost.price} if cost.price else {}
        if uses := self.uses_of(self.slots[index]):
            changes[uses.meter] = sign
        turns, ready_at = dict(self._stored.get("turns_left", {})), dict(self._stored.get("ready_at", {}))
        turns[key] = 0 if taking_back else cost.turns
        ready_at[key] = 0 if taking_back else ceil(self._clock()) + cost.seconds
        self._store({"spent": self._spent_after(changes), "turns_left": turns, "ready_at": ready_at})

    def next_turn(self) -> Callable[[], None]:
        """Takes a turn off each cooldown that is counted in turns, and returns a function that undoes this."""
        turns = self._stored.get("turns_left", {})
        self._store({"turns_left": {key: left - 1 for key, left in turns.items() if left > 1}})
        return partial(self._store, {"turns_left": turns})

    def tick(self, name: str, *, on: bool) -> None:
        self._store({"ticked": sorted(self.ticked | {name} if on else self.ticked - {name})})

    def set_rules(self, rules: Mapping[str, str]) -> None:
        self._store({"rules": dict(rules)})

    def new_battle(self) -> Callable[[], None]:
        """Refills everything, and returns a function that undoes this. Cooldowns on the clock run on."""
        undo = partial(self._store, self._now())
        # The profile may have begun a bar below its maximum.
        filled = (key for key in self._from_profile if key not in (*panel_profile.ARMOURS, panel_profile.PROGRESS))
        spent = {key: self._from_profile[key].value - self._from_profile[key].maximum for key in filled}
        self._store({"spent": spent, "ticked": [], "turns_left": {}})
        return undo
