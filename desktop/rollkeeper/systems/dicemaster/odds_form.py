"""Roll tables in the Odds view and the `odds` command."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rollkeeper.core.common import notation
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.notation import Notation
from rollkeeper.core.model.character import Character
from rollkeeper.core.ruleset.odds_form import Chart, Given, OddsForm, Option
from rollkeeper.systems.dicemaster import from_profile, odds, sheet, table_lines, tables
from rollkeeper.systems.dicemaster.bands import Band, Table

_BATTLE, _STAND_IN = "This battle's", "Meet or beat"
_PREFIXES = ("", "target-")


def _dice_options(side: int) -> tuple[Option, ...]:
    return (
        Option(f"{_PREFIXES[side]}dice", "Dice in the box", side, "number", 1, 1, notation.MOST_DICE),
        Option(f"{_PREFIXES[side]}sides", "Sides", side, "number", 20, 2, 1000),
        Option(f"{_PREFIXES[side]}bonus", "Modifier", side, "number", 0, -99, 99),
    )


def _chances(given: Given, rules: Mapping[str, str]) -> list[tuple[Table, list[tuple[Band | None, float]]]]:
    """Works out every roll. Where the battle has no tables, a preset stands in."""
    known = tables.in_force(rules)
    if given["tables"] != _BATTLE or not known.rolls:
        known = table_lines.read(tables.PRESETS.get(given["tables"], tables.PRESETS[_STAND_IN]))
    own, other = (Notation(*(given[prefix + key] for key in ("dice", "sides", "bonus"))) for prefix in _PREFIXES)
    dc, found = given["dc"] or known.dc or 0, []
    for table in known.rolls.values():
        spread = odds.spread_for(table, own, other, dc)
        found.append((table, odds.chances(table, odds.Spread(spread.sizes, spread.low + given["skill"]))))
    return found


class TableOdds(OddsForm):
    sides = ("Roller", "Target")
    options = (
        Option("tables", "Tables", 0, "choice", _BATTLE, choices=(_BATTLE, *tables.PRESETS)),
        *_dice_options(0),
        Option("skill", "Skill bonus", 0, "number", 0, -99, 99),
        *_dice_options(1),
        Option("dc", "Difficulty", 1, "number", high=999, unset="The tables'"),
    )

    def figures(self, given: Given) -> dict[str, Any]:
        return {
            table.name: {str(band.span) if band else "nothing": share for band, share in chances}
            for table, chances in _chances(given, {})
        }

    def charts(self, given: Given, rules: Mapping[str, str], /) -> list[Chart]:
        is_standing_in = given["tables"] == _BATTLE and not tables.in_force(rules).rolls
        return [
            Chart(
                f"{table.title}, on {table.dice or 'the dice box'}",
                [(f"{band.span.in_words}: {band.effect}" if band else "Nothing", share) for band, share in chances],
                f"No battle with tables is open, so this is {_STAND_IN}." if is_standing_in else "",
            )
            for table, chances in _chances(given, rules)
        ]

    def of_character(self, character: Character, side: int) -> Given:
        box, prefix = odds.USUAL_DICE, _PREFIXES[side]
        with suppress(Refusal):
            box = notation.read(from_profile.battle_sheet(character)[sheet.DICE])
        return {f"{prefix}dice": box.count, f"{prefix}sides": box.sides, f"{prefix}bonus": box.bonus}


FORM = TableOdds()
