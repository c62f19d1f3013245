"""Shows one exchange in the resolver, open or just resolved."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from rollkeeper.core.model.data import Exchange, Question, Roll
from rollkeeper.core.play import actions, exchanges
from rollkeeper.core.rolls import dice, roll_call
from rollkeeper.core.ruleset.display import Summary
from rollkeeper.core.turns import initiative
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs.group_dialogs import copy_roll_call
from rollkeeper.ui.battle.resolver.roll_row import RollRow
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button, field
from rollkeeper.widgets.dice import NumberPad
from rollkeeper.widgets.layouts import Flow, column
from rollkeeper.widgets.text import Label

_LARGEST_PAD = 20
_WITHOUT_ODDS = (*initiative.KINDS, roll_call.KIND)


def _fits_the_pad(roll: Roll) -> bool:
    """A click on a roll of several added dice would be taken for their total."""
    return roll.sides <= _LARGEST_PAD and (roll.tally != "sum" or roll.count == 1)


class ExchangeCard(QFrame):
    entered = Signal()

    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._controller = controller
        self._exchange, self._compact = Exchange(0, ""), False
        self.summary = Summary("")
        self.rows: list[RollRow] = []
        self.title, self.outcome = Label(role="title", wrap=True), Label(wrap=True)
        self._question = Label(role="strong", wrap=True)
        self._rows, self._buttons, self._answers = Flow(gap=4), Flow(gap=4), Flow(gap=4)
        self._pad_title, self.pad = Label(role="small"), NumberPad()
        self.pad.picked.connect(self._pick)
        asked = (self._rows, self._question, self._answers)
        self._layout = column(self.title, *asked, self.outcome, self._pad_title, self.pad, self._buttons, margin=10)
        self.setLayout(self._layout)

    def show_exchange(self, exchange: Exchange, *, is_open: bool) -> None:
        state, system = self._controller.state, self._controller.system
        self._exchange, self.summary = exchange, exchanges.summarise(state, system, exchange)
        theme.set_mood(self, "open" if is_open else "")
        owing = sum(bool(roll.owed) for roll in exchange.rolls) if is_open else 0
        is_long = len(exchange.rolls) > 3
        self.title.setText(self.summary.title + (f" ({owing} to come)" if is_long and owing else ""))
        is_unrolled = is_open and owing == len(exchange.rolls) and exchange.kind not in _WITHOUT_ODDS
        chance = system.exchanges.chance(state, exchange) if is_unrolled else None
        outcome = self.summary.outcome or (chance.long if chance else "")
        self.outcome.say(outcome if is_open else "", "dim" if chance else "")

        compact = exchange.kind in initiative.KINDS or (exchange.kind == roll_call.KIND and is_long)
        kept = self.rows[: len(exchange.rolls)] if compact == self._compact else []
        self._compact = compact
        self.rows = kept + [self._new_row() for _ in exchange.rolls[len(kept) :]]
        for index, roll_row in enumerate(self.rows):
            roll_row.show_roll(exchange, index, self.summary, is_open=is_open)
        self._rows.cell = theme.em(100 if not compact else 11.5 if exchange.kind == roll_call.KIND else 10.5)
        self._rows.set_items(self.rows)

        first = next((roll for roll in exchange.rolls if roll.owed and is_open), None)
        self._show_pad(first if first and _fits_the_pad(first) and not is_long and exchange is state.stack[0] else None)
        self._show_question(next((q for q in exchange.questions if q.answer is None and is_open), None))
        # In a long list the buttons go first, where they are in view.
        self._layout.insertWidget(1 if is_long else -1, self._buttons)
        self._buttons.setHidden(not is_open)
        self._buttons.set_items(self._make_buttons() if is_open else [])

    def _show_pad(self, roll: Roll | None) -> None:
        self.pad.setHidden(roll is None)
        if roll is None:
            self._pad_title.say("")
            return
        if roll.pool and not roll.dice:
            numbers, what = dice.possible_results(roll)[: NumberPad.COLUMNS], "successes"
        else:
            kept = "kept " if roll.owed == roll.count > 1 and roll.tally == "kept" else ""
            numbers, what = range(1, roll.owed_sizes[0] + 1), f"{kept}{roll.purpose} die"
        self.pad.set_numbers(numbers)
        self._pad_title.say(f"Or click {self._controller.state.name(roll.who)}'s {what}:")

    def _new_row(self) -> RollRow:
        roll_row = RollRow(self._controller, compact=self._compact)
        roll_row.entered.connect(self.entered)
        return roll_row

    def first_owed(self) -> RollRow | None:
        return next((row for row, roll in zip(self.rows, self._exchange.rolls, strict=True) if roll.owed), None)

    def _pick(self, number: int) -> None:
        index = next(index for index, roll in enumerate(self._exchange.rolls) if roll.owed)
        self._controller.do(actions.enter_dice, self._exchange.id, index, [number])

    def _show_question(self, question: Question | None) -> None:
        self._question.say(question.prompt if question else "")
        self._answers.setHidden(question is None)

        def answer(text: str) -> None:
            self._controller.do(actions.answer, text, self._exchange.id)

        if question is None:
            self._answers.set_items([])
        elif question.kind == "choice":
            self._answers.set_items([button(each, partial(answer, each)) for each in question.choices])
        else:
            entry = field(question.prompt, question.default or "Answer, then Enter")
            entry.returnPressed.connect(lambda: answer(entry.text()))
            self._answers.set_items([entry])

    def _make_buttons(self) -> list[QWidget]:
        exchange, do, state = self._exchange, self._controller.do, self._controller.state
        owed = [index for index, roll in enumerate(exchange.rolls) if roll.owed]
        npcs = [index for index in owed if not state.combatants[exchange.rolls[index].who].is_player]
        made, resolve = list[QWidget](), partial(do, exchanges.resolve_one, exchange.id)
        if exchange.complete:
            made.append(button("Resolve", partial(do, exchanges.resolve_if_complete, exchange.id), "check", "primary"))
        elif exchange.kind == initiative.ARRIVAL:
            made.append(button("Place last", partial(do, initiative.start_now), tip="Without waiting for the roll"))
        elif exchange.kind in initiative.KINDS:
            tip = "Missing rollers go last, and Rollkeeper breaks the ties"
            made.append(button("Start now", partial(do, initiative.start_now), "play", "primary", tip))
        elif exchange.kind == roll_call.KIND:
            is_begun = len(owed) < len(exchange.rolls)
            copy = partial(copy_roll_call, self._controller, exchange.id, reminder=is_begun)
            made.append(button("Reminder" if is_begun else "Request", copy, "content_copy", "primary"))
            if is_begun:
                made.append(button("Stop waiting", resolve, "check"))
        if exchange.partly_ready and not exchange.complete:
            tip = "The others can roll later; play goes on"
            made.append(button("Apply those in", resolve, "check", "primary", tip))
        if 1 < len(npcs) < len(owed):
            made.append(button("Roll for NPCs", partial(do, actions.roll_dice, exchange.id, npcs), "dice_d20"))
        if owed:
            made.append(button("Roll the rest", partial(do, actions.roll_dice, exchange.id, owed), "dice_multiple"))
        if len(strikes := self.summary.strikes) == 1:
            made.append(button("Hit", partial(do, exchanges.rule_on, exchange.id, strikes), tip="A hit, without dice"))
        if strikes:
            made.append(button("Miss", partial(do, exchanges.rule_on, exchange.id, []), tip="Nobody is hit"))
        made.append(button("Cancel", partial(do, exchanges.cancel, exchange.id), tip="It never happened"))
        return made
