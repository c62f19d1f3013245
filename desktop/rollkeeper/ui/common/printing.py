"""A character's sheet: printed, or as PDF or PNG."""

from PySide6.QtCore import QBuffer, Qt, QUrl
from PySide6.QtGui import QFont, QImage, QPageSize, QPainter, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QMenu

from rollkeeper import systems
from rollkeeper.app.game import exports
from rollkeeper.core.common import files
from rollkeeper.core.model.character import Character
from rollkeeper.share import html
from rollkeeper.ui.common import portraits
from rollkeeper.ui.common.page import FileDialogs
from rollkeeper.ui.common.png import png_of
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import menu_item

_WIDTH, _SCALE, _TALLEST = 720, 2, 12_000
_PORTRAIT = 150


def _document(character: Character) -> QTextDocument:
    document, font = QTextDocument(), QFont(theme.font())
    font.setPointSize(10)
    document.setDefaultFont(font)
    size = None
    if (portrait := portraits.of(character)) is not None:
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl("portrait"), portrait)
        shown = portrait.size().scaled(_PORTRAIT, _PORTRAIT, Qt.AspectRatioMode.KeepAspectRatio)
        size = max(1, shown.width()), max(1, shown.height())
    sheet, title = exports.sheet_of(character), systems.title(character.system)
    document.setHtml(html.printed_sheet(sheet, title, character.build_label, character.own_text("backstory"), size))
    return document


def picture(character: Character) -> QImage:
    document = _document(character)
    document.setDocumentMargin(32)
    document.setTextWidth(_WIDTH)
    image = QImage(_WIDTH * _SCALE, min(round(document.size().height()), _TALLEST) * _SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SCALE)
    image.fill(theme.colour("paper"))
    with QPainter(image) as painter:
        document.drawContents(painter)
    return image


def pdf(character: Character) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(character.label)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    _document(character).print_(writer)
    return bytes(buffer.data().data())


def _print(character: Character) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # Finding printers can be slow.

    printer = QPrinter()
    if QPrintDialog(printer).exec():
        _document(character).print_(printer)


def fill_menu(menu: QMenu, dialogs: FileDialogs, character: Character) -> None:
    def save(suffix: str, data: bytes) -> None:
        dialogs.save(character.full_label, suffix, lambda path: files.write_bytes(path, data))

    menu_item(menu, "Print…", lambda: _print(character), "printer")
    menu_item(menu, "Save as PDF…", lambda: save("pdf", pdf(character)), "file_pdf_box")
    menu_item(menu, "Save as PNG…", lambda: save("png", png_of(picture(character))), "image_outline")
