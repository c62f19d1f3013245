"""A check or an attack, with no encounter."""

from dataclasses import replace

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
from rollkeeper.widgets.controls import Choices, DropDown, button, check_box, number_field
from rollkeeper.widgets.dice import DiceTiles
from rollkeeper.widgets.forms import named, on_change
from rollkeeper.widgets.layouts import STRETCH, frame, row
from rollkeeper.widgets.outcome_table import OutcomeTableView
from rollkeeper.widgets.quick_roll import QuickRollForm
from rollkeeper.widgets.system_views import QuickTools
from rollkeeper.widgets.text import Label


class QuickRoll(QuickRollForm[SdnCharacter]):
    def __init__(self, tools: QuickTools) -> None:
        super().__init__(tools, SdnCharacter, "", "Nobody: set the score yourself")
        self._kind = Choices(["A check", "An attack"], glyphs=["dice_d10", "sword"])
        self._attribute = DropDown("Attribute", ATTRIBUTES)
        self._score, self._injured = number_field("Your score", 1, HIGHEST_SCORE, 4), check_box("Injured")
        self._level = number_field(*NUMBERS[LEVEL], 1)
        self._defence = number_field("Their Defence", 0, 2 * HIGHEST_SCORE, 1)
        self._modifier = number_field("Modifier to T", -rolls.LARGEST_MODIFIER, rolls.LARGEST_MODIFIER, 0)
        self._target, self._bar, self._table = Label(role="title", wrap=True), OddsBar("Odds"), OutcomeTableView()
        self._tiles = DiceTiles()
        numbers = (self._score, self._level, self._defence, self._modifier)
        on_change(self.take_from_the_sheet, self._attribute, self._kind)
        on_change(self.work_out, *numbers, self._injured)

        self._inputs = {each: frame(named(each)) for each in (self._attribute, *numbers)}
        inputs = row(*((each, 1) for each in self._inputs.values()))
        ways = row(
            button("Roll here", self._roll, "dice_d10", "primary"),
            button("Copy /dice 2d10", lambda: tools.copy_command("/dice 2d10"), "content_copy"),
            STRETCH,
        )
        asking = row(self._kind, STRETCH), row((self.who, 1), self._injured), inputs, self._target, self._bar, ways
        outcome = row(self._tiles, (self.result, 1), spacing=10)
        self.lay_out(asking, [outcome, self._table, row(self.copy, STRETCH)], spacing=10)

    @property
    def _is_attack(self) -> bool:
        return self._kind.index == 1

    def take_from_the_sheet(self) -> None:
        if self._is_attack:
            self._attribute.setCurrentIndex(ATTRIBUTES.index(COMBAT))
        self._inputs[self._attribute].setHidden(self._is_attack)
        for box in (self._level, self._defence):
            self._inputs[box].setHidden(not self._is_attack)
        example = "Both dice, then the damage die, as in 2 9 3" if self._is_attack else "Both dice, as in 2 9"
        self.entry.setPlaceholderText(example)
        if character := self.character:
            self._score.setValue(character.scores[self._attribute.value])
            self._level.setValue(character.level)
        self.work_out()

    def _asked(self) -> tuple[Roll, Damage | None]:
        character, attribute = self.character, self._attribute.value
        own = Stats.of_character(character).sheet if character else {}
        stats = Stats({**own, attribute: self._score.value(), LEVEL: self._level.value()}, self._injured.isChecked())
        base = (stats.score(attribute) or 0) - (self._defence.value() if self._is_attack else 0)
        roll = rolls.check(0, attacks.ATTACK if self._is_attack else roll_call.PURPOSE, base, self._modifier.value())
        return roll, stats.damage() if self._is_attack else None

    def _roll(self) -> None:
        roll, damage = self._asked()
        faces = tuple(map(self.tools.roll_die, roll.die_sizes))
        if damage and rolls.result_of(replace(roll, dice=faces)) is not Result.FAILURE:
            faces += (self.tools.roll_die(damage.sides),)
        self.entry.setText(" ".join(map(str, faces)))

    def work_out(self) -> None:
        (roll, damage), die, fault = self._asked(), None, ""
        try:
            roll, die = rolls.with_typed(roll, self.entry.text(), damage)
        except Refusal as refusal:
            fault = str(refusal)
        target, result = rolls.target_of(roll) or 0, rolls.result_of(roll)
        self._target.setText(rolls.describe(roll) + (f", for {damage}" if damage else ""))
        self._bar.show_target(target)
        self._table.show_table(rolls.table(target, result))
        faces = [Face(str(each), mood=result.mood if result else "plain") for each in roll.dice]
        self._tiles.show_faces(faces if die is None else [*faces, Face(str(die))])
        self._tiles.setHidden(not faces)
        self.copy.setEnabled(result is not None)
        if result is None:
            self.result.say(fault or f"{names.counted(roll.owed, 'die', 'dice')} to come.", "bad" if fault else "")
        elif damage is None:
            self.result.say(checks.verdict(roll).sentence(self.roller, self._attribute.value))
        else:
            self.result.say(attacks.sentence(self.roller, roll, damage, die))
