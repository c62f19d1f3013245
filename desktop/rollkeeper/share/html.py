"""The board as a web page that needs no other file."""

from html import escape
from string import Template

from rollkeeper.core.board import Board, Row
from rollkeeper.core.bundled import bundled
from rollkeeper.core.palette import colours

_MOST_PIPS = 12


def _pips(row: Row) -> str:
    bars = (t for t in row.styled("health") if t.maximum <= _MOST_PIPS)
    return "".join(f'<span class="pips">{"◆" * t.value}{"◇" * (t.maximum - t.value)}</span> ' for t in bars)


def _row(row: Row) -> str:
    flags = {"turn": row.is_turn, "down": row.is_down, "npc": not row.is_player}
    cells = (
        "▶" if row.is_turn else "next" if row.is_next else "",
        escape(row.initiative),
        f"<b>{escape(row.name)}</b>",
        _pips(row) + escape(row.health),
        escape(", ".join(row.supplies)),
        escape(", ".join(row.conditions)),
    )
    classes = " ".join(name for name, holds in flags.items() if holds)
    return f'<tr class="{classes}">' + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"


def page(board: Board) -> str:
    template = Template(bundled("resources", "board.html").read_text(encoding="utf-8"))
    return template.substitute(colours(), title=escape(board.title), rows="\n".join(map(_row, board.rows)))
