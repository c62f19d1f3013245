"""Builds the party from a sign-up list, with a look at each line first."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QPlainTextEdit, QTreeWidgetItem, QWidget

from rollkeeper.app.host import sign_ups
from rollkeeper.app.host.regulars import trait_names
from rollkeeper.app.host.sign_ups import SignUp
from rollkeeper.app.library import importing
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.core.common.work import REDRAW, Work, finish, in_one_step, in_thread
from rollkeeper.signups import formats
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs import sides
from rollkeeper.ui.battle.dialogs.form import Form
from rollkeeper.ui.common.import_choices import is_large
from rollkeeper.widgets import icons, theme, windows
from rollkeeper.widgets.controls import button, relabel
from rollkeeper.widgets.layouts import row
from rollkeeper.widgets.stepwise import Stepwise
from rollkeeper.widgets.tables import TextTable
from rollkeeper.widgets.text import Label, tooltip

_T = TypeVar("_T")
_PROMPT = "Paste the sign-ups from Discord or its bots, rows from a form, share codes, or just names. Or drop a file."
_FILES = "Lists and spreadsheets (*.csv *.tsv *.txt *.json *.xlsx *.xlsm *.xls *.ods)"
_PAUSE = 200  # The text is read again this many milliseconds after the last key.
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


def _file_in(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


class _Box(QPlainTextEdit):
    """Hands on a file that is dropped or pasted, whose address Qt would type into the box."""

    file_given = Signal(object)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return _file_in(source) is not None or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if path := _file_in(source):
            self.file_given.emit(path)
        else:
            super().insertFromMimeData(source)


class SignUpDialog(Form):
    def __init__(self, parent: QWidget, controller: BattleController, text: str = "") -> None:
        super().__init__(parent, controller, "Sign-ups")
        self._found: list[SignUp] = []
        self._mended: dict[str, str] = {}
        self._own_ticks: dict[tuple[int, str], bool] = {}  # The host's choices outlast the mending of a name.
        self._sheet_note, self._progress = "", Stepwise(controller.notices, self._fail)
        self.setAcceptDrops(True)
        self.box = _Box(text, placeholderText=_PROMPT, tabChangesFocus=True)
        self.box.file_given.connect(self.read_file, Qt.ConnectionType.QueuedConnection)
        self.box.setAccessibleName("Sign-up list")
        self.table = TextTable("Preview", ("Name", "Line", "Problems", "Build"))
        self._whole = Label(role="small", wrap=True)
        self.table.currentItemChanged.connect(lambda item: self._whole.setText(item.text(2) if item else ""))
        self.table.itemChanged.connect(self._changed)
        self.table.setEditTriggers(TextTable.EditTrigger.NoEditTriggers)  # Only the name may be edited.
        self.table.setStyleSheet("QLineEdit { padding: 0; }")  # A field's usual padding does not fit in a row.
        self.table.itemDoubleClicked.connect(self._edit_name)
        self._mend = button("Mend a name", self._edit_next_name, tip="Or double-click any name")
        self._note = Label(role="small", wrap=True)
        self._summary = Label(role="dim", wrap=True)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._read)
        self.box.textChanged.connect(self._text_changed)
        self._add = self.submit("", self._add_ticked)
        self._side = sides.side_field(controller)
        self._side.setFixedWidth(theme.em(7))
        self._side.textChanged.connect(self._count)
        from_file = button("From a file…", self._choose_file, "folder_open_outline")
        heading = row((self._summary, 1), Label("Side", "dim"), self._side, self._mend, from_file)
        self.lay_out([(self.box, 1), heading, self._progress, self._note, (self.table, 3), self._whole], self._add)
        windows.fit(self, theme.em(56), theme.em(32))
        self.box.setFocus()
        self._read(take_keyboard=True)

    def _choose_file(self) -> None:
        for path in self.controller.files.choose("Sign-ups from a file", _FILES)[:1]:
            self.read_file(path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(_file_in(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _file_in(event.mimeData()):
            self.read_file(path)

    def read_file(self, path: Path) -> None:
        def take(read: tuple[str, str]) -> None:
            self.box.setPlainText(read[0])
            self._sheet_note = read[1]
            self._read(take_keyboard=self.focusWidget() is focused)

        focused, is_long = self.focusWidget(), is_large(path, sign_ups.LONG)

        def opening() -> Work[tuple[str, str]]:
            work = in_one_step(partial(formats.text_of_file, path, importing.lexicon(self.controller.system)))
            return in_thread(work) if is_long else work

        self._run(opening, take, is_long=is_long)

    def _text_changed(self) -> None:
        self._own_ticks, self._sheet_note = {}, ""
        self._progress.stop()
        self._pause.start()

    def _edit_next_name(self) -> None:
        """Goes to the next ticked name that is flagged, or stays on the chosen row if there is none."""
        rows, place = list(zip(self.table.items, self._found, strict=True)), self.table.place or 0
        for item, each in rows[place:] + rows[:place]:
            if each.name_fault and item.checkState(0) == _TICKS[True]:
                self.table.setCurrentItem(item)
                break
        self._edit_name()

    def _edit_name(self) -> None:
        if (place := self.table.place) is not None and self._found[place].name:
            self.table.editItem(self.table.items[place], 0)

    def _changed(self, item: QTreeWidgetItem) -> None:
        each = self._found[self.table.indexOfTopLevelItem(item)]
        if item.text(0) == each.name:
            self._own_ticks[each.line, each.written] = item.checkState(0) == _TICKS[True]
            self._count()
        else:
            self._mended[each.written] = names.one_line(item.text(0)) or each.written
            QTimer.singleShot(0, self, self._read_mended)  # Qt is still using the row that this replaces.

    def _read_mended(self) -> None:
        self._read(keep_place=True)

    def _run(self, begin: Callable[[], Work[_T]], done: Callable[[_T], object], *, is_long: bool) -> None:
        """Does short work at once, and long work with a bar."""
        self._progress.stop()
        self.status.say("")
        if is_long:
            self._progress.start("Reading the list", begin, done)
            return
        try:
            result = finish(begin())
        except RollkeeperError as error:
            self._fail(error)
        else:
            done(result)

    def _fail(self, error: RollkeeperError) -> None:
        self.status.say(str(error), "bad")

    def _read(self, *, keep_place: bool = False, take_keyboard: bool = False) -> None:
        self._pause.stop()
        text, place = self.box.toPlainText(), self.table.place if keep_place else None
        self._show([], [])
        focused = self.focusWidget()

        def show(read: tuple[list[SignUp], list[QTreeWidgetItem]]) -> None:
            found, items = read
            self._show(found, items)
            if place is not None and place < len(items):
                self.table.setCurrentItem(items[place])
            # The host may have begun to type elsewhere, and a space there must not press the button.
            if take_keyboard and self._add.isEnabled() and self.focusWidget() is focused:
                self._add.setFocus()
            if text.strip() and not sign_ups.people(found) and not self._ticked():
                self.status.say(sign_ups.why_nobody(found, text), "bad")

        self._run(partial(self._reading, text), show, is_long=len(text) > sign_ups.LONG)

    def _reading(self, text: str) -> Work[tuple[list[SignUp], list[QTreeWidgetItem]]]:
        controller, items = self.controller, []
        system, library = controller.system, controller.workspace.library
        regular = controller.encounter.context().regular
        yield REDRAW  # The dialog is painted first, since painting is slow beside a busy thread.
        parsing = in_one_step(partial(sign_ups.parse, text, system))
        entries = yield from in_thread(parsing) if len(text) > sign_ups.LONG else parsing
        found = yield from sign_ups.reading(entries, system, library, controller.state, self._mended, regular)
        for each in found:
            if not each.is_note:
                items.append(self._item(each))
                yield None
        return found, items

    def _show(self, found: list[SignUp], items: list[QTreeWidgetItem]) -> None:
        self._found = [each for each in found if not each.is_note]
        with QSignalBlocker(self.table):  # A name that is being mended is handed in as its row goes.
            self.table.show_items(items, widest=20)
        self._whole.setText(items[0].text(2) if items else "")
        self.table.setColumnWidth(0, min(self.table.columnWidth(0), theme.em(9)))
        self._mend.setEnabled(any(each.name for each in self._found))
        self._note.setText(" ".join([self._sheet_note, *sign_ups.notes(found)]).strip())
        self._note.setVisible(bool(self._note.text()))
        self._count()

    def _item(self, each: SignUp) -> QTreeWidgetItem:
        summary = self.controller.system.characters.summary
        build = summary(each.character) if each.character else ", ".join(trait_names(each.last_build or {}))
        item = QTreeWidgetItem([each.name or each.text, str(each.line), " ".join(each.problems), build])
        is_flagged = each.wanted and bool(each.flags or each.name_fault)
        if each.name:
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setCheckState(0, _TICKS[self._own_ticks.get((each.line, each.written), each.wanted)])
            item.setForeground(0, theme.colour("warning" if each.wanted and each.name_fault else "text"))
        else:
            item.setForeground(0, theme.colour("faint"))
        if is_flagged:
            item.setIcon(2, icons.icon("alert", "warning"))
        item.setForeground(2, theme.colour("warning" if is_flagged else "dim"))
        tip = tooltip(f"{each.text}\n{item.text(2)}".strip())
        for column in range(self.table.columnCount()):
            item.setToolTip(column, tip)
        return item

    def _ticked(self) -> list[SignUp]:
        pairs = zip(self.table.items, self._found, strict=False)
        return [each for item, each in pairs if item.checkState(0) == _TICKS[True]]

    def _count(self) -> None:
        ticked = self._ticked()
        flagged = sum(bool(each.flags) for each in ticked)
        warning = f" {flagged} will play flagged, with what is known of the build." if flagged else ""
        self._summary.setText(f"{names.counted(len(ticked), 'player')} ticked.{warning}")
        relabel(self._add, f"Add {len(ticked)} to {sides.spoken(self._side.text())}")
        self._add.setEnabled(bool(ticked))

    def _add_ticked(self) -> bool:
        if self._pause.isActive():  # The text has changed since it was read.
            self._pause.stop()
            self._show(*finish(self._reading(self.box.toPlainText())))
        return self.controller.do(sign_ups.add, self._ticked(), self._side.text())
