"""The rules reference."""

from html import escape
from itertools import groupby

from PySide6.QtWidgets import QTextBrowser

from rollkeeper import systems
from rollkeeper.app.workspace import Workspace
from rollkeeper.core.ruleset import reference
from rollkeeper.core.ruleset.display import Article
from rollkeeper.ui.common.detached_window import DetachedWindow
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown, action, field
from rollkeeper.widgets.layouts import column, row
from rollkeeper.widgets.shortcuts import Shortcut


def _html(articles: list[Article]) -> str:
    tints, parts = {name: theme.colour(name).name() for name in ("gold", "effect", "dim")}, []
    for section, group in groupby(articles, lambda article: article.section):
        parts.append(f'<h2 style="color: {tints["gold"]}">{escape(section)}</h2>')
        for article in group:
            ours = f"Our ruling ({article.ruling}), not the system's" if article.ruling else ""
            parts.append(
                f"<p><b>{escape(article.title)}</b> &nbsp; "
                f'<span style="color: {tints["effect"]}">{escape(ours)}</span><br>'
                f'<span style="color: {tints["dim"]}; white-space: pre-wrap">{escape(article.text)}</span></p>'
            )
    return "".join(parts) or "<p>Nothing in these rules has all of those words.</p>"


class ReferenceWindow(DetachedWindow):
    def __init__(self, workspace: Workspace, system: str) -> None:
        super().__init__(workspace, "reference", "Rollkeeper: the rules", (theme.em(32), theme.em(32)))
        self._search, self._system = field("Search the rules"), DropDown("Rules")
        self._search.setClearButtonEnabled(True)
        self._system.set_choices({key: systems.title(key) for key in systems.available()}, system)
        self._system.setMinimumWidth(theme.em(9))
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("The rules")
        self._articles: list[Article] = []
        self._search.textChanged.connect(self._show)
        self._system.activated.connect(self._load)
        action(self, "Close", self.close, Shortcut.CLOSE)
        self.setLayout(column(row((self._search, 1), self._system), (self.text, 1), margin=12))
        self._load()

    def _load(self) -> None:
        self._articles = reference.articles(systems.load(self._system.value))
        self._show()

    def _show(self) -> None:
        self.text.setHtml(_html([article for article in self._articles if article.holds(self._search.text())]))
