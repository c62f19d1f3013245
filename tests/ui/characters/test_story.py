import random
import struct

import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from rollkeeper import systems
from rollkeeper.app.library import character_file
from rollkeeper.share import code, long_text
from rollkeeper.ui.characters.page import CharactersPage
from rollkeeper.ui.common import portraits, printing
from rollkeeper.ui.common.png import png_of


def green(width=300, height=200):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(0, 200, 0))
    return image


@pytest.fixture
def writer(user):
    user.window.workspace.library.add(systems.load("wanderer").new_character({"name": "Aria"}))
    user.window.go_to(CharactersPage)
    user.click("Portrait and backstory")
    return user


def test_both_are_stored_undone_and_printed(writer, launch):
    QApplication.clipboard().setImage(green())
    writer.type("Born <b>poor</b>.")
    writer.click("From the clipboard", "Done", "Undo")
    assert (writer.library[0].portrait, writer.library[0].backstory) == ("", "Born <b>poor</b>.")
    writer.click("Redo")
    [aria] = launch().library
    assert "Backstory\nBorn <b>poor</b>." in printing._document(aria).toPlainText()
    colour = printing.picture(aria).pixelColor(1300, 160)
    assert colour.green() > 180 > 30 > colour.red()
    assert b"/Subtype /Image" in printing.pdf(aria)


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "bmp"])
def test_a_large_picture_is_made_small(writer, file_dialogs, tmp_path, suffix):
    noise = random.Random(1).randbytes(1000 * 800 * 4)
    file_dialogs.append(path := tmp_path / f"noise.{suffix}")
    assert QImage(noise, 1000, 800, QImage.Format.Format_RGB32).save(str(path))
    writer.click("From a file…")
    character_file.write(saved := tmp_path / "aria.json", writer.library[0])
    assert saved.stat().st_size < 200_000
    assert portraits.of(character_file.read(saved)).size().toTuple() == (400, 320)


HUGE = b"BM" + struct.pack("<IHHIIiiHHIIiiII", 54, 0, 0, 54, 40, 12_000, 12_000, 1, 24, 0, 0, 0, 0, 0, 0) + bytes(64)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "is not a PNG"), (b"<html>", "is not a PNG"), (HUGE, "12,000 by 12,000 pixels"), (None, "is damaged")],
)
@pytest.mark.no_qt_log
def test_a_bad_picture_is_explained_and_changes_nothing(writer, file_dialogs, tmp_path, data, cause):
    file_dialogs.append(path := tmp_path / "face.png")
    path.write_bytes(png_of(green())[:80] if data is None else data)
    writer.click("From a file…")
    assert (cause in writer.front.notices.text, writer.library[0].portrait) == (True, "")


def test_an_empty_clipboard_and_a_backstory_past_its_limit_are_explained(writer):
    writer.click("From the clipboard")
    assert "no picture on the clipboard" in writer.front.notices.text
    writer.find("Backstory").setPlainText("word " * 20_001)
    assert ("100,005 letters" in writer.front.notices.text, writer.library[0].backstory) == (True, "")


def test_a_portrait_never_takes_a_file_past_its_limit(user):
    full = {"name": "Aria", "notes": "x" * (character_file.LARGEST - 600)}
    user.window.workspace.library.add(systems.load("wanderer").new_character(full))
    user.window.go_to(CharactersPage)
    QApplication.clipboard().setImage(green())
    user.click("Portrait and backstory", "From the clipboard")
    assert ("over its limit of 2 MB" in user.front.notices.text, user.library[0].portrait) == (True, "")


def test_a_portrait_that_is_a_path_is_not_followed(tmp_path):
    green().save(str(path := tmp_path / "face.png"))
    assert portraits.of(systems.load("wanderer").new_character({"portrait": str(path)})) is None


@pytest.mark.parametrize("key", systems.available())
def test_neither_is_shared(key):
    system = systems.load(key)
    plain = system.new_character({"name": "Aria"})
    told = plain.model_copy(update={"portrait": "data:image/png;base64,AAAA", "backstory": "A secret."})
    assert (code.encode(told, system), long_text.messages(told)) == (
        code.encode(plain, system),
        long_text.messages(plain),
    )
