"""The main window: a header, one page at a time, and the notice line."""

from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QLabel, QMainWindow, QWidget

from rollkeeper.app.workspace import Workspace
from rollkeeper.ui import satellite
from rollkeeper.ui.battle import clipboard_watch
from rollkeeper.ui.battle.page import BattlePage
from rollkeeper.ui.characters.page import CharactersPage
from rollkeeper.ui.events_page import EventsPage
from rollkeeper.ui.help import HelpDialog
from rollkeeper.ui.page import Page
from rollkeeper.ui.quick_page import QuickPage
from rollkeeper.ui.reference_window import ReferenceWindow
from rollkeeper.widgets import icons, theme, windows
from rollkeeper.widgets.controls import Choices, action, action_button
from rollkeeper.widgets.layouts import column, frame, row
from rollkeeper.widgets.notices import Notices
from rollkeeper.wow.chat_line import ChatRoll

_P = TypeVar("_P", bound=Page)
_PAGES: dict[type[Page], tuple[str, str]] = {
    CharactersPage: ("Characters", "account_group"),
    BattlePage: ("Battle", "sword_cross"),
    QuickPage: ("Quick roll", "dice_d20"),
    EventsPage: ("Events", "book_open_variant"),
}
FULL_SIZE, STRIP_SIZE = (1280, 720), (480, 620)


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.notices = workspace, Notices()
        self.setWindowTitle("Rollkeeper")
        self.setWindowIcon(icons.icon("dice_d20", "gold"))
        self.is_strip = False
        self._pages: dict[type[Page], Page] = {}
        self.current: Page | None = None

        titles, glyphs = zip(*_PAGES.values(), strict=True)
        self.tabs = Choices(titles, "tab", glyphs)
        self.tabs.chosen.connect(self._show_page)
        for index, title in enumerate(titles):
            action(self, f"Go to {title}", partial(self.tabs.choose, index), f"Ctrl+{index + 1}")
        help_action = action(self, "Commands and shortcuts", self._show_help, "F1", "help_circle_outline")
        logo = QLabel()
        logo.setPixmap(self.windowIcon().pixmap(theme.em(1.4)))
        rules = action(self, "Rules reference", self._show_rules, "F2", "script_text_outline")
        self._navigation = frame(row(logo, self.tabs, spacing=8))
        self._help = frame(row(action_button(rules), action_button(help_action), spacing=2))
        self._tools, self._body = row(), column()
        bar = row(self._navigation, (self._tools, 1), self._help)
        bar.setContentsMargins(12, 0, 8, 0)
        header = frame(bar, "header")
        header.setFixedHeight(theme.em(2.5))
        self.setCentralWidget(frame(column(header, (self._body, 1), self.notices, spacing=0)))

        setting = workspace.database.setting
        self.tabs.choose(titles.index(title) if (title := setting("page")) in titles else 0)
        if setting(clipboard_watch.SETTING, False):
            self.page(BattlePage)
        self._apply_shape(strip=setting("strip", False) and isinstance(self.current, BattlePage))

    def page(self, kind: type[_P]) -> _P:
        """Pages are made on first use, so that the window opens sooner."""
        if kind not in self._pages:
            page = self._pages[kind] = kind(self.workspace, self.notices)
            for widget, layout in ((page, self._body), (page.tools, self._tools)):
                widget.hide()
                layout.addWidget(widget, 1)
            if isinstance(page, BattlePage):
                page.strip_asked.connect(lambda: self.set_strip(not self.is_strip))
                page.recap_asked.connect(lambda: self.go_to(EventsPage))
            if isinstance(page, EventsPage):
                page.reopened.connect(lambda: self.go_to(BattlePage))
            if isinstance(page, CharactersPage):
                page.sample_battle_asked.connect(lambda: self.go_to(BattlePage).open_sample(self.workspace.system))
                page.rolls_pasted.connect(self._take_rolls)
                page.battle_asked.connect(lambda: self.go_to(BattlePage))
        found = self._pages[kind]
        assert isinstance(found, kind)
        return found

    def go_to(self, kind: type[_P]) -> _P:
        self.tabs.choose(list(_PAGES).index(kind))
        return self.page(kind)

    def _take_rolls(self, rolls: list[ChatRoll]) -> None:
        self.go_to(BattlePage).desk.take_rolls(rolls)

    def _show_page(self, index: int) -> None:
        kind = list(_PAGES)[index]
        if self.is_strip and kind is not BattlePage:
            self.set_strip(False)
        shown = self.current = self.page(kind)
        for page in sorted(self._pages.values(), key=lambda page: page is shown):
            page.setVisible(page is shown)
            page.tools.setVisible(page is shown)
        self.notices.say("")
        with self.notices.guarding():
            shown.activate()
            if self.workspace.database.setting("page") != _PAGES[kind][0]:
                self.workspace.database.set_setting("page", _PAGES[kind][0])

    def set_strip(self, strip: bool) -> None:
        with self.notices.guarding():
            self._remember_place()
            self.workspace.database.set_setting("strip", strip)
        self._apply_shape(strip=strip)
        self.page(BattlePage).activate()

    def _apply_shape(self, *, strip: bool) -> None:
        self.is_strip = strip
        self._navigation.setHidden(strip)
        self._help.setHidden(strip)
        if isinstance(battle := self._pages.get(BattlePage), BattlePage):
            battle.set_strip(strip)
        windows.stay_on_top(self, on=strip)
        self.setWindowState(Qt.WindowState.WindowNoState)
        # The old layout's minimum size would otherwise hold the window open.
        for widget in (*reversed(self.findChildren(QWidget)), self):
            if layout := widget.layout():
                layout.activate()
        satellite.restore_place(self, self.workspace, "strip" if strip else "full", STRIP_SIZE if strip else FULL_SIZE)

    def _remember_place(self) -> None:
        satellite.remember_place(self, self.workspace, "strip" if self.is_strip else "full")

    def _show_rules(self) -> None:
        system = self.current.system if self.current else self.workspace.system
        ReferenceWindow(self.workspace, system).show()

    def _show_help(self) -> None:
        parts = self.page(BattlePage).roster, self.page(CharactersPage).editor
        owners = [self, self.notices, *map(self.page, _PAGES), *parts]
        HelpDialog(self, self.workspace.encounter.system, [each for owner in owners for each in owner.actions()]).show()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.current and self.isVisible():
            with self.notices.guarding():
                self.current.activate()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        with self.notices.guarding():
            self._remember_place()
        for window in satellite.Satellite.all_open():
            window.close()
        super().closeEvent(event)
