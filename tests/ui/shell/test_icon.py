import shutil
from types import SimpleNamespace

from fonticon_mdi7 import MDI7
from PySide6.QtCore import QSize

from rollkeeper.widgets import icons


def test_the_window_wears_the_icon_of_the_download(launch):
    assert launch().window.windowIcon().availableSizes() == [QSize(512, 512)]


def test_the_icon_font_loads_from_a_folder_in_any_alphabet(tmp_path, monkeypatch):
    copy = shutil.copy(MDI7.__font_file__, tmp_path / "Björn's значки.ttf")
    monkeypatch.setattr(icons, "MDI7", SimpleNamespace(__font_file__=str(copy)))
    assert icons._family.__wrapped__() == "Material Design Icons"
