from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QSpinBox

FOR_EDITING = ("Ctrl+V", "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z")


class GreedyField(QLineEdit):
    """Claims every key, as each desktop's fields claim some."""

    def event(self, event):
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)


def claims(field, keys):
    event = QKeyEvent(QEvent.Type.ShortcutOverride, keys[0].key(), keys[0].keyboardModifiers())
    event.ignore()
    QApplication.sendEvent(field, event)
    return event.isAccepted()


def test_no_field_keeps_a_shortcut_from_the_battle(host):
    host.command("g1")
    page = host.battle
    shortcuts = [keys for each in host.window.findChildren(QAction) for keys in each.shortcuts()]
    shortcuts = [keys for keys in shortcuts if "Ctrl" in keys.toString() and keys.toString() not in FOR_EDITING]
    assert {"Ctrl+E", "Ctrl+K", "Ctrl+D"} <= {keys.toString() for keys in shortcuts}
    others = [kind(page) for kind in (GreedyField, QSpinBox, QPlainTextEdit)]
    for field in (page.bar, page.roster.names, host.find("Aria's attack roll"), *others):
        field.show()
        field.setFocus(Qt.FocusReason.OtherFocusReason)
        assert [keys.toString() for keys in shortcuts if claims(field, keys)] == []


def test_the_command_bar_opens_forms_and_still_edits(host):
    host.fill("Command bar", "half a li")
    host.press("Ctrl+E")
    assert host.front.windowTitle() == "Damage, healing and effects"
    host.click("Close")
    host.press("Ctrl+A")
    host.press("Ctrl+X")
    assert (host.clipboard, host.battle.bar.text()) == ("half a li", "")
