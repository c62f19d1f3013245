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

TWO_WORDS = "On most servers a name is one word, so this may be an emote."
FROM_THE_LOG = "From the chat log, which the game writes late."


def _without_realm(name: str) -> str:
    return name.partition("-")[0]


def _realm(combatant: Combatant) -> str:
    return combatant.realm or combatant.name.partition("-")[2]


def candidates(state: State, rollers: Rollers, roller: str, realm: str = "") -> list[Combatant]:
    """Lists who a name in chat may be. More than one means namesakes, whom only a realm tells apart."""
    wanted = names.fold(rollers.aliases.get(names.fold(roller), roller))
    for key in dict.fromkeys((wanted, names.fold(roller))):
        found = [
            c
            for c in state.combatants.values()
            # Only players have realms: the NPC Mor-Dan is not Mor.
            if key == names.fold(c.name) or (c.is_player and key == names.fold(_without_realm(c.name)))
        ]
        # Anne-Marie Vale is not a second Anne, from a realm called Marie Vale.
        found = [c for c in found if " " not in c.name.partition("-")[2]] or found
        if found:
            return [c for c in found if realm and names.squash(_realm(c)) == names.squash(realm)] or found
    return []


def likely(state: State, roller: str) -> list[Combatant]:
    """Lists the players whom an unknown name resembles, as a roleplay name does. They are offered, never assumed."""
    words = set(names.unaccented(roller).split())
    players = [c for c in state.combatants.values() if c.is_player]
    close = names.closest(roller, [c.name for c in players], cutoff=0.75)
    return [c for c in players if c.name == close or words & set(names.unaccented(_without_realm(c.name)).split())]


def owners(context: Context, die: ChatDie) -> list[int]:
    """Lists whose roll this may be: the roller's own character, then the NPCs that a host rolls for."""
    own = candidates(context.state, context.rollers, die.roller, die.realm)
    if len(own) > 1:
        return []
    hosting = names.fold(die.roller) in context.rollers.hosts
    npcs = [c for c in context.state.combatants.values() if hosting and not c.is_player]
    return [c.id for c in own + npcs]


def fits(context: Context, die: ChatDie, roll: Roll) -> bool:
    if die.pool:
        return context.system.dice.with_pool(context.state, roll, die) is not None
    return die.low == 1 and die.high in roll.owed_sizes and not roll.unsized


def _request_for(context: Context, die: ChatDie, chosen: Collection[int]) -> tuple[Exchange, int] | None:
    """Finds the request that a die answers. The host's choice makes up for its age, but not for a doubt of it."""
    if die.doubt not in ("", FROM_THE_LOG) or ((die.doubt or die.stale) and die.id not in chosen):
        return None
    whose = owners(context, die)
    fitting = (
        (exchange, index)
        for exchange, index, roll in context.state.owed_rolls()
        if roll.who in whose and fits(context, die, roll)
    )
    return next(fitting, None)


def is_a_whole_name(context: Context, die: ChatDie) -> bool:
    """Says whether a name of two words is someone's on the board, and so no emote by a player with the first."""
    if die.doubt != TWO_WORDS:
        return False
    named = [candidates(context.state, context.rollers, name) for name in (die.roller, die.roller.split()[0])]
    return bool(named[0]) and not named[1]


def hear(context: Context, rolls: Iterable[ChatDie]) -> Events:
    state = context.state
    early = not state.in_phase and state.blocking is None and whose_turn.is_spent(state, context.system)
    rolls = [replace(die, doubt="") if is_a_whole_name(context, die) else die for die in rolls]
    new = [replace(die, id=state.next_id + n, early=early) for n, die in enumerate(rolls)]
    yield TraySet((*state.tray, *new))
    yield from pick_up(context)
    ids = {die.id for die in new}
    if left := [f"{die.roller} {die.shown}" for die in state.tray if die.id in ids]:
        yield Logged(f"Waiting in the tray: {names.listing(left, most=5)}.", "dice")


def pick_up(context: Context, chosen: Collection[int] = ()) -> Events:
    """Hands out waiting dice in the order rolled, resolving as it goes, so a follow-up gets the next ones."""
    state = context.state
    left = list(state.tray)
    while found := next(((h, request) for h in left if (request := _request_for(context, h, chosen))), None):
        die, (exchange, index) = found
        left.remove(die)
        yield from _use(context, die, exchange, index)
    if len(left) != len(state.tray):
        yield TraySet(tuple(left))


def can_use(context: Context, chosen: Collection[int]) -> bool:
    """Says whether any of these waiting dice is owed now."""
    return any(_request_for(context, die, chosen) for die in context.state.tray if die.id in chosen)


def _use(context: Context, die: ChatDie, exchange: Exchange, index: int) -> Events:
    own = names.fold(die.roller) == names.fold(context.state.name(exchange.rolls[index].who))
    how = "" if own else f"rolled by {die.roller}"
    if die.pool:
        roll = exchange.rolls[index]
        # A pool that the host has forced on a roll counts as it stands.
        given = context.system.dice.with_pool(context.state, roll, die) or replace(roll, count=len(die.dice))
        yield RollSet(exchange.id, index, replace(given, dice=()))
    elif (mixed := exchange.rolls[index]).sizes and die.high in mixed.owed_sizes:
        rest = sorted(mixed.owed_sizes, key=lambda size: size != die.high)
        yield RollSet(exchange.id, index, replace(mixed, sizes=(*mixed.sizes[: len(mixed.dice)], *rest)))
    yield from dice.add(context, exchange.id, index, die.dice or [die.value], how, from_chat=True)
    yield from roll_call.take_bonus(context, exchange.id, index, die)
    yield from context.system.dice.heard(context, exchange.id, index, die)
    yield from exchanges.resolve_if_complete(context, exchange.id)


def set_aside(context: Context, who: int) -> Events:
    """Keeps someone's waiting dice from answering a request, as the host has typed that roll."""
    state = context.state
    if (
        now := tuple(replace(die, stale=True) if who in owners(context, die) else die for die in state.tray)
    ) != state.tray:
        yield TraySet(now)


def age(context: Context, *, keep_next: bool = True) -> Events:
    """Sets waiting dice aside as a turn ends, except those that look like the start of the new turn."""
    state = context.state
    aged, theirs = [], False
    for die in state.tray:
        whose = [] if die.stale else owners(context, die)
        # A host's surplus die could be any NPC's, so it does not mark the start of an NPC's turn.
        theirs = theirs or (whose == [state.turn] and (die.early or not _rolled_last(state, whose)))
        fresh = keep_next and not state.in_phase and (theirs or (die.early and not _is_second_thought(context, whose)))
        aged.append(replace(die, early=False, stale=die.stale or not fresh))
    if tuple(aged) != state.tray:
        yield TraySet(tuple(aged))


def _rolled_last(state: State, whose: Sequence[int]) -> bool:
    return state.last is not None and any(
        roll.who in whose and roll.purpose != "initiative" for roll in state.last.exchange.rolls
    )


def _is_second_thought(context: Context, whose: Sequence[int]) -> bool:
    """Says whether a die may be a re-roll of the last exchange, which the host did not take up."""
    able = [who for who in whose if context.system.dice.reroll_offer(context.state.combatants[who])]
    return _rolled_last(context.state, able)


def reroller(context: Context, die: ChatDie) -> Combatant | None:
    """Returns whoever could take this die as a re-roll."""
    state = context.state
    for who in owners(context, die) if not (die.stale or die.doubt) else ():
        offer, found = context.system.dice.reroll_offer(state.combatants[who]), rerolls.rerollable(state, who)
        if offer and offer.left and found and (1, found[1].sides) == (die.low, die.high):
            return state.combatants[who]
    return None


def why_waiting(context: Context, die: ChatDie) -> str:
    found = candidates(context.state, context.rollers, die.roller, die.realm)
    whose = owners(context, die)
    owed = [roll for _, _, roll in context.state.owed_rolls() if roll.who in whose]
    if die.doubt:
        return die.doubt
    if len(found) > 1:
        return f"Which one: {names.listing((c.name for c in found), 'or')}?"
    if not found and names.fold(die.roller) not in context.rollers.hosts:
        return f"Who is {die.roller}?"
    if die.stale:
        return "From an earlier turn."
    if owed:
        return f"The wrong size or kind: {context.system.dice.describe(owed[0])} is owed."
    if reroller(context, die):
        return "A surplus die: the first roll stands."
    return "Not asked for yet. The next action takes it if it fits."


def _take(state: State, die_id: int) -> tuple[ChatDie, TraySet]:
    die = next((die for die in state.tray if die.id == die_id), None)
    if die is None:
        raise Refusal("That roll is no longer in the tray.")
    return die, TraySet(tuple(other for other in state.tray if other is not die))


def assign(context: Context, die_id: int, who: int) -> Events:
    die, taken = _take(context.state, die_id)
    exchange, index, roll = dice.owed_by(context.state, who)
    if not fits(context, die, roll):
        rolled = die.shown if die.pool else f"on {die.low}–{die.high}"
        yield from context.forbid(f"That was rolled {rolled}, and {context.system.dice.describe(roll)} is owed.")
    yield taken
    yield from _use(context, die, exchange, index)


def take_as_reroll(context: Context, die_id: int, who: int) -> Events:
    die, taken = _take(context.state, die_id)
    yield taken
    yield from actions.reroll(context, who, die.value)


def drop(context: Context, die_ids: Sequence[int]) -> Events:
    dropped = [f"{h.roller} {h.shown}" for h in context.state.tray if h.id in die_ids]
    if not dropped:
        raise Refusal("There is no such roll in the tray.")
    yield TraySet(tuple(die for die in context.state.tray if die.id not in die_ids))
    yield Logged(f"Dropped from the tray: {names.listing(dropped, most=5)}.", "dice")
