"""Turning down a Villainous result, which makes it a failure (SDN-6)."""

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.events import ExchangeClosed, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit import open_exchanges
from rollkeeper.systems.sdn import attacks, complications
from rollkeeper.systems.sdn.complications import Complication
from rollkeeper.systems.sdn.missing import MISSING
from rollkeeper.systems.sdn.tables import Result


def villainous_hits(state: State) -> list[Exchange]:
    """Lists the Villainous hits whose damage is still owed, or was applied a moment ago."""
    recent = open_exchanges.in_play(state)
    if state.last and state.last_is_fresh and (state.in_phase or not recent):
        recent.append(state.last.exchange)
    return [each for each in recent if each.kind == attacks.DAMAGE and attacks.result_behind(each) is Result.VILLAINOUS]


def villainous_checks(state: State) -> list[Complication]:
    fresh = (each for each in complications.pending(state) if each.status == "new" and each.who in state.combatants)
    return [each for each in fresh if each.cause != complications.ATTACK]


def decline(context: Context, who: int | None) -> Events:
    state = context.state
    hit = next((each for each in villainous_hits(state) if who in (None, attacks.Hit.of(each).cast[0])), None)
    check = next((each for each in villainous_checks(state) if who in (None, each.who)), None)
    if hit is not None:
        is_applied = hit.id not in state.exchanges
        yield from state.last.reversal if state.last and is_applied else ()
        yield ExchangeClosed(hit.id)
        yield from MISSING.remember(context, hit)  # What was answered for the damage is still true.
        attacker, target = map(state.mention, attacks.Hit.of(hit).cast)
        text = f"{attacker} declines the Villainous result, and misses {target}."
        yield Logged(text, "result", tuple(attacks.Hit.of(hit).cast), retracts=is_applied)
    elif check is not None:
        yield from complications.void(check)
        text = f"{state.mention(check.who)} declines the Villainous result, and fails on {check.cause}."
        yield Logged(text, "result", (check.who,), secret=check.secret)
    else:
        whose = "There is" if who is None else f"{state.name(who)} has"
        raise Refusal(f"{whose} no fresh Villainous result to decline. `strike` takes back an older one.")
