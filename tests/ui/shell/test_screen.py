"""Small screens, lost monitors, and colours that can be read."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QClipboard, QImage
from PySide6.QtWidgets import QApplication

from rollkeeper import systems
from rollkeeper.core.common import palette
from rollkeeper.ui.common import pages
from rollkeeper.ui.common.detached_window import DetachedWindow
from rollkeeper.widgets import theme
from tests.ui.driver import settle
from tests.ui.shell.looks import out_of_reach


@pytest.fixture
def text_size(qapp, request):
    theme.apply(qapp, text_size=request.param)
    yield
    theme.apply(qapp)


@pytest.mark.parametrize("text_size", [100, 150], indirect=True)
@pytest.mark.parametrize("key", systems.available())
def test_every_control_is_in_reach_at_1280_by_720(text_size, launch, key):
    """That is also 1080p at 150%."""
    user = launch()
    window, workspace = user.window, user.window.workspace
    workspace.choose_system(key)
    workspace.add_sample_characters(key)
    workspace.open_sample_battle(key)
    for title in pages.TITLES:
        window.visit(title)
        window.resize(1280, 690)  # Less a title bar.
        settle()
        assert (title, window.width(), window.height(), out_of_reach(window)) == (title, 1280, 690, [])


def test_a_window_last_seen_on_an_unplugged_monitor_comes_back(user, launch):
    user.window.move(5000, 3000)
    window = launch().window
    assert window.screen().availableGeometry().contains(window.frameGeometry().topLeft() + QPoint(20, 20))


def test_the_place_of_a_window_is_remembered(user, launch):
    user.press("F2")
    [reader] = DetachedWindow.all_open()
    reader.setGeometry(40, 50, 400, 300)
    launch().press("F2")
    assert DetachedWindow.all_open()[0].geometry().getRect() == (40, 50, 400, 300)


def test_an_image_on_the_clipboard_gets_a_plain_message(host):
    QApplication.clipboard().setImage(QImage(4, 4, QImage.Format.Format_RGB32))
    host.press("Ctrl+V")
    assert host.notice.startswith("There is no text on the clipboard.")


def test_what_is_copied_is_also_shown_in_case_the_clipboard_fails(host, monkeypatch):
    monkeypatch.setattr(QClipboard, "setText", lambda *_: None)
    host.press("F7")
    shown = host.find("Messages")
    shown.selectAll()
    assert (host.clipboard, shown.textCursor().selectedText()) == (
        "",
        "Round 1 order: 1. >>Aria<< 2. Brén 3. Gnoll 1 4. Gnoll 2",
    )


def contrast(one, other):
    def luminance(colour):
        parts = (int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5))
        red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    darker, lighter = sorted(map(luminance, (one, other)))
    return lighter / darker


@pytest.mark.parametrize(("name", "least"), [("dark", 4.5), ("light", 4.5), ("contrast", 7)])
def test_text_stands_out_from_its_ground(name, least):
    tints = palette.colours(name)
    inks = ("text", "dim", "gold", "gold_bright", "good", "bad", "warning", "effect", "foe", "orb")
    pairs = [
        *((ink, ground) for ink in inks for ground in ("window", "panel", "well", "gold_wash")),
        ("on_gold", "gold"),
    ]
    assert [pair for pair in pairs if contrast(*map(tints.get, pair)) < least] == []
