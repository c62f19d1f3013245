"""Step 2: three groups of four 3d6, each with 1d6 more to spread."""

import secrets
from functools import partial

from PySide6.QtWidgets import QLayout

from rollkeeper.systems.jorunis.character import GROUP_SIZE, GROUPS, StatGroup
from rollkeeper.systems.jorunis.tables import HIGHEST_STAT, STATS
from rollkeeper.systems.jorunis.views.draft import Bound, Path
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown, button
from rollkeeper.widgets.layouts import STRETCH, Flow, Item, column, frame, row
from rollkeeper.widgets.text import RIGHT, Label


def roll_d6() -> int:
    return secrets.randbelow(6) + 1


class GroupCard:
    def __init__(self, bound: Bound, number: int) -> None:
        self._bound, self._draft, self._number = bound, bound.draft, number
        spread = bound.number(f"1d6 of group {number + 1}", ("stat_groups", number, "spread"), 6)
        roll = button("Roll", self._roll, "dice_multiple", tip="Four times 3d6, and 1d6 to spread")
        roll.setAccessibleName(f"Roll group {number + 1}")
        title = row(Label(f"Group {number + 1}", "strong"), Label("3d6 + extra points", "small"), spacing=10)
        heading = row(title, STRETCH, Label("1d6 to spread", "small"), spread, roll)
        stats = Flow(cell=theme.em(9), gap=10, items=[frame(self._stat(slot)) for slot in range(GROUP_SIZE)])
        self.widget = frame(column(heading, stats, spacing=4, margin=7), "card")

    @property
    def _group(self) -> StatGroup:
        return self._draft.own.stat_groups[self._number]

    def _value(self, slot: int) -> int:
        return self._draft.own.stat(self._group.stats[slot])

    def _rolled(self, slot: int) -> int:
        """A stat that came without its roll is shown as if it had been rolled."""
        return self._group.rolls[slot] or self._value(slot)

    def _extra(self, slot: int) -> int:
        return max(0, self._value(slot) - self._rolled(slot))

    def _stat(self, slot: int) -> QLayout:
        bound, stat, swap = self._bound, DropDown(""), button("", partial(self._swap, slot), "swap_horizontal", "flat")
        stat.setMinimumContentsLength(7)
        stat.activated.connect(lambda: self._regroup(slot, stat.value))
        rolled = bound.counter(
            "", partial(self._rolled, slot), lambda n: self._type(slot, n, self._extra(slot)), 0, HIGHEST_STAT
        )
        extra = bound.counter("", partial(self._extra, slot), lambda n: self._type(slot, self._rolled(slot), n), 0, 6)
        total = bound.label(lambda own: self._value(slot) or "–", "title")
        total.setAlignment(RIGHT)
        total.setFixedWidth(theme.em(1.5))

        def show(box: DropDown) -> None:
            name, following = self._group.stats[slot], self._group.stats[(slot + 1) % GROUP_SIZE]
            box.set_choices({each: each for each in STATS.all}, name)
            box.setAccessibleName(f"Stat {slot + 1} of group {self._number + 1}")
            rolled.setAccessibleName(f"{name} roll")
            extra.setAccessibleName(f"{name} extra points")
            swap.setAccessibleName(f"Swap the rolls of {name} and {following}")
            swap.setToolTip(swap.accessibleName())

        dice = row((rolled, 1), Label("+", "dim"), (extra, 1), swap, spacing=3)
        return column(row((bound.watch(stat, show), 1), total, spacing=3), dice, spacing=3)

    def _changes(self, slot: int, rolled: int, extra: int) -> dict[Path, object]:
        value = rolled + extra if rolled else 0
        return {("stat_groups", self._number, "rolls", slot): rolled, ("stats", self._group.stats[slot]): value}

    def _type(self, slot: int, rolled: int, extra: int) -> None:
        self._draft.put(self._changes(slot, rolled, extra), f"stat {self._number} {slot}")

    def _swap(self, slot: int) -> None:
        other = (slot + 1) % GROUP_SIZE
        self._draft.put(
            self._changes(slot, self._rolled(other), self._extra(slot))
            | self._changes(other, self._rolled(slot), self._extra(other))
        )

    def _regroup(self, slot: int, stat: str) -> None:
        """The two stats change places. The rolls stay in their groups."""
        own, old = self._draft.own, self._group.stats[slot]
        changes: dict[Path, object] = {
            ("stat_groups", number, "stats", group.stats.index(stat)): old
            for number, group in enumerate(own.stat_groups)
            if stat in group.stats
        }
        changes[("stat_groups", self._number, "stats", slot)] = stat
        self._draft.put(changes | {("stats", stat): own.stat(old), ("stats", old): own.stat(stat)})

    def _roll(self) -> None:
        changes: dict[Path, object] = {("stat_groups", self._number, "spread"): roll_d6()}
        for slot in range(GROUP_SIZE):
            changes |= self._changes(slot, sum(roll_d6() for _ in range(3)), 0)
        self._draft.put(changes)


def cards(bound: Bound) -> list[Item]:
    return [GroupCard(bound, number).widget for number in range(GROUPS)]
