"""Builds the party from the raid that Link has read, with a look at each member first."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rollkeeper.app.host import raid_party
from rollkeeper.app.host.raid_party import Raider
from rollkeeper.core.common import names
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs.form import Form
from rollkeeper.widgets import theme, windows
from rollkeeper.widgets.controls import relabel
from rollkeeper.widgets.tables import TextTable
from rollkeeper.widgets.text import Label, tooltip

_PROBLEMS = 3  # This is a column.


def _bars(raider: Raider) -> str:
    fields = raider.member.fields
    if "health" not in fields:
        return ""
    health = f"{fields['health']}/{fields['healthMax']}"
    return "{}, {name} {count}/{max}".format(health, **fields["charges"]) if "charges" in fields else health


class RaidDialog(Form):
    def __init__(self, parent: QWidget, controller: BattleController, text: str) -> None:
        # It is read first, so that a damaged text leaves no half-made dialog behind.
        raiders = raid_party.read(text, controller.system, controller.workspace.library, controller.state)
        super().__init__(parent, controller, "The raid")
        self._raiders = raiders
        self.table = TextTable("The raid", ("Name", "Roleplay name", "Bars", "Problems", "Build"))
        whole = Label(role="small", wrap=True)
        self.table.currentItemChanged.connect(lambda item: whole.setText(item.text(_PROBLEMS) if item else ""))
        self._take = self.submit("", self._take_ticked)
        self.lay_out([Label(self._summary(), wrap=True), (self.table, 1), whole], self._take)
        self._show()
        self.table.itemChanged.connect(self._count)
        windows.fit(self, theme.em(60), theme.em(32))
        self._take.setFocus()

    def _summary(self) -> str:
        missing = [each.sign_up.name for each in self._raiders if not each.has_answered]
        answered = f"{len(self._raiders) - len(missing)} of {len(self._raiders)} have answered."
        if not missing:
            return answered
        return f"{answered} No sheet from {names.listing(missing)}. They still play, and you can read the raid again."

    def _show(self) -> None:
        summary, rows = self.controller.system.characters.summary, []
        for each in self._raiders:
            found = each.sign_up
            build = summary(found.character) if found.character else ""
            rows.append((found.name, each.member.roleplay_name, _bars(each), " ".join(found.problems), build))
        self.table.show_rows(rows, widest=17)
        for item, each in zip(self.table.items, self._raiders, strict=True):
            found = each.sign_up
            item.setCheckState(0, Qt.CheckState.Checked if found.wanted else Qt.CheckState.Unchecked)
            item.setForeground(_PROBLEMS, theme.colour("warning" if found.flags and found.wanted else "dim"))
            for column in range(self.table.columnCount()):
                item.setToolTip(column, tooltip(item.text(column)))
        self.table.resizeColumnToContents(0)
        self._count()

    def _ticked(self) -> list[Raider]:
        pairs = zip(self.table.items, self._raiders, strict=True)
        ticked = [each for item, each in pairs if item.checkState(0) == Qt.CheckState.Checked]
        return [each for each in ticked if each.present is None or each.sign_up.character is not None]

    def _count(self) -> None:
        ticked = self._ticked()
        new = sum(each.present is None for each in ticked)
        deeds = [f"{verb} {count}" for verb, count in (("add", new), ("update", len(ticked) - new)) if count]
        relabel(self._take, " and ".join(deeds).capitalize() or "Done")

    def _take_ticked(self) -> bool:
        controller = self.controller
        if not controller.do(raid_party.take, self._ticked(), self._raiders):
            return False
        with controller.workspace.database.transaction():
            for in_chat, name in raid_party.other_names(controller.state, self._raiders).items():
                controller.workspace.remember_roller(in_chat, name=name)
        return True
