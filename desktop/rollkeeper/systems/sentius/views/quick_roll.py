"""Any check or attack roll, with no encounter."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Roll
from rollkeeper.core.ruleset.display import Face, OutcomeTable
from rollkeeper.systems.sentius import checks, odds, outcome, rolls
from rollkeeper.systems.sentius.character import USUAL_GRIT, SentiusCharacter
from rollkeeper.systems.sentius.rolls import Check
from rollkeeper.systems.sentius.tables import DIE_NAMES, PROFESSIONAL, PROVISIONAL_SKILLS, RULES
from rollkeeper.systems.sentius.views.panels import RANK_TITLES, level
from rollkeeper.widgets.controls import Choices, DropDown, button, number_field, relabel
from rollkeeper.widgets.dice import DiceTiles
from rollkeeper.widgets.forms import drop_down, named_row, on_change
from rollkeeper.widgets.layouts import STRETCH, row
from rollkeeper.widgets.outcome_table import OutcomeTableView
from rollkeeper.widgets.quick_roll import QuickRollForm
from rollkeeper.widgets.system_views import QuickTools
from rollkeeper.widgets.text import Label

_TESTED_TITLES = {name: f"{name} (provisional)" if name in PROVISIONAL_SKILLS else name for name in checks.TESTED}
_SHIFTS = {"Downgrade": -1, "Plain": 0, "Upgrade": 1}


class QuickRoll(QuickRollForm[SentiusCharacter]):
    def __init__(self, tools: QuickTools) -> None:
        super().__init__(tools, SentiusCharacter, "The two dice, as in 5 3. Or a total: =14, or =14! if critical")
        self._skill = drop_down("Skill or ability", _TESTED_TITLES, checks.TESTED[0])
        self._rank, self._grit = drop_down("Rank", RANK_TITLES, PROFESSIONAL), DropDown("Grit die", DIE_NAMES)
        self._grit.setCurrentText(f"d{USUAL_GRIT}")
        difficulties = {name: f"{name} {-stage}" for stage, name in enumerate(RULES.difficulties)}
        self._difficulty = drop_down("Difficulty", difficulties, RULES.difficulties[0])
        self._modifier = number_field("Modifier", -rolls.LARGEST, rolls.LARGEST, 0)
        self._defense = number_field("Against Defense", -1, rolls.LARGEST, -1, unset="Not an attack")
        level(self._modifier, self._defense, like=self._grit)
        self._shift = Choices(list(_SHIFTS))
        self._shift.choose(list(_SHIFTS).index("Plain"))
        self._commands = [button("", partial(self._copy_command, place), "content_copy") for place in range(2)]
        self._tiles, self._title, self._table = DiceTiles(), Label(role="title"), OutcomeTableView()
        on_change(self.take_from_the_sheet, self._skill)
        on_change(self.work_out, self._rank, self._grit, self._difficulty, self._shift, self._modifier, self._defense)

        who = named_row(self.who, self._skill, self._rank)
        how = named_row(self._grit, self._difficulty, self._modifier, self._defense)
        buttons = row(self._shift, STRETCH, *self._commands, button("Roll here", self._roll, "dice_d8", "primary"))
        shown = row(self._tiles, (self._title, 1), self.copy)
        self.lay_out([Label("A check", "title"), who, how, buttons], [shown, self.result, self._table], width=42)

    def take_from_the_sheet(self) -> None:
        if self.character:
            own = self.character.playable()
            self._rank.set_choices(RANK_TITLES, own.rank(self._skill.value))
            self._grit.setCurrentText(f"d{own.grit_die}")
        self.work_out()

    def _check(self) -> Check:
        check = Check(self._rank.value, RULES.dice[self._grit.currentIndex()])
        check = checks.at_difficulty(check.modified(self._modifier.value(), "modifier"), self._difficulty.value)
        return check.shifted(list(_SHIFTS.values())[self._shift.index], "")

    def _copy_command(self, place: int) -> None:
        self.tools.copy_command(self._commands[place].accessibleName())

    def _roll(self) -> None:
        check = self._check()
        self.entry.setText(" ".join(str(self.tools.roll_die(sides)) for sides in (check.rung.die, check.grit)))

    def _judge(self, roll: Roll) -> tuple[str, str]:
        """Gives the result, and its sentence."""
        name, defense = self.roller, self._defense.value()
        if defense < 0:
            return rolls.grade(roll), checks.verdict(roll).sentence(name, self._skill.value)
        landing = outcome.landing(rolls.total(roll), defense, outcome.OUR_RULINGS, rolls.flag(roll))
        working = f"{rolls.working(roll)} against Defense {defense}"
        return landing, f"{name} attacks with {self._skill.value}: {working}, a {landing}."

    def _chances(self, check: Check) -> Mapping[str, Fraction]:
        defense = self._defense.value()
        found = odds.grades(check).items() if defense < 0 else reversed(odds.attack(check, defense).items())
        return {str(result): chance for result, chance in found}

    def work_out(self) -> None:
        check, result, sentence, fault = self._check(), "", "", ""
        roll = check.roll(0, "check")
        for made, sides in zip(self._commands, roll.sizes, strict=True):
            relabel(made, f"/roll {sides}")
        try:
            if self.entry.text().strip():
                roll = rolls.read(roll, self.entry.text())
                result, sentence = self._judge(roll)
        except Refusal as refusal:
            fault = str(refusal)
        self._tiles.show_faces([Face(str(die)) for die in roll.dice])
        self._title.setText(f"{rolls.total(roll)}: {result}" if result else f"Roll {rolls.describe(roll)}")
        self.result.say(fault or sentence, "warning" if fault else "")
        self.copy.setEnabled(bool(result))
        chances = self._chances(check)
        rows = tuple((f"{float(chance):.1%}", name.capitalize()) for name, chance in chances.items())
        lit = frozenset(place for place, name in enumerate(chances) if name == result)
        self._table.show_table(OutcomeTable(("Chance", "Result"), rows, lit))
