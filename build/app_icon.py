"""The icon in the containers that Windows and macOS want, each holding a PNG for every size."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter

_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic13": 256, b"ic09": 512, b"ic14": 512}


def _png(source: Path, size: int) -> bytes:
    image = QImage(str(source)).scaledToWidth(size, Qt.TransformationMode.SmoothTransformation)
    buffer = QBuffer()
    if not QImageWriter(buffer, b"png").write(image):
        raise SystemExit(f"{source} is not a picture.")
    return bytes(buffer.data().data())


def ico(source: Path) -> bytes:
    index, pictures = struct.pack("<3H", 0, 1, len(_ICO_SIZES)), b""
    first = len(index) + 16 * len(_ICO_SIZES)
    for size in _ICO_SIZES:
        png = _png(source, size)
        index += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(png), first + len(pictures))
        pictures += png
    return index + pictures


def icns(source: Path) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(data)) + data

    return chunk(b"icns", b"".join(chunk(kind, _png(source, size)) for kind, size in _ICNS_SIZES.items()))
