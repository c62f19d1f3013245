"""Dice from chat: they go to whoever owes them, and the rest wait in the tray for the host."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import ChatDie, Combatant, Exchange, Roll
from rollkeeper.core.model.events import Logged, RollSet, TraySet
from rollkeeper.core.model.state import State
from rollkeeper.core.play import actions, exchanges
from rollkeeper.core.rolls import dice, rerolls, roll_call
from rollkeeper.core.ruleset.system import Context, Events, Rollers
from rollkeeper.core.turns import whose_turn

FROM_THE_LOG = "From the chat log, which the game writes late."


def _without_realm(name: str) -> str:
    return name.partition("-")[0]


def _realm(combatant: Combatant) -> str:
    return combatant.realm or combatant.name.partition("-")[2]


def candidates(state: State, rollers: Rollers, roller: str, realm: str = "") -> list[Combatant]:
    """Who a name in chat may be. More than one means namesakes, whom only a realm tells apart."""
    wanted = names.fold(rollers.aliases.get(names.fold(roller), roller))
    for key in dict.fromkeys((wanted, names.fold(roller))):
        found = [
            c
            for c in state.combatants.values()
            # Only players have realms: the NPC Mor-Dan is not Mor.
            if key == names.fold(c.name) or (c.is_player and key == names.fold(_without_realm(c.name)))
        ]
        if found:
            return [c for c in found if realm and names.squash(_realm(c)) == names.squash(realm)] or found
    return []


def likely(state: State, roller: str) -> list[Combatant]:
    """Players whom an unknown name resembles, as a roleplay name does. Offered, never assumed."""
    words = set(names.unaccented(roller).split())
    players = [c for c in state.combatants.values() if c.is_player]
    close = names.closest(roller, [c.name for c in players], cutoff=0.75)
    return [c for c in players if c.name == close or words & set(names.unaccented(_without_realm(c.name)).split())]


def owners(context: Context, heard: ChatDie) -> list[int]:
    """Whose roll this may be, their own character before the NPCs that a host rolls for."""
    own = candidates(context.state, context.rollers, heard.roller, heard.realm)
    if len(own) > 1:
        return []
    hosting = names.fold(heard.roller) in context.rollers.hosts
    npcs = [c for c in context.state.combatants.values() if hosting and not c.is_player]
    return [c.id for c in own + npcs]


def _fits(context: Context, heard: ChatDie, roll: Roll) -> bool:
    if heard.pool:
        return context.system.dice.with_pool(context.state, roll, heard) is not None
    return heard.low == 1 and heard.high in roll.owed_sizes and not roll.unsized


def _request_for(context: Context, heard: ChatDie, chosen: Collection[int]) -> tuple[Exchange, int] | None:
    """The host's choice makes up for a die's age, but not for a doubt that it is real."""
    if heard.doubt not in ("", FROM_THE_LOG) or ((heard.doubt or heard.stale) and heard.id not in chosen):
        return None
    whose = owners(context, heard)
    fitting = (
        (exchange, index)
        for exchange, index, roll in context.state.owed_rolls()
        if roll.who in whose and _fits(context, heard, roll)
    )
    return next(fitting, None)


def hear(context: Context, rolls: Iterable[ChatDie]) -> Events:
    state = context.state
    early = state.blocking is None and whose_turn.is_spent(state, context.system)
    new = [replace(heard, id=state.next_id + n, early=early) for n, heard in enumerate(rolls)]
    yield TraySet((*state.tray, *new))
    yield from pick_up(context)
    ids = {heard.id for heard in new}
    if left := [f"{heard.roller} {heard.shown}" for heard in state.tray if heard.id in ids]:
        yield Logged(f"Waiting in the tray: {names.listing(left, most=5)}.", "dice")


def pick_up(context: Context, chosen: Collection[int] = ()) -> Events:
    """Hands out waiting dice in the order rolled, resolving as it goes, so a follow-up gets the next ones."""
    state = context.state
    left = list(state.tray)
    while found := next(((h, request) for h in left if (request := _request_for(context, h, chosen))), None):
        heard, (exchange, index) = found
        left.remove(heard)
        yield from _use(context, heard, exchange, index)
    if len(left) != len(state.tray):
        yield TraySet(tuple(left))


def can_use(context: Context, chosen: Collection[int]) -> bool:
    """Whether any of these waiting dice is owed now."""
    return any(_request_for(context, heard, chosen) for heard in context.state.tray if heard.id in chosen)


def _use(context: Context, heard: ChatDie, exchange: Exchange, index: int) -> Events:
    own = names.fold(heard.roller) == names.fold(context.state.name(exchange.rolls[index].who))
    how = "" if own else f"rolled by {heard.roller}"
    if heard.pool:
        roll = exchange.rolls[index]
        # A pool that the host has forced on a roll counts as it stands.
        given = context.system.dice.with_pool(context.state, roll, heard) or replace(roll, count=len(heard.dice))
        yield RollSet(exchange.id, index, replace(given, dice=()))
    elif (mixed := exchange.rolls[index]).sizes and heard.high in mixed.owed_sizes:
        rest = sorted(mixed.owed_sizes, key=lambda size: size != heard.high)
        yield RollSet(exchange.id, index, replace(mixed, sizes=(*mixed.sizes[: len(mixed.dice)], *rest)))
    yield from dice.add(context, exchange.id, index, heard.dice or [heard.value], how, from_chat=True)
    yield from roll_call.take_bonus(context, exchange.id, index, heard)
    yield from exchanges.resolve_if_complete(context, exchange.id)


def age(context: Context, *, keep_next: bool = True) -> Events:
    """A turn has ended. Only the rolls that look like the start of the new one stay in play."""
    state = context.state
    aged, theirs = [], False
    for heard in state.tray:
        whose = [] if heard.stale else owners(context, heard)
        # A host's surplus die could be any NPC's, so it does not mark the start of an NPC's turn.
        theirs = theirs or (whose == [state.turn] and (heard.early or not _rolled_last(state, whose)))
        fresh = keep_next and (theirs or (heard.early and not _is_second_thought(context, whose)))
        aged.append(replace(heard, early=False, stale=heard.stale or not fresh))
    if tuple(aged) != state.tray:
        yield TraySet(tuple(aged))


def _rolled_last(state: State, whose: Sequence[int]) -> bool:
    return state.last is not None and any(
        roll.who in whose and roll.purpose != "initiative" for roll in state.last.exchange.rolls
    )


def _is_second_thought(context: Context, whose: Sequence[int]) -> bool:
    """Whether a die may be a re-roll of the last exchange, which the host did not take up."""
    able = [who for who in whose if context.system.dice.reroll_offer(context.state.combatants[who])]
    return _rolled_last(context.state, able)


def reroller(context: Context, heard: ChatDie) -> Combatant | None:
    """Who could take this die as a re-roll."""
    state = context.state
    for who in owners(context, heard) if not (heard.stale or heard.doubt) else ():
        offer, found = context.system.dice.reroll_offer(state.combatants[who]), rerolls.rerollable(state, who)
        if offer and offer.left and found and (1, found[1].sides) == (heard.low, heard.high):
            return state.combatants[who]
    return None


def why_waiting(context: Context, heard: ChatDie) -> str:
    found = candidates(context.state, context.rollers, heard.roller, heard.realm)
    whose = owners(context, heard)
    owed = [roll for _, _, roll in context.state.owed_rolls() if roll.who in whose]
    if heard.doubt:
        return heard.doubt
    if len(found) > 1:
        return f"Which one: {names.listing((c.name for c in found), 'or')}?"
    if not found and names.fold(heard.roller) not in context.rollers.hosts:
        return f"Who is {heard.roller}?"
    if heard.stale:
        return "From an earlier turn."
    if owed:
        return f"The wrong size or kind: {context.system.dice.describe(owed[0])} is owed."
    if reroller(context, heard):
        return "A surplus die: the first roll stands."
    return "Not asked for yet. The next action takes it if it fits."


def _take(state: State, heard_id: int) -> tuple[ChatDie, TraySet]:
    heard = next((heard for heard in state.tray if heard.id == heard_id), None)
    if heard is None:
        raise Refusal("That roll is no longer in the tray.")
    return heard, TraySet(tuple(other for other in state.tray if other is not heard))


def assign(context: Context, heard_id: int, who: int) -> Events:
    heard, taken = _take(context.state, heard_id)
    exchange, index, roll = dice.owed_by(context.state, who)
    if not _fits(context, heard, roll):
        rolled = heard.shown if heard.pool else f"on {heard.low}–{heard.high}"
        yield from context.forbid(f"That was rolled {rolled}, and {context.system.dice.describe(roll)} is owed.")
    yield taken
    yield from _use(context, heard, exchange, index)


def take_as_reroll(context: Context, heard_id: int, who: int) -> Events:
    heard, taken = _take(context.state, heard_id)
    yield taken
    yield from actions.reroll(context, who, heard.value)


def drop(context: Context, heard_ids: Sequence[int]) -> Events:
    dropped = [f"{h.roller} {h.shown}" for h in context.state.tray if h.id in heard_ids]
    if not dropped:
        raise Refusal("There is no such roll in the tray.")
    yield TraySet(tuple(heard for heard in context.state.tray if heard.id not in heard_ids))
    yield Logged(f"Dropped from the tray: {names.listing(dropped, most=5)}.", "dice")
