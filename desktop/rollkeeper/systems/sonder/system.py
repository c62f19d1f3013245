"""Sonder, as the engine sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rollkeeper.core.combatants import meters
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import ChatDie, Combatant, Effect, Exchange, Mode, Rank, Roll
from rollkeeper.core.model.events import FactSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.defaults import describe_dice, keep_one_die
from rollkeeper.core.ruleset.display import Article, EffectPreset, Face, Target, Tracker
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
from rollkeeper.systems.sonder import (
    TITLE,
    abilities,
    commands,
    defending,
    exchanges,
    export,
    legality,
    odds,
    offers,
    rolls,
    sharing,
    sheet,
)
from rollkeeper.systems.sonder.character import SonderCharacter, problems
from rollkeeper.systems.sonder.checks import PoolChecks
from rollkeeper.systems.sonder.loadout import DEFENSES, Loadout
from rollkeeper.systems.sonder.panel import SonderPanel
from rollkeeper.systems.sonder.tables import PREPARE, RULES, UNIVERSAL, WEAPONS

_PHYSICAL = [("Body", sub) for sub in ("Melee", "Unarmed", "Ranged")]
_GLYPHS = {
    sheet.STEALTH: "eye_off",
    sheet.SLOWED: "snail",
    sheet.HASTENED: "fast_forward",
    sheet.GRAPPLED: "kabaddi",
    sheet.INSPIRED: "music",
    sheet.FEINTED: "fencing",
    **{ability.name: ability.glyph for ability in (PREPARE, *UNIVERSAL.values())},
}


def _table_articles() -> Sequence[Article]:
    plates = {name: Loadout.of(SonderCharacter(armour=name)) for name in RULES.chestplates}
    return [
        *(Article("Abilities", a.name, f"{export.ability_text(a)} {a.text}", glyph=a.glyph) for a in RULES.abilities),
        *(Article("Weapons", weapon.name, weapon.text) for weapon in WEAPONS.values()),
        *(
            Article("Chestplates", name, f"{loadout.armour_class}. Speed {loadout.speed}.")
            for name, loadout in plates.items()
        ),
    ]


def _summary(character: SonderCharacter) -> str:
    own = character.as_spelt()
    mains = (f"{skill} {own.rank(skill)}" for skill in RULES.main_skills if own.rank(skill))
    return ", ".join(filter(None, (Loadout.of(own).hands, own.armour, *mains)))


def _battle_sheet(character: SonderCharacter | None) -> dict[str, Any]:
    own = character.as_spelt() if character else SonderCharacter()
    return own.model_dump(include=set(SonderCharacter.model_fields) - set(Character.model_fields))


def _maxima(state: State, combatant: Combatant) -> dict[str, int]:
    return {sheet.HP: combatant.sheet.get(sheet.HP, RULES.hp), **dict.fromkeys(sheet.RESOURCES, 1)}


def _trackers(state: State, combatant: Combatant) -> list[Tracker]:
    pips = (Tracker.of(combatant, key, label, "pip", glyph) for key, (label, glyph) in sheet.RESOURCES.items())
    return [Tracker.of(combatant, sheet.HP, "HP", "health"), *pips]


def _notes(state: State, combatant: Combatant) -> list[str]:
    loadout = sheet.loadout(combatant)
    charging = [f"{name} charged {turns}" for name, turns in combatant.facts.get(sheet.CHARGED, {}).items()]
    return [
        f"{loadout.hands}, range {loadout.weapon.range}",
        loadout.armour_class,
        f"speed {sheet.speed(state, combatant)}",
        *charging,
    ]


def _report(state: State, combatant: Combatant) -> dict[str, Any]:
    hp = combatant.meter(sheet.HP)
    left = [key for key in sheet.RESOURCES if combatant.meter(key).value]
    held = [weapon.name for weapon in sheet.loadout(combatant).held]
    return {
        "hp": hp.value,
        "max_hp": hp.maximum,
        "speed": sheet.speed(state, combatant),
        "left": left,
        "held": held,
    }


def _initiative_roll(state: State, combatant: Combatant, tiebreak: bool) -> Roll:
    if tiebreak:
        return Roll(combatant.id, "initiative", rolls.SIDES)
    return sheet.loadout(combatant).pool("General", "Dexterity").roll(combatant.id, "initiative")


def _rank(state: State, combatant: Combatant, roll: Roll) -> Rank:
    return Rank(0, rolls.successes(roll) if roll.pool else roll.kept)


def _has_action_left(combatant: Combatant) -> bool:
    return combatant.meter("action").value > 0


def _arrived(context: Context, combatant: Combatant) -> Events:
    yield from meters.change(combatant, "reaction", -1)  # S-10
    budget, points = sheet.rule(context.state, "budget"), sheet.loadout(combatant).character.points
    if context.live and not points:
        yield FactSet(combatant.id, sheet.BY_NAME, True)
    if combatant.is_player and budget.isdigit() and points > int(budget):
        yield Logged(f"{combatant.name} has {points} skill points, over the budget of {budget}.", "overrule")


def _edited(context: Context, combatant: Combatant, old_sheet: Mapping[str, Any]) -> Events:
    for fact, keys in ((sheet.HELD, ("weapon", "offhand")), (sheet.SHIELD, ("shield",))):
        if any(old_sheet[key] != combatant.sheet[key] for key in keys):
            yield FactSet(combatant.id, fact, None)


def _turn_began(context: Context, combatant: Combatant) -> Events:
    yield from [FactSet(combatant.id, fact, None) for fact in sheet.THIS_TURN if fact in combatant.facts]


def _upkeep_before_turn(context: Context, combatant: Combatant) -> Events:
    yield FactSet(combatant.id, sheet.TURNS, sheet.turn_number(combatant) + 1)


def _turn_ended(context: Context, combatant: Combatant) -> Events:
    yield from [FactSet(combatant.id, fact, None) for fact in sheet.THIS_TURN if fact in combatant.facts]
    if combatant.facts.get(sheet.SPRINTS, (0, 0))[1] >= abilities.SPRINTS_BEFORE_SLOWED:
        yield FactSet(combatant.id, sheet.SPRINTS, None)
        yield from sheet.gain(context.state, combatant, Effect(0, sheet.SLOWED, (), combatant.id, "turn-end"))
        yield Logged(f"{combatant.name} is Slowed, after sprinting three turns in a row.", "note", (combatant.id,))


def _targets(state: State, actor: Combatant, action: str) -> list[Target]:
    ability = sheet.loadout(actor).abilities[action]
    scope = (each for each in state.lineup() if legality.is_in_scope(actor, ability, each))
    return [Target(each.id, legality.target_refusal(state, actor, ability, each)) for each in scope]


def _resolve(context: Context, exchange: Exchange) -> Events:
    yield from exchanges.resolve(context, exchange)
    yield from abilities.unmark_if_fired(context.state, context.state.combatants[exchange.rolls[0].who])


def _rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    yield from exchanges.rule_on(context, exchange, hit)
    yield from abilities.unmark_if_fired(context.state, context.state.combatants[exchange.rolls[0].who])


def _with_mode(roll: Roll, mode: Mode) -> Roll | None:
    if not roll.pool:
        return keep_one_die(roll, mode)
    now = rolls.BASE_DC - roll.data["dc"]
    steps = {"advantage": max(now + 1, 1), "normal": 0, "disadvantage": min(now - 1, -1)}[mode]
    return rolls.with_steps(roll, max(-rolls.MOST_STEPS, min(steps, rolls.MOST_STEPS)))


def _with_pool(state: State, roll: Roll, heard: ChatDie) -> Roll | None:
    named = sheet.loadout(state.combatants[roll.who]).character.pool_named(heard.pool)
    if named is None or not roll.pool or roll.dice:
        return None
    is_asked = named == (roll.data["main"], roll.data["sub"])
    if roll.unsized and roll.purpose == "attack" and named in _PHYSICAL:
        roll, is_asked = replace(roll, data={**roll.data, "main": named[0], "sub": named[1]}), True
    may_switch = "circumstances" in roll.data and DEFENSES.get(named[1]) == named[0]
    answered = roll if is_asked else defending.switched(state, roll, named[1]) if may_switch else None
    fits = answered is not None and (answered.unsized or answered.count == len(heard.dice))
    return rolls.without_focus(answered) if answered and fits else None  # S-3


def _describe_roll(roll: Roll) -> str:
    return rolls.describe(roll) if roll.pool else describe_dice(roll)


def _faces(roll: Roll) -> list[Face] | None:
    return rolls.faces(roll) if roll.pool else None


def _total(roll: Roll) -> str:
    count = rolls.successes(roll) if roll.pool else None
    return "" if count is None else rolls.in_words(count)


def _chat_command(roll: Roll) -> str | None:
    return rolls.skillroll(roll) if roll.pool else None


def _report_roll(roll: Roll) -> dict[str, Any]:
    return {"dice": roll.count, "dc": roll.data.get("dc")}


def _luck(roll: Roll) -> tuple[float, float] | None:
    count = rolls.successes(roll) if roll.pool and not roll.unsized else None
    return None if count is None else (count, rolls.expected_successes(roll.count, roll.data["dc"], roll.data["focus"]))


def _effect_presets() -> Sequence[EffectPreset]:
    timed = (sheet.SLOWED, sheet.HASTENED, sheet.GRAPPLED, "Sprint", "Disengage")
    presets = [EffectPreset(Effect(0, name, (), ends="turn-end"), name in UNIVERSAL) for name in timed]
    return [EffectPreset(Effect(0, sheet.STEALTH, ()), on_source=True), *presets]


def _effect_glyph(effect: Effect) -> str:
    return _GLYPHS.get(effect.name) or ""


SYSTEM: RuleSystem = RuleSystem(
    key="sonder",
    title=TITLE,
    checks=PoolChecks(),
    panel=SonderPanel(),
    switches=RULES.switches,
    table_articles=_table_articles,
    characters=Characters(
        model=SonderCharacter,
        trait_names=export.known_by_name,
        problems=problems,
        summary=_summary,
        as_spelt=SonderCharacter.as_spelt,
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
        trackers=_trackers,
        notes=_notes,
        report=_report,
        arrived=_arrived,
        edited=_edited,
        effect_presets=_effect_presets,
        effect_glyph=_effect_glyph,
    ),
    turns=Turns(
        meters=tuple(sheet.RESOURCES),
        initiative_roll=_initiative_roll,
        rank=_rank,
        has_action_left=_has_action_left,
        began=_turn_began,
        upkeep_before=_upkeep_before_turn,
        ended=_turn_ended,
    ),
    actions=Actions(
        verbs=commands.VERBS,
        vocabulary={"SKILL": RULES.main_skills + RULES.sub_skills, "DEFENSE": tuple(DEFENSES)},
        available=offers.actions,
        targets=_targets,
        act=abilities.use,
        offers=offers.offers,
        personal_offers=offers.personal_offers,
        react=abilities.react,
    ),
    exchanges=Exchanges(
        resolve=_resolve,
        summarise=exchanges.summarise,
        rule_on=_rule_on,
        review=exchanges.review,
        chance=odds.chance,
    ),
    dice=Dice(
        typed_numbers=("successes", "4 2"),
        with_mode=_with_mode,
        with_pool=_with_pool,
        describe=_describe_roll,
        faces=_faces,
        total=_total,
        chat_command=_chat_command,
        report=_report_roll,
        luck=_luck,
    ),
)
