"""Resolves moving, running and driving, on land and on a ship's deck."""

from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.model.events import ExchangeSet, FactSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sentius import conditions, fighter, missing, outcome, rolls
from rollkeeper.systems.sentius.declared_action import DeclaredAction
from rollkeeper.systems.sentius.payloads import Attempt, Run
from rollkeeper.systems.sentius.tables import ATHLETICS, RULES

DECK, RUN = "deck", "run"
SHIP = "sentius-ship"  # This record holds the ship's size, and the waves in feet.


def deck_stages(state: State, actor: Combatant, action: str) -> int | None:
    """Says how hard it is to move, or returns None if that takes no check."""
    if SHIP not in state.records or conditions.held(state, actor) & {conditions.SWIMMING, conditions.UNDERWATER}:
        return None
    moved = fighter.vehicle_of(state, actor) if action == "Drive" else actor
    vehicle = fighter.sheet(moved).vehicle
    is_afloat = vehicle == "ship" or (action in ("Move", "Run") and not vehicle)
    return outcome.deck_stages(*state.records[SHIP]) if is_afloat else None


def _run_exchange(state: State, actor: Combatant) -> Exchange:
    own = fighter.sheet(actor)
    roll = rolls.plain_dice(actor.id, "Stride", own.stride_die or RULES.dice[0])
    return Exchange(state.next_id, RUN, (roll,), data=Run(fighter.stride(state, actor) or 0).stored())


def _went(state: State, actor: Combatant, action: str) -> Events:
    """Records a move or a drive that has come off."""
    vehicle = fighter.vehicle_of(state, actor) if action == "Drive" else actor
    if action == "Drive" or fighter.sheet(vehicle).vehicle:
        yield FactSet(vehicle.id, fighter.MOVED_IN, state.round)
        yield from conditions.keep_or_gain(state, vehicle, conditions.MOVING)
    if action == "Drive":
        yield from conditions.keep_or_gain(state, actor, conditions.DRIVING)


def _how_far(state: State, actor: Combatant, action: str) -> str:
    stride, vehicle = fighter.stride(state, actor), fighter.vehicle_of(state, actor)
    if action == "Drive":
        return "drives" if vehicle is actor else f"drives {vehicle.mention}"
    return "runs" if action == "Run" else "moves" if stride is None else f"moves up to {stride}"


def move(action: DeclaredAction) -> Events:
    state, actor = action.state, action.actor
    if action.name == "Run":
        missing.require(actor, "stride", "stride_die")
    if (stages := deck_stages(state, actor, action.name)) is not None and action.flag(DECK, "yes"):
        roll = action.roll(action.check(ATHLETICS).modified(-stages, RULES.difficulties[stages]), ATHLETICS)
        yield from action.attempt(DECK, (roll,), "at sea")
    elif action.name == "Run":
        yield from action.open(_run_exchange(state, actor), "runs")
    else:
        yield from action.pay()
        yield from _went(state, actor, action.name)
        yield action.logged(_how_far(state, actor, action.name))


def resolve_deck(context: Context, exchange: Exchange) -> Events:
    state, [roll], action = context.state, exchange.rolls, Attempt.of(exchange).action
    actor, passed = state.combatants[roll.who], rolls.has_passed(roll)
    if passed:
        yield from [ExchangeSet(_run_exchange(state, actor))] if action == "Run" else _went(state, actor, action)
    result = _how_far(state, actor, action) if passed else "gets nowhere"  # SEN-20
    yield rolls.logged(state, roll, result)


def resolve_run(context: Context, exchange: Exchange) -> Events:
    [roll] = exchange.rolls
    actor = context.state.combatants[roll.who]
    yield from _went(context.state, actor, "Run")
    yield Logged(f"{actor.mention} runs up to {Run.of(exchange).stride + sum(roll.dice)}.", "result", (actor.id,))


def summarise_run(state: State, exchange: Exchange) -> Summary:
    return Summary(f"{state.mention(exchange.rolls[0].who)} runs", f"Stride {Run.of(exchange).stride}, plus the die.")
