"""Pools of d10: their DC, their successes, and how the server shows them."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Mode, Roll
from rollkeeper.core.rolls.dice import LARGEST_POOL
from rollkeeper.core.ruleset.display import Face

SIDES, BASE_DC, MOST_STEPS, LARGEST = 10, 6, 2, LARGEST_POOL

HOSTS_CALL = "the host's call"

Step = tuple[int, str]  # Steps of advantage, negative for disadvantage, and why.


def dc_for(steps: int) -> int:
    return BASE_DC - max(-MOST_STEPS, min(steps, MOST_STEPS))  # S-2


def mended_die(dice: Sequence[int], dc: int, focus: int) -> int | None:
    """The highest failing die, if focus brings it to the DC (S-3)."""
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
        data = {"main": self.main, "sub": self.sub, "focus": self.focus, "steps": steps, "own-steps": steps, "dc": dc}
        why = tuple(f"{reason} {step:+}" for step, reason in self.steps)
        return Roll(who, purpose, SIDES, self.dice, _mode(dc), why, pool=True, unsized=self.unsized, data=data)


def _mode(dc: int) -> Mode:
    return "advantage" if dc < BASE_DC else "disadvantage" if dc > BASE_DC else "normal"


def with_dc(roll: Roll, dc: int) -> Roll:
    return replace(roll, mode=_mode(dc), data={**roll.data, "dc": dc})


def with_steps(roll: Roll, steps: int) -> Roll:
    return with_dc(replace(roll, data={**roll.data, "steps": steps, "named": False}), dc_for(steps))


def with_named_dc(roll: Roll, dc: int) -> Roll:
    return with_dc(replace(roll, data={**roll.data, "named": True}, why=(HOSTS_CALL,), overridden=True), dc)


def as_the_host_left(old: Roll, new: Roll) -> Roll:
    """`new` takes the place of `old`. What the host had changed stays, and new steps count on top of it."""
    more = new.data["own-steps"] - old.data["own-steps"]
    new = without_focus(new) if old.data.get("no-focus") else new
    if not old.overridden:
        return new
    why = (HOSTS_CALL, *(each for each in new.why if each not in old.why and more))
    if old.data.get("named"):
        return replace(with_named_dc(new, max(2, min(old.data["dc"] - more, SIDES))), why=why)
    return replace(with_steps(new, old.data["steps"] + more), why=why, overridden=True)


def one_more_step(roll: Roll, step: Step) -> Roll:
    own = roll.data["own-steps"] + step[0]
    new = replace(roll, data={**roll.data, "own-steps": own}, why=(*roll.why, f"{step[1]} {step[0]:+}"))
    return as_the_host_left(roll, with_steps(new, own))


def without_focus(roll: Roll) -> Roll:
    return replace(roll, data={**roll.data, "focus": 0, "no-focus": True})


def successes(roll: Roll) -> int | None:
    if roll.owed or roll.result is not None:
        return roll.result
    return count_successes(roll.dice, roll.data["dc"], roll.data["focus"])


def in_words(count: int) -> str:
    return names.counted(count, "success", "successes")


def describe(roll: Roll) -> str:
    focus = f", focus {roll.data['focus']}" if roll.data["focus"] else ""
    size = "" if roll.unsized else f", {roll.count}d{SIDES}"
    return f"{roll.data['main']} + {roll.data['sub']}{size} at DC {roll.data['dc']}{focus}"


def faces(roll: Roll) -> list[Face]:
    """High to low, with a 10 as X, successes green and the mended die blue."""
    dc, shown = roll.data["dc"], []
    mended = None if roll.owed else mended_die(roll.dice, dc, roll.data["focus"])
    for die in sorted(roll.dice, reverse=True):
        if die == mended:
            shown.append(Face(str(min(die + roll.data["focus"], SIDES)), mood="mended"))
            mended = None
        else:
            shown.append(Face("X" if die == SIDES else str(die), mood="good" if die >= dc else "plain"))
    return shown


def skillroll(roll: Roll) -> str:
    dc, has_focus = roll.data["dc"], roll.data["focus"] > 0
    flags = [str(has_focus).lower(), str(dc)] if dc != BASE_DC else ["true"] if has_focus else []
    return " ".join(["/skillroll", roll.data["main"], "".join(filter(str.isalnum, roll.data["sub"])), *flags])
