"""Sending each kind of exchange to the functions that handle it."""

from collections.abc import Callable, Mapping, Sequence

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset import defaults
from rollkeeper.core.ruleset.display import Chance, Summary
from rollkeeper.core.ruleset.system import Context, Events, Exchanges

Step = Callable[[Context, Exchange], Events]
Review = Callable[[State, Exchange], Exchange | None]


@plain_data
class Kind:
    """One kind of exchange. `Exchanges` says what each of these functions is for."""

    resolve: Step
    summarise: Callable[[State, Exchange], Summary]
    review: Review = defaults.while_all_present
    rule_on: Callable[[Context, Exchange, Sequence[Combatant]], Events] = defaults.not_an_attack
    chance: Callable[[State, Exchange], Chance | None] = defaults.nothing
    reroll_chance: Callable[[Exchange, int], float | None] = defaults.nothing


def by_kind(
    kinds: Mapping[str, Kind],
    *,
    before: Step = defaults.no_events,
    after: Step = defaults.no_events,
    review: Review = lambda state, exchange: exchange,
) -> Exchanges:
    """Makes a system's `Exchanges` from its table of kinds.

    `before` and `after` run around every result, whether it comes from dice or from the host's word. `review` runs
    on every open exchange before that kind's own.
    """

    def resolve(context: Context, exchange: Exchange) -> Events:
        yield from before(context, exchange)
        yield from kinds[exchange.kind].resolve(context, exchange)
        yield from after(context, exchange)

    def resolve_alone(context: Context, exchange: Exchange) -> Events:
        return kinds[exchange.kind].resolve(context, exchange)

    def rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
        yield from before(context, exchange)
        yield from kinds[exchange.kind].rule_on(context, exchange, hit)
        yield from after(context, exchange)

    def reviewed(state: State, exchange: Exchange) -> Exchange | None:
        still_open = review(state, exchange)
        return still_open and kinds[exchange.kind].review(state, still_open)

    return Exchanges(
        resolve=resolve_alone if before is after is defaults.no_events else resolve,  # It speeds up a forecast.
        summarise=lambda state, exchange: kinds[exchange.kind].summarise(state, exchange),
        rule_on=rule_on,
        review=reviewed,
        # The window also asks these two about the engine's own kinds, such as initiative.
        chance=lambda state, e: kinds[e.kind].chance(state, e) if e.kind in kinds else None,
        reroll_chance=lambda e, index: kinds[e.kind].reroll_chance(e, index) if e.kind in kinds else None,
    )
