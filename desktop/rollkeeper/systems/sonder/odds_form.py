"""Sonder in the Odds view and the `odds` command."""

from collections.abc import Mapping
from typing import Any

from rollkeeper.core.model.character import Character
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.odds_form import Chart, Given, OddsForm, Option
from rollkeeper.systems.sonder import odds, rolls
from rollkeeper.systems.sonder.character import SonderCharacter
from rollkeeper.systems.sonder.loadout import Loadout
from rollkeeper.systems.sonder.tables import RULES

_SIDES = ("attack", "defense")
_RARE = 0.005  # Counts less likely than this are left off a chart.


def _pool_options(side: int) -> tuple[Option, ...]:
    key = _SIDES[side]
    return (
        Option(key, "Dice", side, "number", 5, high=rolls.LARGEST, required=True),
        Option(f"{key}-dc", "DC", side, "number", rolls.BASE_DC, 2, rolls.SIDES),
        Option(f"{key}-focus", "Focus", side, "number", high=RULES.highest_focus),
    )


def _successes(given: Given, key: str) -> tuple[float, ...]:
    return odds.successes(given[key], given[f"{key}-dc"], given[f"{key}-focus"])


def _wounds(given: Given, rules: Mapping[str, str]) -> dict[str, float]:
    attack, defense = (_successes(given, key) for key in _SIDES)
    return odds.wounds(State(dict(rules)), attack, defense, given["ac"], capped=given["light"])


class SonderOdds(OddsForm):
    sides = ("Attack", "Defense")
    options = (
        *_pool_options(0),
        Option("light", "A light weapon", 0, "flag"),
        *_pool_options(1),
        Option("ac", "AC", 1, "number", high=RULES.highest_ac),
    )

    def figures(self, given: Given) -> dict[str, Any]:
        return _wounds(given, {})

    def charts(self, given: Given, rules: Mapping[str, str]) -> list[Chart]:
        found = _wounds(given, rules)
        bars = [(f"{wound.capitalize()}, {hp} HP", found[wound]) for wound, hp in RULES.wounds.items()]
        mean = f"On average it deals {odds.mean_damage(found):.2f} of {RULES.hp} HP."
        charts = [Chart("The wound", [("Miss", found[odds.MISS]), *bars], mean)]
        for key in _SIDES:
            likely = [(str(count), share) for count, share in enumerate(_successes(given, key)) if share >= _RARE]
            charts.append(Chart(f"Successes in {key}", likely))
        return charts

    def of_character(self, character: Character, side: int) -> Given:
        assert isinstance(character, SonderCharacter)
        loadout, key = Loadout.of(character), _SIDES[side]
        strike = loadout.best_strike if loadout.cantrip else loadout.strike()
        pool = loadout.best_defense if side else strike.pool
        own = {"ac": loadout.ac("physical")} if side else {"light": strike.is_light}
        return {key: pool.dice, f"{key}-dc": pool.dc, f"{key}-focus": pool.focus, **own}


FORM = SonderOdds()
