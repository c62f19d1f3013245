"""The seconds that a turn or a phase takes: as the host sets them, as measured, or guessed."""

from PySide6.QtCore import QObject, Signal

from rollkeeper.app.forecast.pace import Measured
from rollkeeper.storage.settings import Setting
from rollkeeper.ui.common.page import Page
from rollkeeper.widgets.controls import number_field


class PaceField(QObject):
    changed = Signal()

    def __init__(self, page: Page, unit: str, setting: Setting[int], guess: float) -> None:
        super().__init__(page)
        self.unit, self._setting, self._guess, self._notices = unit, setting, guess, page.notices
        self._measured: Measured | None = None
        self.box = number_field(f"Seconds a {unit}", 0, 3600, setting.get(), "Guessed")
        self.box.valueChanged.connect(self._keep)

    @property
    def seconds(self) -> float:
        return self.box.value() or (self._measured.seconds if self._measured else self._guess)

    @property
    def note(self) -> str:
        if self._measured:
            return f"Your last {self._measured.times} {self.unit}s took {self._measured.seconds:.0f} seconds each."
        guess = "" if self.box.value() else f", so {self._guess} seconds is a guess"
        return f"None of your {self.unit}s are timed yet{guess}."

    def set_measured(self, measured: Measured | None) -> None:
        self._measured = measured
        self.box.setSpecialValueText("Measured" if measured else "Guessed")

    def _keep(self, seconds: int) -> None:
        with self._notices.guarding():
            self._setting.set(seconds)
        self.changed.emit()
