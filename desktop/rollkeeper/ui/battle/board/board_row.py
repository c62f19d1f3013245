"""Lays out and paints one row of the board, for the window and for its picture."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import FOES, PARTY
from rollkeeper.core.projections.board import Badge, Board, Row
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.widgets import icons, pips, text, theme

_MOST_BADGES = 3
_CHIPS = ("uses", "pip")
_SIGNS = {
    "hidden": ("eye_off_outline", "dim"),
    "away": ("sleep", "orb"),
    "flag": ("alert", "warning"),
    "note": ("note_text_outline", "faint"),
}
_SIDE_TINTS = ("orb", "effect", "warning", "gold")
_OVERHANG = 6  # A chip's count may reach past it by this many pixels.


@plain_data
class Spot:
    """A spot is a part of a row: the turn marker, the name, an effect or a tracker."""

    box: QRectF
    what: Tracker | Badge | str


def _is_vague(bar: Tracker) -> bool:
    """Tells whether health is given in words, which take the whole of the bar's room."""
    return len(bar.text) > 3


def height() -> int:
    return theme.em(1.6)


def side_tags(board: Board) -> dict[str, tuple[str, str]]:
    """Gives each side a letter and a colour, unless the board is simply the players against the NPCs."""
    sides = sorted({row.side for row in board.rows})
    if len(sides) <= 2 and all(row.is_player == (row.side == PARTY) for row in board.rows):
        return {}
    tags, others = {}, [side for side in sides if side not in (PARTY, FOES)]
    for side in sides:
        alike = [each for each in sides if each[0] == side[0]]
        letters = side[0].upper() + (str(alike.index(side) + 1) if len(alike) > 1 else "")
        tint = {PARTY: "health", FOES: "foe"}.get(side) or _SIDE_TINTS[others.index(side) % len(_SIDE_TINTS)]
        tags[side] = letters, tint
    return tags


class RowLayout:
    """Finds column widths that suit every row of one board, and paints rows in them."""

    def __init__(self, board: Board, opened: frozenset[tuple[str, str] | None] = frozenset()) -> None:
        self._opened, self._tags, self._in_phase = opened, side_tags(board), bool(board.phase)
        trackers = {id(tracker): tracker for row in board.rows for tracker in row.trackers}.values()
        shapes = {tuple([tracker.style for tracker in row.trackers]) for row in board.rows}
        numerals = {t.text or str(t.maximum) for t in trackers if t.style == "health" and not _is_vague(t)}
        chip_words = {t.text for t in trackers if t.text and t.style in _CHIPS}
        chip_words |= {str(t.maximum) for t in trackers if t.style == "uses" and t.maximum > 9 and not t.text}
        self._uses = max((sum(map(styles.count, _CHIPS)) for styles in shapes), default=0)
        self._orbs = theme.em(2.7) if any(t.style == "orbs" for t in trackers) else 0
        self._numerals = max((text.width(each, theme.font(bold=True)) for each in numerals), default=0) + 6
        self._chip = max([theme.em(1.65), *(theme.em(1.2) + text.width(each, theme.font(0.9)) for each in chip_words)])
        self._health = self._numerals + theme.em(4.2)
        self._can_shrink = not any(styles.count("health") > 1 for styles in shapes)

    def spots(self, row: Row, box: QRectF) -> list[Spot]:
        def spot(left: float, width: float, what: Tracker | Badge | str) -> Spot:
            return Spot(QRectF(left, box.top(), width, box.height()), what)

        gutter, chip, badge = theme.em(1.8), self._chip, theme.em(1)
        spare = box.width() - gutter - theme.em(7) - self._health - self._orbs
        # In a narrow row the name matters most, so the bar and the orbs shrink for it.
        short = max(0, -spare)
        health_width = self._health - min(short * 0.6, theme.em(2.2) if self._can_shrink else 0)
        orbs = max(self._orbs - short, theme.em(1.4)) if self._orbs else 0
        slots = max(0, min(self._uses, int(spare // chip)))
        uses_left = box.right() - slots * chip - 2
        health_left = uses_left - orbs - health_width
        badges, health = row.badges[:_MOST_BADGES], row.styled("health")
        bar = health_width / max(len(health), 1)
        name_width = health_left - box.left() - gutter - len(badges) * badge - 4
        return [
            spot(box.left(), gutter, "turn"),
            spot(box.left() + gutter, name_width, "name"),
            *(spot(box.left() + gutter + name_width + i * badge, badge, each) for i, each in enumerate(badges)),
            *(spot(health_left + i * bar, bar, each) for i, each in enumerate(health)),
            *(spot(uses_left - orbs, orbs, each) for each in row.styled("orbs")[:1]),
            *(spot(uses_left + i * chip, chip, each) for i, each in enumerate(row.styled(*_CHIPS)[:slots])),
        ]

    def paint(self, painter: QPainter, row: Row, box: QRectF, *, handles: bool = True) -> None:
        """Paints one row. With `handles`, the short name that the host can type follows each name."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        has_acted = self._in_phase and row.is_turn and not row.to_act
        if row.is_turn and not has_acted:
            # A dozen gold outlines at once would shout, and each of these rows has its arrow.
            painter.setPen(theme.colour("gold_wash" if self._in_phase else "gold"))
            painter.setBrush(theme.colour("gold_wash"))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        for spot in self.spots(row, box):
            if isinstance(spot.what, Tracker):
                _paint_tracker(painter, row, spot.box, spot.what, self._numerals)
            elif isinstance(spot.what, Badge):
                icons.draw(painter, spot.box, spot.what.glyph, "effect", theme.em(0.9))
            elif spot.what == "turn" and has_acted:
                if not (row.is_down or row.marks.away):
                    icons.draw(painter, spot.box, "check", "gold", theme.em(0.9))
            elif spot.what == "turn":
                _paint_gutter(painter, row, spot.box)
            else:
                _paint_name(painter, row, self._paint_lead(painter, row, spot.box, handles), handles)

    def _paint_lead(self, painter: QPainter, row: Row, box: QRectF, is_hosts: bool) -> QRectF:
        """Paints the side's tag and a mob's arrow before a name, and returns the room that is left."""
        if row.side in self._tags:
            letters, tint = self._tags[row.side]
            tag = QRectF(box.left(), box.center().y() - theme.em(0.5), theme.em(1.15), theme.em(1))
            painter.setPen(theme.colour(tint))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(tag, 3, 3)
            text.draw(painter, tag, letters, tint, theme.font(0.75, bold=True), text.CENTRE)
            box = box.adjusted(tag.width() + 5, 0, 0, 0)
        is_open = row.mob is not None and row.mob in self._opened
        if row.members and is_hosts:
            arrow = QRectF(box.left(), box.top(), theme.em(0.9), box.height())
            icons.draw(painter, arrow, "chevron_down" if is_open else "chevron_right", "dim", theme.em(0.9))
        return box.adjusted(theme.em(1), 0, 0, 0) if is_hosts and (row.members or is_open) else box


def _paint_tracker(painter: QPainter, row: Row, box: QRectF, tracker: Tracker, numerals: int) -> None:
    down = row.down_word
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
    elif row.members:
        text.draw(painter, box, tracker.text, "bad" if row.is_down else "text", theme.font(bold=True))
    elif down:
        text.draw(painter, box, down, "bad", theme.font(0.9, bold=True))
    elif _is_vague(tracker) or not tracker.maximum:
        text.draw(painter, box, tracker.text, "foe", theme.font(0.9))
    else:
        text.draw(painter, box, tracker.text or str(tracker.value), "text", theme.font(bold=True))
        bar = box.adjusted(numerals, 0, -2, 0)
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


def _paint_name(painter: QPainter, row: Row, box: QRectF, handles: bool) -> None:
    marks, small, side = row.marks, theme.font(0.85), theme.em(1)
    font = theme.font(bold=row.is_turn, italic=not row.is_player, struck=row.is_down)
    if marks.marker:
        square = QRectF(box.left(), box.top(), side, box.height())
        icons.draw(painter, square, *icons.marker(marks.marker), theme.em(0.85))
        box = box.adjusted(side + 2, 0, 0, 0)
    handle = row.handle if handles and len(row.handle) < 7 else ""
    signs = [sign for mark, sign in _SIGNS.items() if getattr(marks, mark)]
    reserved = len(signs) * side + (text.width(handle, small) + 8 if handle else 0)
    tint = "faint" if row.is_down or marks.away else "text" if row.is_player else "foe"
    # Where both do not fit, the name is kept and its short form goes.
    if box.width() - reserved < min(text.width(row.name, font) + 1, theme.em(5)):
        handle, reserved = "", len(signs) * side
    # A long name loses its middle, since the end is what tells Gnoll 1 from Gnoll 2.
    used = text.draw(painter, box.adjusted(0, 0, -reserved, 0), row.name, tint, font, middle=True) + 6
    used += text.draw(painter, box.adjusted(used, 0, 0, 0), handle, "faint", small)
    for index, sign in enumerate(signs):
        square = QRectF(box.left() + used + index * side + 2, box.top(), side, box.height())
        icons.draw(painter, square, *sign, theme.em(0.8))
