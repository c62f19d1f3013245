"""What the host tells the raid. It holds only what the players may know."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange, Roll
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.play import actions, declarations, exchanges
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.core.rolls import roll_call
from rollkeeper.core.ruleset.system import ATTACK, Context, Events, RuleSystem
from rollkeeper.core.turns import initiative, whose_turn
from rollkeeper.share import chat

_MOST_TARGETS_TRIED = 8
_MOST_NAMED = 4


def _owed(exchange: Exchange, public: PlayersView) -> list[Roll]:
    return [roll for roll in exchange.rolls if roll.owed and roll.who not in public.hidden]


def _call(state: State, system: RuleSystem, public: PlayersView) -> str:
    """Says who has to do something now."""
    exchange = state.blocking or initiative.open_exchange(state, initiative.FIRST, initiative.TIEBREAK)
    if exchange is not None:
        owed = _owed(exchange, public)
        if len(owed) > 4:
            return f"Waiting on {names.listing((state.name(roll.who) for roll in owed), most=6)}."
        if owed:
            return f"Roll: {', '.join(f'{state.name(r.who)} {system.dice.describe(r)}' for r in owed)}."
        return public.text(f"{exchanges.summarise(state, system, exchange).title}.")
    if whose_turn.winner(state, system) or state.actor is None:
        return ""
    is_over = whose_turn.is_spent(state, system) or state.turn in public.hidden
    following = whose_turn.up_next(state, system, public.hidden) if is_over else state.actor
    return f"Next: {following.name}." if following else ""


def result_line(results: Iterable[Logged], state: State, system: RuleSystem) -> str:
    public = PlayersView(state)
    return chat.one_message(public.lines(results), _call(state, system, public))


def result_lines(encounter: Encounter) -> list[str]:
    """Tells the whole result, over as many messages as it takes."""
    public, results = PlayersView(encounter.state), encounter.last_result()
    return chat.pack([*public.lines(results), _call(encounter.state, encounter.system, public)]) if results else []


def roll_call_lines(state: State, system: RuleSystem, exchange: Exchange, *, reminder: bool) -> list[str]:
    checks, asked, public = system.checks, roll_call.Call.of(exchange).asked, PlayersView(state)
    owed = _owed(exchange, public)
    what = checks.subject(asked) + checks.goal(asked)
    by_dice: dict[str, list[str]] = {}
    for roll in owed:
        by_dice.setdefault(system.dice.describe(roll), []).append(state.name(roll.who))
    if reminder:
        waiting = ", ".join(state.name(roll.who) for roll in owed)
        return chat.pack([f"Still to roll {what}: {waiting or 'nobody'}."])
    told = {dice: f"{dice}: {', '.join(people)}." for dice, people in by_dice.items()}
    usual = max(by_dice, key=lambda dice: len(by_dice[dice]), default="")
    playing = {row.who for row in public.board(system).rows if row.is_player and not (row.is_down or row.marks.away)}
    if playing and playing <= {roll.who for roll in owed} and len(by_dice[usual]) > _MOST_NAMED:
        del told[usual]
        told[usual] = f"Everyone else: {usual}." if told else f"Everyone: {usual}."
    return chat.pack([f"Roll {what}.", *told.values()])


def _attack_dice(encounter: Encounter, ahead: State, actor: Combatant) -> str:
    """Finds an attack's dice by declaring it on a copy, so that they are what the resolver will ask for."""
    system, found = encounter.system, Counter[str]()
    targets = [target.who for target in system.actions.targets(ahead, actor, ATTACK) if not target.refusal]
    for who in targets[:_MOST_TARGETS_TRIED]:

        def attack(context: Context, who: int = who) -> Events:
            yield from actions.make_ready(context)
            yield from actions.act(context, ATTACK, who)

        with suppress(Refusal):
            state, _ = encounter.preview(attack)
            own = (roll for roll in (state.blocking.rolls if state.blocking else ()) if roll.who == actor.id)
            for roll in own:
                found[system.dice.describe(roll) + (f" ({', '.join(roll.why)})" if roll.why else "")] += 1
                break
    return f"To attack: {' or, by target, '.join(dice for dice, _ in found.most_common(2))}." if found else ""


def call_lines(encounter: Encounter) -> list[str]:
    """Calls whoever is to act, as most players have no tracker of their own."""
    state, system = encounter.state, encounter.system
    if (asking := roll_call.open_call(state)) and not state.blocking:
        return roll_call_lines(state, system, asking, reminder=any(not roll.owed for roll in asking.rolls))
    if state.blocking or not state.order:
        return chat.pack([_call(state, system, PlayersView(state))])
    ahead = encounter.preview(actions.make_ready)[0]
    public = PlayersView(ahead)
    board = public.board(system)
    deck = f"On deck: {board.next.name}." if board.next else ""
    if board.turn is None or ahead.actor is None or ahead.turn in public.hidden:
        return chat.pack([_call(ahead, system, public) or deck])
    row = replace(board.turn, trackers=tuple(t for t in board.turn.trackers if not t.per_turn))
    counts = [f"{bar.label} {bar.reading}" for bar in row.styled("health") if bar.reading]
    counts += row.supplies if row.is_player else []
    effects = f"Effects: {', '.join(dict.fromkeys(badge.name for badge in row.badges))}." if row.badges else ""
    dice = _call(ahead, system, public) if ahead.blocking else _attack_dice(encounter, ahead, ahead.actor)
    opening = f"{row.name}, your turn!" if row.is_player else f"{row.name}'s turn."
    left = f"{', '.join(counts)}." if counts else ""
    return chat.pack([opening, deck, left, effects, public.text(dice) if row.is_player else ""])


def remind_lines(encounter: Encounter) -> list[str]:
    """Names the players who are awaited."""
    state, public = encounter.state, PlayersView(encounter.state)
    owing = [state.combatants[roll.who] for _, _, roll in state.owed_rolls()]
    awaited = {c.name: None for c in (*whose_turn.to_act(state, encounter.system), *owing) if c.is_player}
    return chat.pack([public.text(f"Waiting on {', '.join(awaited)}.")]) if awaited else []


def refusal_line(state: State, who: int) -> str:
    """Tells someone why the rules refuse what they declared. It is empty if nothing of theirs is refused."""
    refused = declarations.pending(state, who)
    if refused is None or refused.status != "refused":
        return ""
    return chat.one_message([PlayersView(state).text(f"{state.name(who)}: {refused.why}")], "Please choose again.")
