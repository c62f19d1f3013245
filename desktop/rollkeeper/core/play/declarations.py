"""What each combatant has said that they do in this turn or phase, and what became of it."""

from dataclasses import replace

from rollkeeper.core.combatants import mobs
from rollkeeper.core.model.data import Declaration, Exchange
from rollkeeper.core.model.events import Declared, ExchangeClosed
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events

_SAME_MOB = " Any of the mob will do."


def made_by(state: State, who: int) -> list[Declaration]:
    return [each for each in state.declarations.get(who, ()) if each.status == "made"]


def pending(state: State, who: int) -> Declaration | None:
    """Returns the proposal or the refusal that stands beside someone's name."""
    return next((each for each in state.declarations.get(who, ()) if each.status != "made"), None)


def proposals(state: State) -> dict[int, Declaration]:
    found = {who: pending(state, who) for who in state.acting}
    return {who: each for who, each in found.items() if each is not None and each.status == "proposed"}


def within_a_mob(state: State) -> list[int]:
    """Lists those who aimed at a mob, and whose proposal only moves on to its next member."""
    return [who for who, each in proposals(state).items() if each.why.endswith(_SAME_MOB)]


def note(state: State, who: int, declaration: Declaration | None) -> Events:
    """Adds a declaration. It takes the place of any proposal or refusal, and None only clears that."""
    added = (*made_by(state, who), *filter(None, [declaration]))
    if added != state.declarations.get(who, ()):
        yield Declared(who, added)


def behind(state: State, exchange: Exchange) -> tuple[int, Declaration] | None:
    """Finds who opened an exchange with an action of this turn or phase, and with which."""
    found = ((who, each) for who, own in state.declarations.items() for each in own if each.exchange == exchange.id)
    return next(found, None)


def first_step(state: State, exchange: Exchange) -> Exchange:
    """Returns the exchange that began an attack of several steps. Each later step carries what the first has paid."""
    if not exchange.paid:
        return exchange
    for result in state.results:
        is_before = result.exchange.id == exchange.id or ExchangeClosed(exchange.id) in result.reversal
        if is_before and result.exchange.paid[:1] == exchange.paid[:1] and result.exchange.kind != exchange.kind:
            return result.exchange
    return exchange


def take_back(state: State, exchange: Exchange) -> Events:
    """Forgets the declaration behind an exchange that never happened."""
    if (found := behind(state, first_step(state, exchange))) is not None:
        who, declaration = found
        yield Declared(who, tuple(each for each in state.declarations[who] if each is not declaration))


def with_own_dice(declaration: Declaration, exchange: Exchange, who: int) -> Declaration:
    """Returns the declaration with the dice, or the typed result, that its owner has given its exchange."""
    own = next((roll for roll in exchange.rolls if roll.who == who), None)
    if own is None:
        return declaration
    # A re-roll is paid back with the rest, so the roll that it replaced counts again.
    return replace(declaration, dice=() if own.replaced else own.dice, result=next(iter(own.replaced), own.result))


def on_another_target(context: Context, who: int, declaration: Declaration) -> Declaration | None:
    """Proposes the same action against one of the fallen target's mob, or else the most hurt enemy (P-6)."""
    state, system, fallen = context.state, context.system, declaration.target
    if fallen is None or who not in state.combatants or system.combatants.is_down(state.combatants[who]):
        return None
    legal = mobs.legal_targets(state, system, state.combatants[who], declaration.action)
    if state.combatants[who].is_player:  # A player cannot have meant someone whom they do not know of.
        legal = [each for each in legal if not state.marks_of(each).hidden]
    if not (choices := [each for each in legal if each in state.mob(fallen)] or legal):
        return None
    target = mobs.most_hurt(state, system, choices)
    why = f"{state.name(fallen)} fell first."
    if declaration.at_mob and target in state.mob(fallen):
        why += _SAME_MOB
    return replace(
        declaration, status="proposed", target=target, at_mob=len(state.mob(target)) > 1, exchange=None, why=why
    )
