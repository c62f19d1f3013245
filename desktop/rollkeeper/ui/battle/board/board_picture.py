"""Draws the board as a picture, for a file, the clipboard and the players' window."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from rollkeeper.core.combatants.records import Progress
from rollkeeper.core.projections.board import Board
from rollkeeper.ui.battle.board import board_row
from rollkeeper.ui.common.png import png_of
from rollkeeper.widgets import icons, text, theme

_SCALE = 2


def _measures(board: Board, columns: int) -> tuple[int, int, int, int]:
    """Returns a row's height and width, the margin, and how many rows a column has."""
    return board_row.height(), theme.em(30 if columns == 1 else 24), theme.em(0.8), -(-len(board.grouped()) // columns)


def size(board: Board, columns: int = 1) -> QSize:
    step, width, margin, rows = _measures(board, columns)
    lines = 1 + rows + len(board.effects) + (board.progress is not None)
    return QSize(columns * (width + margin) + margin, step * lines + 3 * margin)


def paint(painter: QPainter, board: Board, columns: int = 1) -> None:
    step, width, margin, rows = _measures(board, columns)
    layout, box = board_row.RowLayout(board), QRectF(margin, margin, size(board, columns).width() - 2 * margin, step)
    text.draw(painter, box, board.title, "gold", theme.font(1.2, bold=True))
    for index, row in enumerate(board.grouped()):
        column, place = divmod(index, rows)
        top = box.bottom() + margin / 2 + place * step
        layout.paint(painter, row, QRectF(margin + column * (width + margin), top, width, step), handles=False)
    box.translate(0, rows * step + margin)
    if board.progress:
        box.translate(0, step)
        _paint_progress(painter, box.adjusted(0, 2, 0, -2), board.progress)
    for effect in board.effects:
        box.translate(0, step)
        icons.draw(painter, QRectF(box.left(), box.top(), theme.em(1.8), step), effect.glyph, "effect", theme.em(0.9))
        text.draw(painter, box.adjusted(theme.em(1.8), 0, 0, 0), effect.sentence, "effect", theme.font(0.9))


def _paint_progress(painter: QPainter, box: QRectF, progress: Progress) -> None:
    for share, edge, fill in ((1, "line", "well"), (progress.value / progress.goal, "gold", "gold_wash")):
        painter.setPen(theme.colour(edge) if share else Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(fill))
        painter.drawRoundedRect(QRectF(box.left(), box.top(), box.width() * share, box.height()), 5, 5)
    text.draw(painter, box, str(progress), "text", theme.font(), text.CENTRE)


def image(board: Board) -> QImage:
    picture = QImage(size(board) * _SCALE, QImage.Format.Format_RGB32)
    picture.setDevicePixelRatio(_SCALE)
    picture.fill(theme.colour("panel"))
    with QPainter(picture) as painter:
        paint(painter, board)
    return picture


def png(board: Board) -> bytes:
    return png_of(image(board))
