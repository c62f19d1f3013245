"""Makes and describes the dice of a check: a rank die, its bonus, the Grit die and modifiers, or a typed total."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Mode, Roll
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.rolls import dice
from rollkeeper.core.ruleset.defaults import describe_dice, keep_one_die
from rollkeeper.core.ruleset.display import Field, Mood
from rollkeeper.systems.sentius import outcome
from rollkeeper.systems.sentius.payloads import CheckRoll
from rollkeeper.systems.sentius.tables import RANKS, RULES, Rung

Reasons = tuple[tuple[int, str], ...]

LARGEST = 99
SIZE_HIDDEN = "veiled"  # It marks a Health roll whose size would tell the players how hurt an NPC is.
MODIFIER, SHIFT = Field("mod", "Modifier"), Field("shift", "Upgrades", ("+2", "+1", "-1", "-2"))
TOTAL, CRITICAL = Field("total", "Total"), Field("critical", "Critical", ("yes", "no"))
_RUNGS = (RULES.below_ranks, *RULES.ranks.values(), RULES.above_ranks)


def rung(rank: str, shift: int = 0) -> Rung:
    return _RUNGS[max(0, min(RANKS.index(rank) + 1 + shift, len(_RUNGS) - 1))]  # SEN-6


@plain_data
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
        shift, modifier = (signed(options, field) for field in (SHIFT, MODIFIER))
        return self.shifted(shift, "the host's call").modified(modifier, "modifier")

    @property
    def rung(self) -> Rung:
        return rung(self.rank, sum(by for by, _ in self.shifts))

    @property
    def bonus(self) -> int:
        """Returns all that is added to the two dice."""
        return self.rung.bonus + sum(by for by, _ in self.modifiers)

    def roll(self, who: int, purpose: str) -> Roll:
        shifts = (
            f"{'Upgrade' if by > 0 else 'Downgrade'}{f' ×{abs(by)}' if abs(by) > 1 else ''} for {why}"
            for by, why in self.shifts
        )
        why = (self.rank, *shifts, *(f"{why} {by:+}" for by, why in self.modifiers))
        data = CheckRoll(self.rank, self.grit, sum(by for by, _ in self.shifts), self.bonus).stored()
        return Roll(who, purpose, self.rung.die, 2, why=why, data=data, tally="each", sizes=(self.rung.die, self.grit))


def signed(options: Mapping[str, str], field: Field) -> int:
    return names.whole_number(options.get(field.key, "0"), field.key, -LARGEST, LARGEST)


def plain_dice(who: int, purpose: str, sides: int, count: int = 1, *why: str) -> Roll:
    return Roll(who, purpose, sides, count, why=why, tally="each")


def is_check(roll: Roll) -> bool:
    return "rank" in roll.data


def awaits_rank(roll: Roll) -> bool:
    """Says whether the roll only holds someone's place in a roll call, because with no rank there is no die."""
    return not roll.count


def total(roll: Roll) -> int:
    """Adds up a complete roll. A typed total has everything in it already."""
    return roll.result if roll.result is not None else sum(roll.dice) + CheckRoll.of(roll).bonus


def flag(roll: Roll) -> bool | None:
    return CheckRoll.of(roll).critical


def grade(roll: Roll) -> outcome.Grade:
    return outcome.grade(total(roll), flag(roll))


def has_passed(roll: Roll) -> bool:
    return grade(roll) in ("critical", "success")


def mood(roll: Roll) -> Mood:
    return "good" if has_passed(roll) else "bad"


def _plus(bonus: int) -> str:
    return f" {'+' if bonus > 0 else '−'} {abs(bonus)}" if bonus else ""


def describe(roll: Roll) -> str:
    if roll.unsized or SIZE_HIDDEN in roll.data:
        return f"{roll.purpose.title()} die"
    if awaits_rank(roll):
        return "rank unknown"
    if not is_check(roll):
        return describe_dice(roll)
    return " + ".join(f"d{size}" for size in roll.sizes) + _plus(CheckRoll.of(roll).bonus)


def total_text(roll: Roll) -> str:
    return f"total {total(roll)}" if is_check(roll) and not roll.owed else ""


def report(roll: Roll) -> dict[str, Any]:
    bonus = CheckRoll.of(roll).bonus if is_check(roll) else 0
    return {"dice": None if roll.unsized else list(roll.die_sizes), "bonus": bonus}


def working(roll: Roll) -> str:
    """Shows the sum, as in `3 + 3 + 4 = 10`."""
    if roll.result is not None:
        return str(roll.result)
    return f"{' + '.join(map(str, roll.dice))}{_plus(CheckRoll.of(roll).bonus)} = {total(roll)}"


def graded(roll: Roll) -> str:
    return f"{working(roll)}, a {grade(roll)}"


def logged(state: State, roll: Roll, result: str, *others: int) -> Logged:
    """Tells what the roller did, and how the check came out."""
    return Logged(f"{state.mention(roll.who)} {result}: {graded(roll)}.", "result", (roll.who, *others))


def with_typed_total(roll: Roll, options: Mapping[str, str]) -> Roll:
    """Applies a typed total and the critical flag, if they are given. The flag may also go with dice."""
    if CRITICAL.key in options:
        roll = replace(CheckRoll.of(roll), critical=names.yes_or_no(CRITICAL.key, options[CRITICAL.key])).into(roll)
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
    check, result = CheckRoll.of(roll), None if roll.result is None else roll.result + by
    check.bonus += by
    return check.into(replace(roll, why=(*roll.why, f"modifier {by:+}"), result=result))


def has_begun(roll: Roll) -> bool:
    return bool(roll.dice) or roll.result is not None


def given_for(roll: Roll, reason: str) -> int:
    """Returns the modifier that the roll has for this reason, or 0."""
    parts = (why.rpartition(" ") for why in roll.why)
    return sum(int(amount) for words, _, amount in parts if words == reason)


def with_reason(roll: Roll, reason: str, by: int) -> Roll:
    """Gives a roll a modifier in place of any that it had for the same reason."""
    check, others = CheckRoll.of(roll), tuple(why for why in roll.why if why.rpartition(" ")[0] != reason)
    check.bonus += by - given_for(roll, reason)
    return check.into(replace(roll, why=(*others, f"{reason} {by:+}") if by else others))


def with_shift(roll: Roll, by: int) -> Roll:
    """Adds Upgrades or Downgrades. Dice that are already in stand, unless the rank die changes."""
    check = CheckRoll.of(roll)
    old, new = rung(check.rank, check.shift), rung(check.rank, check.shift + by)
    if old.die != new.die:
        roll = replace(roll, sides=new.die, sizes=(new.die, check.grit), dice=(), result=None)
    return replace(check, shift=check.shift + by, bonus=check.bonus - old.bonus + new.bonus).into(roll)


def with_mode(roll: Roll, mode: Mode) -> Roll | None:
    """Takes `adv` as one more Upgrade and `dis` as one more Downgrade, while `flat` takes them all away."""
    if not is_check(roll):
        return keep_one_die(roll, mode)
    return with_shift(roll, {"advantage": 1, "disadvantage": -1, "normal": -CheckRoll.of(roll).shift}[mode])


def luck(roll: Roll) -> tuple[float, float] | None:
    if not is_check(roll) or roll.result is not None or roll.owed:
        return None
    return sum(roll.dice), sum((size + 1) / 2 for size in roll.sizes)


def refuse_strange_keys(options: Mapping[str, str], keys: list[str]) -> None:
    if strange := [key for key in options if key not in keys]:
        raise Refusal(names.unknown("key", strange[0], keys))
