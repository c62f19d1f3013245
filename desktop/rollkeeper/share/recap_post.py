"""The recap as one Discord message, which holds less of each part as the evening grows."""

from collections.abc import Iterator, Sequence
from heapq import nlargest

from rollkeeper.core.common import names
from rollkeeper.share.discord import LONGEST
from rollkeeper.share.recap import Person, Recap, TurningPoint
from rollkeeper.share.recap_text import escaped_line

_MOST_POINTS, _LONGEST_POINT, _LONGEST_TITLE = 12, 160, 100
_KEPT_FOR_THE_STORY = 550  # A crowd of players leaves the turning points at least this many letters.


def _length(lines: Sequence[str]) -> int:
    """Counts an emoji as two letters, which is the most that Discord could, and a line break after each line."""
    return sum(len(line.encode("utf-16-le")) // 2 + 1 for line in lines)


def _cut(text: str, most: int) -> str:
    text = names.one_line(text[: 2 * most])
    return text if len(text) <= most else f"{text[:most].rsplit(' ', 1)[0]}…"


def _safe(text: str) -> str:
    return escaped_line(text).replace("discord.gg", "discord\u200b.gg")  # An invitation is a link without its https.


def main_points(recap: Recap, most: int) -> list[TurningPoint]:
    """Returns the weightiest turning points, in the order of the story."""
    points = recap.turning_points
    return [
        TurningPoint(_cut(points[place].text, _LONGEST_POINT), points[place].weight)
        for place in sorted(_ranked(points, most))
    ]


def _ranked(points: Sequence[TurningPoint], most: int) -> list[int]:
    """Each further point of one kind counts for less, so that ten victories do not crowd out all else."""
    by_weight: dict[int, list[int]] = {}
    for place, point in enumerate(points):
        by_weight.setdefault(point.weight, []).append(place)
    worth = {}
    for weight, places in by_weight.items():
        # The last and the first of a kind come before those in between.
        for rank, place in enumerate(dict.fromkeys([places[-1], *places[:most]])):
            worth[place] = weight - rank
    return nlargest(most, worth, key=worth.__getitem__)


def _story(recap: Recap, room: int) -> list[str]:
    for most in range(_MOST_POINTS, 0, -1):
        lines = [f"- {_safe(point.text)}" for point in main_points(recap, most)]
        if not lines or _length(lines := ["", "**Turning points**", *lines]) <= room:
            return lines
    return []


def _moments(players: Sequence[Person]) -> Iterator[list[str]]:
    """Yields ever shorter ways to tell of the players."""
    yield [f"- {_safe(f'{each.name} {each.best.text}')}." for each in players]
    for most in range(min(len(players), LONGEST // 3), 0, -1):
        groups: dict[str, list[str]] = {}
        for each in players[:most]:
            groups.setdefault(each.best.brief, []).append(each.name)
        told = [f"{names.listing(group, most=len(group))} {brief}" for brief, group in groups.items()]
        if most < len(players):
            told.append(f"{len(players) - most} more took part")
        if most == len(players) or sum(map(len, told)) <= LONGEST:
            yield [f"- {_safe(line)}." for line in told]


def message(recap: Recap) -> str:
    head = [f"**{_safe(_cut(recap.title, _LONGEST_TITLE))}**", _safe(recap.about)]
    room, people = LONGEST - _length(head), list[str]()
    if recap.players:
        spare = room - _length(_story(recap, _KEPT_FOR_THE_STORY))
        ways = (["", "**Best moments**", *lines] for lines in _moments(recap.players))
        people = next((lines for lines in ways if _length(lines) <= spare), [])
    return "\n".join([*head, *_story(recap, room - _length(people)), *people])
