"""A combatant as these rules see them: their sheet, their wounds and their conditions."""

from collections.abc import Mapping
from typing import Any, cast

from rollkeeper.core.combatants import effects
from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Combatant, Effect
from rollkeeper.core.model.events import Edited, FactSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Events
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.jorunis import gear, tables
from rollkeeper.systems.jorunis.gear import Armour, Weapon
from rollkeeper.systems.jorunis.sheet import Sheet
from rollkeeper.systems.jorunis.wounds import Wound

# These are the keys of meters.
BLOOD, ATTACK, DEFENCE = "blood", "attack", "defence"
# These are the keys of facts. Those that name another combatant hold their id.
WOUNDS, WOUNDS_TAKEN, FAINTED, DEAD = "wounds", "wounds-taken", "fainted", "dead"
READY, BRAWLING = "ready", "brawling"
SPENT, COSTS = "spent", ("isho", "colour")
ADVANTAGE, MAY_RETURN, MAY_HOLD = "advantage-over", "may-return-on", "may-hold"
OPENINGS = (ADVANTAGE, MAY_RETURN, MAY_HOLD)
SECOND_BLOW = "second-blow"  # It names the double attack that has a blow left.
# These are written beside a change, so that striking its log entry can take back that change alone.
_WOUNDS_BEFORE, _XP_CHANGE, _SPENT_CHANGE = "wounds-before", "xp-change", "spent-change"
# These are the names of effects.
PRONE, DISARMED, HOLD, BROKEN = "Prone", "Disarmed", "Hold", "Broken"
GLYPHS = {PRONE: "human_handsdown", DISARMED: "hand_back_right_off", HOLD: "kabaddi", BROKEN: "link_variant_off"}

UNARMED_SKILL = "Unarmed"


@plain_data
class Fighter:
    combatant: Combatant

    @staticmethod
    def at(state: State, who: int) -> "Fighter":
        return Fighter(state.combatants[who])

    @property
    def id(self) -> int:
        return self.combatant.id

    @property
    def name(self) -> str:
        return self.combatant.name

    @property
    def mention(self) -> str:
        return self.combatant.mention

    @property
    def sheet(self) -> Mapping[str, Any]:
        return self.combatant.sheet

    @property
    def details(self) -> Sheet:
        """Gives the sheet with the type of each key."""
        return cast(Sheet, self.combatant.sheet)

    def stat(self, name: str) -> int | None:
        return self.details["stats"].get(name)

    def skill(self, name: str) -> int | None:
        return next(
            (level for own, level in self.details["skills"].items() if names.fold(own) == names.fold(name)), None
        )

    @property
    def size(self) -> int:
        return tables.SIZES.get(self.details["race"], 0) if self.details["size"] is None else self.details["size"]

    @property
    def initiative(self) -> int:
        return self.details["initiative"] or 0

    @property
    def xp(self) -> int:
        return self.details["xp"] or 0

    @property
    def weapons(self) -> list[Weapon]:
        return [Weapon.model_validate(each) for each in self.details["weapons"]]

    def weapon(self, name: str) -> Weapon | None:
        return next((each for each in self.weapons if names.fold(each.label) == names.fold(name)), None)

    @property
    def ready(self) -> Weapon:
        """Gives the weapon that was last used or readied, or else the first on the sheet."""
        chosen = self.weapon(self.combatant.facts[READY]) if READY in self.combatant.facts else None
        return chosen or next((each for each in self.weapons if each.kind != gear.UNARMED), Weapon())

    @property
    def shoots(self) -> bool:
        """Says whether they go with the missiles in initiative, as dyshas do too (JOR-7)."""
        return self.ready.kind in (gear.MISSILE, gear.DYSHA) and BRAWLING not in self.combatant.facts

    def lacks(self, state: State, weapon: Weapon) -> str | None:
        """Names the condition that keeps a weapon from their hand. Disarmed holds for all if it names none."""
        held = {(e.name, e.tags) for e in state.effects_on(self.id) if weapon.is_carried}
        if (BROKEN, (weapon.label,)) in held:
            return BROKEN
        return DISARMED if weapon.is_held and held & {(DISARMED, ()), (DISARMED, (weapon.label,))} else None

    def defence_skill(self, state: State, defence: str) -> str:
        """Names the skill behind a defence. A skill that is named after the defence always comes first."""
        if defence not in (tables.BLOCK, tables.COUNTERSTRIKE):
            return defence
        named = (defence, "Shield") if defence == tables.BLOCK else (defence,)
        is_armed = self.ready.kind == gear.MELEE and not self.lacks(state, self.ready)
        in_hand = self.ready.skill_name if is_armed else UNARMED_SKILL
        return next((name for name in named if self.skill(name) is not None), in_hand)

    @property
    def layers(self) -> list[Armour]:
        return [Armour.model_validate(each) for each in self.details["armour"]]

    def armour(self, location: str, kind: str) -> int | None:
        """Gives their armour value, or None if nobody has said what they wear."""
        value = gear.protection(self.layers, location, kind)
        return 0 if value is None and self.details["armour_known"] else value

    @property
    def wounds(self) -> dict[str, Wound]:
        return {key: Wound.model_validate(each) for key, each in self.combatant.facts.get(WOUNDS, {}).items()}

    @property
    def bleeding(self) -> int:
        return sum(each["bleed"] for each in self.combatant.facts.get(WOUNDS, {}).values())

    @property
    def blood_lost(self) -> int:
        blood = self.combatant.meter(BLOOD)
        return blood.maximum - blood.value

    @property
    def is_dead(self) -> bool:
        blood = self.combatant.meter(BLOOD)
        return DEAD in self.combatant.facts or (blood.maximum > 0 and not blood.value)  # JOR-10

    @property
    def is_down(self) -> bool:
        return self.is_dead or FAINTED in self.combatant.facts

    def with_sheet(self, sheet: Mapping[str, Any]) -> Edited:
        return Edited(self.id, self.name, self.combatant.side, dict(sheet))

    def sheet_with(self, weapon: Weapon) -> dict[str, Any]:
        """Returns the sheet with this weapon on it, in the place of any that has the same name."""
        by_name = {names.fold(each.label): each.model_dump() for each in (*self.weapons, weapon)}
        return {**self.sheet, "weapons": list(by_name.values())}

    def forget(self, *facts: str) -> Events:
        yield from [FactSet(self.id, fact, None) for fact in facts if fact in self.combatant.facts]

    def set_flag(self, fact: str) -> Events:
        if fact not in self.combatant.facts:
            yield FactSet(self.id, fact, True)

    def take_wound(self, wound: Wound) -> Events:
        """Adds a wound. Its key is the number of wounds taken so far."""
        number = self.combatant.facts.get(WOUNDS_TAKEN, 0) + 1
        yield FactSet(self.id, WOUNDS_TAKEN, number)
        yield from self.change_wounds({str(number): wound})

    def change_wounds(self, changes: Mapping[str, Wound | None]) -> Events:
        """Replaces wounds by their keys. None removes a wound."""
        stored = self.combatant.facts.get(WOUNDS, {})
        yield FactSet(self.id, _WOUNDS_BEFORE, {key: stored.get(key) for key in changes})
        yield self._wounds_with({key: wound.model_dump() if wound else None for key, wound in changes.items()})

    def _wounds_with(self, changes: Mapping[str, object]) -> FactSet:
        merged = {**self.combatant.facts.get(WOUNDS, {}), **changes}
        return FactSet(self.id, WOUNDS, {key: merged[key] for key in sorted(merged, key=int) if merged[key]} or None)

    def change_xp(self, by: int) -> Events:
        by = max(-self.xp, min(by, gear.LARGEST - self.xp))
        yield FactSet(self.id, _XP_CHANGE, by)
        yield self.with_sheet({**self.sheet, "xp": self.xp + by})

    @property
    def spent(self) -> dict[str, int]:
        """Gives a tally alone, since how much isho and colour anyone has, and how it returns, is not published."""
        return {cost: self.combatant.facts.get(SPENT, {}).get(cost, 0) for cost in COSTS}

    def spend(self, amounts: Mapping[str, int], cost: Cost) -> Events:
        by = {key: max(-had, amounts.get(key, 0)) for key, had in self.spent.items()}
        yield FactSet(self.id, _SPENT_CHANGE, by)
        yield from cost.set_fact(self.combatant, SPENT, {key: had + by[key] for key, had in self.spent.items()})

    def take_back(self, event: FactSet) -> Events:
        if event.fact == _WOUNDS_BEFORE and event.value:
            yield self._wounds_with(event.value)
        elif event.fact == _XP_CHANGE and event.value:
            yield from self.change_xp(-event.value)
        elif event.fact == _SPENT_CHANGE and event.value:
            yield from self.spend({cost: -by for cost, by in event.value.items()}, Cost())
        elif event.fact in (FAINTED, DEAD):
            yield from self.forget(event.fact) if event.value else self.set_flag(event.fact)
        elif event.fact in (*OPENINGS, SECOND_BLOW) and event.value == self.combatant.facts.get(event.fact):
            yield from self.forget(event.fact)


def written_costs(costs: Mapping[str, int]) -> str:
    return names.listing(f"{amount} {cost}" for cost, amount in costs.items() if amount)


def condition(state: State, who: int, name: str, source: int | None = None) -> Effect | None:
    return next((e for e in state.effects_on(who) if e.name == name and source in (None, e.source)), None)


def add_condition(state: State, who: int, name: str, source: int | None = None, tags: tuple[str, ...] = ()) -> Events:
    """Gives someone a condition, which lasts until the host clears it (JOR-10)."""
    if not any((e.name, e.source, e.tags) == (name, source, tags) for e in state.effects_on(who)):
        yield from effects.begin(state, Effect(0, name, (who,), source, tags=tags))
