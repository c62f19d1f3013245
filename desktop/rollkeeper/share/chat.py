"""Lines for the game's chat: one paste is one message of at most 255 bytes."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from rollkeeper.core.combatants.marks import MARKERS
from rollkeeper.core.common import names
from rollkeeper.core.projections.board import Board, Row

# Leaves room for the host to type "/raid " first.
LONGEST = 255 - len("/raid ")
# Our own raid markers travel as these noncharacters, so that one in a user's text can be told apart.
_MARKERS = {name: chr(0xFDD0 + index) for index, name in enumerate(MARKERS)}
_AS_SENT = {ord(sign): f"{{rt{number}}}" for number, sign in enumerate(_MARKERS.values(), 1)} | str.maketrans(
    "|{}", "¦()"
)


def harmless(text: str) -> str:
    """Returns text that the game shows as it is, with no escape codes, no icons, and no %t or %f to expand."""
    return re.sub("%(?=[^\\W\\d])", "% ", names.one_line(text).translate(_AS_SENT))


def _fits(text: str, limit: int = LONGEST) -> bool:
    return len(text.encode()) <= limit


def _cut(text: str, limit: int) -> str:
    """Returns the longest start that fits, ending between sentences, entries or words if it can."""
    if _fits(text, limit):
        return text
    start = text.encode()[:limit].decode(errors="ignore")
    for gap in (". ", "; ", ", ", " "):
        if gap in start[len(start) // 2 :]:
            return start.rpartition(gap)[0] + gap.strip()
    return start


def _never_a_command(line: str) -> str:
    return f"> {line}" if line.startswith("/") else line


def pack(pieces: Iterable[str], separator: str = " ") -> list[str]:
    """Packs the pieces into the fewest messages, and splits one only when it is too long by itself."""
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


def pack_tightly(sentences: Sequence[str]) -> list[str]:
    """Packs sentences, and breaks inside one where that saves a message."""
    return min(pack(sentences), pack([" ".join(filter(None, sentences))]), key=len)


def marker(name: str) -> str:
    """Returns the sign that `pack` turns into a raid marker, or nothing."""
    return _MARKERS.get(name, "")


def _headed(heading: str, entries: Sequence[str], separator: str) -> list[str]:
    return pack([f"{heading}: {entries[0]}", *entries[1:]], separator) if entries else [f"{heading}: nobody."]


def _named(row: Row) -> str:
    return marker(row.marks.marker) + row.name + (" (away)" if row.marks.away else "")


def _marked(text: str, is_turn: bool) -> str:
    return f">>{text}<<" if is_turn else text


def _place(rows: Sequence[Row]) -> str:
    """Words one place in the order, which in a phase is shared."""
    if len(rows) == 1:
        return _marked(_named(rows[0]), rows[0].is_turn) + (" (down)" if rows[0].is_down else "")
    return _marked(", ".join(_named(row) + (" (down)" if row.is_down else "") for row in rows), rows[0].is_turn)


def order(board: Board) -> list[str]:
    places = groupby(board.grouped(), lambda row: (row.side, row.is_turn) if board.phase else row.who)
    entries = [f"{number}. {_place(list(rows))}" for number, (_, rows) in enumerate(places, 1)]
    return _headed(f"Round {board.round} order" if board.round else "Order so far", entries, " ")


def _effects(row: Row) -> list[str]:
    return list(dict.fromkeys(badge.name for badge in row.badges))


def status(board: Board) -> list[str]:
    def entry(row: Row) -> str:
        name = _marked(_named(row), row.is_turn and not board.phase)  # A phase is named in the heading.
        return f"{name} {row.health}".strip() + (f" ({', '.join(_effects(row))})" if row.badges else "")

    entries = [*map(entry, board.grouped()), *([str(board.progress)] if board.progress else [])]
    heading = f"Round {board.round}" if board.round else "Status"
    return _headed(f"{heading}, {board.phase}" if board.phase else heading, entries, "; ")


def _change(old: Row | None, new: Row) -> str:
    if old is None:
        return f"{_named(new)} joins" + (f" at {new.health}" if new.health else "")
    parts = [new.health or "is back up"] if new.health != old.health else []
    if old.marks.away and not new.marks.away:
        parts.append("is back")
    before = {tracker.meter: tracker for tracker in old.trackers}
    counts = (t for t in new.styled("orbs", "uses") if not t.per_turn and t != before.get(t.meter, t))
    parts += [f"{tracker.label} {tracker.reading}" for tracker in counts]
    parts += [f"+{name}" for name in _effects(new) if name not in _effects(old)]
    parts += [f"-{name}" for name in _effects(old) if name not in _effects(new)]
    return f"{_named(new)} {', '.join(parts)}".strip() if parts or new.marks.away > old.marks.away else ""


def changes(before: Board, board: Board) -> list[str]:
    """Lists what has changed on the board, which may be nothing."""
    old = {row.who: row for row in before.rows}
    entries = [entry for row in board.rows if (entry := _change(old.pop(row.who, None), row))]
    entries += [f"{row.name} is gone" for row in old.values() if not row.is_down]
    entries += [str(board.progress)] if board.progress and board.progress != before.progress else []
    return _headed("Changes", entries, "; ") if entries else []


def one_message(sentences: Sequence[str], call: str) -> str:
    """Puts a result and who is next on one line. A long result is cut to leave room for the call."""
    call = _cut(harmless(call), LONGEST // 2)
    text, room = _never_a_command(harmless(" ".join(sentences))), LONGEST - len(call.encode()) - 1
    if not _fits(text, room):
        text = _cut(text, room - len("...")) + "..."
    return _never_a_command(f"{text} {call}".strip())
