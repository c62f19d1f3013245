"""Sentius, as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rollkeeper.core import names
from rollkeeper.core.character import Adopted, Character, Problem
from rollkeeper.core.display import Action, Briefing, Chance, EffectPreset, Offer, Target, Tracker
from rollkeeper.core.events import Event, FactSet, Recorded
from rollkeeper.core.export import ExportSheet
from rollkeeper.core.model import Combatant, Exchange, Mode, Rank, Roll
from rollkeeper.core.reference import Article
from rollkeeper.core.state import State
from rollkeeper.core.system import RuleSystem
from rollkeeper.core.table import Events, Table
from rollkeeper.systems.sentius import (
    TITLE,
    acting,
    articles,
    attacks,
    checks,
    commands,
    conditions,
    export,
    fighter,
    moves,
    offers,
    resolving,
    roll_calls,
    rounds,
    sharing,
    sheets,
    tasks,
    upkeep,
    wounds,
)
from rollkeeper.systems.sentius.aid import SentiusAid
from rollkeeper.systems.sentius.character import SentiusCharacter, problems
from rollkeeper.systems.sentius.tables import RULES


def _own(character: Character) -> SentiusCharacter:
    assert isinstance(character, SentiusCharacter)
    return character


class Sentius(RuleSystem):
    key = "sentius"
    title = TITLE
    character_type = SentiusCharacter
    typed_numbers = ("dice", "3 4")
    numbers_run_on = True
    wound_keys = (fighter.CYBERNETIC, fighter.RATING, fighter.ARMOR, fighter.SUBDUED)
    turn_meters = (fighter.ACTIONS,)
    checks = roll_calls.SentiusChecks()
    aid = SentiusAid()
    switches = RULES.switches
    verbs = commands.VERBS

    def table_articles(self) -> Sequence[Article]:
        return articles.from_tables()

    def problems(self, character: Character) -> list[Problem]:
        return problems(_own(character))

    def summary(self, character: Character) -> str:
        own = _own(character).playable()
        health = [f"Health d{own.health_die}"] * bool(own.health_die)
        return ", ".join([own.vehicle or own.ancestry, *(weapon.label for weapon in own.weapons[:2]), *health])

    def as_spelt(self, character: Character) -> Character:
        return _own(character).as_spelt()

    def export_sheet(self, character: Character) -> ExportSheet:
        return export.export_sheet(_own(character))

    def adopt(self, sheet: ExportSheet, onto: Character | None, /) -> Adopted:
        return export.adopt(sheet, _own(onto) if onto else None)

    def share_data(self, character: Character, fits: Callable[[object], bool]) -> object:
        return sharing.share_data(_own(character), fits)

    def from_share(self, data: Any) -> dict[str, object]:
        return sharing.from_share(data)

    def battle_sheet(self, character: Character | None) -> dict[str, Any]:
        return sheets.of_character(_own(character) if character else None)

    def amend_sheet(self, sheet: Mapping[str, Any], options: Mapping[str, str], /) -> dict[str, Any]:
        return sheets.amend(sheet, options)

    def maxima(self, state: State, combatant: Combatant) -> dict[str, int]:
        return fighter.maxima(state, combatant)

    def is_down(self, combatant: Combatant) -> bool:
        return fighter.is_down(combatant)

    def down_word(self, combatant: Combatant) -> str:
        return fighter.down_word(combatant)

    def trackers(self, state: State, combatant: Combatant) -> list[Tracker]:
        return fighter.trackers(state, combatant)

    def notes(self, state: State, combatant: Combatant) -> list[str]:
        own, weapon, among = fighter.sheet(combatant), fighter.held(combatant), conditions.held(state, combatant)
        found = [f"{weapon.label}: {weapon.effects}"] if weapon else []
        found += [fighter.defenses_text(own, among), own.size]
        if (stride := fighter.stride(state, combatant)) is not None:
            found.append(f"Stride {stride}")
        if (vehicle := fighter.vehicle_of(state, combatant)) is not combatant and not state.marks_of(vehicle.id).hidden:
            found.append(f"in {vehicle.name}")
        if conditions.UNDERWATER in among and not own.vehicle:
            left = max(0, fighter.breath(own) - fighter.turns_submerged(state, combatant))
            found.append(f"{names.counted(left, 'round')} of breath")
        if (stages := moves.deck_stages(state, combatant, "Move")) is not None:
            found.append(f"on a ship ({RULES.difficulties[stages]})")
        if task := combatant.facts.get(fighter.TASK):
            found.append(f"{tasks.WORK[task['action']]}: {names.counted(task['left'], 'action')} to go")
        return found

    def report(self, state: State, combatant: Combatant) -> dict[str, Any]:
        health = combatant.meter(fighter.HEALTH)
        melee, ranged = fighter.defenses(fighter.sheet(combatant), conditions.held(state, combatant))
        return {
            "hp": health.value,
            "max_hp": health.maximum,
            "health_die": fighter.die(state, combatant, fighter.HEALTH) if health.maximum else None,
            "cybernetic_die": fighter.die(state, combatant, fighter.CYBERNETIC),
            "armor_rating": combatant.meter(fighter.RATING).value,
            "armor_die": fighter.die(state, combatant, fighter.ARMOR),
            "melee_defense": melee,
            "ranged_defense": ranged,
            "actions": combatant.meter(fighter.ACTIONS).value,
            "weapon": fighter.held_label(combatant) or None,
            "down": fighter.down_word(combatant) if fighter.is_down(combatant) else None,
        }

    def initiative_roll(self, state: State, combatant: Combatant, *, tiebreak: bool) -> Roll:
        return rounds.initiative_roll(combatant)

    def rank(self, state: State, combatant: Combatant, roll: Roll) -> Rank:
        return rounds.rank(state, combatant, roll.kept)

    def has_action_left(self, combatant: Combatant) -> bool:
        return combatant.meter(fighter.ACTIONS).value > 0

    def arrived(self, table: Table, combatant: Combatant) -> Events:
        return rounds.arrived(table.state, combatant)

    def edited(self, table: Table, combatant: Combatant, old_sheet: Mapping[str, Any]) -> Events:
        if old_sheet["weapons"] != combatant.sheet["weapons"]:
            yield FactSet(combatant.id, fighter.HELD, None)
        yield from rounds.refit_initiative(table.state, combatant, old_sheet)

    def struck(self, table: Table, entry: Sequence[Event]) -> Events:
        state = table.state
        for event in entry:
            match event:
                case FactSet(who, fighter.OUT | fighter.SUBDUED as fact, why) if why and who in state.combatants:
                    yield FactSet(who, fact, None)
                case FactSet(who, fighter.WAS_OUT, why) if who in state.combatants:
                    yield FactSet(who, fighter.OUT, why)
                    if why != fighter.FLED:
                        yield from conditions.keep_or_gain(state, state.combatants[who], conditions.UNDERWATER)
                case Recorded(moves.SHIP, sea) if sea and sea == state.records.get(moves.SHIP):
                    yield Recorded(moves.SHIP, None)

    def turn_began(self, table: Table, combatant: Combatant) -> Events:
        stale = [fighter.USED] if fighter.is_down(combatant) else [fighter.USED, fighter.SUBDUED]
        yield from [FactSet(combatant.id, fact, None) for fact in stale if fact in combatant.facts]

    def upkeep_before_turn(self, table: Table, combatant: Combatant) -> Events:
        return upkeep.turn_began(table, combatant)

    def upkeep_after_turn(self, table: Table, combatant: Combatant) -> Events:
        return upkeep.turn_ended(table, combatant)

    def round_ended(self, table: Table) -> Events:
        return rounds.ended(table)

    def round_began(self, table: Table) -> Events:
        return rounds.began(table)

    def actions(self, state: State, actor: Combatant) -> list[Action]:
        return acting.actions(state, actor)

    def targets(self, state: State, actor: Combatant, action: str) -> list[Target]:
        return acting.targets(state, self, actor, action)

    def act(
        self, table: Table, actor: Combatant, action: str, target: Combatant | None, options: Mapping[str, str]
    ) -> Events:
        return acting.act(table, actor, action, target, options)

    def offers(self, state: State) -> list[Offer]:
        return offers.offers(state, self)

    def personal_offers(self, combatant: Combatant) -> list[Offer]:
        return offers.personal_offers(combatant)

    def resolve(self, table: Table, exchange: Exchange) -> Events:
        return resolving.resolve(table, exchange)

    def brief(self, state: State, exchange: Exchange) -> Briefing:
        return resolving.brief(state, exchange)

    def rule_on(self, table: Table, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
        return resolving.rule_on(table, exchange, hit)

    def review(self, state: State, exchange: Exchange) -> Exchange | None:
        return resolving.review(state, exchange)

    def with_mode(self, roll: Roll, mode: Mode) -> Roll:
        """`adv` is one more Upgrade, `dis` one more Downgrade, and `flat` takes them all away."""
        if not checks.is_check(roll):
            return super().with_mode(roll, mode)
        now = roll.data["shift"]
        return checks.with_shift(roll, {"advantage": now + 1, "disadvantage": now - 1, "normal": 0}[mode])

    def describe_roll(self, roll: Roll) -> str:
        if roll.unsized or wounds.VEILED in roll.data:
            return f"{roll.purpose.title()} die"
        if roll_calls.awaits_rank(roll):
            return "rank unknown"
        return checks.describe(roll) if checks.is_check(roll) else super().describe_roll(roll)

    def total(self, roll: Roll) -> str:
        return f"total {checks.total(roll)}" if checks.is_check(roll) and not roll.owed else ""

    def report_roll(self, roll: Roll) -> dict[str, Any]:
        return {"dice": None if roll.unsized else list(roll.die_sizes), "bonus": roll.data.get("bonus", 0)}

    def chance(self, state: State, exchange: Exchange) -> Chance | None:
        return attacks.chance(state, exchange)

    def luck(self, roll: Roll) -> tuple[float, float] | None:
        return checks.luck(roll)

    def effect_presets(self) -> Sequence[EffectPreset]:
        return conditions.PRESETS


SYSTEM = Sentius()
