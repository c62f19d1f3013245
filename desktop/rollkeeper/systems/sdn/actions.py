"""What can be done with a turn's action."""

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
from rollkeeper.systems.sdn import attacks, checks, rolls, sheet, tables, wounds
from rollkeeper.systems.sdn.character import POWERS, TRAITS
from rollkeeper.systems.sdn.sheet import ACTION

HEAL = "Heal"
_ATTACK_FIELDS = (checks.MODIFIER, Field("bonus", "Extra damage"), Field("die", "Other damage die"))
_FREE = Field("free", "Without an action", ("no", "yes"), required=True)


def down_refusal(combatant: Combatant) -> str | None:
    if not sheet.is_down(combatant):
        return None
    return f"{combatant.name} is {'presumed dead' if sheet.is_npc(combatant) else 'downed'}."


def _spent(state: State, actor: Combatant) -> str | None:
    is_spent = actor.id in state.acting and not actor.meter(ACTION).value
    return f"{actor.name} has no action left this turn." if is_spent else None


def available(state: State, actor: Combatant) -> list[Action]:
    refusal = down_refusal(actor) or _spent(state, actor)

    def action(name: str, glyph: str, text: str, *fields: Field) -> Action:
        return Action(name, glyph, text, name in (ATTACK, HEAL), refusal=refusal, fields=fields)

    found = [
        action(ATTACK, "sword", "2d10 under Combat less their Defence.", *_ATTACK_FIELDS),
        action(HEAL, "heart_plus", "Restores as much Health as the Dispatcher says."),
    ]
    for name, glyph in tables.GLYPHS.items():
        found.append(action(name, glyph, "Any other action, as a check.", checks.MODIFIER))
    for power in actor.sheet.get(POWERS, ()):
        if _is_new(power["name"], found):
            found.append(action(power["name"], "flash", _text(power), _FREE))
    older = [each.name for each in found]
    for trait in actor.sheet.get(TRAITS, ()):
        # Beside a power called Fireball, `use Fire` is that power, so a trait called Fire needs a longer name.
        name = f"{trait['name']} (trait)" if names.matches(trait["name"], older) else trait["name"]
        if _is_new(name, found):
            found.append(replace(action(name, "star_circle", _text(trait), _FREE), rare=True, gives_way=True))
    return found


def _is_new(name: str, known: list[Action]) -> bool:
    return names.fold(name) not in (names.fold(each.name) for each in known)


def _text(ability: sheet.SheetAbility) -> str:
    return names.one_line(ability["text"])[:200] or "The Dispatcher says what it does."


def targets(state: State, actor: Combatant, action: str) -> list[Target]:
    """Lists the targets. One who cannot be hit gets only a warning, since a modifier or a power may yet get through."""
    if action == HEAL:
        return [
            Target(c.id, down_refusal(c) if sheet.is_npc(c) else None) for c in state.lineup() if c.side == actor.side
        ]

    def caveat(foe: Combatant) -> str | None:
        hopeless = rolls.warning(attacks.base_target(state, actor, foe))
        return down_refusal(foe) or (f"{foe.name}: {hopeless}" if hopeless else None)

    return [Target(c.id, caveat(c)) for c in state.lineup() if c.side != actor.side]


def act(context: Context, actor: Combatant, name: str, target: Combatant | None, options: Mapping[str, str]) -> Events:
    state = context.state
    known = {each.name: each for each in available(state, actor)}
    action = known[names.pick("action", name, list(known))]
    keys = [field.key for field in action.fields]
    if strange := [key for key in options if key not in keys]:
        raise Refusal(names.unknown(f"{action.name} key", strange[0], keys))
    if action.targeted and target is None:
        raise Refusal(f"{action.name} needs a target.")
    if target is not None and action.name in tables.ATTRIBUTES:
        raise Refusal(f"A {action.name} check takes no target.")
    is_free = names.yes_or_no(_FREE.key, options.get(_FREE.key, "no"))
    yield from context.forbid(down_refusal(actor))
    yield from context.forbid(None if is_free or context.speaker is not None else _spent(state, actor))
    cost = Cost()
    if not is_free and actor.id in state.acting:
        yield from cost.pay(actor, ACTION)

    if target is not None and action.name == ATTACK:
        if target is actor:
            raise Refusal(f"{actor.name} cannot attack themselves.")
        yield from context.forbid(down_refusal(target))
        yield from attacks.declare(state, actor, target, options, cost)
    elif target is not None and action.name == HEAL:
        yield from context.forbid(down_refusal(target) if sheet.is_npc(target) else None)
        yield from wounds.open_healing(state, actor, target, cost)
    elif action.name in tables.ATTRIBUTES:
        yield from checks.declare(state, actor, action.name, rolls.read_modifier(options.get("mod", "0")), cost)
    else:
        text = f"{actor.mention} uses {action.name}{f' on {target.mention}' if target else ''}."
        yield Logged(text, "result", tuple(each.id for each in (actor, target) if each))
