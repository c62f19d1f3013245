"""Dice from chat: they go to whoever owes them, and the rest wait in the tray for the host."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from rollkeeper.core import actions, dice, exchanges, names, rerolls, roll_call, whose_turn
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import Logged, RollSet, TraySet
from rollkeeper.core.model import Combatant, Exchange, Heard, Roll
from rollkeeper.core.state import State
from rollkeeper.core.table import Events, Rollers, Table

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


def owners(table: Table, heard: Heard) -> list[int]:
    """Whose roll this may be, their own character before the NPCs that a host rolls for."""
    own = candidates(table.state, table.rollers, heard.roller, heard.realm)
    if len(own) > 1:
        return []
    hosting = names.fold(heard.roller) in table.rollers.hosts
    npcs = [c for c in table.state.combatants.values() if hosting and not c.is_player]
    return [c.id for c in own + npcs]


def _fits(table: Table, heard: Heard, roll: Roll) -> bool:
    if heard.pool:
        return table.system.with_pool(table.state, roll, heard) is not None
    return heard.low == 1 and heard.high in roll.owed_sizes and not roll.unsized


def _request_for(table: Table, heard: Heard, chosen: Collection[int]) -> tuple[Exchange, int] | None:
    """The host's choice makes up for a die's age, but not for a doubt that it is real."""
    if heard.doubt not in ("", FROM_THE_LOG) or ((heard.doubt or heard.stale) and heard.id not in chosen):
        return None
    whose = owners(table, heard)
    fitting = (
        (exchange, index)
        for exchange, index, roll in table.state.owed_rolls()
        if roll.who in whose and _fits(table, heard, roll)
    )
    return next(fitting, None)


def hear(table: Table, rolls: Iterable[Heard]) -> Events:
    state = table.state
    early = state.blocking is None and whose_turn.is_spent(state, table.system)
    new = [replace(heard, id=state.next_id + n, early=early) for n, heard in enumerate(rolls)]
    yield TraySet((*state.tray, *new))
    yield from pick_up(table)
    ids = {heard.id for heard in new}
    if left := [f"{heard.roller} {heard.shown}" for heard in state.tray if heard.id in ids]:
        yield Logged(f"Waiting in the tray: {names.listing(left, most=5)}.", "dice")


def pick_up(table: Table, chosen: Collection[int] = ()) -> Events:
    """Hands out waiting dice in the order rolled, resolving as it goes, so a follow-up gets the next ones."""
    state = table.state
    left = list(state.tray)
    while found := next(((h, request) for h in left if (request := _request_for(table, h, chosen))), None):
        heard, (exchange, index) = found
        left.remove(heard)
        yield from _use(table, heard, exchange, index)
    if len(left) != len(state.tray):
        yield TraySet(tuple(left))


def can_use(table: Table, chosen: Collection[int]) -> bool:
    """Whether any of these waiting dice is owed now."""
    return any(_request_for(table, heard, chosen) for heard in table.state.tray if heard.id in chosen)


def _use(table: Table, heard: Heard, exchange: Exchange, index: int) -> Events:
    own = names.fold(heard.roller) == names.fold(table.state.name(exchange.rolls[index].who))
    how = "" if own else f"rolled by {heard.roller}"
    if heard.pool:
        roll = exchange.rolls[index]
        # A pool that the host has forced on a roll counts as it stands.
        given = table.system.with_pool(table.state, roll, heard) or replace(roll, count=len(heard.dice))
        yield RollSet(exchange.id, index, replace(given, dice=()))
    elif (mixed := exchange.rolls[index]).sizes and heard.high in mixed.owed_sizes:
        rest = sorted(mixed.owed_sizes, key=lambda size: size != heard.high)
        yield RollSet(exchange.id, index, replace(mixed, sizes=(*mixed.sizes[: len(mixed.dice)], *rest)))
    yield from dice.add(table, exchange.id, index, heard.dice or [heard.value], how, from_chat=True)
    yield from roll_call.take_bonus(table, exchange.id, index, heard)
    yield from exchanges.resolve_if_complete(table, exchange.id)


def age(table: Table, *, keep_next: bool = True) -> Events:
    """A turn has ended. Only the rolls that look like the start of the new one stay in play."""
    state = table.state
    aged, theirs = [], False
    for heard in state.tray:
        whose = [] if heard.stale else owners(table, heard)
        # A host's surplus die could be any NPC's, so it does not mark the start of an NPC's turn.
        theirs = theirs or (whose == [state.turn] and (heard.early or not _rolled_last(state, whose)))
        fresh = keep_next and (theirs or (heard.early and not _is_second_thought(table, whose)))
        aged.append(replace(heard, early=False, stale=heard.stale or not fresh))
    if tuple(aged) != state.tray:
        yield TraySet(tuple(aged))


def _rolled_last(state: State, whose: Sequence[int]) -> bool:
    return state.last is not None and any(
        roll.who in whose and roll.purpose != "initiative" for roll in state.last.exchange.rolls
    )


def _is_second_thought(table: Table, whose: Sequence[int]) -> bool:
    """Whether a die may be a re-roll of the last exchange, which the host did not take up."""
    able = [who for who in whose if table.system.reroll_offer(table.state.combatants[who])]
    return _rolled_last(table.state, able)


def reroller(table: Table, heard: Heard) -> Combatant | None:
    """Who could take this die as a re-roll."""
    state = table.state
    for who in owners(table, heard) if not (heard.stale or heard.doubt) else ():
        offer, found = table.system.reroll_offer(state.combatants[who]), rerolls.rerollable(state, who)
        if offer and offer.left and found and (1, found[1].sides) == (heard.low, heard.high):
            return state.combatants[who]
    return None


def why_waiting(table: Table, heard: Heard) -> str:
    found = candidates(table.state, table.rollers, heard.roller, heard.realm)
    whose = owners(table, heard)
    owed = [roll for _, _, roll in table.state.owed_rolls() if roll.who in whose]
    if heard.doubt:
        return heard.doubt
    if len(found) > 1:
        return f"Which one: {names.listing((c.name for c in found), 'or')}?"
    if not found and names.fold(heard.roller) not in table.rollers.hosts:
        return f"Who is {heard.roller}?"
    if heard.stale:
        return "From an earlier turn."
    if owed:
        return f"The wrong size or kind: {table.system.describe_roll(owed[0])} is owed."
    if reroller(table, heard):
        return "A surplus die: the first roll stands."
    return "Not asked for yet. The next action takes it if it fits."


def _take(state: State, heard_id: int) -> tuple[Heard, TraySet]:
    heard = next((heard for heard in state.tray if heard.id == heard_id), None)
    if heard is None:
        raise Refusal("That roll is no longer in the tray.")
    return heard, TraySet(tuple(other for other in state.tray if other is not heard))


def assign(table: Table, heard_id: int, who: int) -> Events:
    heard, taken = _take(table.state, heard_id)
    exchange, index, roll = dice.owed_by(table.state, who)
    if not _fits(table, heard, roll):
        rolled = heard.shown if heard.pool else f"on {heard.low}–{heard.high}"
        yield from table.forbid(f"That was rolled {rolled}, and {table.system.describe_roll(roll)} is owed.")
    yield taken
    yield from _use(table, heard, exchange, index)


def take_as_reroll(table: Table, heard_id: int, who: int) -> Events:
    heard, taken = _take(table.state, heard_id)
    yield taken
    yield from actions.reroll(table, who, heard.value)


def drop(table: Table, heard_ids: Sequence[int]) -> Events:
    dropped = [f"{h.roller} {h.shown}" for h in table.state.tray if h.id in heard_ids]
    if not dropped:
        raise Refusal("There is no such roll in the tray.")
    yield TraySet(tuple(heard for heard in table.state.tray if heard.id not in heard_ids))
    yield Logged(f"Dropped from the tray: {names.listing(dropped, most=5)}.", "dice")
