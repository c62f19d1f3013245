"""Any check or attack roll, with no encounter."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Roll
from rollkeeper.core.ruleset.display import Face, OutcomeTable
from rollkeeper.systems.sentius import checks, odds, outcome, rolls
from rollkeeper.systems.sentius.character import USUAL_GRIT, SentiusCharacter
from rollkeeper.systems.sentius.rolls import Check
from rollkeeper.systems.sentius.tables import DIE_NAMES, PROFESSIONAL, RULES
from rollkeeper.systems.sentius.views.panels import RANK_TITLES, level
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import Choices, DropDown, button, field, number_field, relabel
from rollkeeper.widgets.dice import DiceTiles
from rollkeeper.widgets.layouts import STRETCH, column, frame, row, scrolling, titled
from rollkeeper.widgets.outcome_table import OutcomeTableView
from rollkeeper.widgets.system_views import QuickTools
from rollkeeper.widgets.text import Label

_SHIFTS = {"Downgrade": -1, "Plain": 0, "Upgrade": 1}


class QuickRoll(QWidget):
    def __init__(self, tools: QuickTools) -> None:
        super().__init__()
        self._tools, self._characters = tools, list[SentiusCharacter]()
        self._who, self._skill = DropDown("Character"), DropDown("Skill or ability", checks.TESTED)
        self._rank, self._grit, self._difficulty = (
            DropDown("Rank"),
            DropDown("Grit die", DIE_NAMES),
            DropDown("Difficulty"),
        )
        self._rank.set_choices(RANK_TITLES, PROFESSIONAL)
        self._grit.setCurrentText(f"d{USUAL_GRIT}")
        self._difficulty.set_choices(
            {name: f"{name} {-stage}" for stage, name in enumerate(RULES.difficulties)}, RULES.difficulties[0]
        )
        self._modifier = number_field("Modifier", -rolls.LARGEST, rolls.LARGEST, 0)
        self._defense = number_field("Against Defense", -1, rolls.LARGEST, -1, unset="Not an attack")
        level(self._modifier, self._defense, like=self._grit)
        self._shift = Choices(list(_SHIFTS))
        self._shift.choose(list(_SHIFTS).index("Plain"))
        self._entry = field("Dice rolled", "The two dice, as in 5 3. Or a total: =14, or =14! if critical")
        self._entry.setFont(theme.font(1.2))
        self._commands = [button("", partial(self._copy_command, place), "content_copy") for place in range(2)]
        self._tiles, self._table = DiceTiles(), OutcomeTableView()
        self._title, self._result = Label(role="title"), Label(wrap=True)
        self._copy = button("Copy for chat", lambda: tools.copy_sentence(self._result.text()), "content_copy")
        for picker in (self._who, self._skill):
            picker.activated.connect(self._take_from_the_sheet)
        pickers = (each.activated for each in (self._rank, self._grit, self._difficulty))
        for signal in (
            *pickers,
            self._shift.chosen,
            self._modifier.valueChanged,
            self._defense.valueChanged,
            self._entry.textChanged,
        ):
            signal.connect(self._work_out)

        lines = ((self._who, self._skill, self._rank), (self._grit, self._difficulty, self._modifier, self._defense))
        fields = (row(*((titled(each.accessibleName(), each), 1) for each in line)) for line in lines)
        buttons = row(self._shift, STRETCH, *self._commands, button("Roll here", self._roll, "dice_d8", "primary"))
        asking = frame(column(Label("A check", "title"), *fields, buttons, spacing=10, margin=12), "card")
        shown = row(self._tiles, (self._title, 1), self._copy)
        answer = frame(column(self._entry, shown, self._result, self._table, spacing=8, margin=12), "card")
        body = frame(column(asking, answer, STRETCH, spacing=12))
        body.setMaximumWidth(theme.em(42))
        self.setLayout(column(scrolling(row(STRETCH, (body, 100), STRETCH, margin=16))))
        self._work_out()

    def showEvent(self, event: QShowEvent) -> None:
        self._characters = [each.playable() for each in self._tools.characters() if isinstance(each, SentiusCharacter)]
        titles = {str(place): each.label for place, each in enumerate(self._characters)}
        self._who.set_choices({"": "Nobody", **titles}, self._who.value if self._who.value in titles else "")
        self._take_from_the_sheet()
        self._entry.setFocus()

    def _take_from_the_sheet(self) -> None:
        if self._who.value:
            own = self._characters[int(self._who.value)]
            self._rank.set_choices(RANK_TITLES, own.rank(self._skill.value))
            self._grit.setCurrentText(f"d{own.grit_die}")
        self._work_out()

    def _check(self) -> Check:
        check = Check(self._rank.value, RULES.dice[self._grit.currentIndex()]).modified(
            self._modifier.value(), "modifier"
        )
        return checks.at_difficulty(check, self._difficulty.value).shifted(
            list(_SHIFTS.values())[self._shift.index], ""
        )

    def _copy_command(self, place: int) -> None:
        self._tools.copy_command(self._commands[place].accessibleName())

    def _roll(self) -> None:
        check = self._check()
        self._entry.setText(" ".join(str(self._tools.roll_die(sides)) for sides in (check.rung.die, check.grit)))

    def _judge(self, roll: Roll) -> tuple[str, str]:
        """The result, and its sentence."""
        name, defense = self._who.currentText() if self._who.value else "The roller", self._defense.value()
        if defense < 0:
            return rolls.grade(roll), checks.verdict(roll).sentence(name, self._skill.value)
        landing = outcome.landing(rolls.total(roll), defense, outcome.OUR_RULINGS, rolls.flag(roll))
        return (
            landing,
            f"{name} attacks with {self._skill.value}: {rolls.working(roll)} against Defense {defense}, a {landing}.",
        )

    def _chances(self, check: Check) -> Mapping[str, Fraction]:
        defense = self._defense.value()
        found = odds.grades(check).items() if defense < 0 else reversed(odds.attack(check, defense).items())
        return {str(result): chance for result, chance in found}

    def _work_out(self) -> None:
        check, result, sentence, fault = self._check(), "", "", ""
        roll = check.roll(0, "check")
        for made, sides in zip(self._commands, roll.sizes, strict=True):
            relabel(made, f"/roll {sides}")
        try:
            if self._entry.text().strip():
                roll = rolls.read(roll, self._entry.text())
                result, sentence = self._judge(roll)
        except Refusal as refusal:
            fault = str(refusal)
        self._tiles.show_faces([Face(str(die)) for die in roll.dice])
        self._title.setText(f"{rolls.total(roll)}: {result}" if result else f"Roll {rolls.describe(roll)}")
        self._result.say(fault or sentence, "warning" if fault else "")
        self._copy.setEnabled(bool(result))
        chances = self._chances(check)
        rows = tuple((f"{float(chance):.1%}", name.capitalize()) for name, chance in chances.items())
        self._table.show_table(
            OutcomeTable(("Chance", "Result"), rows, frozenset(i for i, name in enumerate(chances) if name == result))
        )
