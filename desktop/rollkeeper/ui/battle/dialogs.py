"""The battle's few forms."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QDialog, QListView, QPushButton, QRadioButton, QWidget

from rollkeeper.core import roster
from rollkeeper.core.display import Offer, Switch
from rollkeeper.core.language.words import quote
from rollkeeper.core.model import PARTY
from rollkeeper.ui.battle.desk import Desk
from rollkeeper.ui.characters.library_list import LibraryList
from rollkeeper.ui.page import views_of
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown, button, field, number_field
from rollkeeper.widgets.fields import Fields
from rollkeeper.widgets.layouts import STRETCH, Item, column, row
from rollkeeper.widgets.text import Label

FOES = "foes"


class _Form(QDialog):
    """Stays open, with the reason, if its command is refused."""

    def __init__(self, parent: QWidget, desk: Desk, title: str) -> None:
        super().__init__(parent)
        self.desk, self.fault = desk, Label(wrap=True)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def _submit(self, text: str, attempt: Callable[[], bool], role: str = "primary") -> QPushButton:
        def submit() -> None:
            if attempt():
                self.accept()
            else:
                self.fault.say(self.desk.notices.text, "bad")

        made = button(text, submit, role=role)
        made.setDefault(role == "primary")
        return made

    def _lay_out(self, body: list[Item], *buttons: QPushButton) -> None:
        footer = row(STRETCH, button("Close", self.reject), *buttons)
        self.setLayout(column(*body, self.fault, footer, spacing=10, margin=14))
        self.fault.hide()


class CombatantDialog(_Form):
    def __init__(self, parent: QWidget, desk: Desk, who: int) -> None:
        super().__init__(parent, desk, "Edit a combatant")
        combatant = desk.state.combatants[who]
        self.name, self.side = field("Name", text=combatant.name), field("Side", text=combatant.side)
        self.form = views_of(desk.system.key).sheet_form(combatant)

        def apply() -> bool:
            return desk.do(
                roster.edit, who, {"name": self.name.text(), "side": self.side.text(), **self.form.options()}
            )

        heading = row(Label("Name"), (self.name, 2), Label("Side"), (self.side, 1))
        sides = Label(f'The side "{PARTY}" is the players. Different sides are enemies.', "small")
        self._lay_out([heading, sides, self.form], self._submit("Apply", apply))


class CheckDialog(_Form):
    def __init__(self, parent: QWidget, desk: Desk, who: int | None) -> None:
        super().__init__(parent, desk, "Skill check")
        self.who = DropDown("Who rolls")
        for combatant in desk.state.lineup():
            self.who.addItem(combatant.name, combatant.id)
        self.who.setCurrentIndex(max(0, self.who.findData(who)))
        self.form = views_of(desk.system.key).check_form()
        self.who.currentIndexChanged.connect(self._show_roller)
        self._show_roller()
        ask = self._submit("Ask for the roll", lambda: desk.run(self.form.command(self.who.currentData())))
        self._lay_out([row(Label("Who rolls"), (self.who, 1)), self.form], ask)

    def _show_roller(self) -> None:
        self.form.show_roller(self.desk.state.combatants[self.who.currentData()])


class _OfferDialog(_Form):
    def __init__(self, parent: QWidget, desk: Desk, offer: Offer) -> None:
        super().__init__(parent, desk, "Before it happens")
        fields = Fields()
        fields.show_fields(offer.fields)

        def go() -> bool:
            return desk.enter(
                " ".join([offer.line, *(f"{key}={quote(value)}" for key, value in fields.options().items())])
            )

        about = [Label(offer.label.rstrip("…"), "title", wrap=True), Label(offer.tip, "dim", wrap=True)]
        self._lay_out([*about, fields], self._submit("Go ahead", go))
        self.setMinimumWidth(theme.em(21))


def take_offer(parent: QWidget, desk: Desk, offer: Offer) -> None:
    if offer.fields:
        _OfferDialog(parent.window(), desk, offer).open()
    else:
        desk.enter(offer.line)


class RulesDialog(_Form):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, desk, "House rules")
        advice = "Where the published rules are silent, the first choice is our ruling. A change applies at once."
        body: list[Item] = [Label(advice, "dim", wrap=True)]
        for switch in desk.system.switches:
            if switch.number:
                body.append(row(Label(f"{switch.title} ({switch.ruling})", "strong"), self._number(switch), STRETCH))
                continue
            group, options = QButtonGroup(self), []
            for value, meaning in switch.values.items():
                option = QRadioButton(meaning)
                option.setChecked(value == desk.state.rules.get(switch.name, switch.default))
                option.clicked.connect(partial(self._set, switch.name, value))
                group.addButton(option)
                options.append(option)
            body.append(column(Label(f"{switch.title} ({switch.ruling})", "strong"), *options, spacing=3))
        self._lay_out(body)

    def _number(self, switch: Switch) -> QWidget:
        value = self.desk.state.rules.get(switch.name, "")
        box = number_field(switch.title, 0, 9999, int(value) if value.isdigit() else 0, switch.default.capitalize())
        box.setKeyboardTracking(False)
        box.valueChanged.connect(lambda number: self._set(switch.name, str(number or switch.default)))
        return box

    def _set(self, name: str, value: str) -> None:
        self.desk.do(roster.set_rule, name, value)


class LibraryDialog(_Form):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, desk, "Add from the library")
        desk.workspace.library.refresh()
        self.list = LibraryList(desk.workspace.library, desk.system.key)
        self.list.view.setSelectionMode(QListView.SelectionMode.MultiSelection)
        as_npcs = self._submit("Add as NPCs", partial(self._add, FOES), role="")
        advice = row(Label("Click each one to add.", "dim"), STRETCH, button("Select all", self.list.view.selectAll))
        self._lay_out([advice, (self.list, 1)], as_npcs, self._submit("Add to the party", partial(self._add, PARTY)))
        self.resize(theme.em(24), theme.em(24))

    def _add(self, side: str) -> bool:
        keys = self.list.selected or (self.list.keys if len(self.list.keys) == 1 else [])
        if not keys:
            self.desk.notices.warn("Choose at least one character.")
            return False
        return self.desk.add_characters([self.desk.workspace.library.characters[key] for key in keys], side)
