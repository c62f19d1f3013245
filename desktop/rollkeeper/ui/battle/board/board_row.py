"""Laying out and painting one row of the board, for the window and for its picture."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.projections.board import Badge, Board, Row
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.widgets import icons, pips, text, theme

_MOST_BADGES = 3
_OVERHANG = 6  # Pixels by which a chip's count may reach past it.


@plain_data
class Spot:
    """A part of a row: the turn marker, the name, an effect or a tracker."""

    box: QRectF
    what: Tracker | Badge | str


def _is_vague(bar: Tracker) -> bool:
    """Words, which take the whole of the bar's room."""
    return len(bar.text) > 3


def height() -> int:
    return theme.em(1.6)


def _needs(row: Row) -> tuple[int, ...]:
    """How many chips, and the widths of its orbs, its health's numerals and its widest chip."""
    chips, bold, small = row.styled("uses", "pip"), theme.font(bold=True), theme.font(0.9)
    numerals = (text.width(bar.text or str(bar.maximum), bold) for bar in row.styled("health") if not _is_vague(bar))
    worded = (theme.em(1.2) + text.width(chip.text, small) for chip in chips if chip.text)
    return (
        len(chips),
        theme.em(2.7) * bool(row.styled("orbs")),
        max(numerals, default=0) + 6,
        max([theme.em(1.65), *worded]),
    )


class RowLayout:
    """Column widths that suit every row of one board."""

    def __init__(self, board: Board, earlier: "RowLayout | None" = None) -> None:
        known = earlier._needs if earlier else {}
        self._needs: dict[int, tuple[Row, tuple[int, ...]]] = {
            row.who: found if (found := known.get(row.who)) and found[0] is row else (row, _needs(row))
            for row in board.rows
        }
        self.columns = (
            tuple(map(max, zip((0, 0, 0, 0), *{needs for _, needs in self._needs.values()}, strict=True)))
            if board.rows
            else (0, 0, 0, 0)
        )
        self._uses, self._orbs, self._numerals, self._chip = self.columns
        self._health = self._numerals + theme.em(4.2)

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
        """With `handles` it is the host's board. Without, it may be scaled, so nothing is drawn from a cache."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if row.is_turn:
            painter.setPen(theme.colour("gold"))
            painter.setBrush(theme.colour("gold_wash"))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        for spot in self.spots(row, box):
            if isinstance(spot.what, Tracker) and handles:
                size, ratio = spot.box.size().toSize(), painter.device().devicePixelRatioF()
                look = (spot.what, row.down_word, row.is_player, self._numerals)
                painter.drawPixmap(spot.box.topLeft(), _tracker_picture(size.width(), size.height(), ratio, *look))
            elif isinstance(spot.what, Tracker):
                _paint_tracker(painter, spot.box, spot.what, row.down_word, row.is_player, self._numerals)
            elif isinstance(spot.what, Badge):
                icons.draw(painter, spot.box, spot.what.glyph, "effect", theme.em(0.9))
            elif spot.what == "turn":
                _paint_gutter(painter, row, spot.box)
            else:
                _paint_name(painter, row, spot.box, handles)


@theme.remembered
def _tracker_picture(
    width: int, height: int, ratio: float, tracker: Tracker, down: str, is_player: bool, numerals: int
) -> QPixmap:
    """A turn redraws four rows, and most of their trackers are as they were."""
    picture = QPixmap(round((width + _OVERHANG) * ratio), round(height * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _paint_tracker(painter, QRectF(0, 0, width, height), tracker, down, is_player, numerals)
    return picture


def _paint_tracker(painter: QPainter, box: QRectF, tracker: Tracker, down: str, is_player: bool, numerals: int) -> None:
    if tracker.style == "orbs":
        pips.draw_orbs(painter, box.adjusted(2, 0, 0, 0), tracker.value, tracker.maximum)
    elif tracker.style == "pip":
        pips.draw_token(painter, box, tracker.glyph, filled=tracker.value > 0 and not down)
    elif tracker.style == "uses":
        live = tracker.value > 0 and not down
        glyph = QRectF(box.left() + 2, box.top(), theme.em(0.9), box.height())
        icons.draw(painter, glyph, tracker.glyph, "gold" if live else "faint", theme.em(0.85))
        count = box.adjusted(glyph.width() + 3, 0, _OVERHANG, 0)
        text.draw(painter, count, tracker.text or str(tracker.value), "text" if live else "faint", theme.font(0.9))
    elif down:
        text.draw(painter, box, down, "bad", theme.font(0.9, bold=True))
    elif _is_vague(tracker) or not tracker.maximum:
        text.draw(painter, box, tracker.text, "foe", theme.font(0.9))
    else:
        text.draw(painter, box, tracker.text or str(tracker.value), "text", theme.font(bold=True))
        bar = box.adjusted(numerals, 0, -2, 0)
        pips.draw_health(painter, bar, tracker.value, tracker.maximum, "health" if is_player else "foe")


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
    reserved = len(signs) * side + (text.width(handle, small) + 8 if handle else 0)
    # The end of a name is what tells Gnoll 1 from Gnoll 2.
    tint = "faint" if row.is_down or row.marks.away else "text" if row.is_player else "foe"
    used = text.draw(painter, box.adjusted(0, 0, -reserved, 0), row.name, tint, font, middle=True) + 6
    used += text.draw(painter, box.adjusted(used, 0, 0, 0), handle, "faint", small)
    for index, sign in enumerate(signs):
        icons.draw(
            painter, QRectF(box.left() + used + index * side + 2, box.top(), side, box.height()), *sign, theme.em(0.8)
        )
