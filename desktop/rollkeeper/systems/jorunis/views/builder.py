"""The builder: a row of steps, the step in hand, and the stats and pools beside it."""

from PySide6.QtWidgets import QWidget

from rollkeeper.core.model.character import standing
from rollkeeper.systems.jorunis import creation
from rollkeeper.systems.jorunis.character import JorunisCharacter
from rollkeeper.systems.jorunis.views.draft import Bound, Draft
from rollkeeper.systems.jorunis.views.steps import CREATION_STEPS, STEPS
from rollkeeper.systems.jorunis.views.totals import Totals
from rollkeeper.widgets import icons
from rollkeeper.widgets.builder import Editor
from rollkeeper.widgets.controls import Choices, button, relabel
from rollkeeper.widgets.fitting import Stack
from rollkeeper.widgets.layouts import STRETCH, column, frame, row, scrolling
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.problems import ProblemLabel
from rollkeeper.widgets.text import Label, set_tip

_MOST_PROBLEMS = 4
_IN_PLAY = {"Experience": "star", "Wounds": "bandage"}


class JorunisBuilder(Editor[JorunisCharacter]):
    def __init__(self, notices: Notices) -> None:
        super().__init__(JorunisCharacter(), creation.problems)
        self._draft = Draft(self, notices)
        self._pages: dict[int, tuple[QWidget, Bound]] = {}  # Each is made when it is first shown.
        self._tabs, self._stack = Choices([step.title for step in STEPS], "tab"), Stack()
        self._tabs.chosen.connect(self._show_step)
        for tab, step in zip(self._tabs.buttons, STEPS, strict=True):
            tab.setStyleSheet("padding: 8px 5px")
            tab.setAccessibleName(f"Step: {step.title}")
        self._title, self._advice = Label(role="title"), Label(role="small", wrap=True)
        self._problems, self._totals = ProblemLabel(), Totals()
        self._next = button("", lambda: self._tabs.choose(self._tabs.index + 1), "arrow_right", "primary")
        footer = row((self._problems, 100), STRETCH, self._next)
        page = frame(column(self._title, self._advice, (self._stack, 1), footer, margin=10), "panel")
        self.setLayout(column(row(self._tabs, STRETCH), (row((page, 1), self._totals, spacing=8), 1)))

    def refresh(self) -> None:
        self._draft.read()
        self._totals.show_character(self.character)
        self._show_step()

    def _show_step(self) -> None:
        index, draft = self._tabs.index, self._draft
        if index not in self._pages:
            bound = Bound(draft)
            self._pages[index] = scrolling(column(*STEPS[index].make(bound), STRETCH, spacing=8), clips=False), bound
            self._stack.add(self._pages[index][0])
        self._pages[index][1].refresh()
        self._stack.show_only(self._pages[index][0])
        title = STEPS[index].title
        self._title.setText(f"Step {index + 1} of {CREATION_STEPS}: {title}" if index < CREATION_STEPS else title)
        self._advice.setText(STEPS[index].advice)
        self._next.setHidden(index >= CREATION_STEPS - 1)
        relabel(self._next, f"Next: {STEPS[(index + 1) % len(STEPS)].title}")
        for number, (tab, step) in enumerate(zip(self._tabs.buttons, STEPS, strict=True), 1):
            found = [problem for problem in self.problems if step.has(draft.own, problem)]
            glyph = _IN_PLAY.get(step.title) or f"numeric_{number}_circle{'_outline' if found else ''}"
            is_illegal = standing(found) == "illegal"
            tab.setIcon(icons.icon("alert", "bad") if is_illegal else icons.icon(glyph, "dim" if found else "gold"))
            set_tip(tab, "\n".join(problem.message for problem in found))
        # What breaks a rule is shown on every step, since a change here can overspend a pool elsewhere.
        shown = [p for p in self.problems if p.severity == "illegal"]
        shown = shown or [p for p in self.problems if STEPS[index].has(draft.own, p)]
        self._problems.show_problems(shown[:_MOST_PROBLEMS], *(problem.place for problem in shown))
