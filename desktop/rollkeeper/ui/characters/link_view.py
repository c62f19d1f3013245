"""Sending a character through Rollkeeper Link."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rollkeeper.app.game.game import Avatar
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.ui.common.page import Page
from rollkeeper.widgets.controls import button, relabel
from rollkeeper.widgets.layouts import STRETCH, column, frame, row, scrolling
from rollkeeper.widgets.text import Label
from rollkeeper.wow import link, live_profile
from rollkeeper.wow.dicemaster import WHAT_IS_KEPT

_ABOUT = (
    "Rollkeeper Link is a small add-on of ours. It loads your character while you play, and lets a host copy rolls. "
    "It is optional, and sends only what a host pastes or asks for."
)
_THEN = (
    "Then, in the game, type /reload and /rollkeeper load. The first time, restart the game if /rollkeeper is unknown."
)


class LinkView(QWidget):
    changed = Signal()

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._game = page, page.workspace.game
        self._avatar: Avatar | None = None
        self._sheet, self._tidy = ExportSheet("", "", (), ()), False
        self._send, self._status = button("Send to the game", self._write, "link_variant", "primary"), Label(wrap=True)
        self._then = Label(wrap=True)
        steps = column(Label(_ABOUT, "dim", wrap=True), self._status, row(self._send, STRETCH), self._then)
        self.setLayout(column(scrolling(column(frame(column(steps, margin=10), "card"), STRETCH))))

    def show_sheet(self, avatar: Avatar | None, sheet: ExportSheet, *, tidy: bool) -> None:
        self._avatar, self._sheet, self._tidy = avatar, sheet, tidy
        replaced = live_profile.replacing_note(sheet, live_profile.assignments(sheet))
        self._then.setText("\n".join(filter(None, (_THEN, "" if sheet.is_free_form else WHAT_IS_KEPT, replaced))))
        flavour = self._game.flavour_for(avatar)
        is_installed = flavour is not None and flavour.has_add_on(link.NAME)
        relabel(self._send, "Send to the game" if is_installed else "Install Rollkeeper Link and send")
        self._send.setEnabled(flavour is not None)
        missing = flavour.what_is_missing() if flavour else "Show Rollkeeper where the game is first."
        self._status.say(missing, "warning")

    def _write(self) -> None:
        if flavour := self._game.flavour_for(self._avatar):
            with self._page.notices.guarding():
                player = self._avatar.name if self._avatar else self._sheet.name.split()[0]
                link.write_character(flavour, self._sheet, player, tidy=self._tidy)
                self._page.notices.say(
                    f"Sent. As {player} in the game ({flavour.title}), type /reload and then /rollkeeper load."
                )
            self.changed.emit()
