"""What the host tells the raid. All of it passes the veil."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from rollkeeper.app.encounter import Encounter
from rollkeeper.core import actions, exchanges, initiative, names, roll_call, whose_turn
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import Logged
from rollkeeper.core.model import Combatant, Exchange, Roll
from rollkeeper.core.state import State
from rollkeeper.core.system import ATTACK, RuleSystem
from rollkeeper.core.table import Events, Table
from rollkeeper.core.veil import Veil
from rollkeeper.share import chat

_MOST_TARGETS_TRIED = 8
_MOST_NAMED = 4


def _owed(exchange: Exchange, veil: Veil) -> list[Roll]:
    return [roll for roll in exchange.rolls if roll.owed and roll.who not in veil.hidden]


def _call(state: State, system: RuleSystem, veil: Veil) -> str:
    """Who has to do something now."""
    exchange = state.blocking or initiative.open_exchange(state, initiative.FIRST, initiative.TIEBREAK)
    if exchange is not None:
        owed = _owed(exchange, veil)
        if len(owed) > 4:
            return f"Waiting on {names.listing((state.name(roll.who) for roll in owed), most=6)}."
        if owed:
            return f"Roll: {', '.join(f'{state.name(r.who)} {system.describe_roll(r)}' for r in owed)}."
        return veil.text(f"{exchanges.brief(state, system, exchange).title}.")
    if whose_turn.winner(state, system) or state.actor is None:
        return ""
    is_over = whose_turn.is_spent(state, system) or state.turn in veil.hidden
    following = whose_turn.up_next(state, system, veil.hidden) if is_over else state.actor
    return f"Next: {following.name}." if following else ""


def result_line(results: Iterable[Logged], state: State, system: RuleSystem) -> str:
    veil = Veil(state)
    return chat.one_message(veil.lines(results), _call(state, system, veil))


def result_lines(results: Iterable[Logged], state: State, system: RuleSystem) -> list[str]:
    """The whole result, over as many messages as it takes."""
    veil = Veil(state)
    return chat.pack([*veil.lines(results), _call(state, system, veil)])


def roll_call_lines(state: State, system: RuleSystem, exchange: Exchange, *, reminder: bool) -> list[str]:
    checks, asked, veil = system.checks, exchange.data["asked"], Veil(state)
    owed = _owed(exchange, veil)
    what = checks.subject(asked) + checks.goal(asked)
    by_dice: dict[str, list[str]] = {}
    for roll in owed:
        by_dice.setdefault(system.describe_roll(roll), []).append(state.name(roll.who))
    if reminder:
        waiting = ", ".join(state.name(roll.who) for roll in owed)
        return chat.pack([f"Still to roll {what}: {waiting or 'nobody'}."])
    told = {dice: f"{dice}: {', '.join(people)}." for dice, people in by_dice.items()}
    usual = max(by_dice, key=lambda dice: len(by_dice[dice]), default="")
    playing = {row.who for row in veil.board(system).rows if row.is_player and not (row.is_down or row.marks.away)}
    if playing and playing <= {roll.who for roll in owed} and len(by_dice[usual]) > _MOST_NAMED:
        del told[usual]
        told[usual] = f"Everyone{' else' * bool(told)}: {usual}."
    return chat.pack([f"Roll {what}.", *told.values()])


def _attack_dice(encounter: Encounter, ahead: State, actor: Combatant) -> str:
    """Found by declaring the attack on a copy, so that it is what the resolver will ask for."""
    system, found = encounter.system, Counter[str]()
    targets = [target.who for target in system.targets(ahead, actor, ATTACK) if not target.refusal]
    for who in targets[:_MOST_TARGETS_TRIED]:

        def attack(table: Table, who: int = who) -> Events:
            yield from actions.make_ready(table)
            yield from actions.act(table, ATTACK, who)

        with suppress(Refusal):
            state, _ = encounter.preview(attack)
            own = (roll for roll in (state.blocking.rolls if state.blocking else ()) if roll.who == actor.id)
            for roll in own:
                found[system.describe_roll(roll) + (f" ({', '.join(roll.why)})" if roll.why else "")] += 1
                break
    return f"To attack: {' or, by target, '.join(dice for dice, _ in found.most_common(2))}." if found else ""


def turn_lines(encounter: Encounter) -> list[str]:
    """Calls whoever is to act, as most players have no tracker of their own."""
    state, system = encounter.state, encounter.system
    if (asking := roll_call.open_call(state)) and not state.blocking:
        return roll_call_lines(state, system, asking, reminder=any(not roll.owed for roll in asking.rolls))
    if state.blocking or not state.order:
        return chat.pack([_call(state, system, Veil(state))])
    ahead = encounter.preview(actions.make_ready)[0]
    veil = Veil(ahead)
    board = veil.board(system)
    deck = f"On deck: {board.next.name}." if board.next else ""
    if board.turn is None or ahead.actor is None or ahead.turn in veil.hidden:
        return chat.pack([_call(ahead, system, veil) or deck])
    row = replace(board.turn, trackers=tuple(t for t in board.turn.trackers if not t.per_turn))
    counts = [f"{bar.label} {bar.reading}" for bar in row.styled("health") if bar.reading]
    counts += row.supplies if row.is_player else []
    effects = f"Effects: {', '.join(dict.fromkeys(badge.name for badge in row.badges))}." if row.badges else ""
    dice = _call(ahead, system, veil) if ahead.blocking else _attack_dice(encounter, ahead, ahead.actor)
    opening = f"{row.name}, your turn!" if row.is_player else f"{row.name}'s turn."
    return chat.pack([opening, deck, f"{', '.join(counts)}." * bool(counts), effects, veil.text(dice) * row.is_player])
