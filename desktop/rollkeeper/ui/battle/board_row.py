"""Laying out and painting one row of the board, for the window and for its picture."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from rollkeeper.core.board import Badge, Board, Row
from rollkeeper.core.display import Tracker
from rollkeeper.widgets import icons, pips, text, theme

_MOST_BADGES = 3


@dataclass(frozen=True, slots=True)
class Spot:
    """A part of a row: the turn marker, the name, an effect or a tracker."""

    box: QRectF
    what: Tracker | Badge | str


def _is_vague(bar: Tracker) -> bool:
    """Words, which take the whole of the bar's room."""
    return len(bar.text) > 3


def height() -> int:
    return theme.em(1.6)


class RowLayout:
    """Column widths that suit every row of one board."""

    def __init__(self, board: Board) -> None:
        self._uses = max((len(row.styled("uses", "pip")) for row in board.rows), default=0)
        self._orbs = theme.em(2.7) if any(row.styled("orbs") for row in board.rows) else 0
        bars = [tracker for row in board.rows for tracker in row.styled("health")]
        bold = QFontMetrics(theme.font(bold=True))
        widths = {bar.text or str(bar.maximum) for bar in bars if not _is_vague(bar)}
        self._numerals = max(map(bold.horizontalAdvance, widths), default=0) + 6
        self._health = self._numerals + theme.em(4.2)
        worded = {t.text for row in board.rows for t in row.styled("uses") if t.text}
        small = QFontMetrics(theme.font(0.9))
        self._chip = max([theme.em(1.65), *(theme.em(1.2) + small.horizontalAdvance(each) for each in worded)])

    def spots(self, row: Row, box: QRectF) -> list[Spot]:
        def spot(left: float, width: float, what: Tracker | Badge | str) -> Spot:
            return Spot(QRectF(left, box.top(), width, box.height()), what)

        gutter, chip, badge = theme.em(1.8), self._chip, theme.em(1)
        spare = box.width() - gutter - theme.em(7) - self._health - self._orbs
        slots = max(0, min(self._uses, int(spare // chip)))
        uses_left = box.right() - slots * chip - 2
        health_left = uses_left - self._orbs - self._health
        badges, health = row.badges[:_MOST_BADGES], row.styled("health")
        name_width = health_left - box.left() - gutter - len(badges) * badge - 4
        return [
            spot(box.left(), gutter, "turn"),
            spot(box.left() + gutter, name_width, "name"),
            *(spot(box.left() + gutter + name_width + i * badge, badge, each) for i, each in enumerate(badges)),
            *(
                spot(health_left + i * self._health / len(health), self._health / len(health), t)
                for i, t in enumerate(health)
            ),
            *(spot(uses_left - self._orbs, self._orbs, each) for each in row.styled("orbs")[:1]),
            *(spot(uses_left + i * chip, chip, each) for i, each in enumerate(row.styled("uses", "pip")[:slots])),
        ]

    def paint(self, painter: QPainter, row: Row, box: QRectF, *, handles: bool = True) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if row.is_turn:
            painter.setPen(theme.colour("gold"))
            painter.setBrush(theme.colour("gold_wash"))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        for spot in self.spots(row, box):
            if isinstance(spot.what, Tracker):
                self._paint_tracker(painter, row, spot.box, spot.what)
            elif isinstance(spot.what, Badge):
                icons.draw(painter, spot.box, spot.what.glyph, "effect", theme.em(0.9))
            elif spot.what == "turn":
                _paint_gutter(painter, row, spot.box)
            else:
                _paint_name(painter, row, spot.box, handles)

    def _paint_tracker(self, painter: QPainter, row: Row, box: QRectF, tracker: Tracker) -> None:
        if tracker.style == "orbs":
            pips.draw_orbs(painter, box.adjusted(2, 0, 0, 0), tracker.value, tracker.maximum)
        elif tracker.style == "pip":
            pips.draw_token(painter, box, tracker.glyph, filled=tracker.value > 0 and not row.is_down)
        elif tracker.style == "uses":
            live = tracker.value > 0 and not row.is_down
            glyph = QRectF(box.left() + 2, box.top(), theme.em(0.9), box.height())
            icons.draw(painter, glyph, tracker.glyph, "gold" if live else "faint", theme.em(0.85))
            count = box.adjusted(glyph.width() + 3, 0, 6, 0)
            text.draw(painter, count, tracker.text or str(tracker.value), "text" if live else "faint", theme.font(0.9))
        elif row.is_down:
            text.draw(painter, box, row.down_word, "bad", theme.font(0.9, bold=True))
        elif _is_vague(tracker) or not tracker.maximum:
            text.draw(painter, box, tracker.text, "foe", theme.font(0.9))
        else:
            text.draw(painter, box, tracker.text or str(tracker.value), "text", theme.font(bold=True))
            bar = box.adjusted(self._numerals, 0, -2, 0)
            pips.draw_health(painter, bar, tracker.value, tracker.maximum, "health" if row.is_player else "foe")


def _paint_gutter(painter: QPainter, row: Row, box: QRectF) -> None:
    if row.is_turn:
        icons.draw(painter, box, "play", "gold", theme.em(1.1))
    elif row.is_next:
        text.draw(painter, box, "next", "gold", theme.font(0.8), text.CENTRE)
    elif row.initiative or not row.owes:
        text.draw(painter, box, row.initiative or "–", "faint", theme.font(0.87), text.CENTRE)
    else:
        icons.draw(painter, box, "timer_sand", "faint", theme.em(0.85))


def _signs(row: Row) -> list[tuple[str, str]]:
    marks = row.marks
    signs = (
        (marks.hidden, "eye_off_outline", "dim"),
        (marks.away, "sleep", "orb"),
        (marks.flag, "alert", "warning"),
        (marks.note, "note_text_outline", "faint"),
    )
    return [(glyph, tint) for holds, glyph, tint in signs if holds]


def _paint_name(painter: QPainter, row: Row, box: QRectF, handles: bool) -> None:
    small, font, side = theme.font(0.85), theme.font(bold=row.is_turn), theme.em(1)
    font.setStrikeOut(row.is_down)
    font.setItalic(not row.is_player)
    if row.marks.marker:
        icons.draw(
            painter, QRectF(box.left(), box.top(), side, box.height()), *icons.marker(row.marks.marker), theme.em(0.85)
        )
        box = box.adjusted(side + 2, 0, 0, 0)
    handle, signs = row.handle if handles and len(row.handle) < 7 else "", _signs(row)
    reserved = len(signs) * side + (QFontMetrics(small).horizontalAdvance(handle) + 8 if handle else 0)
    # The end of a name is what tells Gnoll 1 from Gnoll 2.
    shown = QFontMetrics(font).elidedText(row.name, Qt.TextElideMode.ElideMiddle, int(box.width() - reserved))
    tint = "faint" if row.is_down or row.marks.away else "text" if row.is_player else "foe"
    used = text.draw(painter, box, shown, tint, font) + 6
    used += text.draw(painter, box.adjusted(used, 0, 0, 0), handle, "faint", small)
    for index, sign in enumerate(signs):
        icons.draw(
            painter, QRectF(box.left() + used + index * side + 2, box.top(), side, box.height()), *sign, theme.em(0.8)
        )
