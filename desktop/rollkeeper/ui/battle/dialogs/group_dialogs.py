"""These forms act on several combatants at once."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from rollkeeper.app.host import announcements
from rollkeeper.core.combatants import effects, meters, records
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.play import exchanges
from rollkeeper.core.rolls import roll_call
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs.consequence_fields import ConsequenceFields
from rollkeeper.ui.battle.dialogs.form import Form, People
from rollkeeper.widgets import theme, windows
from rollkeeper.widgets.controls import Choices, DropDown, check_box, field, number_field
from rollkeeper.widgets.fields import Fields
from rollkeeper.widgets.layouts import STRETCH, Item, row, titled
from rollkeeper.widgets.text import Label


class RollCallDialog(Form):
    def __init__(self, parent: QWidget, controller: BattleController, whom: Sequence[int] = ()) -> None:
        super().__init__(parent, controller, "Roll call")
        party = [each.who for each in controller.board.rows if each.is_player and not (each.is_down or each.marks.away)]
        self._fields = Fields()
        self._fields.show_fields(controller.system.checks.fields(controller.state))
        self._people = People(controller, whom or party)
        self._secret = check_box("In secret", tip="Rollkeeper rolls, and only you see the result.")
        self._stakes = ConsequenceFields(has_bar=controller.board.progress is not None)
        about = Label(controller.system.checks.about, "small", wrap=True)
        ask = self.submit("Ask for the rolls", self._ask)
        self.lay_out([self._fields, about, self._stakes, (self._people, 1), self._secret], ask)
        windows.fit(self, theme.em(42), theme.em(30))
        self._fields.take_keyboard()

    def _ask(self) -> bool:
        controller, secret = self.controller, {roll_call.SECRET: "yes"} if self._secret.isChecked() else {}
        options = self._fields.options() | self._stakes.options() | secret
        if not controller.do(exchanges.call_roll, self._people.chosen, options):
            return False
        if not secret and (asking := roll_call.open_call(controller.state)):
            copy = partial(copy_roll_call, controller, asking.id)
            controller.notices.say(controller.notices.text, ("Copy the request", copy))
        return True


def copy_roll_call(controller: BattleController, exchange_id: int, *, reminder: bool = False) -> None:
    if exchange := controller.state.exchanges.get(exchange_id):
        lines = announcements.roll_call_lines(controller.state, controller.system, exchange, reminder=reminder)
        controller.copier.copy(lines)


class DamageDialog(Form):
    def __init__(self, parent: QWidget, controller: BattleController, whom: Sequence[int] = ()) -> None:
        super().__init__(parent, controller, "Damage, healing and effects")
        self._people = People(controller, whom)
        self._way, self._amount = Choices(["Damage", "Healing"]), number_field("Amount", 0, 9999, 0, unset="None")
        self._name, self._kind = field("Effect", "Blessed, Poisoned…"), Choices(["Buff", "Debuff"])
        self._length, self._unit = number_field("Length", 1, 99, 1), DropDown("Counted in")
        self._unit.set_choices({"turns": "turns of their own", "rounds": "rounds", "": "until cleared"}, "turns")
        self._unit.activated.connect(lambda: self._length.setEnabled(bool(self._unit.value)))
        known = [preset.effect.name for preset in controller.system.combatants.effect_presets()]
        self._like = DropDown("Acts like")
        self._like.set_choices({"": "Only a reminder", **{name: name for name in known}}, "")
        body: list[Item] = [
            (self._people, 1),
            Label("HEALTH", "heading"),
            row(self._way, self._amount, STRETCH),
            Label("AN EFFECT", "heading"),
            row((self._name, 1), self._kind),
            row(titled("Lasts", self._length), (titled("", self._unit), 1), (titled("Acts like", self._like), 1)),
        ]
        self.lay_out(body, self.submit("Apply", lambda: controller.do(self._apply, self._people.chosen)))
        windows.fit(self, theme.em(42), theme.em(34))

    def _apply(self, context: Context, whom: list[int]) -> Events:
        amount, like, length = self._amount.value(), self._like.value, {self._unit.value: self._length.value()}
        if not (name := self._name.text().strip() or like) and not amount:
            raise Refusal("Give an amount, or name an effect.")
        if amount:
            yield from meters.correct_health(context, whom, amount if self._way.index else -amount)
        if name:
            turns, rounds = length.get("turns", 0), length.get("rounds", 0)
            harmful = bool(self._kind.index)
            yield from effects.give_freely(context, whom, name, turns=turns, rounds=rounds, like=like, harmful=harmful)


class ProgressDialog(Form):
    def __init__(self, parent: QWidget, controller: BattleController) -> None:
        super().__init__(parent, controller, "Group progress")
        now = controller.board.progress or records.Progress("", 0, 10)
        title = field("Title", "Breaking the ward", now.title)
        value, goal = number_field("So far", 0, 9999, now.value), number_field("Goal", 1, 9999, now.goal)
        show = self.submit(
            "Show it", lambda: controller.do(records.set_progress, title.text(), value.value(), goal.value())
        )
        buttons = [show]
        if controller.board.progress:
            buttons.insert(0, self.submit("Put it away", partial(controller.do, records.drop_progress), ""))
        self.lay_out([row((titled("Title", title), 1), titled("So far", value), titled("Goal", goal))], *buttons)
        self.setMinimumWidth(theme.em(24))
