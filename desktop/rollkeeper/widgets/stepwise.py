"""Long work that runs on the window's thread a few milliseconds at a time, with a bar and a button to cancel it."""

import gc
import time
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from rollkeeper.core.common.work import REDRAW, Work
from rollkeeper.widgets.controls import button, relabel
from rollkeeper.widgets.layouts import row
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.text import Label

_T = TypeVar("_T")
_SLICE = 0.012  # Seconds.


class Stepwise(QWidget):
    """It is shown only while there is work, or work that was cancelled. Leaving its page stops the work."""

    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._notices = notices
        self._job: tuple[str, Callable[[], Work[Any]], Callable[[Any], object]] | None = None
        self._work: Work[Any] | None = None
        self._what, self._bar = Label(role="dim"), QProgressBar(textVisible=False, maximum=1000)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedHeight(8)
        self._button = button("Cancel", self._cancel_or_retry)
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(self._go_on)
        self.setLayout(row(self._what, (self._bar, 1), self._button))
        self.hide()

    @property
    def is_running(self) -> bool:
        return self._work is not None

    def start(self, what: str, begin: Callable[[], Work[_T]], done: Callable[[_T], object]) -> None:
        self._job, self._work = (what, begin, done), begin()
        self._what.setText(f"{what}…")
        self._bar.setValue(0)
        relabel(self._button, "Cancel")
        self.show()
        self._timer.start()

    def _drop_work(self) -> None:
        self._work = None
        self._timer.stop()
        gc.unfreeze()

    def stop(self) -> None:
        self._drop_work()
        self.hide()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # A minimised window works on.
            self.stop()

    def _cancel_or_retry(self) -> None:
        if self.is_running:
            self._drop_work()
            self._what.setText("Cancelled.")
            relabel(self._button, "Start again")
        elif self._job is not None:
            self.start(*self._job)

    def _go_on(self) -> None:
        if self._work is None or self._job is None:
            return
        until, share, goes_on = time.perf_counter() + _SLICE, None, False
        # A full collection walks every object in the app, which takes many slices' time. This keeps it to new ones.
        gc.freeze()
        with self._notices.guarding():
            try:
                while time.perf_counter() < until:
                    if (latest := next(self._work)) == REDRAW:
                        break
                    share = latest or share
                goes_on = True
            except StopIteration as end:
                result = end.value
            finally:
                if not goes_on:
                    self.stop()
            if not goes_on:
                self._job[2](result)
            elif share is not None:
                self._bar.setValue(round(1000 * share))
