"""Makes a trigger from a form, for the battle in play or for a planned scene."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.state import State
from rollkeeper.core.play import waves
from rollkeeper.core.ruleset.words import quote, unquote
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs.form import Form
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import field, number_field
from rollkeeper.widgets.forms import drop_down, named
from rollkeeper.widgets.layouts import STRETCH, frame, row
from rollkeeper.widgets.text import Label

_CONDITIONS = {
    "round": "A round begins",
    "below": "Someone's HP is below",
    "down": "Someone, or a side, is down",
    "progress": "The group's bar reaches",
}
# Each outcome has a title, and the hint for its text if it takes one.
_OUTCOMES = {
    "say": ("Narrate", "The ropes groan."),
    "bring": ("Bring in a wave or a saved NPC", "Its name"),
    "add": ("Add NPCs", "Gnoll x4"),
    "hp": ("Change HP", "-1 or +2"),
    "buff": ("Give a buff", "Enraged"),
    "debuff": ("Give a debuff", "Poisoned"),
    "reveal": ("Reveal someone hidden", ""),
    "line": ("Run any command", "set Chief actions=2"),
}
_ON_SOMEONE = ("hp", "buff", "debuff", "reveal")


def _suggesting(name: str, hint: str, choices: Sequence[str]) -> QLineEdit:
    made = field(name, hint)
    completer = QCompleter(list(choices), made)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    made.setCompleter(completer)
    return made


def _names_in(state: State) -> list[str]:
    npcs = (state.marks_of(c.id).mob or c.name for c in state.combatants.values() if not c.is_player)
    return list(dict.fromkeys([*npcs, "foes", "party", *(c.name for c in state.combatants.values())]))


def _filled(box: QLineEdit) -> str:
    if not (text := names.one_line(box.text())):
        raise Refusal(f'Fill in "{box.accessibleName()}" first.')
    return text


class ConditionFields(QWidget):
    def __init__(self, state: State, condition: str, *, may_be_blank: bool = False) -> None:
        super().__init__()
        kind, name, number = "round" if condition or not may_be_blank else "", "", max(state.round + 1, 2)
        if found := re.fullmatch(r"(round|progress) +([0-9]{1,4})", condition, re.IGNORECASE):
            kind, number = found[1].lower(), int(found[2])
        elif found := re.fullmatch(r"(.+) (?:below +([0-9]{1,4})|down)", condition, re.IGNORECASE):
            kind, name, number = "below" if found[2] else "down", unquote(found[1]), int(found[2] or number)
        self._kind = drop_down("When", {**({"": "I bring it in"} if may_be_blank else {}), **_CONDITIONS}, kind)
        self._who = _suggesting("Who", "A name, or foes", _names_in(state))
        self._who.setText(name)
        self._number = number_field("Number", 1, 9999, number)
        self._who_box, self._number_box = frame(named(self._who)), frame(named(self._number))
        self._kind.setMinimumWidth(theme.em(15))
        self.setLayout(row(named(self._kind), (self._who_box, 100), self._number_box, STRETCH))
        self._kind.currentIndexChanged.connect(self._show_fields)
        self._show_fields()

    def _show_fields(self) -> None:
        self._who_box.setVisible(self._kind.value in ("below", "down"))
        self._number_box.setVisible(self._kind.value in ("round", "below", "progress"))

    def condition(self) -> str:
        match self._kind.value:
            case "below":
                return f"{quote(_filled(self._who))} below {self._number.value()}"
            case "down":
                return f"{quote(_filled(self._who))} down"
            case "":
                return ""
        return f"{self._kind.value} {self._number.value()}"


class TriggerDialog(Form):
    """`apply` takes the condition and the line."""

    def __init__(
        self,
        parent: QWidget,
        controller: BattleController,
        state: State,
        apply: Callable[[str, str], object],
        old: tuple[str, str] = ("", ""),
    ) -> None:
        super().__init__(parent, controller, "Trigger")
        condition, line = old
        word, _, rest = line.partition(" ")
        kind, text = (word, unquote(rest)) if word in ("say", "bring") else ("line" if line else "say", line)
        when = ConditionFields(state, condition)
        self._kind = drop_down("Then", {key: title for key, (title, _) in _OUTCOMES.items()}, kind)
        self._kind.setMinimumWidth(theme.em(15))
        self._whom = _suggesting("To whom", "A name, party or foes", _names_in(state))
        self._text = _suggesting("What", "", [*waves.waiting(state), *controller.encounter.bestiary.everything()])
        self._text.setText(text)
        self._text.setCursorPosition(0)
        effects = {each.effect.name: each.effect.name for each in controller.system.combatants.effect_presets()}
        self._like = drop_down("Acts like", {"": "Only a reminder", **effects}, "")
        self._like.setMinimumWidth(theme.em(9))
        self._boxes = [frame(named(each)) for each in (self._whom, self._text, self._like)]
        whom_box, text_box, like_box = self._boxes
        about = Label("It happens once. The players see nothing of it until then.", "small", wrap=True)
        done = self.submit("Keep the trigger", lambda: apply(when.condition(), self._line()))
        then = row(named(self._kind), (whom_box, 100), STRETCH)
        self.lay_out([when, then, row((text_box, 1), like_box), about, STRETCH], done)
        self.setMinimumWidth(theme.em(34))
        self._kind.currentIndexChanged.connect(self._show_fields)
        self._show_fields()

    def _show_fields(self) -> None:
        kind = self._kind.value
        hint = _OUTCOMES[kind][1]
        self._text.setPlaceholderText(hint)
        for box, is_asked in zip(self._boxes, (kind in _ON_SOMEONE, bool(hint), "buff" in kind), strict=True):
            box.setVisible(is_asked)

    def _line(self) -> str:
        kind = self._kind.value
        whom = quote(_filled(self._whom)) if kind in _ON_SOMEONE else ""
        if kind == "reveal":
            return f"reveal {whom}"
        text = _filled(self._text)
        match kind:
            case "say" | "bring":
                return f"{kind} {quote(text)}"
            case "add":
                return f"add {quote(text)} foes"
            case "hp":
                return f"hp {whom} {names.signed_number(text):+}"
            case "buff" | "debuff":
                like = f" like={quote(self._like.value)}" if self._like.value else ""
                return f"{kind} {quote(text)} {whom}{like}"
        return text
