"""Turning a picture into the bytes of a PNG file."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter


def png_of(picture: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(picture)
    return bytes(buffer.data().data())
