"""Sentius, as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Mode, Rank, Roll
from rollkeeper.core.model.events import Event, FactSet, Recorded
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.defaults import describe_dice, keep_one_die
from rollkeeper.core.ruleset.display import EffectPreset, Offer, Target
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
from rollkeeper.systems.sentius import (
    TITLE,
    actions,
    articles,
    attacks,
    checks,
    commands,
    conditions,
    exchanges,
    export,
    fighter,
    moves,
    offers,
    rolls,
    sharing,
    tasks,
    turns,
    upkeep,
    wounds,
)
from rollkeeper.systems.sentius.character import SentiusCharacter, problems
from rollkeeper.systems.sentius.panel import SentiusPanel
from rollkeeper.systems.sentius.sheet import amend_sheet, battle_sheet
from rollkeeper.systems.sentius.tables import RULES


def _summary(character: SentiusCharacter) -> str:
    own = character.playable()
    health = [f"Health d{own.health_die}"] * bool(own.health_die)
    return ", ".join([own.vehicle or own.ancestry, *(weapon.label for weapon in own.weapons[:2]), *health])


def _battle_sheet(character: SentiusCharacter | None) -> dict[str, Any]:
    return battle_sheet(character if character else None)


def _notes(state: State, combatant: Combatant) -> list[str]:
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


def _report(state: State, combatant: Combatant) -> dict[str, Any]:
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


def _initiative_roll(state: State, combatant: Combatant, tiebreak: bool) -> Roll:
    return turns.initiative_roll(combatant)


def _rank(state: State, combatant: Combatant, roll: Roll) -> Rank:
    return turns.rank(state, combatant, roll.kept)


def _has_action_left(combatant: Combatant) -> bool:
    return combatant.meter(fighter.ACTIONS).value > 0


def _arrived(context: Context, combatant: Combatant) -> Events:
    return turns.arrived(context.state, combatant)


def _edited(context: Context, combatant: Combatant, old_sheet: Mapping[str, Any]) -> Events:
    if old_sheet["weapons"] != combatant.sheet["weapons"]:
        yield FactSet(combatant.id, fighter.HELD, None)
    yield from turns.refit_initiative(context.state, combatant, old_sheet)


def _struck(context: Context, entry: Sequence[Event]) -> Events:
    state = context.state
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


def _turn_began(context: Context, combatant: Combatant) -> Events:
    stale = [fighter.USED] if fighter.is_down(combatant) else [fighter.USED, fighter.SUBDUED]
    yield from [FactSet(combatant.id, fact, None) for fact in stale if fact in combatant.facts]


def _targets(state: State, actor: Combatant, action: str) -> list[Target]:
    return actions.targets(state, SYSTEM, actor, action)


def _offers(state: State) -> list[Offer]:
    return offers.offers(state, SYSTEM)


def _with_mode(roll: Roll, mode: Mode) -> Roll | None:
    """`adv` is one more Upgrade, `dis` one more Downgrade, and `flat` takes them all away."""
    if not rolls.is_check(roll):
        return keep_one_die(roll, mode)
    now = roll.data["shift"]
    return rolls.with_shift(roll, {"advantage": now + 1, "disadvantage": now - 1, "normal": 0}[mode])


def _describe_roll(roll: Roll) -> str:
    if roll.unsized or wounds.VEILED in roll.data:
        return f"{roll.purpose.title()} die"
    if checks.awaits_rank(roll):
        return "rank unknown"
    return rolls.describe(roll) if rolls.is_check(roll) else describe_dice(roll)


def _total(roll: Roll) -> str:
    return f"total {rolls.total(roll)}" if rolls.is_check(roll) and not roll.owed else ""


def _report_roll(roll: Roll) -> dict[str, Any]:
    return {"dice": None if roll.unsized else list(roll.die_sizes), "bonus": roll.data.get("bonus", 0)}


def _effect_presets() -> Sequence[EffectPreset]:
    return conditions.PRESETS


SYSTEM: RuleSystem = RuleSystem(
    key="sentius",
    title=TITLE,
    checks=checks.SentiusChecks(),
    panel=SentiusPanel(),
    switches=RULES.switches,
    table_articles=articles.from_tables,
    characters=Characters(
        model=SentiusCharacter,
        problems=problems,
        summary=_summary,
        as_spelt=SentiusCharacter.as_spelt,
        export_sheet=export.export_sheet,
        adopt=export.adopt,
        share_data=sharing.share_data,
        from_share=sharing.from_share,
        battle_sheet=_battle_sheet,
    ),
    combatants=Combatants(
        wound_keys=(fighter.CYBERNETIC, fighter.RATING, fighter.ARMOR, fighter.SUBDUED),
        amend_sheet=amend_sheet,
        maxima=fighter.maxima,
        is_down=fighter.is_down,
        down_word=fighter.down_word,
        trackers=fighter.trackers,
        notes=_notes,
        report=_report,
        arrived=_arrived,
        edited=_edited,
        struck=_struck,
        effect_presets=_effect_presets,
    ),
    turns=Turns(
        meters=(fighter.ACTIONS,),
        initiative_roll=_initiative_roll,
        rank=_rank,
        has_action_left=_has_action_left,
        began=_turn_began,
        upkeep_before=upkeep.turn_began,
        upkeep_after=upkeep.turn_ended,
        round_ended=turns.ended,
        round_began=turns.began,
    ),
    actions=Actions(
        verbs=commands.VERBS,
        available=actions.actions,
        targets=_targets,
        act=actions.act,
        offers=_offers,
        personal_offers=offers.personal_offers,
    ),
    exchanges=Exchanges(
        resolve=exchanges.resolve,
        summarise=exchanges.summarise,
        rule_on=exchanges.rule_on,
        review=exchanges.review,
        chance=attacks.chance,
    ),
    dice=Dice(
        typed_numbers=("dice", "3 4"),
        numbers_run_on=True,
        with_mode=_with_mode,
        describe=_describe_roll,
        total=_total,
        report=_report_roll,
        luck=rolls.luck,
    ),
)
