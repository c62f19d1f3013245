"""The five attributes, each with the odds of its check."""

from functools import partial

from PySide6.QtWidgets import QLayout, QSpinBox

from rollkeeper.core.common import names
from rollkeeper.systems.sdn import odds, tables
from rollkeeper.systems.sdn.character import HIGHEST_SCORE, SdnCharacter
from rollkeeper.systems.sdn.views.odds_bar import OddsBar
from rollkeeper.widgets import icons, pointing, theme
from rollkeeper.widgets.builder import Editor
from rollkeeper.widgets.controls import button, number_field
from rollkeeper.widgets.forms import show_number, steppers
from rollkeeper.widgets.layouts import column, heading_row, row
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.pips import Pips
from rollkeeper.widgets.problems import ProblemLabel
from rollkeeper.widgets.text import Label


class AttributePanel(Editor[SdnCharacter]):
    def __init__(self, notices: Notices) -> None:
        super().__init__(SdnCharacter())
        self._notices = notices
        self._boxes, self._bars = dict[str, QSpinBox](), dict[str, OddsBar]()
        self._points, self._pips = Label(role="strong"), Pips("Points left", orbs=True)
        self._problem = ProblemLabel()
        self._forget = button(
            "Remove the unknown attributes", lambda: self.change({"attributes": self.character.scores})
        )
        heading = heading_row("ATTRIBUTES", self._pips, self._points, spacing=4)
        legend = Label("Each bar is a check: Heroic, Villainous or Failure.", "small", wrap=True)
        lines = map(self._line, tables.ATTRIBUTES)
        self.setLayout(column(heading, *lines, legend, self._problem, self._forget, spacing=9))

    def _line(self, name: str) -> QLayout:
        box = self._boxes[name] = number_field(name, tables.FIRST_SCORE, HIGHEST_SCORE, tables.FIRST_SCORE)
        box.setFont(theme.font(1.2, bold=True))
        box.setFixedWidth(theme.em(2.6))
        box.valueChanged.connect(partial(self._set, name))
        less, more = steppers(box)
        pointing.explain(self._notices, partial(self._what_if, name), box, more)
        self._bars[name] = OddsBar(f"Odds of {name}")
        top = row(icons.picture(tables.GLYPHS[name], 1.2), (Label(name, "strong"), 1), less, box, more, spacing=4)
        return column(top, self._bars[name], spacing=3)

    def refresh(self) -> None:
        character, left = self.character, self.character.points_left
        for name, score in character.scores.items():
            show_number(self._boxes[name], score)
            self._bars[name].show_target(score)
        self._pips.show_value(max(left, 0), tables.POINTS)
        self._pips.setHidden(not character.is_new or left < 0)
        if not character.is_new:
            self._points.say("No budget")
        elif left < 0:
            self._points.say(f"{names.counted(-left, 'point')} too many", "bad")
        else:
            self._points.say(f"{left} left", "warning" if left else "good")
        self._problem.show_problems([each for each in self.problems if each.severity == "illegal"], "attributes")
        self._forget.setHidden(all(map(tables.find_attribute, character.attributes)))

    def _what_if(self, name: str) -> str:
        now, then = (odds.check_odds(self.character.scores[name] + more) for more in (0, 1))
        shifts = (f"{result} {names.percent(now[result])} → {names.percent(then[result])}" for result in now)
        return f"One more point of {name}, in a check: {', '.join(shifts)}."

    def _set(self, name: str, score: int) -> None:
        unknown = {key: value for key, value in self.character.attributes.items() if not tables.find_attribute(key)}
        self.change({"attributes": {**self.character.scores, name: score, **unknown}}, name)
