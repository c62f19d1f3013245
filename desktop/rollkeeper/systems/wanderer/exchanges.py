"""The kinds of exchange, and how the resolver shows them."""

from dataclasses import replace

from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.kit.exchange_kinds import Kind, by_kind
from rollkeeper.systems.wanderer import attacks, odds, resisting, wording
from rollkeeper.systems.wanderer.outcome import crit_table, mood, outcome_of


def summarise(state: State, exchange: Exchange) -> Summary:
    chain, (attack, *defenses) = attacks.Attack.of(exchange), exchange.rolls
    is_sweep = exchange.kind == attacks.SWEEP
    rows = {i: row for i, roll in enumerate(defenses, 1) if (row := chain.row(attack, roll)) is not None}
    moods = {i: mood(r.kept, chain.width(r)) for i, r in enumerate(exchange.rolls) if r.kept is not None}
    verdicts = {
        i: "critical" if found == "good" else "critical failure" for i, found in moods.items() if found != "plain"
    }
    outcome = ""
    if is_sweep:
        verdicts |= {index: "hit" if outcome_of(row).hits else "unhurt" for index, row in rows.items()}
    elif rows:
        dice = f"{attack.kept} v {defenses[0].kept}"
        outcome = wording.result(rows[1], state.mention(attack.who), state.mention(defenses[0].who), dice)
    defense_width = min(chain.width(roll) for roll in defenses)
    table = crit_table(frozenset(rows.values()), chain.width(attack), defense_width, chains=not is_sweep)
    return Summary(
        attacks.title(state, exchange), outcome, verdicts, moods, table, strikes=tuple(r.who for r in defenses)
    )


_SINGLE = Kind(attacks.resolve, summarise, attacks.review, attacks.rule_on, odds.chance)
_SWEEP = Kind(attacks.resolve_sweep, summarise, attacks.review, attacks.rule_on)
_KINDS = {attacks.FIRST: _SINGLE, attacks.FOLLOW_UP: _SINGLE, attacks.COUNTER: _SINGLE, attacks.SWEEP: _SWEEP}
_KINDS[resisting.KIND] = Kind(resisting.resolve, resisting.summarise, resisting.review, resisting.rule_on)
# Inspiration also re-rolls initiative and checks, which are the engine's kinds and not in this table.
EXCHANGES = replace(by_kind(_KINDS), reroll_chance=odds.reroll_chance)
