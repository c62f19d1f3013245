"""Pools of d10: their DC, their successes, and how the server shows them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import LARGEST_POOL, Mode, Roll
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.ruleset.defaults import describe_dice, keep_one_die
from rollkeeper.core.ruleset.display import Face

SIDES, BASE_DC, MOST_STEPS, LARGEST = 10, 6, 2, LARGEST_POOL

HOSTS_CALL = "the host's call"
# These two stored keys cannot be fields. They hold the steps before any change by the host, and `focus off`.
_OWN_STEPS, _NO_FOCUS = "own-steps", "no-focus"

Step = tuple[int, str]  # It holds steps of advantage, negative for disadvantage, and their reason.


@dataclass
class PoolData(Payload):
    main: str
    sub: str
    focus: int
    steps: int
    dc: int
    named: bool | None = None  # The host has named the DC outright.
    circumstances: list[list[Any]] | None = None  # Only a defense has these steps, which outlast a change of skill.
    only: bool | None = None  # An ability has limited the defense to this pool.


def changed(roll: Roll, **fields: object) -> Roll:
    return replace(roll, data=roll.data | fields)


def dc_for(steps: int) -> int:
    return BASE_DC - max(-MOST_STEPS, min(steps, MOST_STEPS))  # S-2


def mended_die(dice: Sequence[int], dc: int, focus: int) -> int | None:
    """Finds the highest failing die, if focus brings it to the DC (S-3)."""
    highest = max((die for die in dice if die < dc), default=None)
    return highest if highest is not None and highest + focus >= dc else None


def count_successes(dice: Sequence[int], dc: int, focus: int = 0) -> int:
    natural = len([die for die in dice if die >= dc]) + dice.count(SIDES)
    return natural + (focus > 0 and mended_die(dice, dc, focus) is not None)


def expected_successes(dice: int, dc: int, focus: int) -> float:
    mendable = min(focus, dc - 1) / SIDES
    return dice * (SIDES - dc + 2) / SIDES + 1 - (1 - mendable) ** dice


@plain_data
class Pool:
    main: str
    sub: str
    dice: int
    focus: int
    steps: tuple[Step, ...] = ()
    unsized: bool = False

    @property
    def name(self) -> str:
        return f"{self.main} + {self.sub}"

    @property
    def dc(self) -> int:
        return dc_for(sum(step for step, _ in self.steps))

    @property
    def expected(self) -> float:
        return expected_successes(self.dice, self.dc, self.focus)

    def stepped(self, *steps: Step) -> "Pool":
        return replace(self, steps=(*self.steps, *steps)) if steps else self

    def roll(self, who: int, purpose: str) -> Roll:
        if self.dice > LARGEST:
            raise Refusal(f"{self.name} is {self.dice} dice, and a pool is at most {LARGEST}.")
        steps = sum(step for step, _ in self.steps)
        dc = dc_for(steps)
        data = PoolData(self.main, self.sub, self.focus, steps, dc).stored() | {_OWN_STEPS: steps}
        why = tuple(f"{reason} {step:+}" for step, reason in self.steps)
        return Roll(who, purpose, SIDES, self.dice, _mode(dc), why, pool=True, unsized=self.unsized, data=data)


def _mode(dc: int) -> Mode:
    return "advantage" if dc < BASE_DC else "disadvantage" if dc > BASE_DC else "normal"


def with_dc(roll: Roll, dc: int) -> Roll:
    return replace(changed(roll, dc=dc), mode=_mode(dc))


def with_steps(roll: Roll, steps: int) -> Roll:
    return with_dc(changed(roll, steps=steps, named=False), dc_for(steps))


def with_named_dc(roll: Roll, dc: int) -> Roll:
    return with_dc(replace(changed(roll, named=True), why=(HOSTS_CALL,), overridden=True), dc)


def as_the_host_left(old: Roll, new: Roll) -> Roll:
    """Puts `new` in place of `old`. What the host had changed stays, and new steps count on top of it."""
    more = new.data[_OWN_STEPS] - old.data[_OWN_STEPS]
    new = without_focus(new) if old.data.get(_NO_FOCUS) else new
    if not old.overridden:
        return new
    why = (HOSTS_CALL, *(each for each in new.why if each not in old.why and more))
    if (before := PoolData.of(old)).named:
        return replace(with_named_dc(new, max(2, min(before.dc - more, SIDES))), why=why)
    return replace(with_steps(new, before.steps + more), why=why, overridden=True)


def one_more_step(roll: Roll, step: Step) -> Roll:
    own = roll.data[_OWN_STEPS] + step[0]
    new = replace(roll, data={**roll.data, _OWN_STEPS: own}, why=(*roll.why, f"{step[1]} {step[0]:+}"))
    return as_the_host_left(roll, with_steps(new, own))


def without_focus(roll: Roll) -> Roll:
    return replace(roll, data={**roll.data, "focus": 0, _NO_FOCUS: True})


def with_focus(roll: Roll, focus: int) -> Roll:
    return replace(roll, data={**roll.data, "focus": focus, _NO_FOCUS: False})


def successes(roll: Roll) -> int | None:
    if roll.owed or roll.result is not None:
        return roll.result
    pool = PoolData.of(roll)
    return count_successes(roll.dice, pool.dc, pool.focus)


def in_words(count: int) -> str:
    return names.counted(count, "success", "successes")


def describe(roll: Roll) -> str:
    if not roll.pool:
        return describe_dice(roll)
    pool, size = PoolData.of(roll), "" if roll.unsized else f", {roll.count}d{SIDES}"
    return f"{pool.main} + {pool.sub}{size} at DC {pool.dc}" + (f", focus {pool.focus}" if pool.focus else "")


def faces(roll: Roll) -> list[Face]:
    """Shows the dice from high to low, with a 10 as X, successes green and the mended die blue."""
    pool, shown = PoolData.of(roll), []
    mended = None if roll.owed else mended_die(roll.dice, pool.dc, pool.focus)
    for die in sorted(roll.dice, reverse=True):
        if die == mended:
            shown.append(Face(str(min(die + pool.focus, SIDES)), mood="mended"))
            mended = None
        else:
            shown.append(Face("X" if die == SIDES else str(die), mood="good" if die >= pool.dc else "plain"))
    return shown


def skillroll(roll: Roll) -> str:
    pool = PoolData.of(roll)
    flags = [str(pool.focus > 0).lower(), str(pool.dc)] if pool.dc != BASE_DC else ["true"] if pool.focus > 0 else []
    return " ".join(["/skillroll", pool.main, "".join(filter(str.isalnum, pool.sub)), *flags])


def with_mode(roll: Roll, mode: Mode) -> Roll | None:
    if not roll.pool:
        return keep_one_die(roll, mode)
    now = BASE_DC - PoolData.of(roll).dc
    steps = {"advantage": max(now + 1, 1), "normal": 0, "disadvantage": min(now - 1, -1)}[mode]
    return with_steps(roll, max(-MOST_STEPS, min(steps, MOST_STEPS)))


def total(roll: Roll) -> str:
    count = successes(roll) if roll.pool else None
    return "" if count is None else in_words(count)


def luck(roll: Roll) -> tuple[float, float] | None:
    if not roll.pool or roll.unsized or (count := successes(roll)) is None:
        return None
    pool = PoolData.of(roll)
    return count, expected_successes(roll.count, pool.dc, pool.focus)
