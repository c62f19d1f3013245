"""Finding the exchange that a reaction or a button means, when a phase has several open (P-4)."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.state import State
from rollkeeper.core.play import declarations
from rollkeeper.core.ruleset.display import Offer
from rollkeeper.core.ruleset.words import quote

_Step = TypeVar("_Step")


def in_play(state: State) -> list[Exchange]:
    """Lists the exchanges that can be reacted to: a phase's whole queue, or else the one that the turn waits on."""
    if state.in_phase:
        return state.stack
    return [] if state.blocking is None else [state.blocking]


def in_opening_order(state: State, steps: Iterable[_Step]) -> list[_Step]:
    """Orders steps so that they are served as listed. A phase serves the oldest first, and a turn the newest."""
    return list(steps) if state.in_phase else list(steps)[::-1]


def aimed_at(state: State, exchange: Exchange, offers: Iterable[Offer]) -> list[Offer]:
    """Puts the name of the exchange's owner before each offer's line, so that it cannot reach another exchange."""
    behind = declarations.behind(state, exchange)
    owner = behind[0] if behind else next((roll.who for roll in exchange.rolls), None)
    if owner is None or not state.in_phase:
        return list(offers)
    return [replace(offer, line=f"{quote(state.name(owner))}: {offer.line}") for offer in offers]
