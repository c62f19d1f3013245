"""Initiative (JOR-7). A new roll or a change of weapon moves someone as the next round begins, so no turn is lost."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Exchange, Rank, Roll
from rollkeeper.core.model.events import Event, ExchangeClosed, ExchangeSet, FactSet, Logged, OrderSet, Ranked
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.turns import initiative
from rollkeeper.systems.jorunis import fighter, rolls
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.fighter import Fighter

KIND = "new-initiative"
# Facts
_NEW_SCORE, _OPPONENT, _OPPONENT_CHANGE = "new-initiative", "opponent", "opponent-change"


def roll_of(own: Fighter) -> Roll:
    bonus = "Initiative unknown" if own.sheet["initiative"] is None else f"{own.initiative:+}"
    roll = rolls.d100(own.id, "initiative", bonus, *["missile"] * own.shoots)
    return replace(roll, data={**roll.data, initiative.REROLLS_TIES: True})


def rank_of(own: Fighter, die: int | None) -> Rank:
    return Rank(int(own.shoots), None if die is None else die + own.initiative, (own.initiative,))


def turn_to(attacker: Fighter, target: int) -> Events:
    """Written with the declaration, so that striking the attack from the log finds it."""
    if (former := attacker.combatant.facts.get(_OPPONENT)) != target:
        yield FactSet(attacker.id, _OPPONENT_CHANGE, [former, target])


def face(state: State, blow: Blow) -> Events:
    """After any step of the round's own attack. It counts once cancelling can no longer take it back."""
    if blow.attacker is None or (blow.attacker, fighter.ATTACK) not in blow.paid:
        return
    if blow.id in state.exchanges and state.exchanges[blow.id].paid:
        return
    attacker = Fighter.at(state, blow.attacker)
    if (former := attacker.combatant.facts.get(_OPPONENT)) != blow.target:
        yield FactSet(attacker.id, _OPPONENT, blow.target)
        if former is not None:
            yield from ask(state, attacker, "has changed opponent")


def struck(state: State, entry: Sequence[Event]) -> Events:
    """A struck attack was no change of opponent, so a roll that is still owed for it goes too."""
    for event in entry:
        if (
            isinstance(event, FactSet)
            and event.fact == _OPPONENT_CHANGE
            and event.value
            and event.who in state.combatants
        ):
            former, faced = event.value
            if state.combatants[event.who].facts.get(_OPPONENT) == faced:
                yield FactSet(event.who, _OPPONENT, former)
                if former is not None and (owed := _owed(state, event.who)):
                    yield ExchangeClosed(owed.id)


def _owed(state: State, who: int) -> Exchange | None:
    return next((each for each in state.stack if each.kind == KIND and each.rolls[0].who == who), None)


def ask(state: State, own: Fighter, why: str) -> Events:
    if _owed(state, own.id) is None:
        yield ExchangeSet(Exchange(state.next_id, KIND, (roll_of(own),), aside=True))
        yield Logged(f"{own.name} {why}, and owes a new initiative roll.", "dice", (own.id,))


def resolve(context: Context, exchange: Exchange) -> Events:
    state, [roll] = context.state, exchange.rolls
    own = Fighter.at(state, roll.who)
    rank = rank_of(own, roll.kept)
    others = (_coming_rank(Fighter(each)) for each in state.combatants.values() if each.id != own.id)
    if any(other and replace(other, tiebreaks=other.tiebreaks[:1]) == rank for other in others):
        yield from ask(state, own, f"is tied at {rank.score}")
    else:
        yield FactSet(own.id, _NEW_SCORE, rank.score)
        yield Logged(f"{own.name}'s initiative is {rank.score} from the next round.", "note", (own.id,))


def _coming_rank(own: Fighter) -> Rank | None:
    if (rank := own.combatant.rank) is None:
        return None
    if _NEW_SCORE in own.combatant.facts:
        rank = Rank(0, own.combatant.facts[_NEW_SCORE], (own.initiative,))
    return replace(rank, tier=int(own.shoots))


def _height(rank: Rank | None) -> tuple[int, ...]:
    return () if rank is None else (rank.tier, rank.score is not None, rank.score or 0, *rank.tiebreaks[:1])


def reseat(state: State) -> Events:
    """Only those whose rank has changed move, so the host's own changes to the order stand."""
    moved = []
    for own in [Fighter.at(state, who) for who in state.order]:
        if (rank := _coming_rank(own)) != own.combatant.rank:
            moved.append(own.id)
            yield Ranked(own.id, rank)
        yield from own.forget(_NEW_SCORE)
    heights = {who: _height(state.combatants[who].rank) for who in state.order}
    order = [who for who in state.order if who not in moved]
    for who in moved:
        order.insert(
            next((index for index, other in enumerate(order) if heights[other] < heights[who]), len(order)), who
        )
    if tuple(order) != state.order:
        yield OrderSet(tuple(order))
        shown = tuple(who for who in order if not state.marks_of(who).hidden)
        yield Logged(f"The order is now {names.listing(map(state.name, shown))}.", "note", shown)
