"""Wanderer in the Odds view and the `odds` command."""

from collections.abc import Mapping
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Character
from rollkeeper.core.ruleset.display import OutcomeTable
from rollkeeper.core.ruleset.odds_form import Chart, Given, OddsForm, Option
from rollkeeper.core.ruleset.system import ATTACK
from rollkeeper.systems.wanderer import attacks, odds, sheet
from rollkeeper.systems.wanderer.character import WandererCharacter
from rollkeeper.systems.wanderer.odds import Pair
from rollkeeper.systems.wanderer.outcome import Outcome
from rollkeeper.systems.wanderer.tables import RULES

_SIDES = ("attacker", "defender")
_PASSIVES = tuple(trait.name for trait in RULES.traits if trait.uses is None)
_MOST_HP, _MOST_LOSSES = 30, 3
_OUTCOMES = {
    Outcome.HIT_AGAIN: "Hit, and a follow-up",
    Outcome.HIT: "Hit",
    Outcome.NOTHING: "Nothing",
    Outcome.COUNTER: "Countered",
}


def _sheet(traits: str, hp: int = 0) -> dict[str, Any]:
    return sheet.amend({"skills": {}}, {"traits": traits, sheet.HP: str(hp or "default")})


def _sheets(given: Given) -> tuple[dict[str, Any], dict[str, Any]]:
    own, other = (_sheet(given[side], given[f"{side}-hp"]) for side in _SIDES)
    return own, other


def _action(given: Given) -> str:
    return "Assault" if given["assault"] else ATTACK


class WandererOdds(OddsForm):
    sides = ("Attacker", "Opponent")
    options = (
        Option("attacker", "Traits", 0, "several", "", choices=_PASSIVES),
        Option("attacker-hp", "HP", 0, "number", high=_MOST_HP, unset="By the rules"),
        Option("assault", "Opens with Assault", 0, "flag"),
        Option("defender", "Traits", 1, "several", "", choices=_PASSIVES),
        Option("defender-hp", "HP", 1, "number", high=_MOST_HP, unset="By the rules"),
    )

    def figures(self, given: Given) -> dict[str, Any]:
        pair, action = Pair(*_sheets(given)), _action(given)
        first = pair.odds(pair.full, 0, attacks.FIRST, action=action)
        return {
            "first_roll": {outcome.name.lower(): share for outcome, share in first.items()},
            "chain": {"dealt": pair.losses(1, _MOST_HP, action), "taken": pair.losses(0, _MOST_HP, action)},
            "duel": pair.duel(),
        }

    def charts(self, given: Given, rules: Mapping[str, str]) -> list[Chart]:
        (own, other), action = _sheets(given), _action(given)
        pair = Pair(own, other, rules=rules)
        first = pair.odds(pair.full, 0, attacks.FIRST, action=action)
        dealt, taken = (pair.mean_loss(who, action) for who in (1, 0))
        losses = pair.losses(1, _MOST_LOSSES, action)
        return [
            Chart("The first roll", [(label, first[outcome]) for outcome, label in _OUTCOMES.items()]),
            Chart(
                "HP dealt by the whole chain",
                [
                    (f"{lost} or more" if lost == _MOST_LOSSES else str(lost), share)
                    for lost, share in enumerate(losses)
                ],
                f"On average it deals {dealt:.2f} HP, and costs {taken:.2f} in counters.",
            ),
            Chart(
                "The attacker wins a duel",
                [("Acting first", pair.duel()), ("Acting second", 1 - Pair(other, own, rules=rules).duel())],
                "With plain attacks only, and no Inspiration.",
            ),
        ]

    def ranking(self, given: Given, rules: Mapping[str, str]) -> tuple[str, OutcomeTable]:
        other = _sheets(given)[1]
        worths = {name: odds.worth(_sheet(name), other, rules) for name in ("", *_PASSIVES)}
        rows = tuple(
            (
                name or "No trait",
                names.percent(worth.duel, 1),
                f"{round(100 * (worth.duel - worths[''].duel), 1) + 0:+.1f}",
                names.percent(worth.hits, 1),
                names.percent(worth.is_hit, 1),
            )
            for name, worth in sorted(worths.items(), key=lambda item: -round(item[1].duel, 9))
        )
        about = (
            "Each passive by itself against this opponent, with initiative rolled. "
            "Inspiration and heals count for nothing in a plain duel."
        )
        return about, OutcomeTable(("Passive", "Wins a duel", "Points gained", "Hits", "Is hit"), rows)

    def of_character(self, character: Character, side: int) -> Given:
        assert isinstance(character, WandererCharacter)
        return {_SIDES[side]: ", ".join(character.trait_names), f"{_SIDES[side]}-hp": 0}


FORM = WandererOdds()
