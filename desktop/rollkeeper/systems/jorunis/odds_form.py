"""Codex Jorunis in the Odds view and the `odds` command. It stops at the net, since the charts are not published."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Character
from rollkeeper.core.ruleset.odds_form import Chart, Given, OddsForm, Option
from rollkeeper.systems.jorunis import odds, rolls
from rollkeeper.systems.jorunis.character import JorunisCharacter
from rollkeeper.systems.jorunis.tables import AIM_MODIFIERS, AIMS, CON, OUR_RULINGS, STAT_DICE, House

_HIGHEST_SKILL, _HIGHEST_STAT = 200, 40
_NETS = range(0, 175, 25)


def _nets(given: Given, house: House) -> dict[int, Fraction]:
    attack = given["skill"] + AIM_MODIFIERS[given["aim"]] + given["mod"]
    return {net: odds.net_above(net, attack, None if given["ignore"] else given["defence"], house) for net in _NETS}


def _bands(above: Mapping[int, Fraction]) -> list[tuple[str, Fraction]]:
    between = ((f"{low + 1} to {high}", above[low] - above[high]) for low, high in pairwise(_NETS))
    return [(f"{_NETS[0]} or less", 1 - above[_NETS[0]]), *between, (f"Over {_NETS[-1]}", above[_NETS[-1]])]


def _bars(chances: Mapping[rolls.Result, Fraction]) -> list[tuple[str, Fraction]]:
    return [(result.value.capitalize(), chance) for result, chance in chances.items()]


class JorunisOdds(OddsForm):
    sides = ("Attacker", "Defender")
    options = (
        Option("skill", "Skill", 0, "number", 50, high=_HIGHEST_SKILL),
        Option("aim", "Aim", 0, "choice", AIMS.all[0], choices=AIMS.all),
        Option("mod", "Attack modifier", 0, "number", 0, -100, 100),
        Option("defence", "Defence skill", 1, "number", 50, high=_HIGHEST_SKILL),
        Option("ignore", "Ignores the attack", 1, "flag"),
        Option("stat", "Stat", 1, "number", 12, 1, _HIGHEST_STAT),
    )

    def figures(self, given: Given) -> dict[str, Any]:
        results = {"skill": odds.skill_roll(given["skill"]), "defence": odds.defence(given["defence"])}
        return {
            **{key: {each.name.lower(): float(p) for each, p in found.items()} for key, found in results.items()},
            "net_above": {str(net): float(chance) for net, chance in _nets(given, OUR_RULINGS).items()},
            "stat": {f"{dice}d6": float(odds.stat_roll(dice, given["stat"])) for dice in STAT_DICE},
        }

    def charts(self, given: Given, rules: Mapping[str, str], /) -> list[Chart]:
        house, guard, stat = House.of(rules), given["defence"], given["stat"]
        shares = names.listing((str(rolls.defence_share(result, guard)) for result in rolls.Result), "or")
        nets = Chart("The net", _bands(_nets(given, house)), "What a net does is on your own chart.")
        note = f"In that order, it takes {shares} off the attack."
        defence = Chart(f"The defence, under {rolls.defence_value(guard)}", _bars(odds.defence(guard, house)), note)
        skill = Chart(f"A skill roll under {given['skill']}", _bars(odds.skill_roll(given["skill"], house)))
        bars = [(f"{dice}d6", odds.stat_roll(dice, stat, house)) for dice in STAT_DICE]
        stats = Chart(f"A stat roll under {stat}", bars, "Effects are rolled the same way: E3 is 3d6 under CON.")
        return [nets, skill, stats] if given["ignore"] else [nets, defence, skill, stats]

    def of_character(self, character: Character, side: int) -> Given:
        assert isinstance(character, JorunisCharacter)
        if side:
            return {"defence": character.dodge or 0, "stat": character.stat(CON) or 1}
        skill = character.skill_named(character.weapons[0].skill_name) if character.weapons else None
        return {"skill": character.level_of(skill) if skill else 0}


FORM = JorunisOdds()
