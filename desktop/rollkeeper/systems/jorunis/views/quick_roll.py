"""A skill, stat, attack or defence roll, with no encounter."""

from fractions import Fraction

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.ruleset.display import Face
from rollkeeper.core.ruleset.panel import Settled
from rollkeeper.systems.jorunis import odds, rolls, typed_rolls
from rollkeeper.systems.jorunis.character import JorunisCharacter
from rollkeeper.systems.jorunis.checks import USUAL_DICE
from rollkeeper.systems.jorunis.gear import LARGEST
from rollkeeper.systems.jorunis.tables import OUR_RULINGS, STAT_DICE
from rollkeeper.widgets.controls import Choices, DropDown, button, number_field, relabel
from rollkeeper.widgets.dice import DiceTiles
from rollkeeper.widgets.forms import named, on_change
from rollkeeper.widgets.layouts import STRETCH, frame, row, titled
from rollkeeper.widgets.quick_roll import QuickRollForm
from rollkeeper.widgets.system_views import QuickTools
from rollkeeper.widgets.text import Label

SKILL, STAT, ATTACK, DEFENCE = _KINDS = ("Skill", "Stat", "Attack", "Defence")
_RULES = {
    SKILL: "A d100 under the skill. 96 to 100 always fails, and a multiple of 5 is critical.",
    STAT: "From 2d6 to 6d6, by difficulty, under the stat.",
    ATTACK: "A d100 + skill + modifiers. On 96 to 100 add another roll, and on 1 to 4 subtract one.",
    DEFENCE: "A d100 under 60% of the skill. It takes all, 60%, 30% or none of the skill off the attack.",
}


def _percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}".replace(".0%", "%")


class QuickRoll(QuickRollForm[JorunisCharacter]):
    def __init__(self, tools: QuickTools) -> None:
        super().__init__(tools, JorunisCharacter, "Type the dice", role="title")
        self._kinds = Choices(_KINDS, glyphs=("dice_multiple", "arm_flex", "sword", "shield"))
        self._what, self._tiles = DropDown("From the sheet"), DiceTiles(wraps=True)
        self._value = number_field("Value", 0, LARGEST, 50)
        self._modifier = number_field("Modifier", -LARGEST, LARGEST, 0)
        self._count = number_field("d6", STAT_DICE[0], STAT_DICE[-1], USUAL_DICE)
        self._counting = frame(titled("d6", self._count))
        self._rule, self._odds = Label(role="small", wrap=True), Label(role="small", wrap=True)
        self._command = button("", lambda: tools.copy_command(self._chat_command), "content_copy")
        on_change(self.take_from_the_sheet, self._kinds)
        on_change(self._take_value, self._what)
        on_change(self.work_out, self._value, self._modifier, self._count)

        numbers = named(self._value), named(self._modifier), self._counting
        given = row((named(self.who), 1), (named(self._what), 1), *numbers)
        buttons = row(button("Roll here", self._roll, "dice_multiple", "primary"), self._command, STRETCH)
        asking = row(self._kinds, STRETCH), self._rule, given, self._odds, buttons
        self.lay_out(asking, [self._tiles, self.result, row(self.copy, STRETCH)])

    @property
    def _kind(self) -> str:
        return _KINDS[self._kinds.index]

    @property
    def _chat_command(self) -> str:
        return f"/dice {self._count.value()}d6" if self._kind == STAT else "/roll"

    @property
    def _values(self) -> dict[str, int]:
        if self.character is None:
            return {}
        return self.character.stats if self._kind == STAT else self.character.rolled_skills

    def take_from_the_sheet(self) -> None:
        listed = {"": "Type the value"} | {name: f"{name} {value}" for name, value in self._values.items()}
        self._what.set_choices(listed, self._what.value if self._what.value in listed else "")
        self.entry.clear()
        self._take_value()

    def _take_value(self) -> None:
        self._value.setValue(self._values.get(self._what.value, self._value.value()))
        self.work_out()
        self.entry.setFocus()

    def _roll(self) -> None:
        faces = [self.tools.roll_die(6) for _ in range(self._count.value())] if self._kind == STAT else []
        while not faces or (self._kind == ATTACK and rolls.is_open(faces)):
            faces.append(self.tools.roll_die(100))
        self.entry.setText(" ".join(map(str, faces)))

    def _read(self, typed: str) -> Settled:
        name, subject = self.roller, self._what.value
        value, modifier = self._value.value(), self._modifier.value()
        if self._kind == ATTACK:
            return typed_rolls.attack(name, value + modifier, OUR_RULINGS, typed)
        if self._kind == DEFENCE:
            return typed_rolls.defence(name, subject or "defence", value, OUR_RULINGS, typed, modifier)
        if self._kind == STAT:
            return typed_rolls.stat(
                name, subject or "the stat", value + modifier, OUR_RULINGS, typed, self._count.value()
            )
        return typed_rolls.skill(name, subject or "the skill", value + modifier, OUR_RULINGS, typed)

    def _chances(self) -> str:
        value, modifier = self._value.value(), self._modifier.value()
        if self._kind == ATTACK:
            above = (f"above {n}: {_percent(odds.net_above(n, value + modifier, None))}" for n in (50, 100, 150))
            return f"Before the defence, {', '.join(above)}."
        if self._kind == STAT:
            return f"It succeeds {_percent(odds.stat_roll(self._count.value(), value + modifier))} of the time."
        under = (rolls.defence_value(value) if self._kind == DEFENCE else value) + modifier
        return " · ".join(f"{result.value.capitalize()} {_percent(p)}" for result, p in odds.skill_roll(under).items())

    def work_out(self) -> None:
        typed, settled = self.entry.text().strip(), None
        self._rule.setText(_RULES[self._kind])
        self._odds.setText(self._chances())
        self._counting.setHidden(self._kind != STAT)
        relabel(self._command, f"Copy {self._chat_command}")
        try:
            settled = self._read(typed) if typed else None
            self.result.say(settled.text if settled else "", settled.mood if settled else "")
        except Refusal as refusal:
            self.result.say(str(refusal), "warning")
        mood = settled.mood if settled else "plain"
        self._tiles.show_faces([Face(word, mood=mood) for word in typed.split()[:12] if names.is_number(word)])
        self.copy.setEnabled(settled is not None)
