"""The chart answers that the window remembers, to be corrected or forgotten."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem

from rollkeeper.core.ruleset import kept_answers
from rollkeeper.core.ruleset.system import Command
from rollkeeper.systems.jorunis import answers
from rollkeeper.widgets import theme, windows
from rollkeeper.widgets.controls import button, field
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.system_views import HostTools
from rollkeeper.widgets.text import Label

_KEY = Qt.ItemDataRole.UserRole


def _by_number(key: str) -> tuple[str, int]:
    """Sorts each chart's keys together, with 9 before 10."""
    return re.sub(r"-?\d+", "", key), sum(map(int, re.findall(r"-?\d+", key)))


class AnswerList(QDialog):
    def __init__(self, tools: HostTools) -> None:
        super().__init__(tools.notices.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Remembered answers")
        self._tools, self._answers = tools, dict[str, str]()
        self._list, self._answer, self._outcome = QListWidget(), field("Answer", "Answer"), Label(wrap=True)
        self._list.setAccessibleName("Remembered answers")
        self._list.currentRowChanged.connect(self._show_chosen)
        self._correct_button, self._forget_button = button("Correct", self._correct), button("Forget", self._forget)
        self._forget_all_button, close = button("Forget all", self._forget_all), button("Close", self.accept)
        self._correct_button.setDefault(True)
        about = Label("Each answer serves its exact key, in later events too. Loaded charts come first.", wrap=True)
        change = row((self._answer, 1), self._correct_button, self._forget_button)
        ends = row(self._forget_all_button, STRETCH, close)
        self.setLayout(column(about, (self._list, 1), change, self._outcome, ends, margin=12))
        windows.fit(self, theme.em(30), theme.em(24))
        self._refresh()

    def _refresh(self) -> None:
        self._answers = kept_answers.everything(self._tools.state().records, self._tools.own_items.contents())
        chosen = max(0, self._list.currentRow())
        self._list.clear()
        for key in sorted(self._answers, key=_by_number):
            QListWidgetItem(f"{key}: {self._answers[key]}", self._list).setData(_KEY, key)
        self._list.setCurrentRow(min(chosen, len(self._answers) - 1))
        for each in (self._answer, self._correct_button, self._forget_button, self._forget_all_button):
            each.setEnabled(bool(self._answers))

    def _chosen(self) -> str:
        return str(self._list.currentItem().data(_KEY)) if self._list.currentRow() >= 0 else ""

    def _show_chosen(self) -> None:
        self._answer.setText(self._answers.get(self._chosen(), ""))

    def _run(self, command: Command) -> None:
        if is_done := self._tools.run(command):
            self._refresh()
        self._outcome.say(self._tools.notices.text, "" if is_done else "bad")

    def _correct(self) -> None:
        self._run(partial(answers.correct, key=self._chosen(), text=self._answer.text()))

    def _forget(self) -> None:
        self._run(partial(answers.forget, keys=[self._chosen()]))

    def _forget_all(self) -> None:
        self._run(partial(answers.forget, keys=list(self._answers)))
