"""What can be done with a turn's action."""

from collections.abc import Mapping

from rollkeeper.core.combatants import meters
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Payment
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Action, Field, Target
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.systems.sdn import attacks, checks, rolls, sheet, tables, wounds
from rollkeeper.systems.sdn.character import POWERS
from rollkeeper.systems.sdn.sheet import ACTION

HEAL = "Heal"
_ATTACK_FIELDS = (checks.MODIFIER, Field("bonus", "Extra damage"), Field("die", "Other damage die"))
_FREE = Field("free", "Without an action", ("no", "yes"), required=True)


def _unable(combatant: Combatant) -> str | None:
    if not sheet.is_down(combatant):
        return None
    return f"{combatant.name} is {'downed' if combatant.is_player else 'presumed dead'}."


def _spent(state: State, actor: Combatant) -> str | None:
    is_spent = actor.id in state.acting and not actor.meter(ACTION).value
    return f"{actor.name} has no action left this turn." if is_spent else None


def available(state: State, actor: Combatant) -> list[Action]:
    refusal = _unable(actor) or _spent(state, actor)

    def action(name: str, glyph: str, text: str, *fields: Field) -> Action:
        return Action(name, glyph, text, name in (ATTACK, HEAL), refusal=refusal, fields=fields)

    found = [
        action(ATTACK, "sword", "2d10 under Combat less their Defence.", *_ATTACK_FIELDS),
        action(HEAL, "heart_plus", "Restores as much Health as the Dispatcher says."),
        *(
            action(name, glyph, "Any other action, as a check.", checks.MODIFIER)
            for name, glyph in tables.GLYPHS.items()
        ),
    ]
    for power in actor.sheet.get(POWERS, ()):
        if names.fold(power["name"]) not in (names.fold(each.name) for each in found):
            text = names.one_line(power["text"])[:200] or "The Dispatcher says what it does."
            found.append(action(power["name"], "flash", text, _FREE))
    return found


def targets(state: State, actor: Combatant, action: str) -> list[Target]:
    """One who cannot be hit is marked, as a warning: a modifier or a power may yet get through."""
    if action == HEAL:
        return [Target(c.id, None if c.is_player else _unable(c)) for c in state.lineup() if c.side == actor.side]

    def caveat(foe: Combatant) -> str | None:
        hopeless = rolls.warning(attacks.base_target(state, actor, foe))
        return _unable(foe) or (f"{foe.name}: {hopeless}" if hopeless else None)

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
    yield from context.forbid(_unable(actor))
    yield from context.forbid(None if is_free or context.speaker is not None else _spent(state, actor))
    cost = 0 if is_free or actor.id not in state.acting else meters.room(actor, ACTION, -1)
    yield from meters.change(actor, ACTION, cost)
    paid = (Payment(actor.id, ACTION, cost),)

    if target is not None and action.name == ATTACK:
        if target is actor:
            raise Refusal(f"{actor.name} cannot attack themselves.")
        yield from context.forbid(_unable(target))
        yield from attacks.declare(state, actor, target, options, paid)
    elif target is not None and action.name == HEAL:
        yield from context.forbid(None if target.is_player else _unable(target))
        yield from wounds.open_healing(state, actor, target, paid)
    elif action.name in tables.ATTRIBUTES:
        yield from checks.declare(state, actor, action.name, rolls.read_modifier(options.get("mod", "0")), paid)
    else:
        text = f"{actor.name} uses {action.name}{f' on {target.name}' if target else ''}."
        yield Logged(text, "result", tuple(each.id for each in (actor, target) if each))


def move(context: Context, actor: Combatant, band: str | None) -> Events:
    """Before or after the action. There is no map, so the Dispatcher judges what it reaches (SDN-11)."""
    state = context.state
    farthest = sheet.Stats.of(state, actor).move
    yield from context.forbid(_unable(actor))
    if band and farthest and tables.BANDS.index(band) > tables.BANDS.index(farthest):
        yield from context.forbid(f"{actor.name} can move as far as {farthest}, not {band}.")
    if actor.id in state.acting:
        yield from context.forbid(None if actor.meter(sheet.MOVE).value else f"{actor.name} has moved this turn.")
        yield from meters.change(actor, sheet.MOVE, -1)
    how_far = f" to {band} range" if band else f" up to {farthest} range" if farthest else ""
    yield Logged(f"{actor.name} moves{how_far}.", "action", (actor.id,))
