"""A skill, stat, attack or defence roll, with no encounter."""

from fractions import Fraction

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.ruleset.display import Face
from rollkeeper.core.ruleset.panel import Settled
from rollkeeper.systems.jorunis import odds, rolls, typed_rolls
from rollkeeper.systems.jorunis.character import JorunisCharacter
from rollkeeper.systems.jorunis.checks import USUAL_DICE
from rollkeeper.systems.jorunis.gear import LARGEST
from rollkeeper.systems.jorunis.tables import OUR_RULINGS, STAT_DICE
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import Choices, DropDown, button, field, number_field, relabel
from rollkeeper.widgets.dice import DiceTiles
from rollkeeper.widgets.layouts import STRETCH, column, frame, row, scrolling, titled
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


class QuickRoll(QWidget):
    def __init__(self, tools: QuickTools) -> None:
        super().__init__()
        self._tools, self._characters = tools, list[JorunisCharacter]()
        self._kinds = Choices(_KINDS, glyphs=("dice_multiple", "arm_flex", "sword", "shield"))
        self._who, self._what = DropDown("Character"), DropDown("From the sheet")
        self._value, self._modifier = (
            number_field("Value", 0, LARGEST, 50),
            number_field("Modifier", -LARGEST, LARGEST, 0),
        )
        self._count = number_field("d6", STAT_DICE[0], STAT_DICE[-1], USUAL_DICE)
        self._counting = frame(titled("d6", self._count))
        self._entry = field("Dice rolled", "Type the dice")
        self._entry.setFont(theme.font(1.2))
        self._rule, self._odds = Label(role="small", wrap=True), Label(role="small", wrap=True)
        self._tiles, self._result = DiceTiles(wraps=True), Label(role="title", wrap=True)
        self._command = button("", lambda: tools.copy_command(self._chat_command), "content_copy")
        self._copy = button("Copy for chat", lambda: tools.copy_sentence(self._result.text()), "content_copy")
        for signal in (self._kinds.chosen, self._who.activated):
            signal.connect(self._start_over)
        self._what.activated.connect(self._take_from_the_sheet)
        for box in (self._value, self._modifier, self._count):
            box.valueChanged.connect(self._work_out)
        self._entry.textChanged.connect(self._work_out)

        given = row(
            *((titled(box.accessibleName(), box), 1) for box in (self._who, self._what)),
            *(titled(box.accessibleName(), box) for box in (self._value, self._modifier)),
            self._counting,
        )
        buttons = row(button("Roll here", self._roll, "dice_multiple", "primary"), self._command, STRETCH)
        asking = column(row(self._kinds, STRETCH), self._rule, given, self._odds, buttons, spacing=10, margin=12)
        answer = column(self._entry, self._tiles, self._result, row(self._copy, STRETCH), spacing=8, margin=12)
        body = frame(column(frame(asking, "card"), frame(answer, "card"), STRETCH, spacing=12))
        body.setMaximumWidth(theme.em(40))
        self.setLayout(column(scrolling(row(STRETCH, (body, 100), STRETCH, margin=16))))

    @property
    def _kind(self) -> str:
        return _KINDS[self._kinds.index]

    @property
    def _chat_command(self) -> str:
        return f"/dice {self._count.value()}d6" if self._kind == STAT else "/roll"

    @property
    def _own(self) -> JorunisCharacter | None:
        return self._characters[int(self._who.value)] if self._who.value else None

    @property
    def _values(self) -> dict[str, int]:
        return {} if self._own is None else self._own.stats if self._kind == STAT else self._own.rolled_skills

    def showEvent(self, event: QShowEvent) -> None:
        self._characters = [each for each in self._tools.characters() if isinstance(each, JorunisCharacter)]
        listed = {"": "Nobody"} | {str(index): each.label for index, each in enumerate(self._characters)}
        self._who.set_choices(listed, self._who.value if self._who.value in listed else "")
        self._start_over()

    def _start_over(self) -> None:
        listed = {"": "Type the value"} | {name: f"{name} {value}" for name, value in self._values.items()}
        self._what.set_choices(listed, self._what.value if self._what.value in listed else "")
        self._entry.clear()
        self._take_from_the_sheet()

    def _take_from_the_sheet(self) -> None:
        self._value.setValue(self._values.get(self._what.value, self._value.value()))
        self._work_out()
        self._entry.setFocus()

    def _roll(self) -> None:
        faces = [self._tools.roll_die(6) for _ in range(self._count.value())] if self._kind == STAT else []
        while not faces or (self._kind == ATTACK and rolls.is_open(faces)):
            faces.append(self._tools.roll_die(100))
        self._entry.setText(" ".join(map(str, faces)))

    def _read(self, typed: str) -> Settled:
        name, subject = self._own.label if self._own else "The roller", self._what.value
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

    def _work_out(self) -> None:
        typed, settled = self._entry.text().strip(), None
        self._rule.setText(_RULES[self._kind])
        self._odds.setText(self._chances())
        self._counting.setHidden(self._kind != STAT)
        relabel(self._command, f"Copy {self._chat_command}")
        try:
            settled = self._read(typed) if typed else None
            self._result.say(settled.text if settled else "", settled.mood if settled else "")
        except Refusal as refusal:
            self._result.say(str(refusal), "warning")
        mood = settled.mood if settled else "plain"
        self._tiles.show_faces([Face(word, mood=mood) for word in typed.split()[:12] if names.is_number(word)])
        self._copy.setEnabled(settled is not None)
