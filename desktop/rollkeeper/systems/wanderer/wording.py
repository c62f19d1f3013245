"""Results in words. A bad roll means being pressed or outplayed for a moment, never being inept."""

from collections.abc import Sequence

from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.wording import listing, npc_health
from rollkeeper.systems.wanderer import sheet

# There is one sentence for each row of the crit table.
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


def _with_health(combatant: Combatant) -> str:
    hp = combatant.meter(sheet.HP)
    if not hp.value:
        return f"{combatant.mention} (down)"
    health = f" ({hp.value}/{hp.maximum})"
    return combatant.mention + (health if combatant.is_player else npc_health(health))


def healing(healer: str, trait: str, healed: Sequence[Combatant]) -> str:
    what = f" on {listing(map(_with_health, healed), most=200)}" if healed else ", but nobody is hurt"
    return f"{healer} uses {trait}{what}."


def resisted(threat: str, caught: Sequence[Combatant], spared: Sequence[Combatant]) -> str:
    sentences = [f"{threat} catches {listing(map(_with_health, caught), most=200)}."] if caught else []
    if spared:
        resist = "resists" if len(spared) == 1 else "resist"
        sentences.append(f"{listing(c.mention for c in spared)} {resist} {'it' if caught else threat}.")
    return " ".join(sentences)


def sweep(attacker: str, hit: Sequence[Combatant], unhurt: Sequence[Combatant], how: str) -> str:
    sentences = [f"{attacker}{how} hits {listing(map(_with_health, hit), most=200)}."] if hit else []
    if unhurt:
        blow = "the blow aside" if hit else f"{attacker}'s blow aside{how}"
        turn = "turns" if len(unhurt) == 1 else "turn"
        sentences.append(f"{listing(c.mention for c in unhurt)} {turn} {blow}.")
    return " ".join(sentences)
