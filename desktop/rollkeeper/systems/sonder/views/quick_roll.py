"""Any pool, with no encounter."""

from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Roll
from rollkeeper.core.rolls import dice, roll_call
from rollkeeper.systems.sonder import checks, rolls
from rollkeeper.systems.sonder.character import SonderCharacter
from rollkeeper.systems.sonder.loadout import Loadout
from rollkeeper.systems.sonder.tables import RULES
from rollkeeper.widgets.controls import Choices, DropDown, button, number_field, relabel
from rollkeeper.widgets.dice import DiceTiles
from rollkeeper.widgets.forms import on_change
from rollkeeper.widgets.layouts import STRETCH, frame, grid, row
from rollkeeper.widgets.quick_roll import QuickRollForm
from rollkeeper.widgets.system_views import QuickTools
from rollkeeper.widgets.text import Label

_STEPS = (-2, -1, 0, 1, 2)
_HINT = "Type the dice, as in X 7 6 5 2, or paste the server's reply"


class QuickRoll(QuickRollForm[SonderCharacter]):
    def __init__(self, tools: QuickTools) -> None:
        super().__init__(tools, SonderCharacter, _HINT, "Nobody: set the dice yourself")
        self._main, self._sub = Choices(RULES.main_skills), DropDown("Sub-skill", RULES.sub_skills)
        self._steps = Choices([f"{step:+}".replace("-", "−") if step else "Plain" for step in _STEPS])
        self._steps.choose(_STEPS.index(0))
        self._needed = number_field("Successes needed", 0, 2 * rolls.LARGEST, 0, unset="Just count")
        self._count = number_field("Dice", 0, rolls.LARGEST, 5)
        self._focus = number_field("Focus", 0, RULES.highest_focus, 0)
        self._command = button("", lambda: tools.copy_command(rolls.skillroll(self._asked())), "content_copy")
        self._tiles, self._title = DiceTiles(wraps=True), Label(role="title")
        on_change(self.take_from_the_sheet, self._main, self._sub, self._steps, self._needed)
        on_change(self.work_out, self._count, self._focus)

        lines = {
            "Pool": row(self._main, Label("+"), (self._sub, 1)),
            "Steps of advantage": row(self._steps, STRETCH),
            "Successes needed": row(self._needed, STRETCH),
        }
        pool = frame(grid((part for title, line in lines.items() for part in (Label(title, "dim"), line)), 2))
        who, count, focus = (Label(title, "dim") for title in ("Character", "Dice", "Focus"))
        size = row(who, (self.who, 1), count, self._count, focus, self._focus)
        buttons = row(button("Roll here", self._roll, "dice_d10", "primary"), self._command, STRETCH)
        answer = self._tiles, self._title, self.result, row(self.copy, STRETCH)
        self.lay_out([Label("A check", "title"), pool, size, buttons], answer)

    @property
    def _skills(self) -> tuple[str, str]:
        return RULES.main_skills[self._main.index], self._sub.value

    def take_from_the_sheet(self) -> None:
        subs = (self.character or SonderCharacter()).sub_skills
        self._sub.set_choices({each: each for each in subs}, self._sub.value if self._sub.value in subs else subs[0])
        if self.character is not None:
            pool = Loadout.of(self.character).pool(*self._skills)
            self._count.setValue(pool.dice)
            self._focus.setValue(pool.focus)
        self.work_out()

    def _asked(self) -> Roll:
        pool = rolls.Pool(*self._skills, self._count.value(), self._focus.value(), ((_STEPS[self._steps.index], ""),))
        return pool.roll(0, roll_call.PURPOSE)

    def _roll(self) -> None:
        self.entry.setText(" ".join(str(self.tools.roll_die(rolls.SIDES)) for _ in range(self._count.value())))

    def _read(self, roll: Roll) -> tuple[str, Roll]:
        if reply := self.tools.read_pool(self.entry.text()):
            main, _, sub = reply[1].partition(" + ")
            roll = rolls.without_focus(replace(roll, data={**roll.data, "main": main, "sub": sub}))  # S-3
            return reply[0], replace(roll, count=len(reply[2]), dice=reply[2])
        faces = tuple(names.read_dice(self.entry.text(), pool=True))
        dice.check_faces(roll, faces)
        if len(faces) > roll.count:
            raise Refusal(f"That is {len(faces)} dice, and the pool is {roll.count}.")
        return self.roller, replace(roll, dice=faces)

    def work_out(self) -> None:
        name, roll, fault = "", self._asked(), ""
        relabel(self._command, f"Copy {rolls.skillroll(roll)}")
        try:
            name, roll = self._read(roll)
        except Refusal as refusal:
            fault = str(refusal)
        count = None if fault else rolls.successes(roll)
        self._tiles.show_faces(rolls.faces(roll))
        self.copy.setEnabled(count is not None)
        self._title.setText(rolls.describe(roll) if count is None else rolls.in_words(count))
        if count is None:
            self.result.say(fault or f"{names.counted(roll.owed, 'die', 'dice')} to come.", "bad" if fault else "")
        else:
            verdict = checks.verdict(roll, self._needed.value())
            self.result.say(verdict.sentence(name, f"{roll.data['main']} + {roll.data['sub']}"))
