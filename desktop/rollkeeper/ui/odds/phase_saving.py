"""What phases would save in a battle that is fought one at a time, and the button that turns them on."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from rollkeeper.app.forecast import Pace
from rollkeeper.app.forecast.tally import Tally
from rollkeeper.app.forecast.workers import Job
from rollkeeper.core.common import names
from rollkeeper.core.turns import phases
from rollkeeper.ui.odds.background import Background
from rollkeeper.widgets.controls import button
from rollkeeper.widgets.layouts import finish_layouts, frame, row
from rollkeeper.widgets.text import Label

_MOST_BATTLES = 1000


class PhaseSaving(QObject):
    def __init__(self, parent: QObject, pace: Callable[[], Pace], turn_on: Callable[[], None]) -> None:
        super().__init__(parent)
        self._pace = pace
        self._sides: tuple[str, ...] = ()
        self._one_at_a_time: Tally | None = None
        self._in_phases: Tally | None = None
        self.playing, self.text = Background(self), Label(wrap=True)
        self.playing.progressed.connect(self._note)
        self.card = frame(row((self.text, 1), button("Turn phases on", turn_on), margin=10), "card")
        self.card.hide()

    def compare(self, job: Job, one_at_a_time: Tally) -> None:
        """Plays the same battle in phases, unless it has them already."""
        self.clear()
        self._sides = job.players_sides
        if phases.chosen(job.start) == phases.OFF:
            self._one_at_a_time, battles = one_at_a_time, min(one_at_a_time.battles, _MOST_BATTLES)
            self.playing.start(lambda workers: workers.sharpening(job.in_phases(), battles))

    def clear(self) -> None:
        self.playing.cancel()
        self._in_phases = None
        self.card.hide()

    def _note(self, tally: Tally) -> None:
        self._in_phases = tally
        self.refresh()

    def refresh(self) -> None:
        if self._one_at_a_time is None or self._in_phases is None:
            return
        now, then = (round(each.minutes(self._pace())) for each in (self._one_at_a_time, self._in_phases))
        saving = f"which saves {now - then}" if then < now else "which saves nothing"
        wins = self._in_phases.share(*self._sides)
        odds = f" The party would win {names.percent(wins)}." if self._sides else ""
        self.text.setText(f"If each side acts together, allow about {names.counted(then, 'minute')}, {saving}.{odds}")
        self.card.show()
        finish_layouts()
