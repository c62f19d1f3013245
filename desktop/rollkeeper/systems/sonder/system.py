"""Sonder, as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rollkeeper.core import meters
from rollkeeper.core.character import Adopted, Character, Problem
from rollkeeper.core.display import Action, Briefing, Chance, EffectPreset, Face, Offer, Target, Tracker
from rollkeeper.core.events import FactSet, Logged
from rollkeeper.core.export import ExportSheet
from rollkeeper.core.model import Combatant, Effect, Exchange, Heard, Mode, Rank, Roll
from rollkeeper.core.reference import Article
from rollkeeper.core.state import State
from rollkeeper.core.system import RuleSystem
from rollkeeper.core.table import Events, Table
from rollkeeper.systems.sonder import (
    TITLE,
    abilities,
    choices,
    commands,
    defending,
    export,
    fighter,
    legality,
    odds,
    pools,
    resolving,
    sharing,
)
from rollkeeper.systems.sonder.aid import SonderAid
from rollkeeper.systems.sonder.character import SonderCharacter, problems
from rollkeeper.systems.sonder.checks import PoolChecks
from rollkeeper.systems.sonder.kit import DEFENSES, Kit
from rollkeeper.systems.sonder.tables import PREPARE, RULES, UNIVERSAL, WEAPONS

_PHYSICAL = [("Body", sub) for sub in ("Melee", "Unarmed", "Ranged")]
_GLYPHS = {
    fighter.STEALTH: "eye_off",
    fighter.SLOWED: "snail",
    fighter.HASTENED: "fast_forward",
    fighter.GRAPPLED: "kabaddi",
    fighter.INSPIRED: "music",
    fighter.FEINTED: "fencing",
    **{ability.name: ability.glyph for ability in (PREPARE, *UNIVERSAL.values())},
}


def _own(character: Character) -> SonderCharacter:
    assert isinstance(character, SonderCharacter)
    return character


class Sonder(RuleSystem):
    key = "sonder"
    title = TITLE
    character_type = SonderCharacter
    typed_numbers = ("successes", "4 2")
    turn_meters = tuple(fighter.RESOURCES)
    checks = PoolChecks()
    aid = SonderAid()
    switches = RULES.switches
    verbs = commands.VERBS

    def vocabulary(self, placeholder: str) -> Sequence[str]:
        return {"SKILL": RULES.main_skills + RULES.sub_skills, "DEFENSE": tuple(DEFENSES)}.get(placeholder, ())

    def trait_names(self) -> Sequence[str]:
        return export.known_by_name()

    def table_articles(self) -> Sequence[Article]:
        plates = {name: Kit.of(SonderCharacter(armour=name)) for name in RULES.chestplates}
        return [
            *(
                Article("Abilities", a.name, f"{export.ability_text(a)} {a.text}", glyph=a.glyph)
                for a in RULES.abilities
            ),
            *(Article("Weapons", weapon.name, weapon.text) for weapon in WEAPONS.values()),
            *(Article("Chestplates", name, f"{kit.armour_class}. Speed {kit.speed}.") for name, kit in plates.items()),
        ]

    def problems(self, character: Character) -> list[Problem]:
        return problems(_own(character))

    def summary(self, character: Character) -> str:
        own = _own(character).as_spelt()
        mains = (f"{skill} {own.rank(skill)}" for skill in RULES.main_skills if own.rank(skill))
        return ", ".join(filter(None, (Kit.of(own).hands, own.armour, *mains)))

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
        own = _own(character).as_spelt() if character else SonderCharacter()
        return own.model_dump(include=set(SonderCharacter.model_fields) - set(Character.model_fields))

    def amend_sheet(self, sheet: Mapping[str, Any], options: Mapping[str, str], /) -> dict[str, Any]:
        return fighter.amend(sheet, options)

    def maxima(self, state: State, combatant: Combatant) -> dict[str, int]:
        return {fighter.HP: combatant.sheet.get(fighter.HP, RULES.hp), **dict.fromkeys(fighter.RESOURCES, 1)}

    def is_down(self, combatant: Combatant) -> bool:
        return fighter.is_down(combatant)

    def trackers(self, state: State, combatant: Combatant) -> list[Tracker]:
        pips = (Tracker.of(combatant, key, label, "pip", glyph) for key, (label, glyph) in fighter.RESOURCES.items())
        return [Tracker.of(combatant, fighter.HP, "HP", "health"), *pips]

    def notes(self, state: State, combatant: Combatant) -> list[str]:
        kit = fighter.kit(combatant)
        charging = [f"{name} charged {turns}" for name, turns in combatant.facts.get(fighter.CHARGED, {}).items()]
        return [
            f"{kit.hands}, range {kit.weapon.range}",
            kit.armour_class,
            f"speed {fighter.speed(state, combatant)}",
            *charging,
        ]

    def report(self, state: State, combatant: Combatant) -> dict[str, Any]:
        hp = combatant.meter(fighter.HP)
        left = [key for key in fighter.RESOURCES if combatant.meter(key).value]
        held = [weapon.name for weapon in fighter.kit(combatant).held]
        return {
            "hp": hp.value,
            "max_hp": hp.maximum,
            "speed": fighter.speed(state, combatant),
            "left": left,
            "held": held,
        }

    def initiative_roll(self, state: State, combatant: Combatant, *, tiebreak: bool) -> Roll:
        if tiebreak:
            return Roll(combatant.id, "initiative", pools.SIDES)
        return fighter.kit(combatant).pool("General", "Dexterity").roll(combatant.id, "initiative")

    def rank(self, state: State, combatant: Combatant, roll: Roll) -> Rank:
        return Rank(0, pools.successes(roll) if roll.pool else roll.kept)

    def has_action_left(self, combatant: Combatant) -> bool:
        return combatant.meter("action").value > 0

    def arrived(self, table: Table, combatant: Combatant) -> Events:
        yield from meters.change(combatant, "reaction", -1)  # S-10
        budget, points = fighter.rule(table.state, "budget"), fighter.kit(combatant).character.points
        if table.live and not points:
            yield FactSet(combatant.id, fighter.BY_NAME, True)
        if combatant.is_player and budget.isdigit() and points > int(budget):
            yield Logged(f"{combatant.name} has {points} skill points, over the budget of {budget}.", "overrule")

    def edited(self, table: Table, combatant: Combatant, old_sheet: Mapping[str, Any]) -> Events:
        for fact, keys in ((fighter.HELD, ("weapon", "offhand")), (fighter.SHIELD, ("shield",))):
            if any(old_sheet[key] != combatant.sheet[key] for key in keys):
                yield FactSet(combatant.id, fact, None)

    def turn_began(self, table: Table, combatant: Combatant) -> Events:
        yield from [FactSet(combatant.id, fact, None) for fact in fighter.THIS_TURN if fact in combatant.facts]

    def upkeep_before_turn(self, table: Table, combatant: Combatant) -> Events:
        yield FactSet(combatant.id, fighter.TURNS, fighter.turn_number(combatant) + 1)

    def turn_ended(self, table: Table, combatant: Combatant) -> Events:
        yield from [FactSet(combatant.id, fact, None) for fact in fighter.THIS_TURN if fact in combatant.facts]
        if combatant.facts.get(fighter.SPRINTS, (0, 0))[1] >= abilities.SPRINTS_BEFORE_SLOWED:
            yield FactSet(combatant.id, fighter.SPRINTS, None)
            yield from fighter.gain(table.state, combatant, Effect(0, fighter.SLOWED, (), combatant.id, "turn-end"))
            yield Logged(f"{combatant.name} is Slowed, after sprinting three turns in a row.", "note", (combatant.id,))

    def actions(self, state: State, actor: Combatant) -> list[Action]:
        return choices.actions(state, actor)

    def targets(self, state: State, actor: Combatant, action: str) -> list[Target]:
        ability = fighter.kit(actor).abilities[action]
        scope = (each for each in state.lineup() if legality.is_in_scope(actor, ability, each))
        return [Target(each.id, legality.target_refusal(state, actor, ability, each)) for each in scope]

    def act(
        self, table: Table, actor: Combatant, action: str, target: Combatant | None, options: Mapping[str, str]
    ) -> Events:
        return abilities.use(table, actor, action, target, options)

    def offers(self, state: State) -> list[Offer]:
        return choices.offers(state)

    def personal_offers(self, combatant: Combatant) -> list[Offer]:
        return choices.personal_offers(combatant)

    def react(
        self, table: Table, actor: Combatant, action: str, target: Combatant | None, options: Mapping[str, str]
    ) -> Events:
        return abilities.react(table, actor, action, target, options)

    def resolve(self, table: Table, exchange: Exchange) -> Events:
        yield from resolving.resolve(table, exchange)
        yield from abilities.unmark_if_fired(table.state, table.state.combatants[exchange.rolls[0].who])

    def brief(self, state: State, exchange: Exchange) -> Briefing:
        return resolving.brief(state, exchange)

    def rule_on(self, table: Table, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
        yield from resolving.rule_on(table, exchange, hit)
        yield from abilities.unmark_if_fired(table.state, table.state.combatants[exchange.rolls[0].who])

    def review(self, state: State, exchange: Exchange) -> Exchange | None:
        return resolving.review(state, exchange)

    def with_mode(self, roll: Roll, mode: Mode) -> Roll:
        if not roll.pool:
            return super().with_mode(roll, mode)
        now = pools.BASE_DC - roll.data["dc"]
        steps = {"advantage": max(now + 1, 1), "normal": 0, "disadvantage": min(now - 1, -1)}[mode]
        return pools.with_steps(roll, max(-pools.MOST_STEPS, min(steps, pools.MOST_STEPS)))

    def with_pool(self, state: State, roll: Roll, heard: Heard) -> Roll | None:
        named = fighter.kit(state.combatants[roll.who]).character.pool_named(heard.pool)
        if named is None or not roll.pool or roll.dice:
            return None
        is_asked = named == (roll.data["main"], roll.data["sub"])
        if roll.unsized and roll.purpose == "attack" and named in _PHYSICAL:
            roll, is_asked = replace(roll, data={**roll.data, "main": named[0], "sub": named[1]}), True
        may_switch = "circumstances" in roll.data and DEFENSES.get(named[1]) == named[0]
        answered = roll if is_asked else defending.switched(state, roll, named[1]) if may_switch else None
        fits = answered is not None and (answered.unsized or answered.count == len(heard.dice))
        return pools.without_focus(answered) if answered and fits else None  # S-3

    def describe_roll(self, roll: Roll) -> str:
        return pools.describe(roll) if roll.pool else super().describe_roll(roll)

    def faces(self, roll: Roll) -> list[Face] | None:
        return pools.faces(roll) if roll.pool else None

    def total(self, roll: Roll) -> str:
        count = pools.successes(roll) if roll.pool else None
        return "" if count is None else pools.in_words(count)

    def chat_command(self, roll: Roll) -> str | None:
        return pools.skillroll(roll) if roll.pool else None

    def report_roll(self, roll: Roll) -> dict[str, Any]:
        return {"dice": roll.count, "dc": roll.data.get("dc")}

    def luck(self, roll: Roll) -> tuple[float, float] | None:
        count = pools.successes(roll) if roll.pool and not roll.unsized else None
        return (
            None
            if count is None
            else (count, pools.expected_successes(roll.count, roll.data["dc"], roll.data["focus"]))
        )

    def chance(self, state: State, exchange: Exchange) -> Chance | None:
        return odds.chance(state, exchange)

    def effect_presets(self) -> Sequence[EffectPreset]:
        timed = (fighter.SLOWED, fighter.HASTENED, fighter.GRAPPLED, "Sprint", "Disengage")
        presets = [EffectPreset(Effect(0, name, (), ends="turn-end"), name in UNIVERSAL) for name in timed]
        return [EffectPreset(Effect(0, fighter.STEALTH, ()), on_source=True), *presets]

    def effect_glyph(self, effect: Effect) -> str:
        return _GLYPHS.get(effect.name) or super().effect_glyph(effect)


SYSTEM = Sonder()
