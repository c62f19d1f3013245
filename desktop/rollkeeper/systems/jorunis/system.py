"""Codex Jorunis, as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from rollkeeper.core.combatants import meters
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Effect, Exchange, Rank, Roll
from rollkeeper.core.model.events import Event, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.defaults import not_an_attack, while_all_present
from rollkeeper.core.ruleset.display import Article, EffectPreset, Summary, Tracker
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
from rollkeeper.systems.jorunis import (
    TITLE,
    actions,
    blow,
    chances,
    commands,
    creation,
    exchanges,
    export,
    fighter,
    healing,
    injuries,
    offers,
    sharing,
    sheet,
    tables,
    turns,
    wounds,
)
from rollkeeper.systems.jorunis.character import JorunisCharacter
from rollkeeper.systems.jorunis.checks import UnderChecks
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.panel import JorunisPanel
from rollkeeper.systems.jorunis.tables import House
from rollkeeper.systems.jorunis.wounds import Wound

_AVERAGE_D100 = 50.5
_UNDER_A_SKILL = ("defence", "weave", "check")


def _table_articles() -> Sequence[Article]:
    return [
        *(Article("Ways to attack", name, text, glyph=glyph) for name, (glyph, text) in offers.ACTIONS.items()),
        *(
            Article("Zones", zone.title(), f"{names.listing(places)}. Aim {tables.AIM_MODIFIERS[zone]}.", "JOR-6")
            for zone, places in tables.ZONES.items()
        ),
    ]


def _summary(character: JorunisCharacter) -> str:
    own = character
    arms = [f"{skill.label} {own.level_of(skill)}" for w in own.weapons if (skill := own.skill_named(w.skill_name))]
    kind = names.one_line(f"{own.race.title()} {own.occupation[:40]}")
    return ", ".join(filter(None, (kind, *list(dict.fromkeys(arms))[:2])))


def _battle_sheet(character: JorunisCharacter | None) -> dict[str, Any]:
    return sheet.of(character if character else None)


def _maxima(state: State, combatant: Combatant) -> dict[str, int]:
    blood = (Fighter(combatant).stat(tables.CON) or 0) * tables.BLOOD_PER_CON
    return {fighter.BLOOD: blood, fighter.ATTACK: 1, fighter.DEFENCE: 1}


def _is_down(combatant: Combatant) -> bool:
    return Fighter(combatant).is_down


def _down_word(combatant: Combatant) -> str:
    return "dead" if Fighter(combatant).is_dead else "unconscious"


def _trackers(state: State, combatant: Combatant) -> list[Tracker]:
    unknown = "" if combatant.meter(fighter.BLOOD).maximum else "?"
    found = [
        Tracker.of(combatant, fighter.BLOOD, "Blood", "health", "water", unknown),
        Tracker.of(combatant, fighter.ATTACK, "Attack", "pip", "sword"),
        Tracker.of(combatant, fighter.DEFENCE, "Defence", "pip", "shield"),
    ]
    # Sums over the wounds, with no meter behind them: `treat` is what changes them.
    for label, glyph, key in (("IP", "bandage", "ip"), ("Bleeding", "water", "bleed")):
        if total := sum(wound[key] for wound in combatant.facts.get(fighter.WOUNDS, {}).values()):
            found.append(Tracker(key, label, total, total, "uses", glyph, str(total)))
    return found


def _notes(state: State, combatant: Combatant) -> list[str]:
    own = Fighter(combatant)
    skill, over = own.skill(own.ready.skill_name), combatant.facts.get(fighter.ADVANTAGE)
    return [
        *([f"Tactical Advantage over {state.name(over)}"] if over else []),
        *[f"{own.ready.label} {skill}"] * (skill is not None),
        *[f"{fighter.written_costs(own.spent)} spent"] * any(own.spent.values()),
        *(
            f"{effect.tags[0]} broken"
            for effect in state.effects_on(own.id)
            if effect.name == fighter.BROKEN and effect.tags
        ),
        *(f"{limb} useless" for limb in wounds.useless_limbs(own.wounds.values(), House.of(state.rules))),
        *(f"{wound.place.lower()} severed" for wound in own.wounds.values() if wound.severed),
    ]


def _report(state: State, combatant: Combatant) -> dict[str, Any]:
    own, blood = Fighter(combatant), combatant.meter(fighter.BLOOD)
    over = combatant.facts.get(fighter.ADVANTAGE)
    return {
        "hp": blood.value,
        "max_hp": blood.maximum,
        "blood_lost": blood.maximum - blood.value,
        "bleeding": own.bleeding,
        "state": "dead" if own.is_dead else "fainted" if own.is_down else "up",
        "wounds": [wound.model_dump() for wound in own.wounds.values()],
        "useless": wounds.useless_limbs(own.wounds.values(), House.of(state.rules)),
        "advantage_over": state.name(over) if over else None,
        "xp": own.xp,
        "spent": own.spent,
    }


def _initiative_roll(state: State, combatant: Combatant, tiebreak: bool) -> Roll:
    return turns.roll_of(Fighter(combatant))


def _rank(state: State, combatant: Combatant, roll: Roll) -> Rank:
    return turns.rank_of(Fighter(combatant), roll.kept)


def _has_action_left(combatant: Combatant) -> bool:
    return combatant.meter(fighter.ATTACK).value > 0 or fighter.ADVANTAGE in combatant.facts


def _arrived(context: Context, combatant: Combatant) -> Events:
    own, brought, lost = Fighter(combatant), combatant.sheet["wounds"], combatant.sheet["blood_lost"]
    if brought or lost:
        yield own.with_sheet({**own.sheet, "wounds": [], "blood_lost": 0})
        for wound in brought:
            yield from own.take_wound(Wound.model_validate(wound))
        yield from meters.change(combatant, fighter.BLOOD, -lost)
        yield Logged(f"{own.name} arrives hurt.", "note", (own.id,))


def _struck(context: Context, entry: Sequence[Event]) -> Events:
    yield from fighter.struck(context.state, entry)
    yield from turns.struck(context.state, entry)


def _turn_ended(context: Context, combatant: Combatant) -> Events:
    return fighter.close_openings(context.state)


def _round_began(context: Context) -> Events:
    for combatant in context.state.combatants.values():
        yield from meters.fill(combatant, fighter.ATTACK)
        yield from meters.fill(combatant, fighter.DEFENCE)
    yield from turns.reseat(context.state)


def _act(
    context: Context, actor: Combatant, action: str, target: Combatant | None, options: Mapping[str, str]
) -> Events:
    return actions.declare(context, actor, action, target, options, reacts=False)


def _react(
    context: Context, actor: Combatant, action: str, target: Combatant | None, options: Mapping[str, str]
) -> Events:
    return actions.declare(context, actor, action, target, options, reacts=True)


def _resolve(context: Context, exchange: Exchange) -> Events:
    return {turns.KIND: turns.resolve, healing.REST: healing.pass_days}.get(exchange.kind, exchanges.resolve)(
        context, exchange
    )


def _brief(state: State, exchange: Exchange) -> Summary:
    if exchange.kind == turns.KIND:
        return Summary("New initiative, from the next round")
    return Summary("Healing") if exchange.kind == healing.REST else exchanges.summarise(state, exchange)


def _rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    if exchange.kind not in blow.STEPS:
        return not_an_attack(context, exchange, hit)
    return exchanges.rule_on(context, exchange, [each.id for each in hit])


def _review(state: State, exchange: Exchange) -> Exchange | None:
    if exchange.kind == turns.KIND:
        return while_all_present(state, exchange)
    return (healing.review if exchange.kind == healing.REST else exchanges.review)(state, exchange)


def _report_roll(roll: Roll) -> dict[str, Any]:
    return {"dice": f"{roll.count}d{roll.sides}", "under": roll.data.get("under")}


def _luck(roll: Roll) -> tuple[float, float] | None:
    is_counted = roll.sides == 100 and roll.purpose in _UNDER_A_SKILL
    return (roll.kept, _AVERAGE_D100) if is_counted and roll.kept is not None else None


def _effect_presets() -> Sequence[EffectPreset]:
    given = (fighter.PRONE, fighter.DISARMED, fighter.HOLD)  # Broken needs its weapon, so `break` gives it.
    return [EffectPreset(Effect(0, name, ()), on_source=name != fighter.HOLD) for name in given]


def _effect_glyph(effect: Effect) -> str:
    return fighter.GLYPHS.get(effect.name) or ""


SYSTEM: RuleSystem = RuleSystem(
    key="jorunis",
    title=TITLE,
    checks=UnderChecks(),
    panel=JorunisPanel(),
    switches=tables.SWITCHES,
    table_articles=_table_articles,
    characters=Characters(
        model=JorunisCharacter,
        problems=creation.problems,
        summary=_summary,
        export_sheet=export.export_sheet,
        adopt=export.adopt,
        share_data=sharing.share_data,
        from_share=sharing.from_share,
        battle_sheet=_battle_sheet,
    ),
    combatants=Combatants(
        wound_keys=(fighter.WOUNDS, fighter.WOUNDS_TAKEN, fighter.FAINTED, fighter.DEAD, fighter.SPENT),
        amend_sheet=sheet.amended,
        maxima=_maxima,
        is_down=_is_down,
        down_word=_down_word,
        trackers=_trackers,
        notes=_notes,
        report=_report,
        arrived=_arrived,
        struck=_struck,
        effect_presets=_effect_presets,
        effect_glyph=_effect_glyph,
    ),
    turns=Turns(
        meters=(fighter.ATTACK,),
        initiative_roll=_initiative_roll,
        rank=_rank,
        has_action_left=_has_action_left,
        ended=_turn_ended,
        round_ended=injuries.bleed,
        round_began=_round_began,
    ),
    actions=Actions(
        verbs=(*commands.VERBS, *healing.VERBS),
        vocabulary={"DEFENCE": tables.DEFENCES.all, "LOCATION": tables.LOCATIONS.all},
        available=offers.available,
        targets=offers.targets,
        act=_act,
        react=_react,
        offers=offers.offers,
        personal_offers=offers.personal_offers,
    ),
    exchanges=Exchanges(
        resolve=_resolve,
        summarise=_brief,
        rule_on=_rule_on,
        review=_review,
        chance=chances.chance,
    ),
    dice=Dice(
        typed_numbers=("dice", "62 41"),
        numbers_run_on=True,
        rolls_under=True,
        report=_report_roll,
        luck=_luck,
    ),
)
