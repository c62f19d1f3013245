"""Any pool, with no encounter."""

from dataclasses import replace

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Roll
from rollkeeper.core.rolls import dice, roll_call
from rollkeeper.systems.sonder import checks, rolls
from rollkeeper.systems.sonder.character import SonderCharacter
from rollkeeper.systems.sonder.loadout import Loadout
from rollkeeper.systems.sonder.tables import RULES
from rollkeeper.systems.sonder.views.sheet_form import PoolChooser
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown, button, field, number_field, relabel
from rollkeeper.widgets.dice import DiceTiles
from rollkeeper.widgets.layouts import STRETCH, column, frame, row, scrolling
from rollkeeper.widgets.system_views import QuickTools
from rollkeeper.widgets.text import Label


class QuickRoll(QWidget):
    def __init__(self, tools: QuickTools) -> None:
        super().__init__()
        self._tools = tools
        self._characters: list[SonderCharacter] = []
        self._who, self._chooser = DropDown("Character"), PoolChooser()
        self._count = number_field("Dice", 0, rolls.LARGEST, 5)
        self._focus = number_field("Focus", 0, RULES.highest_focus, 0)
        self._entry = field("Dice rolled", "Type the dice, as in X 7 6 5 2, or paste the server's reply")
        self._entry.setFont(theme.font(1.2))
        self._command = button("", lambda: tools.copy_command(rolls.skillroll(self._asked())), "content_copy")
        self._tiles, self._title, self._result = DiceTiles(wraps=True), Label(role="title"), Label(wrap=True)
        self._copy = button("Copy for chat", lambda: tools.copy_sentence(self._result.text()), "content_copy")
        for signal in (self._who.activated, self._chooser.changed):
            signal.connect(self._take_from_the_sheet)
        for each in (self._count.valueChanged, self._focus.valueChanged, self._entry.textChanged):
            each.connect(self._work_out)

        size = row(
            Label("Character", "dim"),
            (self._who, 1),
            Label("Dice", "dim"),
            self._count,
            Label("Focus", "dim"),
            self._focus,
        )
        buttons = row(button("Roll here", self._roll, "dice_d10", "primary"), self._command, STRETCH)
        asking = frame(column(Label("A check", "title"), self._chooser, size, buttons, spacing=10, margin=12), "card")
        answer = column(
            self._entry, self._tiles, self._title, self._result, row(self._copy, STRETCH), spacing=8, margin=12
        )
        body = frame(column(asking, frame(answer, "card"), STRETCH, spacing=12))
        body.setMaximumWidth(theme.em(40))
        self.setLayout(column(scrolling(row(STRETCH, (body, 100), STRETCH, margin=16))))
        self._work_out()

    def showEvent(self, event: QShowEvent) -> None:
        self._characters = [each for each in self._tools.characters() if isinstance(each, SonderCharacter)]
        listed = {
            "": "Nobody: set the dice yourself",
            **{str(n): each.label for n, each in enumerate(self._characters)},
        }
        self._who.set_choices(listed, self._who.value if self._who.value in listed else "")
        self._take_from_the_sheet()
        self._entry.setFocus()

    @property
    def _character(self) -> SonderCharacter | None:
        return self._characters[int(self._who.value)] if self._who.value else None

    def _take_from_the_sheet(self) -> None:
        self._chooser.offer_sub_skills((self._character or SonderCharacter()).sub_skills)
        if self._character is not None:
            pool = Loadout.of(self._character).pool(*self._chooser.pool)
            self._count.setValue(pool.dice)
            self._focus.setValue(pool.focus)
        self._work_out()

    def _asked(self) -> Roll:
        pool = rolls.Pool(*self._chooser.pool, self._count.value(), self._focus.value(), ((self._chooser.steps, ""),))
        return pool.roll(0, roll_call.PURPOSE)

    def _roll(self) -> None:
        self._entry.setText(" ".join(str(self._tools.roll_die(rolls.SIDES)) for _ in range(self._count.value())))

    def _read(self, roll: Roll) -> tuple[str, Roll]:
        if reply := self._tools.read_pool(self._entry.text()):
            main, _, sub = reply[1].partition(" + ")
            roll = rolls.without_focus(replace(roll, data={**roll.data, "main": main, "sub": sub}))  # S-3
            return reply[0], replace(roll, count=len(reply[2]), dice=reply[2])
        faces = tuple(names.read_dice(self._entry.text(), pool=True))
        dice.check_faces(roll, faces)
        if len(faces) > roll.count:
            raise Refusal(f"That is {len(faces)} dice, and the pool is {roll.count}.")
        return self._character.label if self._character else "The roller", replace(roll, dice=faces)

    def _work_out(self) -> None:
        name, roll, fault = "", self._asked(), ""
        relabel(self._command, f"Copy {rolls.skillroll(roll)}")
        try:
            name, roll = self._read(roll)
        except Refusal as refusal:
            fault = str(refusal)
        count = None if fault else rolls.successes(roll)
        self._tiles.show_faces(rolls.faces(roll))
        self._copy.setEnabled(count is not None)
        self._title.setText(rolls.describe(roll) if count is None else rolls.in_words(count))
        if count is None:
            self._result.say(fault or f"{names.counted(roll.owed, 'die', 'dice')} to come.", "bad" if fault else "")
        else:
            self._result.say(
                checks.verdict(roll, self._chooser.needed.value()).sentence(
                    name, f"{roll.data['main']} + {roll.data['sub']}"
                )
            )
