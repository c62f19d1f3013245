"""The board as a picture."""

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QImage, QImageWriter, QPainter

from rollkeeper.core.board import Board
from rollkeeper.ui.battle import board_row
from rollkeeper.widgets import icons, text, theme

_SCALE = 2


def image(board: Board) -> QImage:
    step, margin, width = board_row.height(), theme.em(0.8), theme.em(32)
    height = step * (1 + len(board.rows) + len(board.badges)) + 3 * margin
    picture = QImage(width * _SCALE, height * _SCALE, QImage.Format.Format_RGB32)
    picture.setDevicePixelRatio(_SCALE)
    picture.fill(theme.colour("panel"))
    layout, box = board_row.RowLayout(board), QRectF(margin, margin, width - 2 * margin, step)
    with QPainter(picture) as painter:
        text.draw(painter, box, board.title, "gold", theme.font(1.2, bold=True))
        box.translate(0, margin / 2)
        for row in board.rows:
            box.translate(0, step)
            layout.paint(painter, row, box, handles=False)
        box.translate(0, margin / 2)
        for badge in board.badges:
            box.translate(0, step)
            icons.draw(
                painter,
                QRectF(box.left(), box.top(), theme.em(1.8), step),
                badge.glyph,
                "effect",
                theme.em(0.9),
            )
            text.draw(painter, box.adjusted(theme.em(1.8), 0, 0, 0), badge.sentence, "effect", theme.font(0.9))
    return picture


def png(board: Board) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image(board))
    return bytes(buffer.data().data())
