"""SDN, as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rollkeeper.core.character import Adopted, Character, Problem
from rollkeeper.core.display import Action, Briefing, Chance, Offer, Target, Tracker
from rollkeeper.core.events import Event
from rollkeeper.core.export import ExportSheet
from rollkeeper.core.model import Combatant, Exchange, Rank, Roll
from rollkeeper.core.reference import Article
from rollkeeper.core.state import State
from rollkeeper.core.system import RuleSystem
from rollkeeper.core.table import Events, Table
from rollkeeper.systems.sdn import (
    TITLE,
    actions,
    asking,
    attacks,
    checks,
    commands,
    complications,
    export,
    initiative,
    odds,
    rolls,
    rules,
    sharing,
    sheet,
    stats,
    wounds,
)
from rollkeeper.systems.sdn.aid import SdnAid
from rollkeeper.systems.sdn.character import MAX_HEALTH, SdnCharacter, problems
from rollkeeper.systems.sdn.checks import AttributeChecks
from rollkeeper.systems.sdn.stats import ACTION, HEALTH, MOVE, Stats, shown


@dataclass(frozen=True, slots=True)
class _Kind:
    brief: Callable[[State, Exchange], Briefing]
    review: Callable[[State, Exchange], Exchange | None]
    resolve: Callable[[Table, Exchange], Events]


_KINDS = {
    attacks.ATTACK: _Kind(attacks.brief_attack, attacks.review_attack, attacks.resolve_attack),
    attacks.DAMAGE: _Kind(attacks.brief_damage, attacks.review_damage, attacks.resolve_damage),
    wounds.HEALING: _Kind(wounds.brief_healing, wounds.review_healing, wounds.resolve_healing),
    wounds.HARM: _Kind(wounds.brief_harm, wounds.review_harm, wounds.resolve_harm),
    checks.KIND: _Kind(checks.brief, checks.review, checks.resolve),
    initiative.KIND: _Kind(initiative.brief, initiative.review, initiative.resolve),
}


def _own(character: Character) -> SdnCharacter:
    assert isinstance(character, SdnCharacter)
    return character


class Sdn(RuleSystem):
    key = "sdn"
    title = TITLE
    character_type = SdnCharacter
    typed_numbers = ("dice", "2 9 3")
    numbers_run_on = True
    rolls_under = True
    turn_meters = (ACTION, MOVE)
    checks = AttributeChecks()
    aid = SdnAid()
    switches = rules.SWITCHES
    verbs = commands.VERBS

    def vocabulary(self, placeholder: str) -> Sequence[str]:
        return {"SKILL": rules.ATTRIBUTES, "BAND": rules.BANDS}.get(placeholder, ())

    def table_articles(self) -> Sequence[Article]:
        dice = (f"From level {level}: d{sides}." for level, sides in rules.DIE_FROM_LEVEL.items())
        bands = (f"From Mobility {max(score, 1)}: {band}." for score, band in rules.BAND_FROM_MOBILITY.items())
        chances = (
            f"T {target}: " + ", ".join(f"{float(p):.0%} {result}" for result, p in odds.check_odds(target).items())
            for target in range(1, rules.SIDES + 2)
        )
        return [
            Article("Tables", "The damage die", "\n".join(dice), glyph="dice_d6"),
            Article("Tables", "How far a move goes", "\n".join(bands), glyph="run"),
            Article("Tables", "The odds of a check", "\n".join(chances), glyph="percent"),
        ]

    def problems(self, character: Character) -> list[Problem]:
        return problems(_own(character))

    def summary(self, character: Character) -> str:
        own = _own(character)
        scores = [f"{name} {score}" for name, score in own.scores.items() if score != rules.FIRST_SCORE]
        return ", ".join([f"Level {own.level}", *scores])

    def as_spelt(self, character: Character) -> Character:
        return _own(character).as_spelt()

    def export_sheet(self, character: Character) -> ExportSheet:
        return export.export_sheet(_own(character))

    def adopt(self, found: ExportSheet, onto: Character | None, /) -> Adopted:
        return export.adopt(found, _own(onto) if onto else None)

    def share_data(self, character: Character, fits: Callable[[object], bool]) -> object:
        return sharing.share_data(_own(character), fits)

    def from_share(self, data: Any) -> dict[str, object]:
        return sharing.from_share(data)

    def battle_sheet(self, character: Character | None) -> dict[str, Any]:
        return sheet.from_character(_own(character)) if character else {}

    def amend_sheet(self, old: Mapping[str, Any], options: Mapping[str, str], /) -> dict[str, Any]:
        return sheet.amend(old, options)

    def maxima(self, state: State, combatant: Combatant) -> dict[str, int]:
        return {HEALTH: combatant.sheet.get(MAX_HEALTH, 0), ACTION: Stats(combatant.sheet).actions, MOVE: 1}

    def is_down(self, combatant: Combatant) -> bool:
        return stats.is_down(combatant)

    def down_word(self, combatant: Combatant) -> str:
        return "downed" if combatant.is_player else "dead"

    def trackers(self, state: State, combatant: Combatant) -> list[Tracker]:
        unknown = "" if combatant.meter(HEALTH).maximum else sheet.UNKNOWN
        has_several = combatant.meter(ACTION).maximum > 1
        return [
            Tracker.of(combatant, HEALTH, "Health", "health", text=unknown),
            Tracker.of(combatant, ACTION, "Action", "uses" if has_several else "pip", "sword", per_turn=True),
            Tracker.of(combatant, MOVE, "Move", "pip", "run"),
            # Not an effect, which the players would see even where NPC health is kept from them.
            *[Tracker("injured", "Injured", 1, 1, "uses", "bandage", "½")] * Stats.of(state, combatant).injured,
        ]

    def notes(self, state: State, combatant: Combatant) -> list[str]:
        now = Stats.of(state, combatant)
        figures = {rules.COMBAT: shown(now.score(rules.COMBAT)), **now.figures}
        return [*["Injured"] * now.injured, *(f"{label} {value}" for label, value in figures.items())]

    def report(self, state: State, combatant: Combatant) -> dict[str, Any]:
        now, health = Stats.of(state, combatant), combatant.meter(HEALTH)
        damage = now.damage()
        return {
            "hp": health.value if health.maximum else None,
            "max_hp": health.maximum or None,
            "injured": now.injured,
            "down": stats.is_down(combatant),
            "attributes": {name: now.score(name) for name in rules.ATTRIBUTES},
            "defence": now.defence,
            "move": now.move,
            "damage": damage and str(damage),
            "actions": combatant.meter(ACTION).value,
            "complications": [
                {"number": each.number, "note": each.note}
                for each in complications.pending(state)
                if each.who == combatant.id
            ],
        }

    def initiative_roll(self, state: State, combatant: Combatant, *, tiebreak: bool) -> Roll:
        return initiative.roll(state, combatant)

    def rank(self, state: State, combatant: Combatant, roll: Roll) -> Rank:
        return initiative.rank(state, combatant, roll.kept)

    def has_action_left(self, combatant: Combatant) -> bool:
        return combatant.meter(ACTION).value > 0

    def arrived(self, table: Table, combatant: Combatant) -> Events:
        return complications.keep_the_new(table.state, combatant.id)

    def edited(self, table: Table, combatant: Combatant, old_sheet: Mapping[str, Any]) -> Events:
        return initiative.catch_up(table)

    def struck(self, table: Table, entry: Sequence[Event]) -> Events:
        return complications.struck(table.state, entry)

    def turn_began(self, table: Table, combatant: Combatant) -> Events:
        return initiative.ask_for_mobility(table.state)

    def turn_ended(self, table: Table, combatant: Combatant) -> Events:
        return complications.keep_the_new(table.state)

    def actions(self, state: State, actor: Combatant) -> list[Action]:
        return actions.available(state, actor)

    def targets(self, state: State, actor: Combatant, action: str) -> list[Target]:
        return actions.targets(state, actor, action)

    def act(
        self, table: Table, actor: Combatant, action: str, target: Combatant | None, options: Mapping[str, str]
    ) -> Events:
        return actions.act(table, actor, action, target, options)

    def offers(self, state: State) -> list[Offer]:
        return commands.offers(state)

    def personal_offers(self, combatant: Combatant) -> list[Offer]:
        return commands.personal_offers(combatant)

    def resolve(self, table: Table, exchange: Exchange) -> Events:
        yield from asking.learn(table, exchange)
        yield from _KINDS[exchange.kind].resolve(table, exchange)
        yield from initiative.catch_up(table)

    def brief(self, state: State, exchange: Exchange) -> Briefing:
        return _KINDS[exchange.kind].brief(state, exchange)

    def rule_on(self, table: Table, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
        if exchange.kind not in (attacks.ATTACK, attacks.DAMAGE):
            return super().rule_on(table, exchange, hit)
        return attacks.rule_on(table, exchange, hit)

    def review(self, state: State, exchange: Exchange) -> Exchange | None:
        if any(who not in state.combatants for who in exchange.data.get("cast", ())):
            return None
        return _KINDS[exchange.kind].review(state, exchange)

    def describe_roll(self, roll: Roll) -> str:
        return rolls.describe(roll) if rolls.is_check(roll) else super().describe_roll(roll)

    def report_roll(self, roll: Roll) -> dict[str, Any]:
        return {"dice": roll.count, "sides": roll.sides, "target": rolls.target_of(roll)}

    def chance(self, state: State, exchange: Exchange) -> Chance | None:
        return attacks.chance(state, exchange)

    def luck(self, roll: Roll) -> tuple[float, float] | None:
        """A locked roll was counted with the roll call that it came from."""
        counts = rolls.is_check(roll) and not (roll.owed or roll.locked)
        return (sum(roll.dice), rules.DICE * (rules.SIDES + 1) / 2) if counts else None


SYSTEM = Sdn()
