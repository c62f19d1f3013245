"""Long work that runs on the window's thread a few milliseconds at a time, with a bar and a button to cancel it."""

import gc
import time
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.core.common.work import LAST_STEP, REDRAW, Work
from rollkeeper.widgets.controls import button, relabel
from rollkeeper.widgets.layouts import frame, row
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.text import Label

_T = TypeVar("_T")
_SLICE = 0.012  # Seconds.
_QUICK = 0.25  # Work that ends within this many seconds shows no bar.


class Stepwise(QWidget):
    """It is shown only while there is long work, or work that was cancelled. Leaving its page stops the work."""

    def __init__(
        self,
        notices: Notices,
        failed: Callable[[RollkeeperError], object] | None = None,
        *,
        stops_when_hidden: bool = True,
    ) -> None:
        """`failed` takes an error in place of the notice line."""
        super().__init__()
        self._notices, self._failed, self._stops_when_hidden = notices, failed or notices.fail, stops_when_hidden
        self._job: tuple[str, Callable[[], Work[Any]], Callable[[Any], object]] | None = None
        self._work: Work[Any] | None = None
        self._began = 0.0
        self._what, self._bar = Label(role="dim"), QProgressBar(textVisible=False, maximum=1000)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedHeight(8)
        self._button = button("Cancel", self._cancel_or_retry)
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(self._go_on)
        self._controls = frame(row(self._what, (self._bar, 1), self._button))
        self.setLayout(row(self._controls))
        self.hide()

    @property
    def is_running(self) -> bool:
        return self._work is not None

    @property
    def is_finishing(self) -> bool:
        """Says whether the work is past the point at which it can be cancelled."""
        return self.is_running and not self._button.isEnabled()

    def start(self, what: str, begin: Callable[[], Work[_T]], done: Callable[[_T], object]) -> None:
        self._job, self._work, self._began = (what, begin, done), begin(), time.perf_counter()
        self._what.setText(f"{what}…")
        self._bar.setValue(0)
        relabel(self._button, "Cancel")
        self._button.setEnabled(True)
        if self.isHidden():
            self._controls.hide()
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
        if self._stops_when_hidden and not event.spontaneous():  # A minimised window works on.
            self.stop()

    def _cancel_or_retry(self) -> None:
        if self.is_running:
            self._drop_work()
            self._what.setText("Cancelled.")
            relabel(self._button, "Start again")
            self._controls.show()
        elif self._job is not None:
            self.start(*self._job)

    def _go_on(self) -> None:
        if self._work is None or self._job is None:
            return
        until, share = time.perf_counter() + _SLICE, None
        # A full collection walks every object in the app, which takes many slices' time. This keeps it to new ones.
        gc.freeze()
        try:
            while time.perf_counter() < until and share != LAST_STEP:
                if (latest := next(self._work)) == REDRAW:
                    break
                share = latest or share
        except StopIteration as end:
            self.stop()
            with self._notices.guarding():
                self._job[2](end.value)
        except RollkeeperError as error:
            self.stop()
            self._failed(error)
        except BaseException:
            self.stop()
            raise
        else:
            if share is not None:
                self._bar.setValue(round(1000 * share))
                self._button.setEnabled(share != LAST_STEP)
            if time.perf_counter() - self._began > _QUICK:
                self._controls.show()
