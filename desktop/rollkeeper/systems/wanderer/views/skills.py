"""The five skills, with the points left."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSpinBox

from rollkeeper.core.common import names
from rollkeeper.systems.wanderer.character import WandererCharacter
from rollkeeper.systems.wanderer.tables import RULES, find_skill
from rollkeeper.widgets import icons, pointing, theme
from rollkeeper.widgets.builder import Editor
from rollkeeper.widgets.controls import button, number_field
from rollkeeper.widgets.forms import show_number, steppers
from rollkeeper.widgets.layouts import column, heading_row, row
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.problems import ProblemLabel
from rollkeeper.widgets.text import Label, set_tip


class SkillPanel(Editor[WandererCharacter]):
    def __init__(self, notices: Notices) -> None:
        super().__init__(WandererCharacter())
        self.points_left, self.problem = Label(role="strong"), ProblemLabel()
        self.ranks: dict[str, QSpinBox] = {}
        self._forget = button("Remove the unknown skills", lambda: self.change({"skills": self.character.ranks}))
        layout = column(heading_row("SKILLS", self.points_left), spacing=1)
        for skill in RULES.skills:
            rank = self.ranks[skill.name] = number_field(skill.name, 0, RULES.highest_skill, 0)
            rank.setFixedSize(theme.em(2.6), theme.em(1.45))
            rank.valueChanged.connect(partial(self._set, skill.name))
            picture, name = icons.picture(skill.glyph, 1), Label(skill.name)
            set_tip(name, skill.text)
            less, more = steppers(rank)
            for step in (less, more):
                step.setFixedHeight(theme.em(1.45))
            pointing.explain(notices, partial(self._what_if, skill.name), name, rank, more)
            layout.addLayout(row(picture, (name, 1), less, rank, more, spacing=4))
        layout.addWidget(self.problem)
        layout.addWidget(self._forget)
        self.setLayout(layout)

    def refresh(self) -> None:
        character, left = self.character, self.character.points_left
        for name, value in character.ranks.items():
            with QSignalBlocker(rank := self.ranks[name]):
                # The range narrows again once an illegal rank from a file has been stepped back.
                rank.setRange(min(0, value), max(RULES.highest_skill, value))
            show_number(rank, value)
        if left < 0:
            self.points_left.say(f"{names.counted(-left, 'point')} too many", "bad")
        else:
            self.points_left.say(f"{names.counted(left, 'point')} left", "warning" if left else "good")
        self.problem.show_problems([p for p in self.problems if p.severity == "illegal"], "skills")
        self._forget.setHidden(all(map(find_skill, character.skills)))

    def _what_if(self, skill: str) -> str:
        from rollkeeper.systems.wanderer import what_if  # It loads the engine, which launch does not need.

        return what_if.of_skill_point(skill, self.character.ranks[skill])

    def _set(self, name: str, value: int) -> None:
        unknown = {key: rank for key, rank in self.character.skills.items() if not find_skill(key)}
        self.change({"skills": {**self.character.ranks, name: value, **unknown}})
