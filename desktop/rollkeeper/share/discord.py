"""The board as Discord messages."""

import unicodedata

from rollkeeper.core.projections.board import Board, Row

LONGEST = 2000
_FENCE = "```"


def _escaped(text: str) -> str:
    """Makes text safe inside a code block, and unable to ping anyone."""
    return text.replace("`", "ˋ").replace("@", "@\u200b")


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def _line(row: Row, name_width: int) -> str:
    mark = ">" if row.is_turn else " "
    padding = " " * (name_width - _width(row.name + row.asides))
    details = "; ".join(filter(None, (", ".join(row.supplies), ", ".join(row.conditions))))
    return f"{mark} {row.initiative:>3} {row.name}{row.asides}{padding}  {row.health:<7} {details}".rstrip()


def lines(board: Board, *, open_mobs: bool = False) -> list[str]:
    """Lays the board out for a fixed-width font."""
    rows = board.grouped([row.mob for row in board.rows] if open_mobs else ())
    name_width = max((_width(row.name + row.asides) for row in rows), default=0)
    following = f". Next: {board.next.name}" if board.next and not board.phase else ""
    progress = [str(board.progress)] if board.progress else []
    return [board.title + following, *progress, *(_line(row, name_width) for row in rows)]


def messages(board: Board) -> list[str]:
    room = LONGEST - len(f"{_FENCE}\n\n{_FENCE}")
    blocks: list[str] = []
    for line in (_escaped(line)[: room // 2] for line in lines(board)):
        # Discord counts UTF-16 units.
        if blocks and len(f"{blocks[-1]}\n{line}".encode("utf-16-le")) <= 2 * room:
            blocks[-1] += f"\n{line}"
        else:
            blocks.append(line)
    return [f"{_FENCE}\n{block}\n{_FENCE}" for block in blocks]
