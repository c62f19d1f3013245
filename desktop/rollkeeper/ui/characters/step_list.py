"""Steps to follow in the game, each with a copy button that ticks it."""

import hashlib
from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from rollkeeper.core.common import names
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button
from rollkeeper.widgets.layouts import STRETCH, column, frame, refill, row, scrolling
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.text import ElidedLabel, Label
from rollkeeper.wow.steps import Section, Step


class StepRow(QWidget):
    def __init__(self, section: Section, index: int, step: Step) -> None:
        super().__init__()
        self.step = step
        # The value is part of the key, so an edit unticks exactly the steps that it outdates.
        self.key = hashlib.sha256(f"{section.title}/{index}/{step.value}".encode()).hexdigest()[:12]
        self.tick = QCheckBox()
        self.tick.setAccessibleName(f"Done: {section.title}, {step.label}")
        self.copy = button("Copy", glyph="content_copy")
        self.copy.setAccessibleName(f"Copy {section.title}, {step.label}")
        label = frame(row(ElidedLabel(names.one_line(step.label), "dim")))
        widest = max(self.fontMetrics().horizontalAdvance(each.label) for each in section.steps)
        label.setFixedWidth(min(widest + theme.em(0.5), theme.em(11)))
        is_prose = " " in step.value and not step.value.startswith("/")
        self._value = Label(step.value, wrap=True) if is_prose else ElidedLabel(step.value)
        note = Label(role="small", wrap=True)
        value = column(self._value, note, spacing=0)
        self.setLayout(row(self.tick, label, (value, 1), self.copy, spacing=10))
        note.say(step.note and f"Note: {step.note}.", "warning")
        self.tick.toggled.connect(lambda done: theme.set_mood(self._value, "done" if done else ""))


class StepList(QWidget):
    ticked = Signal(str, bool)

    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._notices = notices
        self._sections: Sequence[Section] = ()
        self.rows: list[StepRow] = []
        self._cards = column(spacing=8)
        self._scroll = scrolling(column(self._cards, STRETCH))
        self.progress = Label(role="dim")
        self.copy_next = button("Copy next", self._copy_next, "content_copy", "primary")
        untick = button("Untick all", self._untick, role="flat")
        self.toolbar = row(self.copy_next, self.progress, untick, STRETCH, spacing=10)
        self.setLayout(column(self.toolbar, (self._scroll, 1), spacing=8))

    def show_steps(self, sections: Sequence[Section], done: Collection[str]) -> None:
        if sections != self._sections:
            self._sections, self.rows = sections, []
            refill(self._cards, [self._card(section) for section in sections])
        for step_row in self.rows:
            step_row.tick.setChecked(step_row.key in done)
        self._count()

    def scroll_to_top(self) -> None:
        self._scroll.verticalScrollBar().setValue(0)

    def _card(self, section: Section) -> QWidget:
        rows = [StepRow(section, index, step) for index, step in enumerate(section.steps)]
        for step_row in rows:
            step_row.copy.clicked.connect(partial(self._copy, step_row))
            step_row.tick.clicked.connect(lambda done, own=step_row: self._tick(own, done))
        self.rows += rows
        advice, warning = Label(section.advice, "dim", wrap=True), Label(wrap=True)
        advice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        card = frame(column(Label(section.title, "title"), advice, warning, *rows, spacing=4, margin=10), "card")
        warning.say(section.warning, "warning")
        return card

    def _tick(self, step_row: StepRow, done: bool) -> None:
        step_row.tick.setChecked(done)
        self._count()
        self.ticked.emit(step_row.key, done)

    def _copy(self, step_row: StepRow) -> None:
        self._notices.copy([step_row.step.value])
        self._tick(step_row, True)
        self._scroll.ensureWidgetVisible(step_row, 0, theme.em(5))

    def _copy_next(self) -> None:
        self._copy(next(step_row for step_row in self.rows if not step_row.tick.isChecked()))

    def _untick(self) -> None:
        for step_row in self.rows:
            if step_row.tick.isChecked():
                self._tick(step_row, False)

    def _count(self) -> None:
        done = sum(step_row.tick.isChecked() for step_row in self.rows)
        self.progress.say(f"{done} of {len(self.rows)} done", "good" if done == len(self.rows) else "")
        self.copy_next.setEnabled(done < len(self.rows))
