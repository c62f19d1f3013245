"""The board as a web page that needs no other file."""

from html import escape
from string import Template

from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.common.palette import colours
from rollkeeper.core.projections.board import Board, Row

_MOST_PIPS = 12


def _pips(row: Row) -> str:
    bars = (t for t in row.styled("health") if t.maximum <= _MOST_PIPS)
    return "".join(f'<span class="pips">{"◆" * t.value}{"◇" * (t.maximum - t.value)}</span> ' for t in bars)


def _row(row: Row) -> str:
    flags = {"turn": row.is_turn, "down": row.is_down, "npc": not row.is_player}
    cells = (
        "▶" if row.is_turn else "next" if row.is_next else "",
        escape(row.initiative),
        f"<b>{escape(row.name)}</b>{escape(row.asides)}",
        _pips(row) + escape(row.health),
        escape(", ".join(row.supplies)),
        escape(", ".join(row.conditions)),
    )
    classes = " ".join(name for name, holds in flags.items() if holds)
    return f'<tr class="{classes}">' + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"


def framed(title: str, body: str) -> str:
    template = Template(bundled("resources", "page.html").read_text(encoding="utf-8"))
    return template.substitute(colours(), title=escape(title), body=body)


def page(board: Board) -> str:
    header = "".join(f"<th>{title}</th>" for title in ("Turn", "Initiative", "Name", "HP", "Left", "Effects"))
    rows = "\n".join([f"<tr>{header}</tr>", *map(_row, board.rows)])
    progress = f"<p>{escape(str(board.progress))}</p>\n" if board.progress else ""
    return framed(board.title, f'{progress}<table class="board">\n{rows}\n</table>')
