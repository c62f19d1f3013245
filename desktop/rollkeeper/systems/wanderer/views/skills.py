"""The five skills, with the points left."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLabel, QSpinBox, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Problem
from rollkeeper.systems.wanderer import what_if
from rollkeeper.systems.wanderer.character import WandererCharacter
from rollkeeper.systems.wanderer.tables import RULES, find_skill
from rollkeeper.widgets import icons, pointing, theme
from rollkeeper.widgets.controls import button, number_field, step_button
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.problems import ProblemLabel
from rollkeeper.widgets.text import Label, set_tip


class SkillPanel(QWidget):
    edited = Signal(object)

    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._character = WandererCharacter()
        self.points_left, self.problem = Label(role="strong"), ProblemLabel()
        self.ranks: dict[str, QSpinBox] = {}
        self._forget = button("Remove the unknown skills", lambda: self.edited.emit(self._character.ranks))
        layout = column(row(Label("SKILLS", "heading"), STRETCH, self.points_left), spacing=1)
        for skill in RULES.skills:
            rank = self.ranks[skill.name] = number_field(skill.name, 0, RULES.highest_skill, 0)
            rank.setAlignment(Qt.AlignmentFlag.AlignCenter)
            rank.setFixedSize(theme.em(2.6), theme.em(1.45))
            rank.valueChanged.connect(partial(self._set, skill.name))
            picture, name = QLabel(), Label(skill.name)
            picture.setPixmap(icons.icon(skill.glyph, "gold").pixmap(theme.em(1)))
            set_tip(name, skill.text)
            less = step_button(rank, -1, f"Lower {skill.name}")
            more = step_button(rank, 1, f"Raise {skill.name}")
            for step in (less, more):
                step.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The arrow keys do the same in the field.
                step.setFixedHeight(theme.em(1.45))
            pointing.explain(notices, partial(self._what_if, skill.name), name, rank, more)
            layout.addLayout(row(picture, (name, 1), less, rank, more, spacing=4))
        layout.addWidget(self.problem)
        layout.addWidget(self._forget)
        self.setLayout(layout)

    def show_character(self, character: WandererCharacter, problems: list[Problem]) -> None:
        self._character, left = character, character.points_left
        for name, value in character.ranks.items():
            with QSignalBlocker(rank := self.ranks[name]):
                # A file may hold an illegal rank. It is shown as it is, and can be stepped back.
                rank.setRange(min(0, value), max(RULES.highest_skill, value))
                if rank.value() != value:
                    rank.setValue(value)
        if left < 0:
            self.points_left.say(f"{names.counted(-left, 'point')} too many", "bad")
        else:
            self.points_left.say(f"{names.counted(left, 'point')} left", "warning" if left else "good")
        self.problem.show_problems([p for p in problems if p.severity == "illegal"], "skills")
        self._forget.setHidden(all(map(find_skill, character.skills)))

    def _what_if(self, skill: str) -> str:
        return what_if.of_skill_point(skill, self._character.ranks[skill])

    def _set(self, name: str, value: int) -> None:
        unknown = {key: rank for key, rank in self._character.skills.items() if not find_skill(key)}
        self.edited.emit({**self._character.ranks, name: value, **unknown})
