"""Codex Jorunis, as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rollkeeper.core import meters, names
from rollkeeper.core.character import Adopted, Character, Problem
from rollkeeper.core.display import Action, Briefing, Chance, EffectPreset, Offer, Target, Tracker
from rollkeeper.core.events import Event, Logged
from rollkeeper.core.export import ExportSheet
from rollkeeper.core.model import Combatant, Effect, Exchange, Rank, Roll
from rollkeeper.core.reference import Article
from rollkeeper.core.state import State
from rollkeeper.core.system import RuleSystem
from rollkeeper.core.table import Events, Table
from rollkeeper.systems.jorunis import (
    TITLE,
    blow,
    care,
    chances,
    choices,
    commands,
    creation,
    declaring,
    export,
    fighter,
    injuring,
    pace,
    resolving,
    sharing,
    sheet,
    tables,
    wounds,
)
from rollkeeper.systems.jorunis.aid import JorunisAid
from rollkeeper.systems.jorunis.character import JorunisCharacter
from rollkeeper.systems.jorunis.checks import UnderChecks
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.tables import House
from rollkeeper.systems.jorunis.wounds import Wound

_AVERAGE_D100 = 50.5
_UNDER_A_SKILL = ("defence", "weave", "check")


def _own(character: Character) -> JorunisCharacter:
    assert isinstance(character, JorunisCharacter)
    return character


class Jorunis(RuleSystem):
    key = "jorunis"
    title = TITLE
    character_type = JorunisCharacter
    typed_numbers = ("dice", "62 41")
    numbers_run_on = True
    rolls_under = True
    wound_keys = (fighter.WOUNDS, fighter.WOUNDS_TAKEN, fighter.FAINTED, fighter.DEAD, fighter.SPENT)
    turn_meters = (fighter.ATTACK,)
    checks = UnderChecks()
    aid = JorunisAid()
    switches = tables.SWITCHES
    verbs = (*commands.VERBS, *care.VERBS)

    def vocabulary(self, placeholder: str) -> Sequence[str]:
        return {"DEFENCE": tables.DEFENCES.all, "LOCATION": tables.LOCATIONS.all}.get(placeholder, ())

    def table_articles(self) -> Sequence[Article]:
        return [
            *(Article("Ways to attack", name, text, glyph=glyph) for name, (glyph, text) in choices.ACTIONS.items()),
            *(
                Article("Zones", zone.title(), f"{names.listing(places)}. Aim {tables.AIM_MODIFIERS[zone]}.", "JOR-6")
                for zone, places in tables.ZONES.items()
            ),
        ]

    def problems(self, character: Character) -> list[Problem]:
        return creation.problems(_own(character))

    def summary(self, character: Character) -> str:
        own = _own(character)
        arms = [f"{skill.label} {own.level_of(skill)}" for w in own.weapons if (skill := own.skill_named(w.skill_name))]
        kind = names.one_line(f"{own.race.title()} {own.occupation[:40]}")
        return ", ".join(filter(None, (kind, *list(dict.fromkeys(arms))[:2])))

    def export_sheet(self, character: Character) -> ExportSheet:
        return export.export_sheet(_own(character))

    def adopt(self, sheet: ExportSheet, onto: Character | None, /) -> Adopted:
        return export.adopt(sheet, _own(onto) if onto else None)

    def share_data(self, character: Character, fits: Callable[[object], bool]) -> object:
        return sharing.share_data(_own(character), fits)

    def from_share(self, data: Any) -> dict[str, object]:
        return sharing.from_share(data)

    def battle_sheet(self, character: Character | None) -> dict[str, Any]:
        return sheet.of(_own(character) if character else None)

    def amend_sheet(self, old: Mapping[str, Any], options: Mapping[str, str], /) -> dict[str, Any]:
        return sheet.amended(old, options)

    def maxima(self, state: State, combatant: Combatant) -> dict[str, int]:
        blood = (Fighter(combatant).stat(tables.CON) or 0) * tables.BLOOD_PER_CON
        return {fighter.BLOOD: blood, fighter.ATTACK: 1, fighter.DEFENCE: 1}

    def is_down(self, combatant: Combatant) -> bool:
        return Fighter(combatant).is_down

    def down_word(self, combatant: Combatant) -> str:
        return "dead" if Fighter(combatant).is_dead else "unconscious"

    def trackers(self, state: State, combatant: Combatant) -> list[Tracker]:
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

    def notes(self, state: State, combatant: Combatant) -> list[str]:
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

    def report(self, state: State, combatant: Combatant) -> dict[str, Any]:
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

    def initiative_roll(self, state: State, combatant: Combatant, *, tiebreak: bool) -> Roll:
        return pace.roll_of(Fighter(combatant))

    def rank(self, state: State, combatant: Combatant, roll: Roll) -> Rank:
        return pace.rank_of(Fighter(combatant), roll.kept)

    def has_action_left(self, combatant: Combatant) -> bool:
        return combatant.meter(fighter.ATTACK).value > 0 or fighter.ADVANTAGE in combatant.facts

    def arrived(self, table: Table, combatant: Combatant) -> Events:
        own, brought, lost = Fighter(combatant), combatant.sheet["wounds"], combatant.sheet["blood_lost"]
        if brought or lost:
            yield own.with_sheet({**own.sheet, "wounds": [], "blood_lost": 0})
            for wound in brought:
                yield from own.take_wound(Wound.model_validate(wound))
            yield from meters.change(combatant, fighter.BLOOD, -lost)
            yield Logged(f"{own.name} arrives hurt.", "note", (own.id,))

    def struck(self, table: Table, entry: Sequence[Event]) -> Events:
        yield from fighter.struck(table.state, entry)
        yield from pace.struck(table.state, entry)

    def turn_ended(self, table: Table, combatant: Combatant) -> Events:
        return fighter.close_openings(table.state)

    def round_ended(self, table: Table) -> Events:
        return injuring.bleed(table)

    def round_began(self, table: Table) -> Events:
        for combatant in table.state.combatants.values():
            yield from meters.fill(combatant, fighter.ATTACK)
            yield from meters.fill(combatant, fighter.DEFENCE)
        yield from pace.reseat(table.state)

    def actions(self, state: State, actor: Combatant) -> list[Action]:
        return choices.actions(state, actor)

    def targets(self, state: State, actor: Combatant, action: str) -> list[Target]:
        return choices.targets(state, actor, action)

    def act(
        self, table: Table, actor: Combatant, action: str, target: Combatant | None, options: Mapping[str, str]
    ) -> Events:
        return declaring.declare(table, actor, action, target, options, reacts=False)

    def react(
        self, table: Table, actor: Combatant, action: str, target: Combatant | None, options: Mapping[str, str]
    ) -> Events:
        return declaring.declare(table, actor, action, target, options, reacts=True)

    def offers(self, state: State) -> list[Offer]:
        return choices.offers(state)

    def personal_offers(self, combatant: Combatant) -> list[Offer]:
        return choices.personal_offers(combatant)

    def resolve(self, table: Table, exchange: Exchange) -> Events:
        return {pace.KIND: pace.resolve, care.REST: care.pass_days}.get(exchange.kind, resolving.resolve)(
            table, exchange
        )

    def brief(self, state: State, exchange: Exchange) -> Briefing:
        if exchange.kind == pace.KIND:
            return Briefing("New initiative, from the next round")
        return Briefing("Healing") if exchange.kind == care.REST else resolving.brief(state, exchange)

    def rule_on(self, table: Table, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
        if exchange.kind not in blow.STEPS:
            return super().rule_on(table, exchange, hit)
        return resolving.rule_on(table, exchange, [each.id for each in hit])

    def review(self, state: State, exchange: Exchange) -> Exchange | None:
        if exchange.kind == pace.KIND:
            return super().review(state, exchange)
        return (care.review if exchange.kind == care.REST else resolving.review)(state, exchange)

    def chance(self, state: State, exchange: Exchange) -> Chance | None:
        return chances.chance(state, exchange)

    def report_roll(self, roll: Roll) -> dict[str, Any]:
        return {"dice": f"{roll.count}d{roll.sides}", "under": roll.data.get("under")}

    def luck(self, roll: Roll) -> tuple[float, float] | None:
        is_counted = roll.sides == 100 and roll.purpose in _UNDER_A_SKILL
        return (roll.kept, _AVERAGE_D100) if is_counted and roll.kept is not None else None

    def effect_presets(self) -> Sequence[EffectPreset]:
        given = (fighter.PRONE, fighter.DISARMED, fighter.HOLD)  # Broken needs its weapon, so `break` gives it.
        return [EffectPreset(Effect(0, name, ()), on_source=name != fighter.HOLD) for name in given]

    def effect_glyph(self, effect: Effect) -> str:
        return fighter.GLYPHS.get(effect.name) or super().effect_glyph(effect)


SYSTEM = Jorunis()
