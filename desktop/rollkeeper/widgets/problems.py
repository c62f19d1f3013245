"""A character's problems, shown where they occur."""

import re
from collections.abc import Iterable

from rollkeeper.core.model.character import Problem
from rollkeeper.widgets.text import Label


class ProblemLabel(Label):
    def __init__(self) -> None:
        super().__init__(role="small", wrap=True)
        self.hide()

    def show_problems(self, problems: Iterable[Problem], *places: str) -> None:
        here = [p for p in problems if p.place in places or re.split(r"[.\[]", p.place)[0] in places]
        mood = "bad" if any(p.severity == "illegal" for p in here) else "warning"
        self.say(" ".join(problem.message for problem in here), mood)
