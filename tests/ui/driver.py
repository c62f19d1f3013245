"""Works the window as a person does: by what is on screen, with the mouse and the keyboard."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QLabel, QMenu, QWidget

from rollkeeper.app.encounter.report import report
from rollkeeper.ui.battle.page import BattlePage
from rollkeeper.ui.characters.page import CharactersPage
from rollkeeper.ui.common.detached_window import DetachedWindow
from rollkeeper.widgets.stepwise import Stepwise

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


def settle():
    for _ in range(3):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()
    # Long work goes on between events, and a user waits for its bar to go.
    while any(each.is_running for window in QApplication.topLevelWidgets() for each in window.findChildren(Stepwise)):
        QApplication.processEvents()


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def front(self):
        return next((each for each in reversed(self.window.findChildren(QDialog)) if each.isVisible()), self.window)

    def at(self, kind):
        """The same person, at one of the windows that stand apart."""
        settle()
        [window] = [each for each in DetachedWindow.all_open() if isinstance(each, kind)]
        return User(self.qtbot, window)

    def find_all(self, name, kind=QWidget):
        settle()

        def called(widget):
            return widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")

        return [widget for widget in self.front.findChildren(kind) if widget.isVisible() and called(widget) == name]

    def find(self, name, kind=QWidget):
        found = self.find_all(name, kind)
        assert found, f"nothing called {name!r} is on screen"
        return found[0]

    def click(self, *names):
        for name in names:
            button = self.find(name, QAbstractButton)
            assert button.isEnabled(), f"{name!r} is disabled"
            QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
            settle()

    def pick(self, *path):
        """Follows a path through the menu that is open."""
        menu = top = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        for title in path:
            [chosen] = [each for each in menu.actions() if each.text().startswith(title)]
            assert chosen.isEnabled()
            menu = QMenu.menuInAction(chosen)
        chosen.trigger()
        top.close()
        settle()

    def menu(self, name, *path):
        button = self.find(name, QAbstractButton)
        button.menu().popup(button.mapToGlobal(QPoint()))
        self.pick(*path)

    def choose(self, name, start):
        box = self.find(name, QComboBox)
        box.setCurrentIndex(box.findText(start, Qt.MatchFlag.MatchStartsWith))
        assert box.currentIndex() >= 0
        box.activated.emit(box.currentIndex())
        settle()

    def focused(self):
        if not self.front.isActiveWindow():  # No window manager hands the focus back after a dialog.
            self.front.activateWindow()
            self.qtbot.waitUntil(self.front.isActiveWindow)
        return QApplication.focusWidget() or self.front

    def type(self, text):
        for letter in text:
            if letter in "\n\t":
                self.press("Return" if letter == "\n" else "Tab")
            else:  # QTest's own key clicks take ASCII only.
                QApplication.sendEvent(
                    self.focused(), QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier(0), letter)
                )

    def fill(self, name, text):
        field = self.find(name)
        field.setFocus()
        field.selectAll()
        self.type(text)

    def press(self, keys):
        QTest.keySequence(self.focused(), QKeySequence(keys))
        settle()

    def command(self, *lines):
        for line in lines:
            self.fill("Command bar", line + "\n")
            assert not self.window.notices.is_warning, self.notice

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def click_board(self, name, what, mouse=LEFT):
        settle()
        board = self.battle.roster.board
        spots = board.spots([row.name for row in board.rows].index(name))
        [box] = [
            s.box for s in spots if what in (s.what, getattr(s.what, "label", None), getattr(s.what, "name", None))
        ]
        QTest.mouseClick(board.viewport(), mouse, pos=box.center().toPoint())
        settle()

    def sees(self, words):
        settle()
        return any(words in label.text() for label in self.front.findChildren(QLabel) if label.isVisible())

    @property
    def notice(self):
        return self.window.notices.text

    @property
    def clipboard(self):
        return QApplication.clipboard().text()

    @property
    def battle(self):
        return self.window.page(BattlePage)

    @property
    def characters(self):
        return self.window.page(CharactersPage)

    @property
    def library(self):
        return list(self.window.workspace.library.characters.values())

    @property
    def json(self):
        encounter = self.window.workspace.encounter
        return report(encounter.state, encounter.system)

    @property
    def hp(self):
        """As the board shows it."""
        return {row.name: row.styled("health")[0].value for row in self.battle.roster.board.rows}
