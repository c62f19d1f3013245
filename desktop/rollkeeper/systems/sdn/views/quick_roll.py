"""A check or an attack, with no encounter."""

from dataclasses import replace

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Roll
from rollkeeper.core.rolls import roll_call
from rollkeeper.core.ruleset.display import Face
from rollkeeper.systems.sdn import attacks, checks, rolls
from rollkeeper.systems.sdn.character import HIGHEST_SCORE, LEVEL, NUMBERS, SdnCharacter
from rollkeeper.systems.sdn.sheet import Stats
from rollkeeper.systems.sdn.tables import ATTRIBUTES, COMBAT, Damage, Result
from rollkeeper.systems.sdn.views.odds_bar import OddsBar
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import Choices, DropDown, button, check_box, field, number_field
from rollkeeper.widgets.dice import DiceTiles
from rollkeeper.widgets.layouts import STRETCH, column, frame, row, scrolling, titled
from rollkeeper.widgets.outcome_table import OutcomeTableView
from rollkeeper.widgets.system_views import QuickTools
from rollkeeper.widgets.text import Label


class QuickRoll(QWidget):
    def __init__(self, tools: QuickTools) -> None:
        super().__init__()
        self._tools, self._characters = tools, dict[str, SdnCharacter]()
        self._kind = Choices(["A check", "An attack"], glyphs=["dice_d10", "sword"])
        self._who, self._attribute = DropDown("Character"), DropDown("Attribute", ATTRIBUTES)
        self._score, self._injured = number_field("Your score", 1, HIGHEST_SCORE, 4), check_box("Injured")
        self._level = number_field(*NUMBERS[LEVEL], 1)
        self._defence = number_field("Their Defence", 0, 2 * HIGHEST_SCORE, 1)
        self._modifier = number_field("Modifier to T", -rolls.LARGEST_MODIFIER, rolls.LARGEST_MODIFIER, 0)
        self._entry = field("Dice rolled")
        self._entry.setFont(theme.font(1.2))
        self._target, self._bar, self._table = Label(role="title", wrap=True), OddsBar("Odds"), OutcomeTableView()
        self._tiles, self._result = DiceTiles(), Label(wrap=True)
        self._copy = button("Copy for chat", lambda: tools.copy_sentence(self._result.text()), "content_copy")
        numbers = (self._score, self._level, self._defence, self._modifier)
        for changed in (self._who.activated, self._attribute.activated, self._kind.chosen):
            changed.connect(self._take_from_the_sheet)
        for changed in (*(box.valueChanged for box in numbers), self._injured.toggled, self._entry.textChanged):
            changed.connect(self._work_out)

        self._inputs = {each: frame(titled(each.accessibleName(), each)) for each in (self._attribute, *numbers)}
        inputs = row(*((each, 1) for each in self._inputs.values()))
        ways = row(
            button("Roll here", self._roll, "dice_d10", "primary"),
            button("Copy /dice 2d10", lambda: tools.copy_command("/dice 2d10"), "content_copy"),
            STRETCH,
        )
        who = row((self._who, 1), self._injured)
        asking = column(row(self._kind, STRETCH), who, inputs, self._target, self._bar, ways, spacing=10, margin=12)
        outcome = row(self._tiles, (self._result, 1), spacing=10)
        answer = column(self._entry, outcome, self._table, row(self._copy, STRETCH), spacing=10, margin=12)
        cards = frame(column(frame(asking, "card"), frame(answer, "card"), STRETCH, spacing=12))
        cards.setMaximumWidth(theme.em(40))
        self.setLayout(column(scrolling(row(STRETCH, (cards, 100), STRETCH, margin=16))))

    def showEvent(self, event: QShowEvent) -> None:
        own = (each for each in self._tools.characters() if isinstance(each, SdnCharacter))
        self._characters = {str(number): each for number, each in enumerate(own)}
        titles = {"": "Nobody: set the score yourself"} | {key: each.label for key, each in self._characters.items()}
        self._who.set_choices(titles, self._who.value if self._who.value in titles else "")
        self._take_from_the_sheet()
        self._entry.setFocus()

    @property
    def _is_attack(self) -> bool:
        return self._kind.index == 1

    def _take_from_the_sheet(self) -> None:
        if self._is_attack:
            self._attribute.setCurrentIndex(ATTRIBUTES.index(COMBAT))
        self._inputs[self._attribute].setHidden(self._is_attack)
        for box in (self._level, self._defence):
            self._inputs[box].setHidden(not self._is_attack)
        example = "Both dice, then the damage die, as in 2 9 3" if self._is_attack else "Both dice, as in 2 9"
        self._entry.setPlaceholderText(example)
        if character := self._characters.get(self._who.value):
            self._score.setValue(character.scores[self._attribute.value])
            self._level.setValue(character.level)
        self._work_out()

    def _asked(self) -> tuple[Roll, Damage | None]:
        character, attribute = self._characters.get(self._who.value), self._attribute.value
        own = Stats.of_character(character).sheet if character else {}
        stats = Stats({**own, attribute: self._score.value(), LEVEL: self._level.value()}, self._injured.isChecked())
        base = (stats.score(attribute) or 0) - self._defence.value() * self._is_attack
        roll = rolls.check(0, attacks.ATTACK if self._is_attack else roll_call.PURPOSE, base, self._modifier.value())
        return roll, stats.damage() if self._is_attack else None

    def _roll(self) -> None:
        roll, damage = self._asked()
        faces = tuple(map(self._tools.roll_die, roll.die_sizes))
        if damage and rolls.result_of(replace(roll, dice=faces)) is not Result.FAILURE:
            faces += (self._tools.roll_die(damage.sides),)
        self._entry.setText(" ".join(map(str, faces)))

    def _work_out(self) -> None:
        (roll, damage), die, fault = self._asked(), None, ""
        try:
            roll, die = rolls.with_typed(roll, self._entry.text(), damage)
        except Refusal as refusal:
            fault = str(refusal)
        target, result = rolls.target_of(roll) or 0, rolls.result_of(roll)
        self._target.setText(rolls.describe(roll) + (f", for {damage}" if damage else ""))
        self._bar.show_target(target)
        self._table.show_table(rolls.table(target, result))
        faces = [Face(str(each), mood=result.mood if result else "plain") for each in roll.dice]
        self._tiles.show_faces(faces + [Face(str(die))] * (die is not None))
        self._tiles.setHidden(not faces)
        self._copy.setEnabled(result is not None)
        character = self._characters.get(self._who.value)
        name = character.label if character else "The roller"
        if result is None:
            self._result.say(fault or f"{names.counted(roll.owed, 'die', 'dice')} to come.", "bad" if fault else "")
        elif damage is None:
            self._result.say(checks.verdict(roll).sentence(name, self._attribute.value))
        else:
            self._result.say(attacks.sentence(name, roll, damage, die))
