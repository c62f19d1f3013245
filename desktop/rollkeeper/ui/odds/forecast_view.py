"""The forecast of the open battle, and fitting it to the time there is."""

from collections import Counter
from collections.abc import Collection
from functools import partial

from PySide6.QtWidgets import QProgressBar, QWidget

from rollkeeper import systems
from rollkeeper.app.forecast import GUESSED_PACE, Pace, fitting, pace, shortfall
from rollkeeper.app.forecast.fitting import Candidate
from rollkeeper.app.forecast.tally import Tally, quantile
from rollkeeper.app.forecast.workers import Job, turn_phases_on
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.core.model.data import PARTY, Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.play.simulation import LAST_ROUND
from rollkeeper.ui.common import pages
from rollkeeper.ui.common.page import Page
from rollkeeper.ui.odds.background import Background
from rollkeeper.ui.odds.pace_field import PaceField
from rollkeeper.ui.odds.phase_saving import PhaseSaving
from rollkeeper.widgets import theme
from rollkeeper.widgets.charts import ChartCard
from rollkeeper.widgets.controls import DropDown, button, number_field, relabel
from rollkeeper.widgets.empty import empty_state
from rollkeeper.widgets.layouts import STRETCH, column, finish_layouts, frame, refill, row, scrolling
from rollkeeper.widgets.text import Label

BATTLES = 2000
_MOST_BARS = 12


def _spread(rounds: Counter[int]) -> list[tuple[str, float]]:
    first, last = min(rounds), max(rounds)
    width = 1 + (last - first) // _MOST_BARS
    spans = (range(start, start + width) for start in range(first, last + 1, width))
    return [(f"{s[0]}–{s[-1]}" if width > 1 else str(s[0]), sum(rounds[n] for n in s) / rounds.total()) for s in spans]


def _falls(tally: Tally, people: Collection[Combatant]) -> list[tuple[str, float]]:
    """Lists the players first, and gives those who stay up one line between them."""
    bars = []
    for is_player, noun in ((True, "players"), (False, "NPCs")):
        group = [(c.name, tally.falls[c.id] / tally.battles) for c in people if c.is_player == is_player]
        group.sort(key=lambda bar: -bar[1])
        if (safe := sum(not share for _, share in group)) > 1:
            title = f"All {safe} {noun}" if safe == len(group) else f"{safe} other {noun}"
            group[-safe:] = [(title, 0)]
        bars += group
    return bars


def _describe(candidate: Candidate) -> str:
    margin = 100 * candidate.tally.margin(*candidate.sides)
    return (
        f"{candidate.count} × {candidate.wish.kind} with {candidate.hp} HP: about {candidate.minutes:.0f} minutes, "
        f"and the party wins {names.percent(candidate.wins)} ± {margin:.0f}."
    )


class ForecastView(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._workspace, self._notices = page.workspace, page.notices
        self._state: State | None = None
        self._job: Job | None = None
        self._candidates: list[Candidate] = []
        self._tried: dict[tuple[int, int], Candidate] = {}
        self.tally: Tally | None = None
        self.playing, self.fitting = Background(self), Background(self)
        self.playing.progressed.connect(self._show_tally)
        self.fitting.progressed.connect(self._note_candidates)
        self.fitting.ended.connect(self._show_candidates)
        for each in (self.playing, self.fitting):
            each.ended.connect(self._show_buttons)
            each.failed.connect(self._fail)

        self.battles = number_field("Battles", 10, 1_000_000, BATTLES)
        self._seed = number_field("Seed", 0, 999_999_999, 1)
        self._paces = (
            PaceField(page, pace.TURN, page.workspace.settings.turn_seconds, GUESSED_PACE.turn),
            PaceField(page, pace.PHASE, page.workspace.settings.phase_seconds, GUESSED_PACE.phase),
        )
        for field in self._paces:
            field.changed.connect(self._price_again)
        self.saving = PhaseSaving(self, self._pace, self._turn_phases_on)
        self.playing.ended.connect(self._compare_with_phases)
        self._pace_note, self._tactics = Label(role="small", wrap=True), Label(role="small", wrap=True)
        self._go, self._fit = button("", self._toggle_playing, role="primary"), button("", self._toggle_fitting)
        self._kind = DropDown("NPC to vary")
        self._minutes, self._wins = number_field("Minutes", 1, 1440, 45), number_field("Party wins, %", 1, 100, 80)
        self._progress = QProgressBar()
        self.headline, self.verdict, self._proposals = Label(role="title", wrap=True), Label(wrap=True), column()
        self.wins, self.rounds, self.falls = map(ChartCard, ("Who wins", "Rounds", "Who goes down"))

        def panel(title: str, controls: list[QWidget], *rest: QWidget) -> QWidget:
            lines = (row((Label(each.accessibleName(), "dim"), 1), (each, 1)) for each in controls)
            return frame(column(Label(title, "title"), *lines, *rest, margin=10), "panel")

        fields: list[QWidget] = [self.battles, self._seed, *(each.box for each in self._paces)]
        open_battle = panel("The open battle", fields, self._pace_note, self._go)
        fit_to_time = panel("Fit to time", [self._minutes, self._wins, self._kind], self._fit)
        side = scrolling(column(open_battle, fit_to_time, STRETCH, spacing=8))
        side.setFixedWidth(theme.em(15.5))
        self._fitted = frame(column(self.verdict, self._proposals, margin=10), "card")
        self._charts = frame(row((column(self.wins, (self.rounds, 1), spacing=8), 1), (self.falls, 1), spacing=8))
        results = column(
            self.headline,
            self._progress,
            self.saving.card,
            self._fitted,
            self._charts,
            self._tactics,
            STRETCH,
            spacing=8,
        )
        self._body = frame(row(side, (scrolling(results), 1), spacing=10))
        self.reason = Label(wrap=True)
        to_battle = button("Go to the battle", partial(page.main.visit, pages.BATTLE), "sword_cross")
        self._nothing = empty_state("crystal_ball", "Nothing to forecast yet", "", self.reason, to_battle)
        self.setLayout(column(self._body, self._nothing))
        self._show_buttons()

    def _pace(self) -> Pace:
        return Pace(*(each.seconds for each in self._paces))

    def follow_the_battle(self) -> None:
        """Forecasts the open battle afresh if it has changed."""
        encounter = self._workspace.encounter
        if encounter.state is self._state and self.tally is not None:
            return
        if encounter.state is not self._state:
            self.fitting.cancel()
            self._fitted.hide()
            measured = pace.measured(self._workspace)
            for each in self._paces:
                each.set_measured(measured.get(each.unit))
            kinds = fitting.kinds(encounter.state)
            self._kind.set_choices({kind: kind for kind in kinds}, next(iter(kinds), ""))
        elif self.playing.is_running:
            return
        self._state = encounter.state
        self._show_pace()
        self._play()

    def stop(self) -> None:
        self.playing.cancel()
        self.fitting.cancel()
        self.saving.playing.cancel()

    def _new_job(self) -> Job | None:
        encounter = self._workspace.encounter
        try:
            self._job = Job.of(
                encounter.system.key, encounter.state, self._seed.value(), encounter.bestiary.everything()
            )
        except RollkeeperError as error:
            self._fail(error)
            return None
        self._body.show()
        self._nothing.hide()
        self._tactics.setText(f"Our tactics: {systems.tactics(encounter.system.key).about}")
        return self._job

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, RollkeeperError):
            raise error
        self.stop()
        self.tally = None
        self._body.hide()
        self._nothing.show()
        self.reason.setText(str(error))

    def _play(self) -> None:
        self.tally, battles = None, self.battles.value()
        self.saving.clear()
        if job := self._new_job():
            self.headline.setText("Playing…")
            self._charts.hide()
            self._progress.setRange(0, battles)
            self._progress.setValue(0)
            self._progress.setFormat("%v of %m battles")
            self.playing.start(lambda workers: workers.sharpening(job, battles))
            self._show_buttons()

    def _toggle_playing(self) -> None:
        if self.playing.is_running:
            self.playing.cancel()
            self.headline.setText(self.headline.text() if self.tally else "Stopped.")
        else:
            self.fitting.cancel()
            self._play()

    def _toggle_fitting(self) -> None:
        if self.fitting.is_running:
            self.fitting.cancel()
        elif job := self._new_job():
            self.playing.cancel()
            wish = fitting.Wish(self._kind.value, self._minutes.value(), self._wins.value() / 100, self._pace())
            self._tried = {}
            self._note_candidates([])
            self.fitting.start(lambda workers: fitting.search(job, wish, workers.tally))
            self._show_buttons()

    def _show_buttons(self) -> None:
        relabel(self._go, "Stop" if self.playing.is_running else "Forecast the battle")
        relabel(self._fit, "Stop looking" if self.fitting.is_running else "Find a fit")
        self._progress.setHidden(not self.playing.is_running)

    def _show_pace(self) -> None:
        self._pace_note.setText(" ".join(each.note for each in self._paces))

    def _price_again(self) -> None:
        self._show_pace()
        self.saving.refresh()
        if self.tally:
            self._show_tally(self.tally)

    def _compare_with_phases(self, finished: bool) -> None:
        if finished and self._job is not None and self.tally is not None:
            self.saving.compare(self._job, self.tally)

    def _turn_phases_on(self) -> None:
        with self._notices.guarding():
            encounter = self._workspace.encounter
            when = "from the next round" if encounter.state.order else "in this battle"
            encounter.do(turn_phases_on)
            self._notices.say(f"Each side acts together {when}. Undo, in the battle, takes it back.")
            self.follow_the_battle()

    def _show_tally(self, tally: Tally) -> None:
        assert self._job is not None
        self.tally, people = tally, self._job.start.combatants.values()
        present = (*(c.side for c in people), *filter(None, tally.wins))  # A trigger may have brought another side.
        sides = {side: "The party" if side == PARTY else side.capitalize() for side in present}
        outcomes = dict[str | None, str](sides.items()) | ({None: "Stalemate"} if tally.wins[None] else {})
        self._progress.setValue(tally.battles)
        self.wins.chart.show_bars(
            [(title, tally.share(side)) for side, title in outcomes.items()],
            [f" ± {100 * tally.margin(side):.1f}" for side in outcomes],
        )
        stalemates = f" A stalemate is one still going after {LAST_ROUND} rounds." if tally.wins[None] else ""
        self.wins.note.say(f"Of {names.counted(tally.battles, 'battle')}, with margins at 95% confidence.{stalemates}")
        self.rounds.chart.show_bars(_spread(tally.rounds))
        self.rounds.note.say(
            f"Half end within {quantile(tally.rounds, 0.5)}, and 9 in 10 within {quantile(tally.rounds, 0.9)}."
        )
        self.falls.chart.show_bars(_falls(tally, people))
        self.falls.note.say("At any time in the battle, revived or not.")
        leader = max(self._job.players_sides or sides, key=tally.share)
        median, most = (tally.minutes(self._pace(), share) for share in (0.5, 0.9))
        always_wins = len(tally.wins) <= 1 and tally.wins[leader]
        often = "every battle played" if always_wins else f"{names.percent(tally.share(leader))} of the time"
        self.headline.setText(
            f"{sides[leader]} {'wins' if leader == PARTY else 'win'} {often}. "
            f"Allow about {median:.0f} minutes; 1 battle in 10 takes over {most:.0f}."
        )
        self._charts.show()
        finish_layouts()

    def _note_candidates(self, candidates: list[Candidate]) -> None:
        self._candidates = candidates
        self._tried |= {(each.count, each.hp): each for each in candidates}
        self.verdict.say(f"Looking… {names.counted(len(self._tried), 'candidate')} tried.")
        refill(self._proposals, [])
        self._fitted.show()
        finish_layouts()

    def _show_candidates(self, finished: bool) -> None:
        self._fitted.setHidden(not finished)
        if not finished:
            return
        good = [candidate for candidate in self._candidates if candidate.fits]
        slack = f"within {fitting.TIME_SLACK:.0%} of the time and {100 * fitting.WIN_SLACK:.0f} points of the odds"
        near = [candidate for candidate in self._candidates if candidate.is_near] or self._candidates[:1]
        if good:
            self.verdict.say(f"Of {len(self._tried)} tried, these come {slack}:", "good")
        else:
            why = shortfall.explain(list(self._tried.values()))
            lead_in = f" {shortfall.advice(near[0])} The nearest:"
            self.verdict.say(f"None fits, of {len(self._tried)} tried. {why}{lead_in}", "warning")
        lines = (
            row((Label(_describe(each), wrap=True), 1), button("Use it", partial(self._use, each)))
            for each in good or near
        )
        refill(self._proposals, list(map(frame, lines)))
        finish_layouts()

    def _use(self, candidate: Candidate) -> None:
        kind, count, hp = candidate.wish.kind, candidate.count, candidate.hp
        with self._notices.guarding():
            self._workspace.encounter.do(lambda context: fitting.recast(context, kind, count, hp))
            self._notices.say(f"The battle now has {count} × {kind} with {hp} HP. Undo, in the battle, takes it back.")
            self.follow_the_battle()
