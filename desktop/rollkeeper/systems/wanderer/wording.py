"""Results in words. A bad roll means being pressed or outplayed for a moment, never being inept."""

from collections.abc import Sequence

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant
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


def _with_health(combatants: Sequence[Combatant], *, guarded: bool) -> str:
    def entry(combatant: Combatant) -> str:
        hp = combatant.meter(sheet.HP)
        if guarded and hp.value and not combatant.is_player:
            return combatant.name
        return f"{combatant.name} ({f'{hp.value}/{hp.maximum}' if hp.value else 'down'})"

    return names.listing(map(entry, combatants), most=200)


def healing(healer: str, trait: str, healed: Sequence[Combatant], *, guarded: bool = False) -> str:
    what = f" on {_with_health(healed, guarded=guarded)}" if healed else ", but nobody is hurt"
    return f"{healer} uses {trait}{what}."


def sweep(
    attacker: str, hit: Sequence[Combatant], unhurt: Sequence[Combatant], how: str, *, guarded: bool = False
) -> str:
    sentences = [f"{attacker}{how} hits {_with_health(hit, guarded=guarded)}."] if hit else []
    if unhurt:
        blow = "the blow aside" if hit else f"{attacker}'s blow aside{how}"
        turn = "turns" if len(unhurt) == 1 else "turn"
        sentences.append(f"{names.listing(c.name for c in unhurt)} {turn} {blow}.")
    return " ".join(sentences)
