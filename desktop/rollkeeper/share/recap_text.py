"""The recap as Markdown, and as a web page that needs no other file."""

import re
from collections.abc import Iterable, Iterator

from rollkeeper.core.common import names
from rollkeeper.core.common.work import Work, finish
from rollkeeper.share import html
from rollkeeper.share.recap import COLUMNS, LUCK, SPARKS, Recap, round_title


def _escaped(text: str) -> str:
    """Escapes text so that it shows as typed and pings nobody in Discord. The colon of a time starts no link."""
    marks = r"[\\`*_\[\]<>|~#&$]|(?<=[^\W\d]):(?=[\w/])|(?<=\d):(?=[^\W\d]|/)"
    return re.sub(marks, r"\\\g<0>", names.one_line(text)).replace("@", "@\u200b")


def escaped_line(text: str) -> str:
    """Escapes text for the start of a line, where a sign or a number would begin a list."""
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", re.sub(r"^[-+=]", r"\\\g<0>", _escaped(text)))


def _table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> list[str]:
    header = list(header)
    return [f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *(map(_escaped, r) for r in rows))]


def _markdown(recap: Recap) -> Iterator[list[str]]:
    yield [f"# {escaped_line(recap.title)}"]
    yield [escaped_line(recap.about)]
    for battle in recap.battles:
        yield [f"## {battle.title}"]
        if battle.rounds:
            lines = ((line.name, line.sparks) for line in (*battle.sides, *battle.people))
            yield _table(("Who", SPARKS), lines)
        for number, told in battle.story.items():
            yield [f"### {round_title(number)}"]
            yield [f"- {escaped_line(sentence)}" for sentence in told]
    if recap.players:
        yield ["## Best moments"]
        yield [f"- {escaped_line(f'{person.name} {person.best.text}')}." for person in recap.players]
    yield ["## Who did what"]
    yield _table(COLUMNS, map(recap.cells, recap.people))
    yield [LUCK]


def writing_markdown(recap: Recap) -> Work[str]:
    blocks = []
    for block in _markdown(recap):
        blocks.append("\n".join(block))
        yield None
    return "\n\n".join(blocks) + "\n"


def markdown(recap: Recap) -> str:
    return finish(writing_markdown(recap))


def writing_page(recap: Recap) -> Work[str]:
    labels = {"columns": COLUMNS, "luck_note": LUCK, "sparks_note": SPARKS, "round_title": round_title}
    pieces = []
    for piece in html.pieces("recap.html", title=recap.title, recap=recap, **labels):
        pieces.append(piece)
        yield None
    return "".join(pieces)


def page(recap: Recap) -> str:
    return finish(writing_page(recap))
