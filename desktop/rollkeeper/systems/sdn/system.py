"""SDN, as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rollkeeper.core.model.data import Combatant, Exchange, Rank, Roll
from rollkeeper.core.model.events import Event
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.defaults import describe_dice, not_an_attack
from rollkeeper.core.ruleset.display import Article, Summary, Tracker
from rollkeeper.core.ruleset.system import (
    Actions,
    Characters,
    Combatants,
    Context,
    Dice,
    Events,
    Exchanges,
    RuleSystem,
    Turns,
)
from rollkeeper.systems.sdn import (
    TITLE,
    actions,
    asking,
    attacks,
    checks,
    commands,
    complications,
    export,
    odds,
    rolls,
    sharing,
    sheet,
    tables,
    turns,
    wounds,
)
from rollkeeper.systems.sdn.character import MAX_HEALTH, SdnCharacter, problems
from rollkeeper.systems.sdn.checks import AttributeChecks
from rollkeeper.systems.sdn.panel import SdnPanel
from rollkeeper.systems.sdn.sheet import ACTION, HEALTH, MOVE, Stats, shown


@dataclass(frozen=True, slots=True)
class _Kind:
    summarise: Callable[[State, Exchange], Summary]
    review: Callable[[State, Exchange], Exchange | None]
    resolve: Callable[[Context, Exchange], Events]


_KINDS = {
    attacks.ATTACK: _Kind(attacks.brief_attack, attacks.review_attack, attacks.resolve_attack),
    attacks.DAMAGE: _Kind(attacks.brief_damage, attacks.review_damage, attacks.resolve_damage),
    wounds.HEALING: _Kind(wounds.brief_healing, wounds.review_healing, wounds.resolve_healing),
    wounds.HARM: _Kind(wounds.brief_harm, wounds.review_harm, wounds.resolve_harm),
    checks.KIND: _Kind(checks.summarise, checks.review, checks.resolve),
    turns.KIND: _Kind(turns.summarise, turns.review, turns.resolve),
}


def _table_articles() -> Sequence[Article]:
    dice = (f"From level {level}: d{sides}." for level, sides in tables.DIE_FROM_LEVEL.items())
    bands = (f"From Mobility {max(score, 1)}: {band}." for score, band in tables.BAND_FROM_MOBILITY.items())
    chances = (
        f"T {target}: " + ", ".join(f"{float(p):.0%} {result}" for result, p in odds.check_odds(target).items())
        for target in range(1, tables.SIDES + 2)
    )
    return [
        Article("Tables", "The damage die", "\n".join(dice), glyph="dice_d6"),
        Article("Tables", "How far a move goes", "\n".join(bands), glyph="run"),
        Article("Tables", "The odds of a check", "\n".join(chances), glyph="percent"),
    ]


def _summary(character: SdnCharacter) -> str:
    own = character
    scores = [f"{name} {score}" for name, score in own.scores.items() if score != tables.FIRST_SCORE]
    return ", ".join([f"Level {own.level}", *scores])


def _battle_sheet(character: SdnCharacter | None) -> dict[str, Any]:
    return sheet.from_character(character) if character else {}


def _maxima(state: State, combatant: Combatant) -> dict[str, int]:
    return {HEALTH: combatant.sheet.get(MAX_HEALTH, 0), ACTION: Stats(combatant.sheet).actions, MOVE: 1}


def _down_word(combatant: Combatant) -> str:
    return "downed" if combatant.is_player else "dead"


def _trackers(state: State, combatant: Combatant) -> list[Tracker]:
    unknown = "" if combatant.meter(HEALTH).maximum else sheet.UNKNOWN
    has_several = combatant.meter(ACTION).maximum > 1
    return [
        Tracker.of(combatant, HEALTH, "Health", "health", text=unknown),
        Tracker.of(combatant, ACTION, "Action", "uses" if has_several else "pip", "sword", per_turn=True),
        Tracker.of(combatant, MOVE, "Move", "pip", "run"),
        # Not an effect, which the players would see even where NPC health is kept from them.
        *[Tracker("injured", "Injured", 1, 1, "uses", "bandage", "½")] * Stats.of(state, combatant).injured,
    ]


def _notes(state: State, combatant: Combatant) -> list[str]:
    now = Stats.of(state, combatant)
    figures = {tables.COMBAT: shown(now.score(tables.COMBAT)), **now.figures}
    return [*["Injured"] * now.injured, *(f"{label} {value}" for label, value in figures.items())]


def _report(state: State, combatant: Combatant) -> dict[str, Any]:
    now, health = Stats.of(state, combatant), combatant.meter(HEALTH)
    damage = now.damage()
    return {
        "hp": health.value if health.maximum else None,
        "max_hp": health.maximum or None,
        "injured": now.injured,
        "down": sheet.is_down(combatant),
        "attributes": {name: now.score(name) for name in tables.ATTRIBUTES},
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


def _initiative_roll(state: State, combatant: Combatant, tiebreak: bool) -> Roll:
    return turns.roll(state, combatant)


def _rank(state: State, combatant: Combatant, roll: Roll) -> Rank:
    return turns.rank(state, combatant, roll.kept)


def _has_action_left(combatant: Combatant) -> bool:
    return combatant.meter(ACTION).value > 0


def _arrived(context: Context, combatant: Combatant) -> Events:
    return complications.keep_the_new(context.state, combatant.id)


def _edited(context: Context, combatant: Combatant, old_sheet: Mapping[str, Any]) -> Events:
    return turns.catch_up(context)


def _struck(context: Context, entry: Sequence[Event]) -> Events:
    return complications.struck(context.state, entry)


def _turn_began(context: Context, combatant: Combatant) -> Events:
    return turns.ask_for_mobility(context.state)


def _turn_ended(context: Context, combatant: Combatant) -> Events:
    return complications.keep_the_new(context.state)


def _resolve(context: Context, exchange: Exchange) -> Events:
    yield from asking.learn(context, exchange)
    yield from _KINDS[exchange.kind].resolve(context, exchange)
    yield from turns.catch_up(context)


def _brief(state: State, exchange: Exchange) -> Summary:
    return _KINDS[exchange.kind].summarise(state, exchange)


def _rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    if exchange.kind not in (attacks.ATTACK, attacks.DAMAGE):
        return not_an_attack(context, exchange, hit)
    return attacks.rule_on(context, exchange, hit)


def _review(state: State, exchange: Exchange) -> Exchange | None:
    if any(who not in state.combatants for who in exchange.data.get("cast", ())):
        return None
    return _KINDS[exchange.kind].review(state, exchange)


def _describe_roll(roll: Roll) -> str:
    return rolls.describe(roll) if rolls.is_check(roll) else describe_dice(roll)


def _report_roll(roll: Roll) -> dict[str, Any]:
    return {"dice": roll.count, "sides": roll.sides, "target": rolls.target_of(roll)}


def _luck(roll: Roll) -> tuple[float, float] | None:
    """A locked roll was counted with the roll call that it came from."""
    counts = rolls.is_check(roll) and not (roll.owed or roll.locked)
    return (sum(roll.dice), tables.DICE * (tables.SIDES + 1) / 2) if counts else None


SYSTEM: RuleSystem = RuleSystem(
    key="sdn",
    title=TITLE,
    checks=AttributeChecks(),
    panel=SdnPanel(),
    switches=tables.SWITCHES,
    table_articles=_table_articles,
    characters=Characters(
        model=SdnCharacter,
        problems=problems,
        summary=_summary,
        as_spelt=SdnCharacter.as_spelt,
        export_sheet=export.export_sheet,
        adopt=export.adopt,
        share_data=sharing.share_data,
        from_share=sharing.from_share,
        battle_sheet=_battle_sheet,
    ),
    combatants=Combatants(
        amend_sheet=sheet.amend,
        maxima=_maxima,
        is_down=sheet.is_down,
        down_word=_down_word,
        trackers=_trackers,
        notes=_notes,
        report=_report,
        arrived=_arrived,
        edited=_edited,
        struck=_struck,
    ),
    turns=Turns(
        meters=(ACTION, MOVE),
        initiative_roll=_initiative_roll,
        rank=_rank,
        has_action_left=_has_action_left,
        began=_turn_began,
        ended=_turn_ended,
    ),
    actions=Actions(
        verbs=commands.VERBS,
        vocabulary={"SKILL": tables.ATTRIBUTES, "BAND": tables.BANDS},
        available=actions.available,
        targets=actions.targets,
        act=actions.act,
        offers=commands.offers,
        personal_offers=commands.personal_offers,
    ),
    exchanges=Exchanges(
        resolve=_resolve,
        summarise=_brief,
        rule_on=_rule_on,
        review=_review,
        chance=attacks.chance,
    ),
    dice=Dice(
        typed_numbers=("dice", "2 9 3"),
        numbers_run_on=True,
        rolls_under=True,
        describe=_describe_roll,
        report=_report_roll,
        luck=_luck,
    ),
)
