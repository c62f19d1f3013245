"""Initiative (JOR-7). A new roll or a change of weapon moves someone as the next round begins, so no turn is lost."""

from dataclasses import replace

from rollkeeper.core.combatants import meters
from rollkeeper.core.model import wording
from rollkeeper.core.model.data import Combatant, Exchange, Payment, Rank, Roll
from rollkeeper.core.model.events import ExchangeClosed, ExchangeSet, FactSet, Logged, OrderSet, Ranked
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.turns import initiative, phases
from rollkeeper.systems.jorunis import fighter, rolls
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.fighter import Fighter

KIND = "new-initiative"
# These are the keys of facts.
_NEW_SCORE, OPPONENT, _OPPONENT_CHANGE = "new-initiative", "opponent", "opponent-change"


def initiative_roll(state: State, combatant: Combatant, tiebreak: bool = False) -> Roll:
    own = Fighter(combatant)
    bonus = "Initiative unknown" if own.details["initiative"] is None else f"{own.initiative:+}"
    roll = rolls.d100(own.id, "initiative", *((bonus, "missile") if own.shoots else (bonus,)))
    return replace(roll, data={**roll.data, initiative.REROLLS_TIES: True})


def rank(state: State, combatant: Combatant, roll: Roll) -> Rank:
    own = Fighter(combatant)
    return Rank(int(own.shoots), None if roll.kept is None else roll.kept + own.initiative, (own.initiative,))


def has_action_left(combatant: Combatant) -> bool:
    has_extra = fighter.ADVANTAGE in combatant.facts or fighter.SECOND_BLOW in combatant.facts
    return combatant.meter(fighter.ATTACK).value > 0 or has_extra


def ended(context: Context, combatant: Combatant) -> Events:
    """Ends Tactical Advantage and whatever a defence allowed, since those are taken at once or not at all."""
    for each in context.state.combatants.values():
        yield from Fighter(each).forget(*fighter.OPENINGS)
    yield from Fighter(combatant).forget(fighter.SECOND_BLOW)


def round_began(context: Context) -> Events:
    for combatant in context.state.combatants.values():
        yield from meters.fill(combatant, fighter.ATTACK, fighter.DEFENCE)
    yield from _reorder(context.state)


def declare_opponent(attacker: Fighter, target: int) -> Events:
    """Notes a change of opponent with the declaration, so that striking the attack from the log finds it."""
    if (former := attacker.combatant.facts.get(OPPONENT)) != target:
        yield FactSet(attacker.id, _OPPONENT_CHANGE, [former, target])


def record_opponent(state: State, blow: Blow) -> Events:
    """Records whom the round's own attack was on, once cancelling can no longer take it back."""
    if blow.attacker is None or Payment(blow.attacker, fighter.ATTACK, -1) not in blow.cost.paid:
        return
    if blow.id in state.exchanges and state.exchanges[blow.id].paid:
        return
    attacker = Fighter.at(state, blow.attacker)
    if (former := attacker.combatant.facts.get(OPPONENT)) != blow.target:
        yield FactSet(attacker.id, OPPONENT, blow.target)
        if former is not None:
            yield from ask(state, attacker, "has changed opponent")


def take_back_opponent(state: State, own: Fighter, event: FactSet) -> Events:
    """Undoes a struck attack's change of opponent, and drops a roll that is still owed for it."""
    if event.fact == _OPPONENT_CHANGE and event.value:
        former, faced = event.value
        if own.combatant.facts.get(OPPONENT) == faced:
            yield FactSet(own.id, OPPONENT, former)
            if former is not None and (owed := _owed(state, own.id)):
                yield ExchangeClosed(owed.id)


def _owed(state: State, who: int) -> Exchange | None:
    return next((each for each in state.stack if each.kind == KIND and each.rolls[0].who == who), None)


def ask(state: State, own: Fighter, why: str) -> Events:
    if state.marks_of(own.id).mob:  # A mob keeps its one place.
        return
    if _owed(state, own.id) is None and phases.in_force(state) != phases.SIDES:
        yield ExchangeSet(Exchange(state.next_id, KIND, (initiative_roll(state, own.combatant),), aside=True))
        yield Logged(f"{own.mention} {why}, and owes a new initiative roll.", "dice", (own.id,))


def resolve(context: Context, exchange: Exchange) -> Events:
    state, [roll] = context.state, exchange.rolls
    own = Fighter.at(state, roll.who)
    new = rank(state, own.combatant, roll)
    others = (_coming_rank(Fighter(each)) for each in state.combatants.values() if each.id != own.id)
    if any(other and replace(other, tiebreaks=other.tiebreaks[:1]) == new for other in others):
        yield from ask(state, own, f"is tied at {new.score}")
    else:
        yield FactSet(own.id, _NEW_SCORE, new.score)
        yield Logged(f"{own.mention}'s initiative is {new.score} from the next round.", "note", (own.id,))


def _coming_rank(own: Fighter) -> Rank | None:
    if (rank := own.combatant.rank) is None:
        return None
    if _NEW_SCORE in own.combatant.facts:
        rank = Rank(0, own.combatant.facts[_NEW_SCORE], (own.initiative,))
    return replace(rank, tier=int(own.shoots))


def _sort_key(rank: Rank | None) -> tuple[int, ...]:
    return () if rank is None else (rank.tier, rank.score is not None, rank.score or 0, *rank.tiebreaks[:1])


def _reorder(state: State) -> Events:
    """Moves only those whose rank has changed, so that the host's own changes to the order stand."""
    moved = []
    for own in [Fighter.at(state, who) for who in state.order]:
        if (rank := _coming_rank(own)) != own.combatant.rank and not state.marks_of(own.id).mob:
            moved.append(own.id)
            yield Ranked(own.id, rank)
        yield from own.forget(_NEW_SCORE)
    sort_keys = {who: _sort_key(state.combatants[who].rank) for who in state.order}
    order = [who for who in state.order if who not in moved]
    for who in moved:
        lower = (index for index, other in enumerate(order) if sort_keys[other] < sort_keys[who])
        order.insert(next(lower, len(order)), who)
    if tuple(order) != state.order:
        yield OrderSet(tuple(order))
        shown = tuple(who for who in order if not state.marks_of(who).hidden)
        yield Logged(f"The order is now {wording.listing(map(state.mention, shown))}.", "note", shown)
