"""Typed dice put into words, for the player's panel and the Quick roll view."""

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.ruleset.display import Verdict
from rollkeeper.core.ruleset.panel import Settled
from rollkeeper.systems.jorunis import checks, rolls
from rollkeeper.systems.jorunis.tables import House


def _d100(text: str) -> int:
    if len(found := names.read_dice(text, pool=False)) != 1:
        raise Refusal("Type one d100.")
    return names.whole_number(str(found[0]), "A d100", 1, 100)


def _settled(verdict: Verdict, name: str, subject: str) -> Settled:
    return Settled(verdict.sentence(name, subject), "good" if verdict.passed else "bad")


def skill(name: str, subject: str, level: int, house: House, typed: str) -> Settled:
    return _settled(checks.skill_verdict(_d100(typed), level, house), name, subject)


def stat(name: str, subject: str, value: int, house: House, typed: str, count: int | None = None) -> Settled:
    """Judges a typed total, or each die. `count` is how many d6 there are, where that is known."""
    faces, (fewest, most) = names.read_dice(typed, pool=False), (count or 1, count or 6)
    if len(faces) == 1:
        total = names.whole_number(str(faces[0]), "The total", fewest, 6 * most)
    elif fewest <= len(faces) <= most:
        total = sum(names.whole_number(str(record_opponent), "A d6", 1, 6) for record_opponent in faces)
    else:
        raise Refusal(f"Type the total, or each of the {count or 'few'} d6.")
    return _settled(checks.stat_verdict(total, value, house), name, subject)


def attack(name: str, bonus: int, house: House, typed: str) -> Settled:
    faces = names.read_dice(typed, pool=False)
    rolls.check_open_ended(faces, house)
    working = rolls.open_working(faces) + rolls.term(bonus, "skill and modifiers")
    return Settled(f"{name}'s attack is {rolls.open_total(faces) + bonus} ({working}).")


def defence(name: str, subject: str, level: int, house: House, typed: str, modifier: int = 0) -> Settled:
    die, value = _d100(typed), rolls.defence_value(level) + modifier
    result = rolls.skill_result(die, value, house)
    share = rolls.defence_share(result, level)
    text = f"{name}'s {subject} is a {result.value} ({die} against {value}) and takes {share} off the attack."
    return Settled(text, result.mood)
