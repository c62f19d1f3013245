"""One roll of a dice box and a skill, with no battle."""

from rollkeeper.core.common import names, notation
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import Roll
from rollkeeper.core.rolls import dice
from rollkeeper.systems.dicemaster import from_profile, odds, rolls, sheet
from rollkeeper.systems.dicemaster.character import DiceMasterCharacter
from rollkeeper.systems.dicemaster.checks import SkillChecks
from rollkeeper.widgets.controls import DropDown, button, field, number_field
from rollkeeper.widgets.forms import named_row, on_change
from rollkeeper.widgets.layouts import STRETCH, row
from rollkeeper.widgets.quick_roll import QuickRollForm
from rollkeeper.widgets.system_views import QuickTools
from rollkeeper.widgets.text import Label


class QuickRoll(QuickRollForm[Character]):
    def __init__(self, tools: QuickTools) -> None:
        super().__init__(tools, DiceMasterCharacter, "The dice as they fell, without the bonus", role="title")
        self._skills: dict[str, int] = {}
        self.box, self.skill = field("Dice box", "1d20+2", "1d20"), DropDown("Skill")
        self.difficulty, self.chance = number_field("Difficulty", 0, 9999, 0, "None"), Label(role="dim", wrap=True)
        self._roll_here = button("Roll here", self._throw, "dice_d20")
        self._command = button("Copy the command", self._copy_command, "content_copy")
        on_change(self.work_out, self.box, self.skill, self.difficulty)
        asking = (named_row(self.who, self.skill, self.box, self.difficulty), self.chance)
        self.lay_out(asking, (self.result, row(self._command, self._roll_here, STRETCH, self.copy)))

    def take_from_the_sheet(self) -> None:
        own = from_profile.battle_sheet(self.character)
        self._skills = own.get(sheet.SKILLS, {})
        titles = {"": "No skill"} | {name: f"{name} {bonus:+}" for name, bonus in self._skills.items()}
        self.skill.set_choices(titles, self.skill.value if self.skill.value in titles else "")
        if self.character is not None:
            self.box.setText(own[sheet.DICE])
        self.work_out()

    def _roll(self) -> Roll:
        added = rolls.Added(skill=self._skills.get(self.skill.value, 0))
        return rolls.make(0, "skill" if self.skill.value else "plain", notation.read(self.box.text()), added)

    def _throw(self) -> None:
        self.entry.setText(" ".join(str(self.tools.roll_die(sides)) for sides in self._roll().die_sizes))

    def _copy_command(self) -> None:
        self.tools.copy_command(rolls.as_notation(self._roll()).command)

    def work_out(self) -> None:
        roll, verdict = None, None
        asked = {"difficulty": str(self.difficulty.value())} if self.difficulty.value() else {}
        try:
            roll = self._roll()
            thrown = names.read_dice(self.entry.text(), pool=False)
            if len(thrown) > roll.count:
                raise Refusal(f"That roll has {names.counted(roll.count, 'die', 'dice')}, not {len(thrown)}.")
            dice.check_faces(roll, thrown)
            if len(thrown) == roll.count:
                verdict = SkillChecks().judge(roll.with_dice(tuple(thrown)), asked)
            sentence = verdict.sentence(self.roller, self.skill.value or "roll") if verdict else ""
            self.result.say(sentence, "" if verdict is None or verdict.passed is not False else "bad")
        except Refusal as refusal:
            self.result.say(str(refusal), "warning")
        self.chance.say(self._chance(roll) if roll else "")
        self.copy.setEnabled(verdict is not None)
        for each in (self._roll_here, self._command):
            each.setEnabled(roll is not None)

    def _chance(self, roll: Roll) -> str:
        spread, needed = odds.Spread.of(rolls.as_notation(roll)), self.difficulty.value()
        text = f"{rolls.describe(roll)} comes to between {spread.low} and {spread.high}."
        if not needed:
            return text
        share = spread.share(max(needed, spread.low), spread.high) if needed <= spread.high else 0
        return f"{text} It meets {needed} in {names.percent(share)} of rolls."
