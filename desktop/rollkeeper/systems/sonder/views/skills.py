"""Main skills, sub-skills and focus."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSpinBox, QWidget

from rollkeeper.core.common import names
from rollkeeper.systems.sonder import what_if
from rollkeeper.systems.sonder.character import SonderCharacter
from rollkeeper.systems.sonder.tables import RULES, find
from rollkeeper.widgets import pointing, theme
from rollkeeper.widgets.builder import Editor
from rollkeeper.widgets.controls import button, field, number_field
from rollkeeper.widgets.forms import show_number, steppers
from rollkeeper.widgets.layouts import STRETCH, column, frame, heading_row, refill, row
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.text import ElidedLabel, Label

_NUMBER_WIDTH, _STEP_WIDTH, _PRICE_WIDTH = 1.9, 1.3, 1.3


class SkillPanel(Editor[SonderCharacter]):
    def __init__(self, notices: Notices) -> None:
        super().__init__(SonderCharacter())
        self._notices = notices
        self._listed: list[str] = []
        self._boxes: dict[tuple[str, str], QSpinBox] = {}
        self._points, self._rows = ElidedLabel(role="strong"), column(spacing=1)
        self._budget = number_field("The host's budget", 0, 999, 0, unset="None")
        self._budget.valueChanged.connect(lambda value: self.change({"budget": value}))
        self._new = field("Your own sub-skill", "Add your own sub-skill, then Enter")
        self._new.returnPressed.connect(self._add)
        self._forget = button("Remove the unknown skills", lambda: self._keep_only(self.character.own_skills))
        self._budget.setFixedWidth(theme.em(3.3))
        self._prices: dict[tuple[str, str], Label] = {}
        lowest = RULES.starting_points - 1  # It stands for no point-buy.
        earned = self.number(number_field("Points earned", lowest, RULES.most_points, lowest, unset="None"), "points")
        earned.setFixedWidth(theme.em(3.3))
        earned.setKeyboardTracking(False)
        heading = row((self._points, 1), Label("Earned", "small"), earned)
        self._budget_row = frame(row(STRETCH, Label("Budget", "small"), self._budget))
        self._legend = Label("The small numbers are the next prices.", "small", wrap=True)
        faults = self.problem_label("points", "skills", "focus", "own_skills")
        self.setLayout(
            column(
                heading, self._budget_row, self._legend, faults, self._forget, self._rows, self._new, STRETCH, spacing=4
            )
        )

    def refresh(self) -> None:
        character = self.character
        if character.all_skills != self._listed:
            self._listed, self._boxes, self._prices = character.all_skills, {}, {}
            subs = frame(heading_row("SUB-SKILLS", Label("FOCUS", "heading")))
            mains = map(self._row, RULES.main_skills)
            refill(self._rows, [Label("MAIN SKILLS", "heading"), *mains, subs, *map(self._row, character.sub_skills)])
        for (key, skill), box in self._boxes.items():
            show_number(box, character.rank(skill) if key == "skills" else character.focus_in(skill))
        show_number(self._budget, character.budget)
        self._budget_row.setHidden(character.points is not None and not character.budget)
        self._legend.setHidden(character.points is None)
        left = character.budget - character.ranks if character.points is None else character.points - character.spent
        for (key, skill), label in self._prices.items():
            price = None if character.points is None else character.next_price(skill, focus=key == "focus")
            label.setText("" if price is None else str(price))
            label.setEnabled(price is not None and price <= left)
        if character.budget or character.points is not None:
            self._points.say(f"{names.counted(left, 'point')} left", "bad" if left < 0 else "")
        else:
            self._points.say(f"{names.counted(character.ranks, 'point')} spent")
        self._forget.setHidden(all(find(name, self._listed) for name in (*character.skills, *character.focus)))

    def _box(self, key: str, skill: str, name: str, highest: int) -> QSpinBox:
        box = self._boxes[key, skill] = number_field(name, 0, highest, 0)
        box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        box.setFixedSize(theme.em(_NUMBER_WIDTH), theme.em(1.45))
        box.valueChanged.connect(partial(self._set, key, skill))
        pointing.explain(self._notices, partial(self._what_if, skill, focus=key == "focus"), box)
        return box

    def _price(self, key: str, skill: str, name: str) -> Label:
        label = self._prices[key, skill] = Label(role="small")
        label.setAccessibleDescription(f"The price of the next point of {name}")
        label.setFixedWidth(theme.em(_PRICE_WIDTH))
        return label

    def _what_if(self, skill: str, *, focus: bool = False) -> str:
        return what_if.of_skill_point(self.character, skill, focus=focus)

    def _row(self, skill: str) -> QWidget:
        rank = self._box("skills", skill, skill, RULES.highest_skill)
        steps = steppers(rank)
        for step in steps:
            step.setFixedSize(theme.em(_STEP_WIDTH), theme.em(1.45))
        pointing.explain(self._notices, partial(self._what_if, skill), steps[1])
        line = row((ElidedLabel(skill, "strong" if skill in RULES.main_skills else ""), 1), spacing=2)
        if skill in self.character.own_skills and skill not in RULES.sub_skills:
            others = [own for own in self.character.own_skills if own != skill]
            line.addWidget(button("", partial(self._keep_only, others), "close", "flat", f"Remove {skill}"))
        for widget in (steps[0], rank, steps[1], self._price("skills", skill, skill)):
            line.addWidget(widget)
        if skill in RULES.main_skills:
            line.addSpacing(theme.em(_NUMBER_WIDTH) + theme.em(_PRICE_WIDTH) + 4)
        else:
            line.addWidget(self._box("focus", skill, f"Focus in {skill}", RULES.highest_focus))
            line.addWidget(self._price("focus", skill, f"focus in {skill}"))
        return frame(line)

    def _set(self, key: str, skill: str, value: int) -> None:
        others = {name: rank for name, rank in getattr(self.character, key).items() if not find(name, [skill])}
        self.change({key: others | ({skill: value} if value else {})})

    def _add(self) -> None:
        name = names.one_line(self._new.text().replace("+", " "))[:40]
        if names.squash(name) and not find(name, self._listed):
            self._new.clear()
            self.change({"own_skills": [*self.character.own_skills, name]})

    def _keep_only(self, own_skills: list[str]) -> None:
        known = [*RULES.main_skills, *RULES.sub_skills, *own_skills]
        kept = {
            key: {n: r for n, r in getattr(self.character, key).items() if find(n, known)}
            for key in ("skills", "focus")
        }
        self.change({"own_skills": own_skills, **kept})
