"""The recap as Markdown, and as a web page that needs no other file."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from rollkeeper.core.common import names
from rollkeeper.core.common.palette import colours
from rollkeeper.share import html
from rollkeeper.share.recap import COLUMNS, LUCK, SPARKS, Battle, Recap, round_title

_WIDTH, _HEIGHT, _MARGIN = 640, 200, 36


def _inline(text: str) -> str:
    """Markdown that shows as it is typed, and pings nobody in Discord. The colon of a time starts no link."""
    marks = r"[\\`*_\[\]<>|~#&$]|(?<=[^\W\d]):(?=[\w/])|(?<=\d):(?=[^\W\d]|/)"
    return re.sub(marks, r"\\\g<0>", names.one_line(text)).replace("@", "@\u200b")


def _plain(text: str) -> str:
    """The same for the start of a line, where a sign or a number would begin a list."""
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", re.sub(r"^[-+=]", r"\\\g<0>", _inline(text)))


def _table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> list[str]:
    header = list(header)
    return [f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *(map(_inline, r) for r in rows))]


def _markdown(recap: Recap) -> Iterator[list[str]]:
    yield [f"# {_plain(recap.title)}"]
    yield [_plain(recap.about)]
    for battle in recap.battles:
        yield [f"## {battle.title}"]
        if battle.rounds:
            lines = ((line.name, line.sparks) for line in (*battle.sides, *battle.people))
            yield _table(("Who", SPARKS), lines)
        for number, told in battle.story.items():
            yield [f"### {round_title(number)}"]
            yield [f"- {_plain(sentence)}" for sentence in told]
    yield ["## Who did what"]
    yield _table(COLUMNS, map(recap.cells, recap.people))
    yield [LUCK]


def markdown(recap: Recap) -> str:
    return "\n\n".join(map("\n".join, _markdown(recap))) + "\n"


def _chart(battle: Battle) -> str:
    palette = colours()

    def x(at: float) -> float:
        return round(_MARGIN + at / battle.rounds * (_WIDTH - _MARGIN - 8), 1)

    def y(share: float) -> float:
        return round(8 + (1 - share) * (_HEIGHT - 30), 1)

    parts = [
        f'<path d="M{x(0)} {y(share)}H{_WIDTH}" stroke="{palette["line"]}"/>'
        f'<text x="{_MARGIN - 4}" y="{y(share) + 4}" text-anchor="end">{share:.0%}</text>'
        for share in (0, 0.5, 1)
    ]
    parts += [
        f'<text x="{x(number - 0.5)}" y="{_HEIGHT - 4}" text-anchor="middle">{number}</text>'
        for number in range(1, battle.rounds + 1, 1 + battle.rounds // 20)
    ]
    for line in battle.sides:
        points = " ".join(f"{x(at)},{y(share)}" for at, share in line.points)
        stroke = (
            f'stroke="{palette["health"]}"' if line.is_party else f'stroke="{palette["foe"]}" stroke-dasharray="6 3"'
        )
        parts.append(f'<polyline points="{points}" fill="none" stroke-width="2" {stroke}/>')
    key = ", ".join(f"{escape(line.name)} ({'solid' if line.is_party else 'dashed'})" for line in battle.sides)
    return (
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="Health by round">{"".join(parts)}</svg>'
        f'<p class="dim">Health by round: {key}.</p>'
    )


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def story(battle: Battle) -> str:
    return "".join(
        f"<h3>{round_title(number)}</h3><ul>{''.join(f'<li>{escape(sentence)}</li>' for sentence in told)}</ul>\n"
        for number, told in battle.story.items()
    )


def people(recap: Recap) -> str:
    rows = "\n".join([_row("th", COLUMNS), *(_row("td", recap.cells(person)) for person in recap.people)])
    return f'<table>{rows}</table><p class="dim">{LUCK}</p>'


def page(recap: Recap) -> str:
    parts = [f'<p class="dim">{escape(recap.about)}</p>']
    for battle in recap.battles:
        parts.append(f"<h2>{battle.title}</h2>")
        if battle.rounds:
            parts.append(_chart(battle))
        if battle.has_sparks:
            sparks = (f"<span><tt>{line.sparks}</tt> {escape(line.name)}</span>" for line in battle.people)
            parts += [f'<p class="dim">{SPARKS}:</p>', f'<p class="sparks">{" ".join(sparks)}</p>']
        parts.append(story(battle))
    return html.framed(recap.title, "\n".join([*parts, "<h2>Who did what</h2>", people(recap)]))
