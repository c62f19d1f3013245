"""One roll against another, with no encounter."""

from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Mode, Roll
from rollkeeper.core.rolls import dice
from rollkeeper.systems.wanderer import wording
from rollkeeper.systems.wanderer.build import build_of
from rollkeeper.systems.wanderer.outcome import SIDES, crit_table, mood, outcome_of, row_for
from rollkeeper.widgets import tab_order, theme
from rollkeeper.widgets.controls import Choices, button, field
from rollkeeper.widgets.dice import DiceTiles, NumberPad, faces_of
from rollkeeper.widgets.forms import on_change
from rollkeeper.widgets.layouts import STRETCH, column, frame, row
from rollkeeper.widgets.outcome_table import OutcomeTableView
from rollkeeper.widgets.quick_roll import centred_page
from rollkeeper.widgets.system_views import QuickTools
from rollkeeper.widgets.text import Label

_MODES: tuple[Mode, ...] = get_args(Mode)


class Side(QFrame):
    changed = Signal()

    def __init__(self, purpose: str, role: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._purpose, self._role = purpose, role
        self.name = field(f"{role}'s name", "Name (optional)")
        self.entry = field(f"{purpose.capitalize()} roll", "Type the roll")
        self.entry.setFont(theme.font(1.4))
        self.mode = Choices(["Normal", "Advantage", "Disadvantage"])
        self.all_in = QCheckBox("All In")
        self.tiles, self.pad, self.fault = DiceTiles(), NumberPad(), Label(role="small", wrap=True)
        self.pad.picked.connect(self._pick)
        on_change(self.changed, self.name, self.entry, self.mode, self.all_in)
        heading = row(Label(purpose.capitalize(), "title"), STRETCH, self.name)
        options = row(self.mode, STRETCH, self.all_in)
        self.setLayout(
            column(heading, row((self.entry, 1), self.tiles), self.pad, options, self.fault, STRETCH, margin=12)
        )

    @property
    def label(self) -> str:
        return names.one_line(self.name.text()) or self._role

    @property
    def critical_width(self) -> int:
        return build_of(("All In",) if self.all_in.isChecked() else ()).critical_width

    def _pick(self, number: int) -> None:
        so_far = self.entry.text().split()
        is_second = self.mode.index > 0 and len(so_far) == 1
        self.entry.setText(f"{so_far[0]} {number}" if is_second else str(number))

    def read(self) -> int | None:
        """Shows the dice, or what is wrong with them, and returns the kept one."""
        mode, words = _MODES[self.mode.index], self.entry.text().replace(",", " ").split()
        roll, fault = Roll(0, self._purpose, SIDES), ""
        try:
            faces = tuple(names.whole_number(word, "A die") for word in words)
            dice.check_faces(roll, faces)
            if len(faces) > (1 if mode == "normal" else 2):
                raise Refusal("Give one die, or two with advantage or disadvantage.")
            roll = Roll(0, self._purpose, SIDES, len(faces), mode, dice=faces)
        except Refusal as refusal:
            fault = str(refusal)
        self.tiles.show_faces(faces_of(roll, mood(roll.kept, self.critical_width) if roll.kept else "plain"))
        is_lone = mode != "normal" and roll.count == 1 and roll.kept
        advice = "Taken as the kept die. Add the other and Rollkeeper picks." if is_lone else ""
        self.fault.say(fault or advice, "bad" if fault else "")
        return roll.kept


class QuickRoll(QWidget):
    def __init__(self, tools: QuickTools) -> None:
        super().__init__()
        self.attack, self.defense = Side("attack", "Attacker"), Side("defense", "Defender")
        self.result, self.sentence = Label(role="title", wrap=True), Label(wrap=True)
        self.table = OutcomeTableView()
        self.copy = button(
            "Copy for chat", lambda: tools.copy_sentence(self.sentence.text()), "content_copy", "primary"
        )
        for side in (self.attack, self.defense):
            side.changed.connect(self._work_out)
        self.attack.entry.returnPressed.connect(lambda: self._go_to(self.defense))
        self.defense.entry.returnPressed.connect(lambda: self._go_to(self.attack))
        buttons = row(self.copy, button("Clear", self._clear, "eraser"), STRETCH)
        verdict = column(self.result, self.sentence, STRETCH, buttons)
        outcome = frame(row((verdict, 1), (self.table, 1), margin=12, spacing=24), "card")
        self.setLayout(centred_page(row((self.attack, 1), (self.defense, 1), spacing=12), outcome, width=54))
        tab_order.jump(self.attack.entry, self.defense.entry)
        self._work_out()

    def showEvent(self, event: QShowEvent) -> None:
        self._go_to(self.attack)

    def _go_to(self, side: Side) -> None:
        side.entry.setFocus()
        side.entry.selectAll()

    def _clear(self) -> None:
        self.attack.entry.clear()
        self.defense.entry.clear()
        self._go_to(self.attack)

    def _work_out(self) -> None:
        attack, defense = self.attack.read(), self.defense.read()
        widths = self.attack.critical_width, self.defense.critical_width
        self.copy.setEnabled(attack is not None and defense is not None)
        if attack is None or defense is None:
            self.result.setText("One roll against another")
            self.sentence.setText("Type or click both rolls. Nothing here touches the battle.")
            self.table.show_table(crit_table(frozenset(), *widths))
            return
        found = row_for(attack, defense, *widths)
        self.result.setText(outcome_of(found).value)
        sentence = wording.result(found, self.attack.label, self.defense.label, f"{attack} v {defense}")
        self.sentence.setText(sentence + (f" {outcome_of(found).value}." if outcome_of(found).hits else ""))
        self.table.show_table(crit_table(frozenset({found}), *widths))
