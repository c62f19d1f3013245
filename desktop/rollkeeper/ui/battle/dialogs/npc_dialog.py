"""Shows the NPC library, with saved parties and waves."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QSpinBox, QWidget

from rollkeeper.app.library import bestiary
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.play import roster
from rollkeeper.core.projections.board import board_of
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs.combatant_dialogs import CombatantDialog
from rollkeeper.ui.battle.dialogs.form import Form
from rollkeeper.widgets import icons, theme, windows
from rollkeeper.widgets.controls import (
    action,
    action_button,
    button,
    check_box,
    field,
    menu_button,
    menu_item,
    number_field,
)
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.tables import TextTable
from rollkeeper.widgets.text import ElidedLabel, Label, tooltip

_BIN = "trash_can_outline"


def _who_is_in(members: list[SavedCombatant]) -> str:
    counts = Counter[tuple[str, bool]]()
    for member in members:
        stem, count = roster.split_count(member.name)
        counts[names.split_number(stem)[0], bool(member.marks.mob)] += count
    return ", ".join(
        name if count == 1 else f"{name} x{count}{' (mob)' if is_mob else ''}"
        for (name, is_mob), count in counts.items()
    )


@plain_data
class _Loss:
    """Remembers what a name held before it was deleted, or saved over with `successor`."""

    saved: bestiary.SavedGroups
    name: str
    members: list[SavedCombatant]
    successor: list[SavedCombatant] | None = None

    def __str__(self) -> str:
        return f"{self.name} is {'replaced' if self.successor else 'deleted'}."

    def undo(self) -> None:
        held = {names.fold(name): members for name, members in self.saved.contents().items()}
        if held.get(names.fold(self.name)) not in (None, self.successor):
            raise Refusal(f"There is another {self.name} now. Rename that one first.")
        self.saved.keep(self.name, self.members)


class NpcDialog(Form):
    def __init__(self, parent: QWidget, controller: BattleController) -> None:
        super().__init__(parent, controller, "NPCs, waves and parties")
        self._bestiary = controller.encounter.bestiary
        self._npcs: list[SavedCombatant] = []
        self._groups: dict[str, list[SavedCombatant]] = {}
        self._counts: list[QSpinBox] = []
        self._losses: list[_Loss] = []
        self._lost = ElidedLabel(role="dim")
        self._undo = action(self, "Undo", partial(self._change, self._take_back), Shortcut.UNDO, "undo")
        self.rejected.connect(self._leave_an_undo)
        self.npcs = TextTable("NPCs", ("Name", "How many", "Sheet"))
        self.groups = TextTable("Waves and parties", ("Name", "Who"))
        self._name = field("Name of the wave or party")
        self._samples = self._tool("Add the samples", self._bestiary.add_samples, "account_multiple_plus")
        self._as_mobs = check_box("As mobs", tip="Several of one kind share a row and an initiative roll.")
        edit = button("Edit…", partial(self.attempt, lambda: self._open(self._npc())), "pencil")
        self.npcs.itemDoubleClicked.connect(edit.click)
        bring = self.submit("Bring it in", lambda: controller.do(roster.enter_all, self._groups[self._group()]), "")
        self.groups.itemDoubleClicked.connect(bring.click)
        npc_buttons = row(
            button("New NPC…", lambda: self._open(self._bestiary.blank()), "plus"),
            edit,
            self._tool("", self._duplicate, "content_duplicate", "Duplicate the NPC"),
            self._tool("", lambda: self._delete(self._bestiary.npcs, self._npc().name), _BIN, "Delete the NPC"),
            STRETCH,
            self._samples,
            self._as_mobs,
        )
        group_buttons = row(
            (self._name, 1),
            menu_button("Save", self._fill_saving, "content_save_outline"),
            bring,
            self._tool(
                "", lambda: self._delete(self._bestiary.groups, self._group()), _BIN, "Delete the wave or party"
            ),
        )
        advice = Label("In the command bar, `bring NAME` adds any of these.", "small")
        npcs = column(Label("NPCS", "heading"), (self.npcs, 1), npc_buttons)
        groups = column(row(Label("WAVES AND PARTIES", "heading"), STRETCH, advice), (self.groups, 1), group_buttons)
        add = self.submit("Add to the battle", lambda: controller.do(roster.enter_all, self._counted()))
        self.lay_out([(npcs, 3), (groups, 2), row(action_button(self._undo, "Undo", ""), (self._lost, 1))], add)
        windows.fit(self, theme.em(42), theme.em(33))
        self._refresh()

    def _tool(self, text: str, change: Callable[[], object], glyph: str, tip: str = "") -> QPushButton:
        return button(text, partial(self._change, change), glyph, tip=tip)

    def _refresh(self, current: str = "") -> None:
        counts = {npc.name: box.value() for npc, box in zip(self._npcs, self._counts, strict=True)}
        self._npcs = [npc for [npc] in self._bestiary.npcs.contents().values()]
        self._groups = self._bestiary.groups.contents()
        self.npcs.show_rows((npc.name, "", self._describe(npc)) for npc in self._npcs)
        self._counts = [number_field(f"How many {npc.name}", 0, 99, counts.get(npc.name, 0), "–") for npc in self._npcs]
        for item, npc, box in zip(self.npcs.items, self._npcs, self._counts, strict=True):
            self.npcs.setItemWidget(item, 1, box)
            item.setSizeHint(1, box.sizeHint())
            item.setToolTip(2, tooltip(f"{item.text(2)}\n{npc.marks.note}".strip()))
            if npc.marks.marker:
                item.setIcon(0, icons.icon(*icons.marker(npc.marks.marker)))
            if npc.name == current:
                self.npcs.setCurrentItem(item)
        self.npcs.setColumnWidth(0, self.npcs.columnWidth(0) + theme.em(1))
        self.groups.show_rows((name, _who_is_in(members)) for name, members in self._groups.items())
        self._samples.setHidden(bool(self._npcs))
        self._undo.setEnabled(bool(self._losses))
        self._lost.setText(str(self._losses[-1]) if self._losses else "")

    def _describe(self, npc: SavedCombatant) -> str:
        [shown] = board_of(bestiary.scratch_state(self.controller.system, npc), self.controller.system).rows
        bars = (f"{bar.label} {bar.text or bar.maximum}" for bar in shown.styled("health"))
        uses = (f"{each.label} {each.text or each.maximum}" for each in shown.styled("orbs", "uses"))
        marked = (mark for mark in ("hidden", "mob") if getattr(npc.marks, mark))
        return ", ".join([*marked, *bars, *uses, *shown.notes])

    def _change(self, change: Callable[[], object]) -> None:
        self.attempt(change)
        self._refresh()

    def _npc(self) -> SavedCombatant:
        if self.npcs.place is None:
            raise Refusal("There is no NPC yet. New NPC makes one.")
        return self._npcs[self.npcs.place]

    def _group(self) -> str:
        if self.groups.place is None:
            raise Refusal("No wave or party is saved yet. Name one, then Save.")
        return list(self._groups)[self.groups.place]

    def _counted(self) -> list[SavedCombatant]:
        """Returns the NPCs that have a count, or else the one that is selected."""
        counted = [(npc, box.value()) for npc, box in zip(self._npcs, self._counts, strict=True) if box.value()]
        if self._as_mobs.isChecked():
            counted = [(npc.as_mob() if count > 1 else npc, count) for npc, count in counted]
        wave = [npc if count == 1 else replace(npc, name=f"{npc.name} x{count}") for npc, count in counted]
        return wave or [self._npc()]

    def _open(self, npc: SavedCombatant) -> None:
        def keep(options: dict[str, str]) -> None:
            self._refresh(self._bestiary.keep_npc(self._bestiary.amended(npc, options), npc.name))

        CombatantDialog(self, self.controller, npc, keep).open()

    def _duplicate(self) -> None:
        copy = replace(self._npc(), name=f"{self._npc().name} (copy)")
        self._bestiary.keep_npc(copy.as_mob() if copy.marks.mob else copy)

    def _delete(self, saved: bestiary.SavedGroups, name: str) -> None:
        members = saved.contents()[name]
        saved.forget(name)
        self._losses.append(_Loss(saved, name, members))

    def _take_back(self) -> None:
        self._losses[-1].undo()
        self._losses.pop()

    def _leave_an_undo(self) -> None:
        if self._losses:
            self.controller.notices.say(str(self._losses[-1]), ("Undo", self._losses[-1].undo))

    def _fill_saving(self, menu: QMenu) -> None:
        state = self.controller.state
        here = [SavedCombatant.of(state, combatant) for combatant in state.combatants.values()]
        for title, members in (
            ("The counts above, as a wave", self._counted),
            ("The NPCs on the board, as a wave", lambda: [each for each in here if not each.is_player]),
            ("The party on the board", lambda: [each for each in here if each.is_player]),
        ):
            menu_item(menu, title, partial(self._change, partial(self._save, members)))

    def _save(self, members: Callable[[], list[SavedCombatant]]) -> None:
        name, saved = names.one_line(self._name.text()), self._bestiary.groups
        old = saved.contents().get(name)
        saved.keep(name, members())
        self._name.clear()
        if old:
            self._losses.append(_Loss(saved, name, old, saved.contents()[name]))
