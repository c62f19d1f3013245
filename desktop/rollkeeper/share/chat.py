"""Lines for the game's chat: one paste is one message of at most 255 bytes."""

import re
from collections.abc import Iterable, Sequence

from rollkeeper.core import names
from rollkeeper.core.board import Board, Row

# Leaves room for the host to type "/raid " first.
LONGEST = 255 - len("/raid ")


def harmless(text: str) -> str:
    """Text that the game shows as it is: no escape codes, and no %t or %f to expand."""
    return re.sub("%(?=[^\\W\\d])", "% ", names.one_line(text).replace("|", "¦"))


def _fits(text: str, limit: int = LONGEST) -> bool:
    return len(text.encode()) <= limit


def _cut(text: str, limit: int) -> str:
    """The longest start that fits, ending between sentences, entries or words if it can."""
    if _fits(text, limit):
        return text
    start = text.encode()[:limit].decode(errors="ignore")
    for gap in (". ", ", ", " "):
        if gap in start[len(start) // 2 :]:
            return start.rpartition(gap)[0] + gap.strip()
    return start


def _never_a_command(line: str) -> str:
    return f"> {line}" if line.startswith("/") else line


def pack(pieces: Iterable[str], separator: str = " ") -> list[str]:
    """As few messages as hold the pieces, splitting one only when it is too long by itself."""
    lines: list[str] = []
    for piece in filter(None, map(harmless, pieces)):
        if lines and _fits(lines[-1] + separator + piece):
            lines[-1] += separator + piece
            continue
        rest = piece
        while rest:
            rest = _never_a_command(rest)
            lines.append(_cut(rest, LONGEST))
            rest = rest[len(lines[-1]) :].lstrip()
    return lines


def _headed(heading: str, entries: Sequence[str], separator: str) -> list[str]:
    return pack([f"{heading}: {entries[0]}", *entries[1:]], separator) if entries else [f"{heading}: nobody."]


def _marked(row: Row) -> str:
    return f">>{row.name}<<" if row.is_turn else row.name


def order(board: Board) -> list[str]:
    entries = [f"{n}. {_marked(row)}{' (down)' if row.is_down else ''}" for n, row in enumerate(board.rows, 1)]
    return _headed(f"Round {board.round} order" if board.round else "Order so far", entries, " ")


def status(board: Board) -> list[str]:
    def entry(row: Row) -> str:
        effects = ", ".join(dict.fromkeys(badge.name for badge in row.badges))
        return f"{_marked(row)} {row.health}" + (f" ({effects})" if effects else "")

    return _headed(f"Round {board.round}" if board.round else "Status", list(map(entry, board.rows)), "; ")


def one_message(sentences: Sequence[str], call: str) -> str:
    """A result and who is next, on one line. A long result gives way to the call."""
    call = _cut(harmless(call), LONGEST // 2)
    text, room = _never_a_command(harmless(" ".join(sentences))), LONGEST - len(call.encode()) - 1
    if not _fits(text, room):
        text = _cut(text, room - len("...")) + "..."
    return _never_a_command(f"{text} {call}".strip())
