"""Running a forecast off the window's thread."""

import threading
from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, QTimer, Signal

from rollkeeper.app.forecast.workers import Cancelled, Workers

_LOOK_EVERY = 80  # Milliseconds.


class _Run(threading.Thread):
    def __init__(self, work: Callable[[Workers], Iterator[object]]) -> None:
        super().__init__(name="forecast")
        self._work, self.stop = work, threading.Event()
        self.latest: object = None
        self.failure: Exception | None = None

    def run(self) -> None:
        try:
            with Workers(stop=self.stop) as workers:
                for result in self._work(workers):
                    self.latest = result
        except Cancelled:
            pass
        except Exception as error:
            self.failure = error


class Background(QObject):
    """The thread touches nothing of Qt's: the window looks at its latest result from time to time."""

    progressed = Signal(object)
    failed = Signal(object)
    ended = Signal(bool)  # It says whether the work ran to its end.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._run: _Run | None = None
        self._seen: object = None
        self._timer = QTimer(self, interval=_LOOK_EVERY)
        self._timer.timeout.connect(self._look)

    @property
    def is_running(self) -> bool:
        return self._run is not None

    def start(self, work: Callable[[Workers], Iterator[object]]) -> None:
        self.cancel()
        self._run, self._seen = _Run(work), None
        self._run.start()
        self._timer.start()

    def cancel(self) -> None:
        if self._run is not None:
            self._run.stop.set()
            self._end(finished=False)

    def _end(self, *, finished: bool) -> None:
        self._run = None
        self._timer.stop()
        self.ended.emit(finished)

    def _look(self) -> None:
        if (run := self._run) is None:
            return
        is_over, latest = not run.is_alive(), run.latest
        if latest is not self._seen:
            self._seen = latest
            self.progressed.emit(latest)
        if is_over:
            self._end(finished=run.failure is None)
            if run.failure is not None:
                self.failed.emit(run.failure)
