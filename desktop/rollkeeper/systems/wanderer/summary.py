"""An attack as the resolver shows it."""

from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.systems.wanderer import attacks, wording
from rollkeeper.systems.wanderer.outcome import crit_table, mood, outcome_of


def summarise(state: State, exchange: Exchange) -> Summary:
    attack, *defenses = exchange.rolls
    is_sweep = exchange.kind == attacks.SWEEP
    rows = {i: row for i, roll in enumerate(defenses, 1) if (row := attacks.row(exchange, roll)) is not None}
    moods = {i: mood(r.kept, attacks.width(exchange, r)) for i, r in enumerate(exchange.rolls) if r.kept is not None}
    verdicts = {
        i: "critical" if found == "good" else "critical failure" for i, found in moods.items() if found != "plain"
    }
    outcome = ""
    if is_sweep:
        verdicts |= {index: "hit" if outcome_of(row).hits else "unhurt" for index, row in rows.items()}
    elif rows:
        dice = f"{attack.kept} v {defenses[0].kept}"
        outcome = wording.result(rows[1], state.name(attack.who), state.name(defenses[0].who), dice)
    defense_width = min(attacks.width(exchange, roll) for roll in defenses)
    table = crit_table(frozenset(rows.values()), attacks.width(exchange, attack), defense_width, chains=not is_sweep)
    return Summary(
        attacks.title(state, exchange), outcome, verdicts, moods, table, strikes=tuple(r.who for r in defenses)
    )
