"""The builder: attributes, then traits and powers, then what follows from them."""

from PySide6.QtWidgets import QGridLayout, QWidget

from rollkeeper.systems.sdn import character as keys
from rollkeeper.systems.sdn import odds, tables
from rollkeeper.systems.sdn.character import NUMBERS, SdnCharacter, problems
from rollkeeper.systems.sdn.sheet import Stats, shown
from rollkeeper.systems.sdn.views.abilities import AbilityList
from rollkeeper.systems.sdn.views.attributes import AttributePanel
from rollkeeper.systems.sdn.views.sheet_form import Adjustments
from rollkeeper.widgets import text
from rollkeeper.widgets.builder import Editor, three_columns
from rollkeeper.widgets.controls import number_field
from rollkeeper.widgets.forms import named
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.text import Label

_DEFENCES = range(1, 7)


class _Figures(QWidget):
    """Shows a titled table of three columns, whose labels are made once."""

    def __init__(self, *header: str) -> None:
        super().__init__()
        self._grid, self._cells = QGridLayout(), dict[tuple[int, int], Label]()
        self._grid.setVerticalSpacing(3)
        for place, title in enumerate(header):
            self._grid.addWidget(Label(title, "heading"), 0, place, text.RIGHT if place else text.LEFT)
        self.setLayout(column(self._grid))

    def show_rows(self, rows: list[tuple[str, str, str]]) -> None:
        for line, cells in enumerate(rows, 1):
            for place, words in enumerate(cells):
                if (line, place) not in self._cells:
                    label = self._cells[line, place] = Label(role=("dim", "strong", "")[place])
                    self._grid.addWidget(label, line, place, text.RIGHT if place else text.LEFT)
                self._cells[line, place].setText(words)
            self._cells[line, 0].setAccessibleName(f"{cells[0]}: {cells[1]}, {cells[2]}")


def _figures(stats: Stats) -> dict[str, str]:
    initiative = f"d{tables.SIDES}{tables.signed(stats.score(tables.MOBILITY) or 0)}"
    return {**stats.figures, "Initiative": initiative, **{name: shown(stats.score(name)) for name in tables.ATTRIBUTES}}


def _attack_odds(stats: Stats, defence: int) -> tuple[str, str, str]:
    target, damage = (stats.score(tables.COMBAT) or 0) - defence, stats.damage()
    if damage is None or not tables.can_succeed(target):
        return f"Defence {defence}", "never", "–"
    mean = odds.mean_damage(target, damage)
    return f"Defence {defence}", f"{float(odds.success_chance(target)):.0%}", f"{float(mean):.1f}"


def _injury(maximum: int | None) -> str:
    if maximum is None or maximum < 1:
        return "Injured at half Health."
    half = tables.halved(maximum, up=False)
    return f"Injured at {half} Health or less." if half else "Any damage downs you."


class SdnBuilder(Editor[SdnCharacter]):
    def __init__(self, notices: Notices) -> None:
        super().__init__(SdnCharacter(), problems)
        level = self.number(number_field(*NUMBERS[keys.LEVEL], 1), keys.LEVEL)
        health = number_field("Maximum Health", 0, NUMBERS[keys.MAX_HEALTH][2], 0, unset="Not set")
        npc, attributes = self.flag("An NPC, with no budget", "npc"), self.part(AttributePanel(notices))
        self._traits, self._powers = self.part(AbilityList(keys.TRAITS)), self.part(AbilityList(keys.POWERS))
        self._adjustments = Adjustments()
        self._adjustments.edited.connect(self.change)
        self._headline, self._injury = Label(role="title", wrap=True), Label(role="dim", wrap=True)
        self._figures, self._attacks = _Figures("", "WELL", "INJURED"), _Figures("ATTACKING", "HITS", "MEAN")

        basics = row((named(level), 1), (named(self.number(health, keys.MAX_HEALTH)), 2))
        left = column(attributes, basics, self.problem_label(keys.LEVEL, keys.MAX_HEALTH), npc, STRETCH, spacing=10)
        faults = self.problem_label(*self._adjustments.values())
        changes = column(Label("WHAT THEY CHANGE", "heading"), self._adjustments, faults, spacing=3)
        middle = column(self._traits, self._powers, changes, STRETCH, spacing=8)
        about = "Mean is the damage of an average attack, misses included. Halving follows our rulings."
        top = column(self._headline, self._injury, spacing=2)
        right = column(top, self._figures, self._attacks, Label(about, "small", wrap=True), STRETCH, spacing=14)
        self.setLayout(three_columns(left, middle, right, (13.5, 11, 14)))

    def refresh(self) -> None:
        character = self.character
        self._adjustments.show_values(dict(character))

        well, injured = Stats.of_character(character), _figures(Stats.of_character(character, injured=True))
        self._headline.setText(f"Level {character.level} · Health {shown(character.max_health)}")
        self._injury.setText(_injury(character.max_health))
        self._figures.show_rows([(label, value, injured[label]) for label, value in _figures(well).items()])
        self._attacks.show_rows([_attack_odds(well, defence) for defence in _DEFENCES])
