"""The builder: attributes, then traits and powers, then what follows from them."""

from itertools import pairwise

from PySide6.QtWidgets import QGridLayout, QWidget

from rollkeeper.core.model.character import Character
from rollkeeper.systems.sdn import character as keys
from rollkeeper.systems.sdn import odds, tables
from rollkeeper.systems.sdn.character import NUMBERS, SdnCharacter, problems
from rollkeeper.systems.sdn.sheet import Stats, shown
from rollkeeper.systems.sdn.views.abilities import AbilityList
from rollkeeper.systems.sdn.views.attributes import AttributePanel
from rollkeeper.systems.sdn.views.odds_bar import show_number
from rollkeeper.systems.sdn.views.sheet_form import Adjustments
from rollkeeper.widgets import text, theme
from rollkeeper.widgets.controls import check_box, number_field
from rollkeeper.widgets.layouts import STRETCH, column, frame, row, scrolling, titled
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.problems import ProblemLabel
from rollkeeper.widgets.system_views import Builder
from rollkeeper.widgets.text import Label

_DEFENCES = range(1, 7)


class _Figures(QWidget):
    """A titled table of three columns, whose labels are made once."""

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
    return (
        f"Injured at {half} Health or less." if (half := tables.halved(maximum, up=False)) else "Any damage downs you."
    )


class SdnBuilder(Builder):
    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._character = SdnCharacter()
        self._level = number_field(*NUMBERS[keys.LEVEL], 1)
        self._level.valueChanged.connect(lambda level: self._edit({keys.LEVEL: level}, keys.LEVEL))
        self._health = number_field("Maximum Health", 0, NUMBERS[keys.MAX_HEALTH][2], 0, unset="Not set")
        self._health.valueChanged.connect(lambda most: self._edit({keys.MAX_HEALTH: most or None}, keys.MAX_HEALTH))
        self._npc = check_box("An NPC, with no budget")
        self._npc.clicked.connect(lambda: self._edit({"npc": self._npc.isChecked()}))
        self._attributes, self._adjustments = AttributePanel(notices), Adjustments()
        self._traits, self._powers = AbilityList(keys.TRAITS), AbilityList(keys.POWERS)
        for part in (self._attributes, self._traits, self._powers, self._adjustments):
            part.edited.connect(self._edit)
        self._basics_problem, self._adjustment_problem = ProblemLabel(), ProblemLabel()
        self._headline, self._injury = Label(role="title", wrap=True), Label(role="dim", wrap=True)
        self._figures, self._attacks = _Figures("", "WELL", "INJURED"), _Figures("ATTACKING", "HITS", "MEAN")

        basics = row((titled("Level", self._level), 1), (titled("Maximum Health", self._health), 2))
        left = column(self._attributes, basics, self._basics_problem, self._npc, STRETCH, spacing=10)
        changes = column(Label("WHAT THEY CHANGE", "heading"), self._adjustments, self._adjustment_problem, spacing=3)
        middle = column(self._traits, self._powers, changes, STRETCH, spacing=8)
        about = Label(
            "Mean is the damage of an average attack, misses included. Halving follows our rulings.", "small", wrap=True
        )
        right = column(
            column(self._headline, self._injury, spacing=2), self._figures, self._attacks, about, STRETCH, spacing=14
        )
        panels = [frame(column(scrolling(part), margin=10), "panel") for part in (left, right)]
        panels[0].setFixedWidth(theme.em(15))
        panels[1].setMinimumWidth(theme.em(11.5))
        panels[1].setMaximumWidth(theme.em(14))
        self.setLayout(row(panels[0], (scrolling(middle, clips=False), 1), (panels[1], 1), spacing=8))

    def show_character(self, character: Character) -> None:
        assert isinstance(character, SdnCharacter)
        self._character, found = character, problems(character)
        show_number(self._level, character.level)
        show_number(self._health, character.max_health or 0)
        self._npc.setChecked(character.npc)
        self._attributes.show_character(character, found)
        self._traits.show_abilities(character.traits, 0 if character.npc else tables.FIRST_TRAITS, found)
        self._powers.show_abilities(character.powers, 0 if character.npc else character.starting_powers, found)
        self._adjustments.show_values(dict(character))
        self._basics_problem.show_problems(found, keys.LEVEL, keys.MAX_HEALTH)
        self._adjustment_problem.show_problems(found, *self._adjustments.values())
        # Cards come and go, and Qt would put each new one last.
        chain = [self._npc, *self._traits.controls, *self._powers.controls, *self._adjustments.controls]
        for before, after in pairwise(chain):
            QWidget.setTabOrder(before, after)

        well, injured = Stats.of_character(character), _figures(Stats.of_character(character, injured=True))
        self._headline.setText(f"Level {character.level} · Health {shown(character.max_health)}")
        self._injury.setText(_injury(character.max_health))
        self._figures.show_rows([(label, value, injured[label]) for label, value in _figures(well).items()])
        self._attacks.show_rows([_attack_odds(well, defence) for defence in _DEFENCES])

    def _edit(self, changes: dict[str, object], typing_in: str = "") -> None:
        self.edited.emit(self._character.model_copy(update=changes), typing_in)
