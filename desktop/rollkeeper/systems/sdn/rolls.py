"""The 2d10 of a check or an attack, and how its result is told."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Roll
from rollkeeper.core.rolls import dice
from rollkeeper.core.ruleset.display import OutcomeTable, Summary
from rollkeeper.systems.sdn import odds, tables
from rollkeeper.systems.sdn.tables import Damage, Result

LARGEST_MODIFIER = 99
_BASE, _MODIFIER = "base", "modifier"


def read_modifier(text: str) -> int:
    return names.whole_number(text, "The modifier", -LARGEST_MODIFIER, LARGEST_MODIFIER)


def check(who: int, purpose: str, base: int | None, modifier: int = 0, why: Sequence[str] = ()) -> Roll:
    """`base` is T before the modifier, or None until the scores behind it are known."""
    data = {_BASE: base, _MODIFIER: modifier}
    return Roll(who, purpose, tables.SIDES, tables.DICE, why=tuple(why), data=data, tally="each")


def is_check(roll: Roll) -> bool:
    return _BASE in roll.data


def modifier_of(roll: Roll) -> int:
    return int(roll.data[_MODIFIER])


def target_of(roll: Roll) -> int | None:
    base = roll.data.get(_BASE)
    return None if base is None else int(base) + modifier_of(roll)


def modified(roll: Roll, modifier: int) -> Roll:
    return replace(roll, data={**roll.data, _MODIFIER: modifier})


def rebased(roll: Roll, base: int | None, why: Sequence[str]) -> Roll:
    """Once a die is in, a T that is known stands: a change counts from the next roll on (SDN-4)."""
    if roll.dice and target_of(roll) is not None:
        return roll
    return replace(roll, why=tuple(why), data={**roll.data, _BASE: base})


def with_typed(roll: Roll, text: str, damage: Damage | None = None) -> tuple[Roll, int | None]:
    """The roll with the dice of `2 9 3`, and the damage die if there is one."""
    faces, sizes = names.read_dice(text, pool=False), roll.die_sizes + ((damage.sides,) if damage else ())
    if len(faces) > len(sizes):
        raise Refusal(f"That is {len(faces)} dice, and the {roll.purpose} takes {len(sizes)}.")
    dice.check_faces(replace(roll, sizes=sizes), faces)
    return replace(roll, dice=tuple(faces[: tables.DICE])), next(iter(faces[tables.DICE :]), None)


def result_of(roll: Roll) -> Result | None:
    target = target_of(roll)
    return None if roll.owed or target is None else tables.result_of(roll.dice, target)


def describe(roll: Roll) -> str:
    target, modifier = target_of(roll), modifier_of(roll)
    if target is None:
        return "2d10" + f", T {tables.signed(modifier)}" * bool(modifier)
    included = f" with {tables.signed(modifier)}" * bool(modifier)
    return f"2d10 under T {target}{included}" + " (cannot succeed)" * (not tables.can_succeed(target))


def working(roll: Roll) -> str:
    target = target_of(roll)
    return names.listing(map(str, roll.dice)) + ("" if target is None else f" against T {target}")


def warning(target: int | None) -> str:
    """SDN-7."""
    return "" if target is None or tables.can_succeed(target) else f"T is {target}, so no roll can succeed."


def table(target: int, result: Result | None) -> OutcomeTable:
    when = (f"The sum is under {target}", f"Either die is under {target}", "Anything else")
    chances = odds.check_odds(target)
    rows = tuple((str(each), f"{float(chances[each]):.0%}", text) for each, text in zip(Result, when, strict=True))
    lit = frozenset(index for index, each in enumerate(Result) if each is result)
    return OutcomeTable(("Result", "Chance", "When"), rows, lit)


def summarise(title: str, roll: Roll, strikes: tuple[int, ...] = ()) -> Summary:
    target, result = target_of(roll), result_of(roll)
    return Summary(
        title,
        warning(target),
        {0: str(result)} if result else {},
        {0: result.mood} if result else {},
        None if target is None else table(target, result),
        strikes,
    )
