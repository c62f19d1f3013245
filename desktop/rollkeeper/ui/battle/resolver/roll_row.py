"""Shows one roll in the resolver: who owes which dice and why, and the dice that are in."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Exchange, Mode, Roll
from rollkeeper.core.play import actions
from rollkeeper.core.rolls import dice, rerolls
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.common.paste_field import PasteField
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.controls import button, menu_button, menu_item
from rollkeeper.widgets.dice import DiceTiles, faces_of
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.text import ElidedLabel, Label, set_tip

_MODES: dict[Mode, str] = {"advantage": "With advantage", "normal": "Plain", "disadvantage": "With disadvantage"}


def _what_to_type(roll: Roll) -> tuple[str, str]:
    """Returns the placeholder and the tooltip for a roll's field."""
    if roll.pool:
        size = "?" if roll.unsized else f"{roll.owed}d{roll.sides}"
        return size, "Type the number of successes, or all the dice with spaces between."
    if roll.unsized:
        return "result", "The sheet does not say which die, so type what it came to."
    if roll.tally == "sum" and roll.owed > 1:
        return "dice" if roll.dice else "total", "Type the total, or the dice with spaces between."
    if roll.tally != "kept" and roll.owed > 1:
        return "dice", "Type the dice with spaces between."
    size = "kept" if roll.owed == roll.count > 1 else f"d{next(iter(roll.owed_sizes), roll.sides)}"
    return size, "Type the kept die, or both dice with a space between." if roll.owed > 1 else ""


def _reroll_label(left: int, percent: str) -> str:
    return f"{left} left\n{percent} better" if percent else f"{left} left"


class RollRow(QWidget):
    entered = Signal()

    def __init__(self, controller: BattleController, *, compact: bool) -> None:
        super().__init__()
        self._controller, self._compact = controller, compact
        self._exchange = self._index = self.who = 0
        self._shown: object = None
        self._asked: object = None
        self._mistaken: int | None = None
        self.name, self.why = ElidedLabel(role="strong", middle=True), Label(role="small", wrap=True)
        self.verdict, self.tiles = Label(role="small"), DiceTiles(1.0 if compact else 1.4)
        self.entry = PasteField(controller, takes_tab=True)
        self.entry.setFont(theme.font(1.0 if compact else 1.25))
        self.entry.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.entry.setFixedWidth(theme.em(2.9 if compact else 3.9))
        self.entry.returnPressed.connect(self._submit)
        self.entry.tab_pressed.connect(self._submit)
        self.roll = button("", self._roll, "dice_d20", "flat", "Roll for them")
        self.reroll = button("", lambda: controller.do(actions.reroll, self.who, self._mistaken), "refresh")
        self.reroll.setIcon(icons.icon("refresh", "orb"))
        if not compact:
            self.reroll.setFont(theme.font(0.82))
        self.mode = menu_button("", self._fill_modes, "dots_vertical", "flat", "Change how it is rolled")
        self.pool = DiceTiles(0.95, wraps=True)
        self._command = ""
        self.copy = button(
            "", lambda: controller.notices.copy([self._command]), "content_copy", "flat", "Copy the command"
        )
        words = column(self.name, self.why, spacing=0)
        controls = (self.verdict, self.tiles, self.entry, self.copy, self.roll, self.reroll, self.mode)
        self.setLayout(column(row((words, 1), *controls, spacing=4), self.pool, STRETCH, spacing=2))
        self.why.setHidden(compact)
        self.setContentsMargins(0, 0, theme.em(0.6) if compact else 0, 0)

    def show_roll(self, exchange: Exchange, index: int, summary: Summary, *, is_open: bool) -> None:
        state, system, roll = self._controller.state, self._controller.system, exchange.rolls[index]
        offer = system.dice.reroll_offer(state.combatants[roll.who]) if roll.who in state.combatants else None
        latest = rerolls.rerollable(state, roll.who) if offer else None
        # On the result before a follow-up, the button takes the die that a paste gave to that follow-up.
        self._mistaken = None if is_open else rerolls.mistaken_die(state, roll.who)
        offer = offer if self._mistaken or (latest and latest[0].id == exchange.id) else None
        name, verdict = state.name(roll.who), summary.verdicts.get(index) or system.dice.total(roll)
        is_awaited = is_open and bool(roll.owed)
        if roll.owed and not is_open:
            verdict = "no roll"
        helps = system.exchanges.reroll_chance(exchange, index) if offer and offer.left and not self._mistaken else None
        if (shown := (exchange.id, index, roll, name, verdict, offer, is_open, self._mistaken, helps)) == self._shown:
            return
        if (asked := (exchange.id, exchange.kind, roll.who, roll.purpose)) != self._asked or not roll.owed:
            self.entry.clear()
        self._asked = asked
        self._shown, self._exchange, self._index, self.who = shown, exchange.id, index, roll.who

        purpose = "" if roll.pool else f"{roll.purpose} · "  # A pool's name says what it is for.
        why = f"{purpose}{system.dice.describe(roll)}" + (f" · {', '.join(roll.why)}" if roll.why else "")
        self.name.set_wordings(name + (f" ({', '.join(roll.why)})" if self._compact and roll.why else ""), name)
        self.why.setText(why)
        set_tip(self, f"{name}: {why}")
        mood = summary.moods.get(index, "plain")
        self.verdict.say(verdict, mood if mood != "plain" else "")
        self.tiles.show_faces([] if roll.pool else faces_of(roll, mood))
        self.pool.show_faces([] if self._compact else system.dice.faces(roll) or [])
        self.pool.setHidden(not self.pool.faces)
        self._command = system.dice.chat_command(roll) or ""
        self.copy.setHidden(self._compact or not (is_awaited and self._command))
        set_tip(self.copy, f"Copy {self._command}")
        self.entry.setAccessibleName(f"{name}'s {roll.purpose} roll")
        placeholder, tip = _what_to_type(roll)
        self.entry.setPlaceholderText(placeholder)
        set_tip(self.entry, tip)
        self.entry.setHidden(not is_awaited)
        self.roll.setHidden(not is_awaited)
        self.mode.setHidden(self._compact or not is_open or roll.locked or roll.tally != "kept")
        self.reroll.setHidden(offer is None or (self._compact and bool(verdict)))
        if offer is not None:
            percent = "" if helps is None else names.percent(helps)
            self.reroll.setText(str(offer.left) if self._compact else _reroll_label(offer.left, percent))
            self.reroll.setAccessibleName(f"{offer.label} for {name}")
            self.reroll.setEnabled(offer.left > 0)
            purpose = f"take the pasted {self._mistaken} as a re-roll" if self._mistaken else "re-roll"
            odds = f" A new die does better {percent} of the time." if percent else ""
            set_tip(self.reroll, f"Spend {offer.label} to {purpose} ({offer.left} left).{odds}")

    def _submit(self) -> None:
        with self._controller.notices.guarding():
            typed = self.entry.text().strip()
            # Alone, a number is a pool's successes, so a lone X is not taken for one.
            is_pool = self._controller.state.exchanges[self._exchange].rolls[self._index].pool and len(typed) > 1
            numbers = names.read_dice(typed, pool=is_pool)
            if numbers and self._controller.do(actions.enter_dice, self._exchange, self._index, numbers):
                self.entered.emit()
        self.entry.selectAll()

    def _roll(self) -> None:
        self._controller.do(actions.roll_dice, self._exchange, [self._index])

    def _fill_modes(self, menu: QMenu) -> None:
        for mode, title in _MODES.items():
            menu_item(menu, title, partial(self._controller.do, self._override, mode))

    def _override(self, context: Context, mode: Mode) -> Events:
        # In a phase one defender may owe several rolls, and this row's is the one that is meant.
        with context.state.focused_on(self._exchange):
            yield from dice.override(context, self.who, mode)
