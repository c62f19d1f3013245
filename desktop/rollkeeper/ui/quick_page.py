"""The Quick roll page."""

from rollkeeper.app.workspace import Workspace
from rollkeeper.share import chat
from rollkeeper.ui.page import Page, views_of
from rollkeeper.widgets.layouts import column
from rollkeeper.widgets.notices import Notices


class QuickPage(Page):
    def __init__(self, workspace: Workspace, notices: Notices) -> None:
        super().__init__(workspace, notices)
        self.view = views_of(workspace.encounter.system.key).quick_roll(lambda line: notices.copy(chat.pack([line])))
        self.setLayout(column(self.view))
