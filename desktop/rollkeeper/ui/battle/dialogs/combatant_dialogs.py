"""These forms add a combatant, edit one, or take up an offer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QListView, QPlainTextEdit, QWidget

from rollkeeper.app.library import bestiary
from rollkeeper.core.combatants import marks
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import FOES, PARTY
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.play import roster
from rollkeeper.core.ruleset.display import Offer
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.ruleset.words import quote
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs import sides
from rollkeeper.ui.battle.dialogs.form import Form
from rollkeeper.ui.common.library_list import LibraryList
from rollkeeper.widgets import theme, windows
from rollkeeper.widgets.controls import DropDown, button, check_box, field, relabel
from rollkeeper.widgets.fields import Fields
from rollkeeper.widgets.layouts import STRETCH, column, row, scrolling, titled
from rollkeeper.widgets.text import Label

_Apply = Callable[[dict[str, str]], object]


class CombatantDialog(Form):
    """Edits a combatant or a saved NPC. `apply` takes the keys of `set`."""

    def __init__(self, parent: QWidget, controller: BattleController, member: SavedCombatant, apply: _Apply) -> None:
        super().__init__(parent, controller, f"Edit {member.name}" if member.name else "New NPC")
        name, side = field("Name", text=member.name), sides.side_field(controller, member.side)
        tip = "A player is called by name, rolls their own dice, and stays for the next battle."
        player = check_box("A player", checked=member.is_player, tip=tip)
        tip = "Those of one name share a row, an initiative roll and a place in the order."
        mob = check_box("One of a mob", checked=bool(member.marks.mob), tip=tip)
        marker = DropDown("Raid marker")
        marker.set_choices({"": "None", **{each: each.title() for each in marks.MARKERS}}, member.marks.marker)
        hidden = check_box("Hidden from the players", checked=member.marks.hidden)
        note = QPlainTextEdit(member.marks.note, placeholderText="Private notes", tabChangesFocus=True)
        note.setAccessibleName("Private notes")
        note.setFixedHeight(theme.em(3))
        [combatant] = bestiary.scratch_state(controller.system, member).combatants.values()
        sheet = controller.views.sheet_form(combatant, controller.tools)
        unchanged = sheet.options()

        def options() -> dict[str, str]:
            own = {"name": name.text(), "side": side.text(), "marker": marker.value, "note": note.toPlainText()}
            changed = sheet.options() if sheet.options() != unchanged or not member.name else {}
            if player.isChecked() != member.is_player:
                own["player"] = "yes" if player.isChecked() else "no"
            if mob.isChecked() != bool(member.marks.mob) or (member.marks.mob and name.text() != member.name):
                own["mob"] = "yes" if mob.isChecked() else "no"
            return {**own, "hidden": "yes" if hidden.isChecked() else "no", **changed}

        heading = row((titled("Name", name), 2), (titled("Side", side), 1), titled("Raid marker", marker))
        flag = Label(wrap=True)
        body = column(sheet, STRETCH)
        submit = self.submit("Apply", lambda: apply(options()))
        self.lay_out([heading, flag, (scrolling(body), 1), note, row(hidden, player, mob, STRETCH)], submit)
        flag.say(member.marks.flag, "warning")
        size = body.sizeHint()
        windows.fit(self, max(theme.em(32), size.width() + theme.em(3)), size.height() + theme.em(14))


def edit_combatant(parent: QWidget, controller: BattleController, who: int) -> None:
    member = SavedCombatant.of(controller.state, controller.state.combatants[who])
    CombatantDialog(parent, controller, member, lambda options: controller.do(roster.edit, who, options)).open()


class _OfferDialog(Form):
    def __init__(self, parent: QWidget, controller: BattleController, offer: Offer) -> None:
        super().__init__(parent, controller, "Before it happens")
        fields = Fields()
        fields.show_fields(offer.fields)

        def go() -> bool:
            options = (f"{key}={quote(value)}" for key, value in fields.options().items())
            return controller.enter(" ".join([offer.line, *options]))

        about = [Label(offer.label.rstrip("…"), "title", wrap=True), Label(offer.tip, "dim", wrap=True)]
        self.lay_out([*about, fields], self.submit("Go ahead", go))
        self.resize(width := theme.em(24), self.heightForWidth(width))
        fields.take_keyboard()


def take_offer(parent: QWidget, controller: BattleController, offer: Offer) -> None:
    if offer.fields:
        _OfferDialog(parent.window(), controller, offer).open()
    else:
        controller.enter(offer.line)


class LibraryDialog(Form):
    def __init__(self, parent: QWidget, controller: BattleController) -> None:
        super().__init__(parent, controller, "Add from the library")
        controller.workspace.library.refresh()
        self.list = LibraryList(controller.workspace.library, controller.system.key)
        self.list.view.setSelectionMode(QListView.SelectionMode.MultiSelection)
        self._side = sides.side_field(controller)
        as_npcs = self.submit("Add as NPCs", self._add_npcs, role="")
        as_players = self.submit("Add to the party", partial(controller.run, self._add_players))
        self._side.textChanged.connect(lambda side: relabel(as_players, f"Add to {sides.spoken(side)}"))
        advice = row(Label("Click each one to add.", "dim"), STRETCH, button("Select all", self.list.view.selectAll))
        self.lay_out([advice, (self.list, 1), row(Label("Side", "dim"), (self._side, 1))], as_npcs, as_players)
        windows.fit(self, theme.em(24), theme.em(24))

    def _chosen(self) -> list[Character]:
        if not (keys := self.list.selected or (self.list.keys if len(self.list.keys) == 1 else [])):
            raise Refusal("Choose at least one character.")
        return [self.controller.workspace.library.characters[key] for key in keys]

    def _add_npcs(self) -> bool:
        side = self._side.text()
        return self.controller.add_characters(self._chosen(), FOES if names.fold(side.strip()) == PARTY else side)

    def _add_players(self, context: Context) -> Events:
        side = self._side.text()
        for character in self._chosen():
            yield from roster.add(context, character.label, side, roster.as_player(side), character)
