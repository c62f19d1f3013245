"""A character's portrait: making a picture small enough to live in the character's file, and reading it again."""

import base64
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage, QImageReader, QImageWriter, QPainter

from rollkeeper.core.common import files
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.model.character import Character
from rollkeeper.widgets import theme

FILE_KINDS = "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
SIDE = 400  # A stored portrait is at most this many pixels each way.
_FORMATS = (b"png", b"jpeg", b"webp", b"gif", b"bmp")
_LARGEST_FILE, _MOST_MEGAPIXELS, _QUALITY = 30 * files.MEGABYTE, 50, 88


def _check_size(size: QSize, source: str) -> None:
    if size.width() * size.height() > _MOST_MEGAPIXELS * 1_000_000:
        raise InputError(
            f"{source} is {size.width():,} by {size.height():,} pixels, over the {_MOST_MEGAPIXELS} megapixels "
            "that Rollkeeper reads. Crop it or make it smaller."
        )


def _decode(data: bytes, source: str) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)  # A phone stores a photograph on its side, with a note that says so.
    if bytes(reader.format().data()) not in _FORMATS:
        raise InputError(f"{source} is not a PNG, JPEG, WebP, GIF or BMP picture.")
    _check_size(reader.size(), source)
    if (image := reader.read()).isNull():
        raise InputError(f"{source} is damaged, and cannot be read as a picture.")
    return image


def _small(image: QImage) -> QImage:
    if max(image.width(), image.height()) <= SIDE:
        return image
    size = image.size().scaled(SIDE, SIDE, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)


def _stored(image: QImage) -> str:
    small = _small(image)
    small.setDevicePixelRatio(1)
    flat = QImage(small.size(), QImage.Format.Format_RGB32)  # JPEG has no transparency.
    flat.fill(theme.colour("paper"))
    with QPainter(flat) as painter:
        painter.drawImage(0, 0, small)
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"jpeg")
    writer.setQuality(_QUALITY)
    if not writer.write(flat):
        raise InputError(f"The picture cannot be stored: {writer.errorString()}.")
    return "data:image/jpeg;base64," + base64.b64encode(buffer.data().data()).decode()


def from_file(path: Path) -> str:
    return _stored(_decode(files.read_bytes(path, _LARGEST_FILE), str(path)))


def from_clipboard() -> str:
    """A copied file comes first, since some desktops offer its icon as the picture."""
    copied = QGuiApplication.clipboard().mimeData()
    for url in copied.urls() if copied else ():
        if url.isLocalFile():
            return from_file(Path(url.toLocalFile()))
    if (image := QGuiApplication.clipboard().image()).isNull():
        raise InputError("There is no picture on the clipboard. Copy the picture itself, not its address.")
    _check_size(image.size(), "The picture on the clipboard")
    return _stored(image)


@lru_cache(maxsize=16)
def _read(address: str) -> QImage | None:
    """Only a picture that the file itself holds is read. A link or a path is never followed."""
    if not address.startswith("data:image/"):
        return None
    try:
        return _small(_decode(base64.b64decode(address.partition(",")[2]), "The portrait"))
    except (InputError, ValueError):
        return None


def of(character: Character) -> QImage | None:
    return _read(character.own_text("portrait"))
