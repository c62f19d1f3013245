"""The small forms for a scene's checks, waves and opening commands."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from rollkeeper.app.plans.plan import Check, Wave
from rollkeeper.core.common import names
from rollkeeper.core.model.state import State
from rollkeeper.core.play.roster import LONGEST_NAME
from rollkeeper.core.rolls import consequences
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs.consequence_fields import ConsequenceFields
from rollkeeper.ui.battle.dialogs.form import Form
from rollkeeper.ui.battle.plans.trigger_form import ConditionFields
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown, field
from rollkeeper.widgets.forms import drop_down, named, named_row, text_box, text_of
from rollkeeper.widgets.text import Label


def name_field(name: str, hint: str, text: str = "") -> QLineEdit:
    made = field(name, hint, text)
    made.setMaxLength(LONGEST_NAME)
    return made


class CheckDialog(Form):
    def __init__(
        self, parent: QWidget, controller: BattleController, old: Check, apply: Callable[[Check], object]
    ) -> None:
        super().__init__(parent, controller, "Check")
        title, checks = name_field("Title", "Cross the ropes", old.title), controller.system.checks
        asked: dict[str, DropDown | QLineEdit] = {}
        for each in checks.fields(controller.state):
            choices = {**({} if each.required else {"": "default"}), **{choice: choice for choice in each.choices}}
            value = old.keys.get(each.key, next(iter(choices), ""))
            asked[each.key] = drop_down(each.label, choices, value) if each.choices else field(each.label, " ", value)
        stakes = ConsequenceFields(has_bar=True)
        stakes.show_options(old.keys)

        def keep() -> object:
            others = {key: value for key, value in old.keys.items() if key not in consequences.KEYS}
            given = others | {key: text_of(control).strip() for key, control in asked.items()} | stakes.options()
            keys = {key: value for key, value in given.items() if value}
            read = checks.read(controller.state, {key: keys[key] for key in asked if key in keys})
            return apply(old.model_copy(update={"title": title.text().strip() or checks.subject(read), "keys": keys}))

        controls = list(asked.values())
        rows = (named_row(*controls[start : start + 4]) for start in range(0, len(controls), 4))
        about = Label(f"The whole party rolls it. {checks.about}", "small", wrap=True)
        self.lay_out([named(title), *rows, stakes, about], self.submit("Keep the check", keep))
        self.setMinimumWidth(theme.em(34))


class WaveDialog(Form):
    def __init__(
        self, parent: QWidget, controller: BattleController, state: State, old: Wave, apply: Callable[[Wave], object]
    ) -> None:
        super().__init__(parent, controller, "Wave")
        name, when = name_field("Name", "Second wave", old.name), ConditionFields(state, old.when, may_be_blank=True)
        prose = text_box("Narration as it arrives", 6, old.narration)

        def keep() -> object:
            title = names.one_line(name.text()) or old.name
            return apply(
                old.model_copy(update={"name": title, "when": when.condition(), "narration": prose.toPlainText()})
            )

        self.lay_out([named(name), when, named(prose)], self.submit("Keep the wave", keep))
        self.setMinimumWidth(theme.em(34))


class CommandDialog(Form):
    def __init__(self, parent: QWidget, controller: BattleController, old: str, apply: Callable[[str], object]) -> None:
        super().__init__(parent, controller, "Opening command")
        line = field("Command", "phases sides", old)
        about = Label("It runs as the scene begins. `progress Ritual 10` begins the group's bar.", "small", wrap=True)
        self.lay_out([named(line), about], self.submit("Keep the command", lambda: apply(line.text().strip())))
        self.setMinimumWidth(theme.em(30))
