"""The main window: a header, one page at a time, and the notice line."""

import pkgutil
from contextlib import nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QMainWindow, QWidget

from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.ui.common import detached_window, pages
from rollkeeper.widgets import icons, shortcuts, tab_order, theme, windows
from rollkeeper.widgets.controls import Choices, action, action_button
from rollkeeper.widgets.fitting import Overflow
from rollkeeper.widgets.layouts import column, finish_layouts, frame, row
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.shortcuts import Shortcut

if TYPE_CHECKING:
    from rollkeeper.ui.common.page import Page

_P = TypeVar("_P", bound="Page")
FULL_SIZE, STRIP_SIZE = (1280, 720), (480, 620)
_STRIP_LINES = 24, 30  # With enlarged text, a new strip is at least this many lines of text wide and high.
_WIDTH_FOR_TITLES = 60  # The header needs this many lines of text across to name every page.
# Each page has a glyph, a shortcut and a class. It is imported on first use, so that the window opens sooner.
_PAGES = {
    pages.CHARACTERS: ("account_group", Shortcut.GO_TO_CHARACTERS, "characters.page:CharactersPage"),
    pages.BATTLE: ("sword_cross", Shortcut.GO_TO_BATTLE, "battle.page:BattlePage"),
    pages.QUICK: ("dice_d20", Shortcut.GO_TO_QUICK_ROLL, "quick_roll.page:QuickPage"),
    pages.ODDS: ("percent", Shortcut.GO_TO_ODDS, "odds.page:OddsPage"),
    pages.EVENTS: ("book_open_variant", Shortcut.GO_TO_EVENTS, "events.page:EventsPage"),
}


def _title_of(kind: type) -> str:
    return next(title for title, (_, _, path) in _PAGES.items() if path.endswith(f":{kind.__name__}"))


class MainWindow(QMainWindow):
    """The window appears with its header alone, and fills in as soon as that is on screen."""

    reopening = Signal(str)  # This asks for a new window, and says what it should tell the user.
    restyling = Signal()  # This asks for a new window on the same workspace, with the look and shortcuts now chosen.

    def __init__(self, workspace: Workspace, opening_message: str = "") -> None:
        super().__init__()
        self.workspace, self.notices = workspace, Notices()
        self.setWindowTitle("Rollkeeper")
        self.setWindowIcon(icons.of_the_app())
        self.is_strip, self._opening_message = False, opening_message
        self._pages: dict[str, Page] = {}
        self.current: Page | None = None

        self.tabs = Choices(pages.TITLES, "tab", [glyph for glyph, _, _ in _PAGES.values()])
        self.tabs.chosen.connect(self._show_page)
        for title, (_, shortcut, _) in _PAGES.items():
            action(self, f"Go to {title}", partial(self.visit, title), shortcut)
        extras = (
            action(self, "Rules reference", self._show_rules, Shortcut.RULES, "script_text_outline"),
            action(self, "Commands and shortcuts", self._show_help, Shortcut.HELP, "help_circle_outline"),
            action(self, "Settings", self._show_settings, Shortcut.SETTINGS, "cog_outline"),
        )
        logo = QLabel()
        logo.setPixmap(self.windowIcon().pixmap(theme.em(1.4)))
        self._navigation = frame(row(logo, self.tabs, spacing=8))
        self._extras = frame(row(*map(action_button, extras), spacing=2))
        self._tools, self._body = row(), column()
        bar = row(self._navigation, (frame(self._tools), 1), self._extras)
        bar.setContentsMargins(12, 0, 8, 0)
        header = frame(bar, "header")
        header.setFixedHeight(theme.em(2.5))
        self.setCentralWidget(frame(column(header, (Overflow(frame(self._body)), 1), self.notices, spacing=0)))

        last = workspace.settings.page.get()
        self.tabs.buttons[pages.TITLES.index(last) if last in pages.TITLES else 0].setChecked(True)
        self._apply_shape(strip=workspace.settings.strip.get() and last == pages.BATTLE)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            finish_layouts()
        return super().event(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        tab_order.prepare_for_tab(self)
        return super().focusNextPrevChild(forwards)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.current is None:
            QTimer.singleShot(0, self, self.fill_in)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tabs()

    def _fit_tabs(self) -> None:
        self.tabs.set_brief(self.width() < theme.em(_WIDTH_FOR_TITLES))

    def fill_in(self) -> None:
        if self.current is None:
            self._show_page(self.tabs.index)
            if self.workspace.settings.watch_clipboard.get():
                self._page(pages.BATTLE)
            if self._opening_message:
                self.notices.say(self._opening_message)

    def _page(self, title: str) -> "Page":
        if title not in self._pages:
            with nullcontext() if self._pages else theme.styled_afterwards():
                page = self._pages[title] = pkgutil.resolve_name(f"rollkeeper.ui.{_PAGES[title][2]}")(self)
                for widget, layout in ((page, self._body), (page.tools, self._tools)):
                    widget.hide()
                    layout.addWidget(widget, 1)
            page.set_strip(self.is_strip)
        return self._pages[title]

    def page(self, kind: type[_P]) -> _P:
        found = self._page(_title_of(kind))
        assert isinstance(found, kind)
        return found

    def visit(self, title: str) -> None:
        self.tabs.choose(pages.TITLES.index(title))

    def go_to(self, kind: type[_P]) -> _P:
        self.visit(_title_of(kind))
        return self.page(kind)

    def _show_page(self, index: int) -> None:
        title = pages.TITLES[index]
        if self.is_strip and title != pages.BATTLE:
            self.set_strip(False)
        self._fit_tabs()
        shown = self.current = self._page(title)
        for page in sorted(self._pages.values(), key=lambda page: page is shown):
            page.setVisible(page is shown)
            page.tools.setVisible(page is shown)
        self.notices.say("")
        with self.notices.guarding():
            shown.activate()
            if self.workspace.settings.page.get() != title:
                self.workspace.settings.page.set(title)

    def set_strip(self, strip: bool) -> None:
        with self.notices.guarding():
            self._remember_place()
            self.workspace.settings.strip.set(strip)
        self._apply_shape(strip=strip)
        self._page(pages.BATTLE).activate()

    def _apply_shape(self, *, strip: bool) -> None:
        self.is_strip = strip
        self._navigation.setHidden(strip)
        self._extras.setHidden(strip)
        for page in self._pages.values():
            page.set_strip(strip)
        windows.stay_on_top(self, on=strip)
        self.setWindowState(Qt.WindowState.WindowNoState)
        # The old layout's minimum size would otherwise hold the window open.
        for widget in (*reversed(self.findChildren(QWidget)), self):
            if layout := widget.layout():
                layout.activate()
        width, height = map(max, STRIP_SIZE, map(theme.em, _STRIP_LINES)) if strip else FULL_SIZE
        detached_window.restore_place(self, self.workspace, "strip" if strip else "full", (width, height))

    def _remember_place(self) -> None:
        detached_window.remember_place(self, self.workspace, "strip" if self.is_strip else "full")

    def _show_rules(self) -> None:
        from rollkeeper.ui.common.reference_window import ReferenceWindow

        ReferenceWindow(self.workspace, self.current.system if self.current else self.workspace.system).show()

    def shortcuts(self) -> dict[str, list[QAction]]:
        """Returns every action that has a shortcut, by the place where it works."""
        owners: dict[str, list[QWidget]] = {shortcuts.ANYWHERE: [self, self.notices]}
        for title in pages.TITLES:
            owners[title] = [self._page(title), *self._page(title).findChildren(QWidget)]
        found = {}
        for place, widgets in owners.items():
            if by_id := {each.data(): each for widget in widgets for each in widget.actions() if each.data()}:
                found[place] = list(by_id.values())
        return found

    def _show_help(self) -> None:
        from rollkeeper.ui.shell.help import HelpDialog

        HelpDialog(self, self.workspace.encounter.system, self.shortcuts()).show()

    def _show_settings(self) -> None:
        from rollkeeper.ui.shell.settings_dialog import SettingsDialog

        dialog = SettingsDialog(self, self.workspace, self.notices, self.shortcuts())
        dialog.applied.connect(self.restyling)
        dialog.restored.connect(self.reopening)
        dialog.open()

    def discard(self) -> None:
        """Closes the window without ending the app."""
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        if self.isVisible():
            self.close()
        self.deleteLater()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.current and self.isVisible():
            with self.notices.guarding():
                (self.current.activate if self.isActiveWindow() else self.current.prepare)()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        with suppress(RollkeeperError):  # Losing the window's place is not worth a message.
            self._remember_place()
        for window in detached_window.DetachedWindow.all_open():
            window.close()
        super().closeEvent(event)
