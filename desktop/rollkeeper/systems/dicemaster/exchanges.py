"""The kinds of exchange, and how they are shown to the host."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.events import Event
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Chance, OutcomeTable, Summary
from rollkeeper.kit.exchange_kinds import Kind, by_kind
from rollkeeper.systems.dicemaster import odds, rolls, table_rolls
from rollkeeper.systems.dicemaster.bands import Band
from rollkeeper.systems.dicemaster.table_rolls import Use


def _chances(exchange: Exchange) -> list[tuple[Band | None, float]]:
    use, (own, *opposing) = Use.of(exchange), map(rolls.as_notation, exchange.rolls)
    return odds.chances(use.table, odds.Spread.of(own, opposing[0] if opposing else use.dc))


def _chance(state: State, exchange: Exchange) -> Chance | None:
    use = Use.of(exchange)
    if use.aimed_at is None or any(roll.mode != "normal" for roll in exchange.rolls):
        return None
    sign, word = (1, "heal") if use.table.only_heals and not use.is_attack else (-1, "hit")
    amounts = ((band.target if use.roller == use.actor else band.own, p) for band, p in _chances(exchange) if band)
    share = names.percent(round(sum(p for amount, p in amounts if amount and amount.sign == sign), 12))
    return Chance(f"{share} {word}", f"{share} to {word}.")


def _summarise(state: State, exchange: Exchange) -> Summary:
    use = Use.of(exchange)
    table, verdicts = use.table, {i: rolls.working(r) for i, r in enumerate(exchange.rolls) if not r.owed}
    heading = {"": "Total", "dc": f"Less {use.dc}", "roll": "Difference"}[table.against]
    rows = (*((band.span.in_words, band.effect) for band in table.bands), ("anything else", "nothing"))
    lit = frozenset[int]()
    if exchange.complete:
        band = table.band_for(table_rolls.looked_up(exchange))
        lit = frozenset([len(table.bands) if band is None else table.bands.index(band)])
    return Summary(
        use.title(state),
        "".join(f"{rows[place][1][:1].upper()}{rows[place][1][1:]}" for place in lit),
        {index: text for index, text in verdicts.items() if "=" in text},
        table=OutcomeTable((heading, table.title), rows, lit),
        strikes=use.struck,
    )


def _summarise_amounts(state: State, exchange: Exchange) -> Summary:
    use = Use.of(exchange)
    return Summary(f"{use.title(state)}: how much?", strikes=use.struck)


def _remark(exchange: Exchange, events: Sequence[Event]) -> str:
    """Returns what the band says. A roll that the host settled has no dice to look up."""
    if exchange.kind not in rolls.TABLE_KINDS or not exchange.complete:
        return ""
    band = Use.of(exchange).table.band_for(table_rolls.looked_up(exchange))
    return band.say if band else ""


_BY_KIND = by_kind(
    {
        **dict.fromkeys(
            rolls.TABLE_KINDS, Kind(table_rolls.resolve, _summarise, table_rolls.review, table_rolls.rule_on, _chance)
        ),
        table_rolls.AMOUNTS: Kind(
            table_rolls.resolve_amounts, _summarise_amounts, table_rolls.review, table_rolls.rule_on
        ),
    }
)
EXCHANGES = replace(_BY_KIND, remark=_remark)
