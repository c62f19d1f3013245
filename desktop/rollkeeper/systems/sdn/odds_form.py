"""SDN in the Odds view and the `odds` command."""

from collections.abc import Mapping
from typing import Any

from rollkeeper.core.model.character import Character
from rollkeeper.core.ruleset.odds_form import Chart, Given, OddsForm, Option
from rollkeeper.systems.sdn import odds, tables
from rollkeeper.systems.sdn.character import HIGHEST_SCORE, SdnCharacter
from rollkeeper.systems.sdn.sheet import Stats
from rollkeeper.systems.sdn.tables import Damage


def _attack(given: Given) -> tuple[int, Damage]:
    damage = Damage.of(given["die"], given["combat"], given["bonus"])
    return given["combat"] - given["defence"] + given["mod"], damage


class SdnOdds(OddsForm):
    sides = ("Attacker", "Target")
    options = (
        Option("combat", "Combat", 0, "number", 6, high=HIGHEST_SCORE),
        Option("mod", "Modifier to T", 0, "number", 0, -20, 20),
        Option("die", "Damage die", 0, "number", tables.die_for(1), 2, 20),
        Option("bonus", "Damage bonus", 0, "number", 0, -20, 20),
        Option("defence", "Defence", 1, "number", 2, high=HIGHEST_SCORE),
    )

    def figures(self, given: Given) -> dict[str, Any]:
        target, damage = _attack(given)
        return {
            "target": target,
            **{result.lower(): float(share) for result, share in odds.check_odds(target).items()},
            "damage": {str(amount): float(share) for amount, share in odds.damage_odds(target, damage).items()},
            "mean": float(odds.mean_damage(target, damage)),
        }

    def charts(self, given: Given, house_rules: Mapping[str, str], /) -> list[Chart]:
        """Draws the charts. No house rule bears on them, since the scores are given after any halving."""
        target, damage = _attack(given)
        results, mean = list(odds.check_odds(target).items()), float(odds.mean_damage(target, damage))
        amounts = [(str(amount), share) for amount, share in odds.damage_odds(target, damage).items()]
        return [
            Chart(f"The result, at T {target}", results, "With a Defence of 0, this is any check."),
            Chart(f"Damage, from {damage}", amounts, f"On average it deals {mean:.2f}."),
        ]

    def of_character(self, character: Character, side: int) -> Given:
        assert isinstance(character, SdnCharacter)
        stats = Stats.of_character(character)
        if side:
            return {"defence": stats.defence or 0}
        sides = character.damage_die or tables.die_for(character.level)
        return {"combat": stats.score(tables.COMBAT) or 0, "die": sides, "bonus": character.damage_bonus}


FORM = SdnOdds()
