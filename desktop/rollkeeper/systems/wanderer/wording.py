"""Results in words. A bad roll means being pressed or outplayed for a moment, never being inept."""

from collections.abc import Sequence

from rollkeeper.core import names
from rollkeeper.core.model import Combatant
from rollkeeper.systems.wanderer import sheet

# One for each row of the crit table.
_RESULTS = (
    "{attacker} lands a critical hit on {defender} ({dice}).",
    "{attacker} and {defender} meet each other perfectly ({dice}). Nobody is hurt.",
    "{defender} turns {attacker}'s blow aside with a critical ({dice}) and counterattacks.",
    "{attacker} hits {defender} ({dice}).",
    "{defender} matches {attacker} blow for blow ({dice}). Nobody is hurt.",
    "{defender} turns {attacker}'s blow aside ({dice}).",
    "{attacker} and {defender} are both thrown off balance ({dice}). Nobody is hurt.",
    "{defender} outplays {attacker} ({dice}) and counterattacks.",
    "{attacker} breaks through {defender}'s guard ({dice}).",
)


def result(row: int, attacker: str, defender: str, dice: str) -> str:
    return _RESULTS[row].format(attacker=attacker, defender=defender, dice=dice)


def _hp(combatant: Combatant) -> str:
    hp = combatant.meter(sheet.HP)
    return f"{hp.value}/{hp.maximum}" if hp.value else "down"


def health(combatant: Combatant) -> str:
    return f"{combatant.name} is down" if sheet.is_down(combatant) else f"{combatant.name} has {_hp(combatant)} HP"


def with_health(combatants: Sequence[Combatant]) -> str:
    return names.listing((f"{c.name} ({_hp(c)})" for c in combatants), most=200)


def sweep(attacker: str, hit: Sequence[Combatant], unhurt: Sequence[Combatant], how: str) -> str:
    sentences = [f"{attacker}{how} hits {with_health(hit)}."] if hit else []
    if unhurt:
        blow = "the blow aside" if hit else f"{attacker}'s blow aside{how}"
        turn = "turns" if len(unhurt) == 1 else "turn"
        sentences.append(f"{names.listing(c.name for c in unhurt)} {turn} {blow}.")
    return " ".join(sentences)
