"""The Quick roll page."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from rollkeeper.share import chat
from rollkeeper.ui.common.page import Page, PageHost, SystemPicker, views_of
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.system_views import QuickTools
from rollkeeper.wow.chat import find_rolls


class QuickPage(Page):
    def __init__(self, main: PageHost) -> None:
        super().__init__(main)
        workspace, notices = self.workspace, self.notices
        self._views: dict[str, QWidget] = {}
        self._stack, self._rules = QStackedWidget(), SystemPicker(workspace)
        self._rules.picked.connect(self.activate)
        self._quick_tools = QuickTools(
            copy_sentence=lambda line: notices.copy(chat.pack([line])),
            copy_command=lambda line: notices.copy([line]),
            roll_die=workspace.environment.roll_die,
            characters=lambda: [workspace.library.characters[key] for key in workspace.library.search()],
            read_pool=lambda text: next(((r.who, r.pool, r.dice) for r in reversed(find_rolls(text)) if r.pool), None),
        )
        self.tools.setLayout(row(STRETCH, self._rules))
        self.setLayout(column(self._stack))

    def activate(self) -> None:
        self._rules.refresh()
        if (key := self.workspace.system) not in self._views:
            self._views[key] = views_of(key).quick_roll(self._quick_tools)
            self._stack.addWidget(self._views[key])
        self._stack.setCurrentWidget(self._views[key])
