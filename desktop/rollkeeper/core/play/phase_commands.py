"""The host's commands for a side that acts together: turning phases on, proposals, and the NPCs' attacks."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.combatants import mobs
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import PARTY, Combatant, Declaration
from rollkeeper.core.model.events import Event, ExchangeClosed, ExchangeSet, Logged, Recorded
from rollkeeper.core.play import actions, declarations, engine, exchanges
from rollkeeper.core.rolls import dice
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.core.turns import initiative, phases, whose_turn

_MOST_REASONS = 4
_MEANINGS = {
    phases.SIDES: "each side acts together, with no initiative",
    phases.NEIGHBOURS: "allies who follow each other in the order act together",
    phases.OFF: "everyone acts one at a time",
}


def set_phases(context: Context, mode: str, first: str = "") -> Events:
    state, mode = context.state, names.pick("way of taking turns", mode, phases.MODES)
    if first and mode != phases.SIDES:
        raise Refusal("Only `phases sides` can name a side that goes first.")
    sides = list(dict.fromkeys([PARTY, *(c.side for c in state.combatants.values())]))
    # The side may not have joined yet.
    first = next(iter(names.matches(first, sides)), names.fold(first)) if first else ""
    yield Recorded(phases.RECORD, None if mode == phases.OFF else [mode, first])
    yield Logged(f"From {'the next round' if state.order else 'now'} on, {_MEANINGS[mode]}.")
    rolling = [exchange.id for exchange in state.exchanges.values() if exchange.kind in initiative.KINDS]
    if mode == phases.SIDES and rolling and not state.order:
        yield from map(ExchangeClosed, rolling)
        yield from initiative.begin_without_rolls(context)


def spread(context: Context, whom: Sequence[int] = ()) -> Events:
    """Has each NPC who is still to act attack the legal target who has been attacked least in this battle."""
    state, system = context.state, context.system
    whose_turn.require_started(state)
    ready = [c for c in whose_turn.to_act(state, system) if not c.is_player and (not whom or c.id in whom)]
    if not ready:
        raise Refusal("None of them is an NPC who is still to act." if whom else "No NPC is still to act.")
    yield from exchanges.move_on(context)
    reasons = []
    for npc in ready:
        try:
            events = _spread_one(context, npc)
        except Refusal as refusal:  # One who cannot attack must not hold up the rest.
            reasons.append(str(refusal))
        else:
            yield from events
    told = " ".join(list(dict.fromkeys(reasons))[:_MOST_REASONS])
    if len(reasons) == len(ready):
        raise Refusal(told)
    if reasons:
        yield Logged(told, "action", secret=True)


def _spread_one(context: Context, npc: Combatant) -> list[Event]:
    """Returns the events of one NPC's attack on whoever has been attacked least, or raises the reason against it."""
    state, system = context.state, context.system
    for action in system.actions.available(state, npc):
        if action.name == ATTACK and action.refusal:
            raise Refusal(action.refusal)
    if not (legal := mobs.legal_targets(state, system, npc, ATTACK)):
        raise Refusal(f"There is nobody whom {npc.name} can attack.")
    places = {c.id: place for place, c in enumerate(state.lineup())}
    target = min(legal, key=lambda who: (state.times_attacked.get(who, 0), places[who]))
    return engine.attempt(context, lambda trying: actions.act(trying.acting_as(npc.id), ATTACK, target))


def can_attack(context: Context, npc: Combatant) -> bool:
    """Says whether Spread would find this NPC an attack."""
    try:
        _spread_one(replace(context, roll_die=lambda sides: 1, previewing=True), npc)
    except Refusal:
        return False
    return True


def open_action(context: Context, who: int) -> Declaration | None:
    """Returns the latest of someone's actions whose first exchange is still open."""
    made = declarations.made_by(context.state, who)
    return next((each for each in reversed(made) if each.exchange in context.state.exchanges), None)


def carry_out(context: Context, who: int, declaration: Declaration) -> Events:
    """Takes an action as it was proposed, with any dice that it has kept."""
    state, target = context.state, declaration.target
    if target is not None and target not in state.combatants:
        raise Refusal(f"{state.name(target)} has left the battle.")
    if target is not None and declaration.at_mob:
        target = mobs.target_among(state, context.system, state.combatants[who], declaration.action, state.mob(target))
    yield from actions.act(context.acting_as(who), declaration.action, target, declaration.options, declaration.at_mob)
    if (opened := open_action(context, who)) is None or opened.exchange is None:
        return
    rolls = state.exchanges[opened.exchange].rolls
    if (index := next((i for i, roll in enumerate(rolls) if roll.who == who and roll.owed), None)) is None:
        return
    if declaration.result is not None and declaration.result in dice.possible_results(rolls[index]):
        yield from dice.keep(context, opened.exchange, index, declaration.result)
    elif kept := declaration.dice[: None if rolls[index].unsized else rolls[index].owed]:
        yield from dice.add(context, opened.exchange, index, kept, "the same dice")
    if context.live:
        yield from exchanges.resolve_if_complete(context, opened.exchange)


def try_out(context: Context, who: int, declaration: Declaration) -> Events:
    """Takes an action, or else notes the rules' reason beside its owner's name and changes nothing more."""
    try:
        events = engine.attempt(context, lambda trying: carry_out(trying, who, declaration))
    except Refusal as refusal:
        yield from declarations.note(context.state, who, replace(declaration, status="refused", why=str(refusal)))
    else:
        yield from events
        yield from engine.catch_up(context)


def accept(context: Context, whom: Sequence[int] = ()) -> Events:
    """Accepts proposals: all of them, or those of the combatants named. Those that need no roll go first (P-5)."""
    state = context.state
    chosen = {who: each for who, each in declarations.proposals(state).items() if not whom or who in whom}
    if not chosen:
        raise Refusal("There is no proposal to accept.")
    for who in sorted(chosen, key=lambda who: needs_dice(context, who, chosen[who])):
        proposal = chosen[who]
        is_gone = proposal.target is not None and not proposal.at_mob and proposal.is_hostile
        if is_gone and proposal.target not in mobs.legal_targets(
            state, context.system, state.combatants[who], proposal.action
        ):
            # An action accepted just before this one has felled the target, so the host is asked again.
            yield from declarations.note(state, who, declarations.on_another_target(context, who, proposal))
        else:
            yield from try_out(context, who, proposal)


def needs_dice(context: Context, who: int, declaration: Declaration) -> bool:
    """Says whether an action would open an exchange."""
    try:
        events = engine.attempt(
            context, lambda trying: carry_out(trying, who, replace(declaration, dice=(), result=None))
        )
    except Refusal:
        return True
    return any(isinstance(event, ExchangeSet) for event in events)


def retarget(context: Context, who: int, members: Sequence[int]) -> Events:
    """Aims someone's open attack, or their proposal, at another target. Their own dice stay as they fell."""
    state = context.state
    declaration = open_action(context, who)
    if declaration is not None and declaration.exchange is not None:
        exchange = state.exchanges[declaration.exchange]
        declaration = declarations.with_own_dice(declaration, exchange, who)
        yield from exchanges.take_back(context, exchange)
    elif (declaration := declarations.pending(state, who)) is None:
        raise Refusal(f"{state.name(who)} has no attack open, and no proposal.")
    yield from carry_out(context, who, replace(declaration, target=members[0], at_mob=len(members) > 1))
