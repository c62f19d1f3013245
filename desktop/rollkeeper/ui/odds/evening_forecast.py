"""The forecast of a whole plan, and scaling its fights to tonight's party."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from rollkeeper.app.forecast import evening, pace, scaling
from rollkeeper.app.forecast.evening import Evening, SceneForecast
from rollkeeper.app.forecast.fitting import Wish
from rollkeeper.app.forecast.scaling import Scaled
from rollkeeper.app.plans import staging
from rollkeeper.app.plans.plan import Plan, Scene
from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.ui.odds.background import Background
from rollkeeper.widgets import theme, windows
from rollkeeper.widgets.controls import button, number_field, relabel
from rollkeeper.widgets.forms import named
from rollkeeper.widgets.layouts import STRETCH, column, frame, refill, row, scrolling
from rollkeeper.widgets.text import Label

_MOST_PLAYERS = 100


def _minutes(minutes: float) -> str:
    return names.counted(round(minutes), "minute")


class EveningForecast(windows.Dialog):
    """`keep` is given the plan after each change, and raises an error if it cannot be kept."""

    def __init__(self, parent: QWidget, workspace: Workspace, plan: Plan, keep: Callable[[Plan], object]) -> None:
        super().__init__(parent, "The evening's forecast")
        self._plan, self._keep, self._pace = plan.model_copy(deep=True), keep, pace.current(workspace)
        encounter = workspace.encounter
        is_same_rules = encounter.system.key == plan.system
        self._known = staging.players_of(encounter.state) if is_same_rules else []
        self._saved = dict(encounter.bestiary.everything()) if is_same_rules else {}
        self.scenes: list[SceneForecast] = []
        self._scaling_index = 0
        self.playing, self.scaling = Background(self), Background(self)
        self.playing.progressed.connect(self._show_scenes)
        self.scaling.progressed.connect(self._note_scaling)
        for each in (self.playing, self.scaling):
            each.ended.connect(self._show_activity)
            each.failed.connect(self._fail)

        self._players = number_field("Players", 1, _MOST_PLAYERS, len(self._known) or staging.USUAL_PARTY)
        self._players.setKeyboardTracking(False)
        self._players.valueChanged.connect(self._play)
        self._length = number_field("Minutes for a fight", 1, 1440, 45)
        self._wins = number_field("Party wins, %", 1, 100, 95)
        self._go, self._progress = button("", self._toggle), QProgressBar()
        self._progress.setAccessibleName("Progress of the forecast")
        self.headline, self.verdict = Label(role="title", wrap=True), Label(wrap=True)
        self._rows, self._offer = column(spacing=6), row()
        self._outcome = frame(row((self.verdict, 1), self._offer, margin=10), "card")
        self._outcome.hide()
        basis = (
            f"A turn counts as {self._pace.turn:.0f} seconds, a phase or a check as {self._pace.phase:.0f}, and a "
            f"chat line of narration as {evening.SECONDS_A_LINE}. Each fight begins unhurt. The open event gives "
            f"{names.counted(len(self._known), 'player')}, and sample builds stand in for any more."
        )
        wish = Label("Scale aims for:", "dim"), named(self._length), named(self._wins)
        top = row(named(self._players), STRETCH, *wish, spacing=10)
        scenes = scrolling(column(self._rows, STRETCH))
        footer = row((self._progress, 1), STRETCH, self._go, button("Close", self.reject))
        body = top, self.headline, (scenes, 1), self._outcome, Label(basis, "small", wrap=True), footer
        self.setLayout(column(*body, spacing=10, margin=14))
        windows.fit(self, theme.em(48), theme.em(34))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._play()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():
            self._stop()

    def _evening(self) -> Evening:
        return Evening(self._plan, self._players.value(), self._known, self._saved)

    def _is_busy(self) -> bool:
        return self.playing.is_running or self.scaling.is_running

    def _stop(self) -> None:
        if self.scaling.is_running:
            self._outcome.hide()
        self.playing.cancel()
        self.scaling.cancel()

    def _toggle(self) -> None:
        if self._is_busy():
            self._stop()
        else:
            self._play()

    def _play(self) -> None:
        self._stop()
        self._outcome.hide()
        tonight = self._evening()
        self._progress.setRange(0, len(self._plan.scenes))
        self._progress.setFormat("%v of %m scenes")
        self._show_scenes([])
        self.playing.start(lambda workers: evening.forecast(tonight, workers.tally))
        self._show_activity()

    def _show_activity(self) -> None:
        relabel(self._go, "Stop" if self._is_busy() else "Forecast again")
        self._progress.setVisible(self._is_busy())
        if len(self.scenes) < len(self._plan.scenes):
            self.headline.setText("Playing…" if self.playing.is_running else "Stopped before the last scene.")

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, RollkeeperError):
            raise error
        self._say(str(error), "warning")

    def _say(self, text: str, tone: str = "", *offers: QWidget) -> None:
        self.verdict.say(text, tone)
        refill(self._offer, list(offers))
        self._outcome.show()

    def _show_scenes(self, scenes: list[SceneForecast]) -> None:
        self.scenes = scenes
        self._progress.setValue(len(scenes))
        refill(self._rows, [self._row(index, each) for index, each in enumerate(scenes)])
        if len(scenes) == len(self._plan.scenes):
            total, unplayed = sum(map(sum, map(self._parts, scenes))), sum(bool(each.fault) for each in scenes)
            besides = f", besides {names.counted(unplayed, 'fight')} with no forecast" if unplayed else ""
            players = names.counted(self._players.value(), "player")
            self.headline.setText(f"Allow about {_minutes(total)} in all for {players}{besides}.")

    def _parts(self, each: SceneForecast) -> tuple[int, int]:
        """Rounds the story's minutes and the fight's, so that the figures shown add up."""
        return round(each.story_minutes(self._pace)), round(each.fight_minutes(self._pace))

    def _row(self, index: int, each: SceneForecast) -> QWidget:
        story, fight = self._parts(each)
        details = f"Narration and checks: {_minutes(story)}. {each.fault}"
        if each.tally:
            longest = round(each.tally.minutes(self._pace, 0.9))
            details += f"Fight: {_minutes(fight)}" + (f", 1 in 10 over {longest}. " if longest > fight else ". ")
            details += f"The party wins {names.percent(each.wins)}."
        title = Label(f"{each.scene.label}: {_minutes(story + fight)}", "title", wrap=True)
        line = row((column(title, Label(details.strip(), wrap=True), spacing=2), 1), margin=10)
        if each.tally:
            scale = button("Scale", partial(self._scale, index))
            scale.setAccessibleName(f"Scale {each.scene.label}")
            line.addWidget(scale)
        return frame(line, "card")

    def _scale(self, index: int) -> None:
        self._stop()
        tonight, wish = self._evening(), Wish("", self._length.value(), self._wins.value() / 100, self._pace)
        self._scaling_index = index
        self._progress.setRange(0, scaling.MOST_STEPS)
        self._progress.setValue(0)
        self._progress.setFormat("%v tried")
        self._say(f"Scaling {self._plan.scenes[index].label}…")
        self.scaling.start(lambda workers: scaling.search(tonight, index, wish, workers.tally))
        self._show_activity()

    def _note_scaling(self, latest: int | Scaled) -> None:
        if isinstance(latest, int):
            self._progress.setValue(latest)
            return
        result, index = latest.result, self._scaling_index
        told = f"{latest.cast}: about {_minutes(result.minutes)}, and the party wins {names.percent(result.wins)}."
        use = partial(self._use, index, latest.scene, told)
        if result.fits:
            use()
        else:
            self._say(
                f"No scaling meets the wish. The nearest is {told} {latest.shortfall}", "warning", button("Use it", use)
            )

    def _use(self, index: int, scene: Scene, told: str) -> None:
        before = self._plan.scenes[index]
        if self._replace(index, scene):
            undo = button("Undo", lambda: self._replace(index, before))
            self._say(f"{scene.label} now has {told}", "good", undo)

    def _replace(self, index: int, scene: Scene) -> bool:
        changed = self._plan.model_copy(deep=True)
        changed.scenes[index] = scene
        try:
            self._keep(changed.model_copy(deep=True))
        except RollkeeperError as error:
            self._fail(error)
            return False
        self._plan = changed
        self._play()
        return True
