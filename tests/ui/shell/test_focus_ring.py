"""In high contrast, it is plain where the keyboard is."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from rollkeeper.core.common import palette
from rollkeeper.widgets import theme
from tests.ui.driver import settle

RING = QColor(palette.colours("contrast")["focus_ring"])


@pytest.fixture
def contrast(qapp):
    theme.apply(qapp, "contrast")
    yield
    theme.apply(qapp)


def is_ringed(control):
    picture = control.grab().toImage()
    across, down = picture.width(), picture.height()
    edges = ((across // 2, 1), (across // 2, down - 2), (1, down // 2), (across - 2, down // 2))
    return all(picture.pixelColor(*spot) == RING for spot in edges)


def tab_round(user):
    """Presses Tab until it comes round, and returns the kinds of control that it met."""
    met, last = [], None
    while True:
        user.press("Tab")
        control = QApplication.focusWidget()
        if control in met:
            return {kind.__name__ for each in met for kind in type(each).__mro__}
        assert is_ringed(control), control.accessibleName()
        assert last is None or not is_ringed(last)
        met.append(last := control)


def test_the_ring_follows_tab_over_every_kind_of_control(contrast, host):
    host.focused()
    kinds = tab_round(host)
    host.click("Characters", "Build a character")
    kinds |= tab_round(host)
    assert kinds >= {"QPushButton", "QLineEdit", "QCheckBox", "QSpinBox", "QComboBox", "QListView", "QPlainTextEdit"}
    assert "TargetButton" in kinds


def test_the_ring_grows_with_its_control(contrast, host):
    bar = host.focused()
    host.window.resize(1400, 720)
    settle()
    assert bar is host.battle.bar
    assert is_ringed(bar)


def test_the_other_themes_have_no_ring(qapp, contrast, host):
    theme.apply(qapp)
    host.battle.roster.names.setFocus(Qt.FocusReason.TabFocusReason)
    assert not is_ringed(host.battle.roster.names)
