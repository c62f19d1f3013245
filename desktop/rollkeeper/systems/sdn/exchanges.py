"""SDN's kinds of exchange."""

from dataclasses import replace

from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit.exchange_kinds import Kind, by_kind
from rollkeeper.systems.sdn import attacks, checks, turns, wounds
from rollkeeper.systems.sdn.missing import MISSING

_KINDS = {
    attacks.ATTACK: Kind(
        attacks.resolve_attack, attacks.summarise_attack, attacks.review_attack, attacks.rule_on, attacks.chance
    ),
    attacks.DAMAGE: Kind(attacks.resolve_damage, attacks.summarise_damage, attacks.review_damage, attacks.rule_on),
    wounds.HEALING: Kind(
        wounds.resolve_healing,
        lambda state, exchange: Summary(wounds.healing_title(state, exchange)),
        wounds.review_healing,
    ),
    wounds.HARM: Kind(
        wounds.resolve_harm, lambda state, exchange: Summary(wounds.harm_title(state, exchange)), wounds.review_harm
    ),
    checks.KIND: Kind(checks.resolve, checks.summarise, checks.review),
    turns.KIND: Kind(turns.resolve, turns.summarise, turns.review),
}


def _while_involved_present(state: State, exchange: Exchange) -> Exchange | None:
    are_present = all(who in state.combatants for who in wounds.Involved.of(exchange).cast)
    return exchange if are_present and not attacks.is_too_late(state, exchange) else None


def _resolve(context: Context, exchange: Exchange) -> Events:
    """Keeps the answers and applies the exchange. `hit` and `miss` keep no answers, so this is no `before` step."""
    yield from MISSING.remember(context, exchange)
    yield from _KINDS[exchange.kind].resolve(context, exchange)
    yield from turns.catch_up(context)


EXCHANGES = replace(by_kind(_KINDS, review=_while_involved_present), resolve=_resolve)
