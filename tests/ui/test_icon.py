from PySide6.QtCore import QSize


def test_the_window_wears_the_icon_of_the_download(launch):
    assert launch().window.windowIcon().availableSizes() == [QSize(512, 512)]
