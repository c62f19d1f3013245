"""What to roll now, and what came of it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QPushButton

from rollkeeper.app.library.panel_character import PanelCharacter
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.ruleset.display import Field
from rollkeeper.core.ruleset.panel import OwnRoll, Settled
from rollkeeper.share import chat
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown, button, check_box, relabel
from rollkeeper.widgets.fields import Fields
from rollkeeper.widgets.layouts import STRETCH, Flow, column, row
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.text import Label
from rollkeeper.wow import dice_commands

_MOST_SKILL_BUTTONS = 8


def _title(own: OwnRoll) -> str:
    return f"{own.title} {own.bonus:+}" if own.bonus else own.title


def _what_to_type(lines: Sequence[str]) -> str:
    """Nothing here may look like part of a command."""
    if len(set(lines)) == 1 < len(lines):
        return f"Paste {len(lines)} times: {lines[0]}"
    return ", then ".join(lines if len(lines) <= 2 else [lines[0], f"{len(lines) - 1} more"])


class RollCard(QFrame):
    ticked = Signal(str, bool)
    used_up = Signal(list)  # It names the ticks whose one roll is over.
    hurt = Signal(object)
    answered = Signal()

    def __init__(self, playing: PanelCharacter, notices: Notices) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._notices, self._chosen = notices, ""
        self._playing = playing
        self._rolls: dict[str, OwnRoll] = {}
        self._asks: Sequence[Field] = ()
        self._settled: Settled | None = None
        self._made: tuple[OwnRoll, str] | None = None  # This keeps a roll, and its dice, once its tick is used up.
        self._buttons, self._boxes, self._listed = dict[str, QPushButton](), dict[str, QCheckBox](), dict[str, str]()
        self._choices, self._ticks, self._fields = Flow(gap=4), Flow(gap=6), Fields()
        self._skills = DropDown("Skill")
        self._skills.activated.connect(lambda: self.choose(self._skills.value or self._chosen))
        self.dice, self.why = Label(role="title", wrap=True), Label(role="small", wrap=True)
        self.result = Label(wrap=True)
        self._shown_copies = Flow(gap=4)
        self._copies = [
            button("", lambda: self._copy(dicemaster=False), "content_copy"),
            button("", lambda: self._copy(dicemaster=True), "content_copy"),
        ]
        self._take = button("", self._take_losses, "heart_minus", "primary")
        self._tell = button("Copy the result", lambda: notices.copy(chat.pack([self.result.text()])), "content_copy")
        self._fields.changed.connect(self._take_numbers)
        choosing = (self._choices, self._skills, self._ticks)
        rolling = (self.dice, self.why, self._shown_copies, self._fields, self.result)
        self.setLayout(column(*choosing, *rolling, row(self._take, self._tell, STRETCH, spacing=4), margin=8))

    def show_playing(self, playing: PanelCharacter) -> None:
        self._playing, rules, given = playing, playing.system.panel, (playing.state, playing.player, playing.ticked)
        fighting, skills = rules.in_battle(*given), rules.skills(*given)
        self._rolls = {_title(own): own for own in (*fighting, *skills)}
        listed = skills if len(skills) > _MOST_SKILL_BUTTONS else ()
        titles = list(self._rolls)[: len(self._rolls) - len(listed)]
        if titles != list(self._buttons):
            self._buttons = {title: button(title, partial(self.choose, title)) for title in titles}
            for each in self._buttons.values():
                each.setCheckable(True)
            self._choices.set_items(list(self._buttons.values()))
        self._listed = {"": "A skill…", **{_title(own): _title(own) for own in listed}}
        self._skills.setHidden(not listed)
        if [tick.name for tick in playing.ticks] != list(self._boxes):
            self._boxes = {tick.name: check_box(tick.name, tip=tick.tip) for tick in playing.ticks}
            for name, box in self._boxes.items():
                box.clicked.connect(lambda on, name=name: self.ticked.emit(name, on))
            self._ticks.set_items(list(self._boxes.values()))
        for name, box in self._boxes.items():
            box.setChecked(name in playing.ticked)
        self._show(self._chosen if self._chosen in self._rolls else titles[0])

    def take_keyboard(self) -> None:
        """Left to itself, the focus would pass to a button that Space must not press."""
        if self._asks:
            self._fields.take_keyboard()
        else:
            self._buttons.get(self._chosen, self._skills).setFocus()

    def choose(self, title: str) -> None:
        left, self._asks = self._chosen, ()
        self._show(title)
        if left != title:  # Many never type their numbers, as the host has them.
            self._use_up(left)
        self.take_keyboard()

    def begin(self, purpose: str) -> None:
        """Shows the roll for that purpose, with its fields empty."""
        if title := next((title for title, own in self._rolls.items() if own.title == purpose), None):
            self.choose(title)

    def _use_up(self, title: str, keeps: frozenset[str] = frozenset()) -> None:
        ticked, purpose = self._playing.ticked - keeps, self._rolls[title].title
        if over := [tick.name for tick in self._playing.ticks if tick.for_roll == purpose and tick.name in ticked]:
            self.used_up.emit(over)

    def _take_numbers(self) -> None:
        self._settle()
        if self._settled:
            self._use_up(self._chosen, self._settled.keeps)

    def _show(self, title: str) -> None:
        self._chosen, own, system = title, self._rolls[title], self._playing.system
        for each, made in self._buttons.items():
            made.setChecked(each == title)
        self._skills.set_choices(self._listed, title if title in self._listed else "")
        bonus = f", {own.bonus:+}" if own.bonus else ""
        self.dice.setText(f"Roll {system.dice.describe(own.roll)}{bonus}" if own.roll else "You roll nothing")
        reasons = f"{', '.join(own.roll.why)}." if own.roll and own.roll.why else ""
        self.why.say(f"{reasons} {own.note}".strip())
        for made, dicemaster in zip(self._copies, (False, True), strict=True):
            relabel(made, _what_to_type(self._commands(dicemaster=dicemaster)))
        self._shown_copies.set_items([made for made in self._copies if made.text()], keep=True)
        if own.asks != self._asks or not own.asks:
            self._asks, was_typing = own.asks, self._fields.isAncestorOf(self.window().focusWidget() or self)
            self._fields.cell = theme.em(12 if len(own.asks) == 1 else 5.2)  # A lone box may take a whole pool.
            self._fields.show_fields(own.asks)
            self._made = None
            if was_typing:
                self.take_keyboard()
        self._settle()

    def _commands(self, *, dicemaster: bool) -> list[str]:
        own = self._rolls[self._chosen]
        if own.roll is None or not own.roll.count:
            return []
        if (command := self._playing.system.dice.chat_command(own.roll)) and not dicemaster:
            return [command]
        return dice_commands.commands(own.roll, own.bonus, dicemaster=dicemaster)

    def _copy(self, *, dicemaster: bool) -> None:
        lines = self._commands(dicemaster=dicemaster)
        self._notices.copy(lines if len(set(lines)) > 1 else lines[:1])
        self.take_keyboard()

    def _settle(self) -> None:
        own, typed, self._settled = self._rolls[self._chosen], self._fields.options(), None
        # A tick that a roll uses up changes the next roll, but not how the dice already typed are read.
        if self._made and self._made[1] == (self._made[0].answers(typed) or {}).get(own.asks[0].key):
            own = self._made[0]
        try:
            if own.settle and (given := own.answers(typed)):
                self._settled = own.settle(given)
                if any(tick.for_roll and tick.name in self._playing.ticked for tick in self._playing.ticks):
                    self._made = own, given[own.asks[0].key]
            self.result.say(self._settled.text if self._settled else "", self._settled.mood if self._settled else "")
        except Refusal as refusal:
            self.result.say(str(refusal), "warning")
        losses = self._settled.losses if self._settled else {}
        labels = {tracker.meter: tracker.label for tracker in self._playing.trackers}
        relabel(self._take, f"Lose {names.listing(f'{by} {labels.get(key, key)}' for key, by in losses.items())}")
        self._take.setHidden(not losses)
        self._tell.setHidden(self._settled is None)
        if self._settled:
            self.answered.emit()

    def _take_losses(self) -> None:
        if settled := self._settled:
            self._asks = ()  # The fields are emptied, so that one blow is not taken twice.
            self.hurt.emit({key: -by for key, by in settled.losses.items()})
