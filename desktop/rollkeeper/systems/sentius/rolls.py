"""A check: a rank die, its bonus, the Grit die and modifiers, or a total typed in their place."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Roll
from rollkeeper.core.rolls import dice
from rollkeeper.core.ruleset.display import Field, Mood
from rollkeeper.systems.sentius import outcome
from rollkeeper.systems.sentius.tables import RANKS, RULES, Rung

Reasons = tuple[tuple[int, str], ...]

LARGEST = 99
MODIFIER, SHIFT = Field("mod", "Modifier"), Field("shift", "Upgrades", ("+2", "+1", "-1", "-2"))
TOTAL, CRITICAL = Field("total", "Total"), Field("critical", "Critical", ("yes", "no"))
_RUNGS = (RULES.below_ranks, *RULES.ranks.values(), RULES.above_ranks)
_GRADE_MOODS: dict[outcome.Grade, Mood] = {"critical": "good", "success": "good"}


def rung(rank: str, shift: int = 0) -> Rung:
    return _RUNGS[max(0, min(RANKS.index(rank) + 1 + shift, len(_RUNGS) - 1))]  # SEN-6


@dataclass(frozen=True, slots=True)
class Check:
    rank: str
    grit: int = 6
    shifts: Reasons = ()
    modifiers: Reasons = ()

    def shifted(self, by: int, why: str) -> "Check":
        return replace(self, shifts=(*self.shifts, (by, why))) if by else self

    def modified(self, by: int, why: str) -> "Check":
        return replace(self, modifiers=(*self.modifiers, (by, why))) if by else self

    def as_the_host_says(self, options: Mapping[str, str]) -> "Check":
        shift, modifier = (_signed(options, field) for field in (SHIFT, MODIFIER))
        return self.shifted(shift, "the host's call").modified(modifier, "modifier")

    @property
    def rung(self) -> Rung:
        return rung(self.rank, sum(by for by, _ in self.shifts))

    @property
    def bonus(self) -> int:
        """All that is added to the two dice."""
        return self.rung.bonus + sum(by for by, _ in self.modifiers)

    def roll(self, who: int, purpose: str) -> Roll:
        shifts = (
            f"{'Upgrade' if by > 0 else 'Downgrade'}{f' ×{abs(by)}' * (abs(by) > 1)} for {why}"
            for by, why in self.shifts
        )
        why = (self.rank, *shifts, *(f"{why} {by:+}" for by, why in self.modifiers))
        data = {"rank": self.rank, "grit": self.grit, "shift": sum(by for by, _ in self.shifts), "bonus": self.bonus}
        return Roll(who, purpose, self.rung.die, 2, why=why, data=data, tally="each", sizes=(self.rung.die, self.grit))


def _signed(options: Mapping[str, str], field: Field) -> int:
    return names.whole_number(options.get(field.key, "0"), field.key, -LARGEST, LARGEST)


def plain_dice(who: int, purpose: str, sides: int, count: int = 1, *why: str) -> Roll:
    return Roll(who, purpose, sides, count, why=why, tally="each")


def is_check(roll: Roll) -> bool:
    return "rank" in roll.data


def total(roll: Roll) -> int:
    """Of a whole roll. A typed total has everything in it already."""
    return roll.result if roll.result is not None else sum(roll.dice) + int(roll.data["bonus"])


def flag(roll: Roll) -> bool | None:
    return roll.data.get(CRITICAL.key)


def grade(roll: Roll) -> outcome.Grade:
    return outcome.grade(total(roll), flag(roll))


def has_passed(roll: Roll) -> bool:
    return grade(roll) in _GRADE_MOODS


def mood(roll: Roll) -> Mood:
    return _GRADE_MOODS.get(grade(roll), "bad")


def _plus(bonus: int) -> str:
    return f" {'+' if bonus > 0 else '−'} {abs(bonus)}" if bonus else ""


def describe(roll: Roll) -> str:
    return " + ".join(f"d{size}" for size in roll.sizes) + _plus(roll.data["bonus"])


def working(roll: Roll) -> str:
    """`3 + 3 + 4 = 10`"""
    if roll.result is not None:
        return str(roll.result)
    return f"{' + '.join(map(str, roll.dice))}{_plus(roll.data['bonus'])} = {total(roll)}"


def graded(roll: Roll) -> str:
    return f"{working(roll)}, a {grade(roll)}"


def with_typed_total(roll: Roll, options: Mapping[str, str]) -> Roll:
    """As it is, if no total is given. The critical flag may also go with dice."""
    if CRITICAL.key in options:
        roll = replace(roll, data={**roll.data, CRITICAL.key: names.yes_or_no(CRITICAL.key, options[CRITICAL.key])})
    if TOTAL.key not in options:
        return roll
    return replace(roll, dice=(), result=names.whole_number(options[TOTAL.key], "The total", -LARGEST, LARGEST))


def read(roll: Roll, text: str) -> Roll:
    """`3 5` is the two dice. `=14` is a typed total, and `=14!` a critical one."""
    if (text := text.strip()).startswith("="):
        flag = {CRITICAL.key: "yes"} if text.endswith("!") else {}
        return with_typed_total(roll, {TOTAL.key: text.strip("=! "), **flag})
    faces = names.read_dice(text, pool=False)
    if len(faces) != roll.count:
        raise Refusal(
            f"Type the d{roll.sizes[0]}, a space and the d{roll.sizes[1]}; or a total, as in =14, or =14! if critical."
        )
    dice.check_faces(roll, faces)
    return replace(roll, dice=tuple(faces))


def with_modifier(roll: Roll, by: int) -> Roll:
    data = {**roll.data, "bonus": roll.data["bonus"] + by}
    return replace(
        roll, data=data, why=(*roll.why, f"modifier {by:+}"), result=None if roll.result is None else roll.result + by
    )


def with_shift(roll: Roll, shift: int) -> Roll:
    """Dice that are in stand, unless the rank die changes."""
    old, new = rung(roll.data["rank"], roll.data["shift"]), rung(roll.data["rank"], shift)
    data = {**roll.data, "shift": shift, "bonus": roll.data["bonus"] - old.bonus + new.bonus}
    if old.die == new.die:
        return replace(roll, data=data)
    return replace(roll, data=data, sides=new.die, sizes=(new.die, roll.data["grit"]), dice=(), result=None)


def luck(roll: Roll) -> tuple[float, float] | None:
    if not is_check(roll) or roll.result is not None or roll.owed:
        return None
    return sum(roll.dice), sum((size + 1) / 2 for size in roll.sizes)


def refuse_strange_keys(options: Mapping[str, str], keys: list[str]) -> None:
    if strange := [key for key in options if key not in keys]:
        raise Refusal(names.unknown("key", strange[0], keys))
