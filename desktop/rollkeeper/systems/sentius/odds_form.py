"""Shows Sentius in the Odds view and the `odds` command."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Character
from rollkeeper.core.ruleset.odds_form import Chart, Given, OddsForm, Option
from rollkeeper.systems.sentius import fighter, odds
from rollkeeper.systems.sentius.character import ENTRIES, USUAL_GRIT, SentiusCharacter, die_size
from rollkeeper.systems.sentius.outcome import Blow, Body, HouseRules
from rollkeeper.systems.sentius.rolls import Check
from rollkeeper.systems.sentius.tables import ATHLETICS, DIE_NAMES, PROFESSIONAL, RANKS

_MOST = 30
_OF_A_BLOW = ("wounds", "piercing", "deadly", "disintegrates")


def _found(given: Given, switches: Mapping[str, str]) -> dict[str, Mapping[Any, Fraction]]:
    rules, (grit, health) = HouseRules.of(switches), (int(given[key][1:]) for key in ("grit", "health"))
    check = Check(given["rank"], grit).modified(given["mod"], "modifier")
    blow = Blow(given["wounds"], given["piercing"], deadly=given["deadly"], disintegrates=given["disintegrates"])
    body = Body(rules.steps(health), rules.steps(die_size(given["cybernetic"])), given["ar"])
    return {
        "check": odds.grades(check),
        "attack": odds.attack(check, given["defense"], rules),
        "steps_lost": odds.attack_steps_lost(check, given["defense"], blow, body, rules),
    }


class SentiusOdds(OddsForm):
    sides = ("Roller", "Target")
    options = (
        Option("rank", "Rank", 0, "choice", PROFESSIONAL, choices=tuple(RANKS)),
        Option("grit", "Grit die", 0, "choice", f"d{USUAL_GRIT}", choices=tuple(DIE_NAMES)),
        Option("mod", "Modifier", 0, "number", 0, -_MOST, _MOST),
        Option("wounds", "Wounds", 0, "number", 3, high=_MOST),
        Option("piercing", "Armor Piercing", 0, "number", high=_MOST),
        Option("deadly", "Deadly", 0, "flag"),
        Option("disintegrates", "Disintegration", 0, "flag"),
        Option("defense", "Defense", 1, "number", 10, high=_MOST, required=True),
        Option("ar", "Armor Rating", 1, "number", high=_MOST),
        Option("health", "Health die", 1, "choice", "d8", choices=tuple(DIE_NAMES)),
        Option("cybernetic", "Cybernetic die", 1, "choice", "none", choices=("none", *DIE_NAMES)),
    )

    def figures(self, given: Given) -> dict[str, Any]:
        return {
            kind: {str(key).replace(" ", "_"): float(share) for key, share in found.items()}
            for kind, found in _found(given, {}).items()
        }

    def charts(self, given: Given, rules: Mapping[str, str]) -> list[Chart]:
        check, attack, steps = _found(given, rules).values()
        return [
            Chart("A check", [(grade.capitalize(), share) for grade, share in check.items()]),
            Chart(
                "An attack",
                [(landing.capitalize(), share) for landing, share in attack.items()],
                "Criticals follow our ruling SEN-3. A chosen target gives their Melee Defense.",
            ),
            Chart(
                "Health lost to that attack",
                [(names.counted(count, "step"), share) for count, share in steps.items()],
                "The cybernetic die's steps count, and go first." if given["cybernetic"] != "none" else "",
            ),
        ]

    def of_character(self, character: Character, side: int) -> Given:
        assert isinstance(character, SentiusCharacter)
        own = character.playable()
        if side:
            defense = fighter.defenses(own, frozenset())[0]
            known = {
                "defense": defense,
                "ar": None if own.armor_rating is None else own.armor_rating + own.heavy_armor,
                "health": own.health_die and f"d{own.health_die}",
                "cybernetic": ENTRIES["cybernetic_die"].text(own.cybernetic_die),
            }
            return {key: value for key, value in known.items() if value is not None}
        armed = [{key: getattr(each.blow, key) for key in _OF_A_BLOW} for each in own.weapons]
        skill = own.weapons[0].skill if own.weapons else ATHLETICS
        return {"rank": own.rank(skill), "grit": f"d{own.grit_die}", **next(iter(armed), {})}


FORM = SentiusOdds()
