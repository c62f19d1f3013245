"""What can be done with a turn's action: an attack, any other roll, or a trait."""

from collections.abc import Mapping
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Action, Field, Target
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.kit.costs import Cost
from rollkeeper.systems.dicemaster import bands, sheet, table_lines, table_rolls, tables, traits
from rollkeeper.systems.dicemaster.bands import Table
from rollkeeper.systems.dicemaster.traits import Trait

NO_ATTACK = "There is no attack roll yet. Set one under House rules, or with a line such as `dice attack d20`."
_KEYS = ("skill", "bonus", "free")


def _down(combatant: Combatant) -> str | None:
    return f"{combatant.name} is down." if sheet.is_down(combatant) else None


def _spent(state: State, actor: Combatant) -> str | None:
    is_spent = actor.id in state.acting and not actor.meter(sheet.ACTION).value
    return f"{actor.name} has no action left this turn." if is_spent else None


def _choices(state: State, actor: Combatant) -> dict[str, tuple[Trait | None, Table | None]]:
    """Gives each action's trait and table, by name. A trait stands in for the roll that has its name."""
    known, own = tables.in_force(state.rules), traits.on_sheet(actor.sheet)
    found: dict[str, tuple[Trait | None, Table | None]] = {ATTACK: (None, known.rolls.get(bands.ATTACK))}
    taken = {names.fold(trait.name) for trait in own if not trait.is_passive}
    found |= {table.title: (None, table) for table in known.rolls.values() if table.name not in taken}
    shown = set(map(names.fold, found))
    return found | {t.name: (t, known.tied_to(t.name)) for t in own if names.fold(t.name) not in shown}


def available(state: State, actor: Combatant) -> list[Action]:
    unable, skills, found = _down(actor) or _spent(state, actor), tuple(sheet.skills(actor)), []
    for name, (trait, table) in _choices(state, actor).items():
        fields = (Field("skill", "Skill", skills),) if skills and table else ()
        text = "; ".join(f"{band.span.in_words}: {band.effect}" for band in table.bands[:6]) if table else ""
        is_targeted = name == ATTACK or bool(table and (table.takes_target or table.name == bands.ATTACK))
        glyph = "sword" if name == ATTACK else "heart_plus" if table and table.only_heals else "dice_d20"
        action = Action(name, glyph, text or "The host says what it does.", is_targeted, refusal=unable, fields=fields)
        if trait is not None:
            uses = actor.meter(trait.meter).value if trait.uses else None
            refusal = unable or traits.refusal(state, actor, trait)
            action = replace(action, glyph="star_four_points", uses=uses, refusal=refusal, reactive=trait.is_passive)
        elif table is not None and table.name == bands.DEFEND:
            action = replace(action, rare=True)
        found.append(action)
    return found


def _mends(table: Table | None) -> bool:
    return table is not None and table.only_heals and table.name != bands.ATTACK


def targets(state: State, actor: Combatant, action: str) -> list[Target]:
    _, table = _choices(state, actor).get(action, (None, None))
    if _mends(table):
        return [Target(c.id) for c in state.lineup() if c.side == actor.side]
    signs = {band.target.sign for band in table.bands if band.target} if table else set()
    is_hostile = action == ATTACK or signs == {-1}
    return [Target(c.id, _down(c)) for c in state.lineup() if c.side != actor.side or not is_hostile]


def act(context: Context, actor: Combatant, name: str, target: Combatant | None, options: Mapping[str, str]) -> Events:
    state, choices = context.state, _choices(context.state, actor)
    name = names.pick("action", name, list(choices))
    (trait, table), roller = choices[name], actor
    if strange := [key for key in options if key not in _KEYS]:
        raise Refusal(names.unknown("key", strange[0], _KEYS))
    if name == ATTACK or (table is not None and table.name == bands.ATTACK):
        if target is None:
            raise Refusal(f"{name} needs a target.")
        if target is actor:
            raise Refusal(f"{actor.name} cannot attack themselves.")
        table, roller = table_rolls.attack_table(state, actor, target)
        if table is None:
            raise Refusal(NO_ATTACK)
    is_free = names.yes_or_no("free", options.get("free", "no"))
    fallen = _down(actor) or (_down(target) if target and table and not _mends(table) else None)
    yield from context.forbid(fallen)
    yield from context.forbid(None if is_free or context.speaker is not None else _spent(state, actor))
    cost = Cost()
    if trait is not None:
        yield from context.forbid(traits.refusal(state, actor, trait))
        yield from traits.spend(state, actor, trait, cost)
    if not is_free and actor.id in state.acting:
        yield from cost.pay(actor, sheet.ACTION)
    if table is None:
        text = f"{actor.mention} uses {name}{f' on {target.mention}' if target else ''}."
        yield Logged(text, "result", tuple(each.id for each in (actor, target) if each))
        return
    use = table_rolls.Use(table_lines.of_table(table), actor.id, target.id if target else None, roller.id)
    use.trait, use.overruled = name if trait else "", fallen is not None
    yield from table_rolls.begin(context, cost.attached_to(table_rolls.new_exchange(state, use, options)))
