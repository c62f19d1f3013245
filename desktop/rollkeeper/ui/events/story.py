"""An event's story as cards. A long one is shown in parts, since laying out all of it would freeze the window."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from rollkeeper.core.common.work import REDRAW, Work
from rollkeeper.share import recap
from rollkeeper.share.recap import Battle
from rollkeeper.widgets import theme
from rollkeeper.widgets.charts import Curve, LineChart
from rollkeeper.widgets.layouts import Flow, column, frame, refill
from rollkeeper.widgets.text import ElidedLabel, Label

_T = TypeVar("_T")
_LINES_IN_A_PART, _LINES_FOR_A_HEADING, _LINES_FOR_A_CHART = 150, 3, 40
_MOST_POINTS, _MOST_BARS, _MOST_PEOPLE = 300, 30, 80

Part = list[tuple[Battle, bool]]  # Each battle has only this part's story, and says whether it begins here.


def parts(battles: Sequence[Battle]) -> list[Part]:
    found: list[Part] = [[]]
    room = _LINES_IN_A_PART
    for battle in battles:
        if room <= 0:
            found, room = [*found, []], _LINES_IN_A_PART
        found[-1].append((replace(battle, story={}), True))
        room -= _LINES_FOR_A_CHART
        for number, told in battle.story.items():
            for start in range(0, len(told), _LINES_IN_A_PART // 3):
                if room <= 0:
                    found.append([(replace(battle, story={}), False)])
                    room = _LINES_IN_A_PART
                lines = told[start : start + _LINES_IN_A_PART // 3]
                found[-1][-1][0].story.setdefault(number, []).extend(lines)
                room -= len(lines) + _LINES_FOR_A_HEADING
    return found


def _thinned(points: list[_T], most: int) -> list[_T]:
    return points if len(points) <= most else [*points[: -1 : len(points) // most + 1], points[-1]]


def chart(battle: Battle) -> LineChart:
    curves = [
        Curve(s.name, _thinned(s.points, _MOST_POINTS), "health" if s.is_party else "foe", battle.is_dashed(s))
        for s in battle.sides
    ]
    return LineChart("Health by round", curves, battle.rounds)


def _spark(line: recap.Line) -> QWidget:
    bars = replace(line, points=_thinned(line.points, _MOST_BARS + 1)).sparks
    label = ElidedLabel(f"{bars}  {line.name}", "small")
    theme.set_mood(label, "good" if line.is_party else "bad")
    return label


def _contents(battle: Battle, begins: bool) -> Iterator[QWidget]:
    yield Label(battle.title if begins else f"{battle.title}, continued", "title")
    if begins and battle.rounds:
        yield chart(battle)
    if begins and battle.has_sparks:
        sparks = Flow(cell=theme.em(7 + 0.5 * min(battle.rounds, _MOST_BARS)), gap=4)
        sparks.set_items([_spark(line) for line in battle.people[:_MOST_PEOPLE]])
        yield from (Label(f"{recap.SPARKS}:", "small", wrap=True), sparks)
    for number, told in battle.story.items():
        story = Label("\n".join(told), wrap=True)
        story.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        yield from (Label(recap.round_title(number).upper(), "heading"), story)


def filling(box: QBoxLayout, part: Part) -> Work[None]:
    """Adds the cards a piece at a time, because Qt takes long to lay out many labels at once."""
    refill(box, [] if part else [Label("No battle has begun yet.", "dim")])
    for battle, begins in part:
        card = column(margin=12)
        box.addWidget(frame(card, "card"))
        for piece in _contents(battle, begins):
            card.addWidget(piece)
            yield REDRAW
