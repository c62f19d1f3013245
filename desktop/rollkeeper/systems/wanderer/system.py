"""The Wanderer Engine, as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Effect, Exchange, Rank, Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.rolls import rerolls
from rollkeeper.core.ruleset.display import Article, Chance, EffectPreset, Reroll, Target, Tracker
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
    Verb,
)
from rollkeeper.core.ruleset.words import Words
from rollkeeper.systems.wanderer import TITLE, actions, adopting, attacks, export, odds, sharing, sheet, summary
from rollkeeper.systems.wanderer.build import low_hp_text
from rollkeeper.systems.wanderer.character import WandererCharacter, problems
from rollkeeper.systems.wanderer.checks import SkillChecks
from rollkeeper.systems.wanderer.outcome import SIDES, average
from rollkeeper.systems.wanderer.panel import WandererPanel
from rollkeeper.systems.wanderer.tables import RULES, SKILLS, TRAITS

_INSPIRATION = "Inspiration"


def _inspire(context: Context, words: Words) -> Events:
    who = words.who(context.state, spare=1)
    die = words.number("The new die") if words.rest or not context.live else None
    yield from _reroll(context, context.state.combatants[who], die)


def _trait_names() -> Sequence[str]:
    return [trait.name for trait in RULES.traits]


def _table_articles() -> Sequence[Article]:
    traits = (
        Article("Passive traits", trait.name, trait.text, glyph=trait.glyph)
        if trait.uses is None
        else Article(
            "Active traits",
            trait.name,
            f"{trait.text} {names.counted(trait.uses, 'use')} a battle.",
            glyph=trait.glyph,
        )
        for trait in RULES.traits
    )
    return [*traits, *(Article("Skills", skill.name, skill.text, glyph=skill.glyph) for skill in RULES.skills)]


def _summary(character: WandererCharacter) -> str:
    return ", ".join(character.trait_names)


def _battle_sheet(character: WandererCharacter | None) -> dict[str, Any]:
    return sheet.from_character(character) if character else {"traits": [], "skills": {}}


def _trackers(state: State, combatant: Combatant) -> list[Tracker]:
    found = [Tracker.of(combatant, sheet.HP, "HP", "health")]
    if combatant.meter(sheet.INSPIRATION).maximum:
        found.append(Tracker.of(combatant, sheet.INSPIRATION, _INSPIRATION, "orbs"))
    for name, trait in sheet.build(state, combatant).actives.items():
        found.append(Tracker.of(combatant, sheet.uses_of(name), name, "uses", trait.glyph))
    if combatant.meter(sheet.ACTIONS).maximum > 1:
        found.append(Tracker.of(combatant, sheet.ACTIONS, "Actions", "uses", "lightning_bolt", per_turn=True))
    return found


def _notes(state: State, combatant: Combatant) -> list[str]:
    threshold = low_hp_text(combatant.meter(sheet.HP).maximum, sheet.rule(state, "frenzy"))
    return [
        f"{trait.name} ({threshold})" if any(part.when == "low-hp" for part in trait.effects) else trait.name
        for trait in sheet.build(state, combatant).passives
    ]


def _report(state: State, combatant: Combatant) -> dict[str, Any]:
    hp = combatant.meter(sheet.HP)
    return {
        "hp": hp.value,
        "max_hp": hp.maximum,
        "inspiration": combatant.meter(sheet.INSPIRATION).value,
        "uses": {name: combatant.meter(sheet.uses_of(name)).value for name in sheet.build(state, combatant).uses},
    }


def _initiative_roll(state: State, combatant: Combatant, tiebreak: bool) -> Roll:
    first = [trait.name for trait in sheet.build(state, combatant).passives if trait.does("go-first")]
    return Roll(combatant.id, "initiative", 100, why=tuple(first))


def _rank(state: State, combatant: Combatant, roll: Roll) -> Rank:
    return Rank(int(sheet.build(state, combatant).goes_first), roll.kept)  # W-14


def _has_action_left(combatant: Combatant) -> bool:
    return combatant.meter(sheet.ACTIONS).value > 0


def _targets(state: State, actor: Combatant, action: str) -> list[Target]:
    return actions.targets(state, actor, sheet.action_named(actor, action))


def _act(
    context: Context,
    actor: Combatant,
    action: str,
    target: Combatant | None,
    options: Mapping[str, str],
) -> Events:
    if options:
        raise Refusal(f"A Wanderer action takes no keys, so leave out {names.listing(options)}.")
    yield from actions.act(context, actor, sheet.action_named(actor, action), target)


def _luck(roll: Roll) -> tuple[float, float] | None:
    return (roll.kept, average(roll.mode)) if roll.sides == SIDES and roll.kept else None


def _reroll_offer(combatant: Combatant) -> Reroll | None:
    meter = combatant.meter(sheet.INSPIRATION)
    return Reroll(_INSPIRATION, meter.value) if meter.maximum else None


def _reroll(context: Context, combatant: Combatant, die: int | None) -> Events:
    return rerolls.reroll(context, combatant.id, die, sheet.INSPIRATION, _INSPIRATION)  # W-7


def _chance(state: State, exchange: Exchange) -> Chance | None:
    return odds.chance(exchange)


def _effect_presets() -> Sequence[EffectPreset]:
    lasting = ((trait, actions.lasting_effect(trait)) for trait in TRAITS.values())
    return [EffectPreset(effect, trait.target == "self") for trait, effect in lasting if effect]


def _effect_glyph(effect: Effect) -> str:
    return TRAITS[effect.name].glyph if effect.name in TRAITS else ""


SYSTEM: RuleSystem = RuleSystem(
    key="wanderer",
    title=TITLE,
    checks=SkillChecks(),
    panel=WandererPanel(),
    switches=RULES.switches,
    table_articles=_table_articles,
    characters=Characters(
        model=WandererCharacter,
        trait_names=_trait_names,
        problems=problems,
        summary=_summary,
        as_spelt=WandererCharacter.as_spelt,
        export_sheet=export.export_sheet,
        adopt=adopting.adopt,
        share_data=sharing.share_data,
        from_share=sharing.from_share,
        battle_sheet=_battle_sheet,
    ),
    combatants=Combatants(
        amend_sheet=sheet.amend,
        maxima=sheet.maxima,
        is_down=sheet.is_down,
        trackers=_trackers,
        notes=_notes,
        report=_report,
        effect_presets=_effect_presets,
        effect_glyph=_effect_glyph,
    ),
    turns=Turns(
        meters=(sheet.ACTIONS, sheet.IDLE),
        initiative_roll=_initiative_roll,
        rank=_rank,
        has_action_left=_has_action_left,
    ),
    actions=Actions(
        verbs=(Verb("inspire NAME DIE", "Spends Inspiration on the roll just made; DIE is the new result.", _inspire),),
        vocabulary={"SKILL": tuple(SKILLS)},
        available=actions.available,
        targets=_targets,
        act=_act,
    ),
    exchanges=Exchanges(
        resolve=attacks.resolve,
        summarise=summary.summarise,
        rule_on=attacks.rule_on,
        review=attacks.review,
        chance=_chance,
        reroll_chance=odds.reroll_chance,
    ),
    dice=Dice(
        luck=_luck,
        reroll_offer=_reroll_offer,
        reroll=_reroll,
    ),
)
