"""The Wanderer Engine, as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rollkeeper.core import names, rerolls
from rollkeeper.core.character import Adopted, Character, Problem
from rollkeeper.core.display import Action, Briefing, Chance, EffectPreset, Reroll, Target, Tracker
from rollkeeper.core.errors import Refusal
from rollkeeper.core.export import ExportSheet
from rollkeeper.core.language.words import Verb, Words
from rollkeeper.core.model import Combatant, Effect, Exchange, Rank, Roll
from rollkeeper.core.reference import Article
from rollkeeper.core.state import State
from rollkeeper.core.system import RuleSystem
from rollkeeper.core.table import Events, Table
from rollkeeper.systems.wanderer import TITLE, actions, adopting, attacks, briefing, export, odds, sharing, sheet
from rollkeeper.systems.wanderer.aid import WandererAid
from rollkeeper.systems.wanderer.build import low_hp_text
from rollkeeper.systems.wanderer.character import WandererCharacter, problems
from rollkeeper.systems.wanderer.checks import SkillChecks
from rollkeeper.systems.wanderer.outcome import SIDES, average
from rollkeeper.systems.wanderer.tables import RULES, SKILLS, TRAITS

_INSPIRATION = "Inspiration"


def _own(character: Character) -> WandererCharacter:
    assert isinstance(character, WandererCharacter)
    return character


def _inspire(table: Table, words: Words) -> Events:
    who = words.who(table.state, spare=1)
    die = words.number("The new die") if words.rest or not table.live else None
    yield from table.system.reroll(table, table.state.combatants[who], die)


class Wanderer(RuleSystem):
    key = "wanderer"
    title = TITLE
    character_type = WandererCharacter
    turn_meters = (sheet.ACTIONS, sheet.IDLE)
    checks = SkillChecks()
    aid = WandererAid()
    switches = RULES.switches
    verbs = (Verb("inspire NAME DIE", "Spends Inspiration on the roll just made; DIE is the new result.", _inspire),)

    def vocabulary(self, placeholder: str) -> Sequence[str]:
        return list(SKILLS) if placeholder == "SKILL" else []

    def trait_names(self) -> Sequence[str]:
        return [trait.name for trait in RULES.traits]

    def table_articles(self) -> Sequence[Article]:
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

    def problems(self, character: Character) -> list[Problem]:
        return problems(_own(character))

    def summary(self, character: Character) -> str:
        return ", ".join(_own(character).trait_names)

    def as_spelt(self, character: Character) -> Character:
        return _own(character).as_spelt()

    def export_sheet(self, character: Character) -> ExportSheet:
        return export.export_sheet(_own(character))

    def adopt(self, found: ExportSheet, onto: Character | None, /) -> Adopted:
        return adopting.adopt(found, _own(onto) if onto else None)

    def share_data(self, character: Character, fits: Callable[[object], bool]) -> object:
        return sharing.share_data(_own(character), fits)

    def from_share(self, data: Any) -> dict[str, object]:
        return sharing.from_share(data)

    def battle_sheet(self, character: Character | None) -> dict[str, Any]:
        return sheet.from_character(_own(character)) if character else {"traits": [], "skills": {}}

    def amend_sheet(self, old: Mapping[str, Any], options: Mapping[str, str], /) -> dict[str, Any]:
        return sheet.amend(old, options)

    def maxima(self, state: State, combatant: Combatant) -> dict[str, int]:
        return sheet.maxima(state, combatant)

    is_down = staticmethod(sheet.is_down)

    def trackers(self, state: State, combatant: Combatant) -> list[Tracker]:
        found = [Tracker.of(combatant, sheet.HP, "HP", "health")]
        if combatant.meter(sheet.INSPIRATION).maximum:
            found.append(Tracker.of(combatant, sheet.INSPIRATION, _INSPIRATION, "orbs"))
        for name, trait in sheet.build(state, combatant).actives.items():
            found.append(Tracker.of(combatant, sheet.uses_of(name), name, "uses", trait.glyph))
        if combatant.meter(sheet.ACTIONS).maximum > 1:
            found.append(Tracker.of(combatant, sheet.ACTIONS, "Actions", "uses", "lightning_bolt", per_turn=True))
        return found

    def notes(self, state: State, combatant: Combatant) -> list[str]:
        threshold = low_hp_text(combatant.meter(sheet.HP).maximum, sheet.rule(state, "frenzy"))
        return [
            f"{trait.name} ({threshold})" if any(part.when == "low-hp" for part in trait.effects) else trait.name
            for trait in sheet.build(state, combatant).passives
        ]

    def report(self, state: State, combatant: Combatant) -> dict[str, Any]:
        hp = combatant.meter(sheet.HP)
        return {
            "hp": hp.value,
            "max_hp": hp.maximum,
            "inspiration": combatant.meter(sheet.INSPIRATION).value,
            "uses": {name: combatant.meter(sheet.uses_of(name)).value for name in sheet.build(state, combatant).uses},
        }

    def initiative_roll(self, state: State, combatant: Combatant, *, tiebreak: bool) -> Roll:
        first = [trait.name for trait in sheet.build(state, combatant).passives if trait.does("go-first")]
        return Roll(combatant.id, "initiative", 100, why=tuple(first))

    def rank(self, state: State, combatant: Combatant, roll: Roll) -> Rank:
        return Rank(int(sheet.build(state, combatant).goes_first), roll.kept)  # W-14

    def has_action_left(self, combatant: Combatant) -> bool:
        return combatant.meter(sheet.ACTIONS).value > 0

    def actions(self, state: State, actor: Combatant) -> list[Action]:
        return actions.available(state, actor)

    def targets(self, state: State, actor: Combatant, action: str) -> list[Target]:
        return actions.targets(state, actor, sheet.action_named(actor, action))

    def act(
        self,
        table: Table,
        actor: Combatant,
        action: str,
        target: Combatant | None,
        options: Mapping[str, str],
    ) -> Events:
        if options:
            raise Refusal(f"A Wanderer action takes no keys, so leave out {names.listing(options)}.")
        yield from actions.act(table, actor, sheet.action_named(actor, action), target)

    def resolve(self, table: Table, exchange: Exchange) -> Events:
        return attacks.resolve(table, exchange)

    def brief(self, state: State, exchange: Exchange) -> Briefing:
        return briefing.brief(state, exchange)

    def rule_on(self, table: Table, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
        return attacks.rule_on(table, exchange, hit)

    def review(self, state: State, exchange: Exchange) -> Exchange | None:
        return attacks.review(state, exchange)

    def luck(self, roll: Roll) -> tuple[float, float] | None:
        return (roll.kept, average(roll.mode)) if roll.sides == SIDES and roll.kept else None

    def reroll_offer(self, combatant: Combatant) -> Reroll | None:
        meter = combatant.meter(sheet.INSPIRATION)
        return Reroll(_INSPIRATION, meter.value) if meter.maximum else None

    def reroll(self, table: Table, combatant: Combatant, die: int | None) -> Events:
        return rerolls.reroll(table, combatant.id, die, sheet.INSPIRATION, _INSPIRATION)  # W-7

    def chance(self, state: State, exchange: Exchange) -> Chance | None:
        return odds.chance(exchange)

    def reroll_chance(self, exchange: Exchange, index: int) -> float | None:
        return odds.reroll_chance(exchange, index)

    def effect_presets(self) -> Sequence[EffectPreset]:
        lasting = ((trait, actions.lasting_effect(trait)) for trait in TRAITS.values())
        return [EffectPreset(effect, trait.target == "self") for trait, effect in lasting if effect]

    def effect_glyph(self, effect: Effect) -> str:
        return TRAITS[effect.name].glyph if effect.name in TRAITS else super().effect_glyph(effect)


SYSTEM = Wanderer()
