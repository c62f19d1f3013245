"""The Battle page's side of Rollkeeper Link: its switches, and the answer to each copy from the game."""

from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMenu, QWidget

from rollkeeper.app.host import announcements, round_trip
from rollkeeper.app.host.link_message import ChatLine
from rollkeeper.core.common import names
from rollkeeper.core.model.state import State
from rollkeeper.core.turns import whose_turn
from rollkeeper.storage.settings import Setting
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets.controls import action, check_item
from rollkeeper.widgets.shortcuts import Shortcut

_T = TypeVar("_T")
_SWITCHES = {
    "chat": "Post Call, Result and the like to chat",
    "health": "Set the players' health bars",
    "banner": "Show a banner for each phase",
    "notes": "Keep the order and status in the shared notes",
    "bar": "Show the goal in the progress bar",
}
_MINUTES = (0, 1, 2, 3, 5, 10, 15)


class LinkControls(QObject):
    def __init__(self, page: QWidget, controller: BattleController) -> None:
        super().__init__(page)
        self._page, self._controller, self._settings = page, controller, controller.workspace.settings
        self._copy = action(page, "Copy the board for Link", self._copy_board, Shortcut.COPY_FOR_LINK)
        self._last_answer: tuple[State, str] | None = None
        self._undecided: tuple[int, int, int] | None = None  # This phase waits for the host before it is answered.
        controller.raid_pasted.connect(self._open_raid)
        controller.chat_pasted.connect(self._on_paste)
        controller.changed.connect(self._on_change)

    def fill(self, menu: QMenu) -> None:
        settings, parts = self._settings, self._controller.copier.parts
        for part, title in _SWITCHES.items():
            switch = partial(self._set, settings.link_parts, sorted({*parts} ^ {part}))
            check_item(menu, title, switch, checked=part in parts)
        timers = menu.addMenu("The banner's timer")
        for minutes in _MINUTES:
            title, is_chosen = names.counted(minutes, "minute"), settings.link_timer.get() == 60 * minutes
            choose = partial(self._set, settings.link_timer, 60 * minutes)
            check_item(timers, title if minutes else "None", choose, checked=is_chosen)
        menu.addSeparator()
        moves_on = settings.link_moves_on.get()
        switch = partial(self._set, settings.link_moves_on, not moves_on)
        check_item(menu, "End a finished phase, and call the next", switch, checked=moves_on)
        menu.addAction(self._copy)

    def _set(self, setting: Setting[_T], value: _T) -> None:
        self._last_answer = None
        with self._controller.notices.guarding():
            setting.set(value)

    def _copy_board(self) -> None:
        if set(self._controller.copier.parts) - {"chat"}:
            self._controller.copier.copy_for_link([], "Paste it into Link's box in the game.")
        else:
            self._controller.notices.say("First choose what Link shows, in the battle menu, under Tell the raid.")

    def _open_raid(self, text: str) -> None:
        from rollkeeper.ui.battle.dialogs.raid_dialog import RaidDialog

        for earlier in self._page.findChildren(RaidDialog):
            earlier.reject()
        with self._controller.notices.guarding():
            RaidDialog(self._page, self._controller, text).open()

    def _on_paste(self, text: str, before: State) -> None:
        from rollkeeper.wow import link_copy  # Launch does not load the readers of chat.

        if link_copy.is_numbered(text):
            # The clipboard may still be announcing the copy, and cannot be written until that is over.
            QTimer.singleShot(0, self, partial(self._follow_paste, text, before))

    def _follow_paste(self, text: str, before: State) -> None:
        from rollkeeper.app.encounter import link_targets

        controller, notices = self._controller, self._controller.notices
        if controller.copier.parts and controller.state.is_under_way:
            self._answer()
        if unknown := link_targets.not_in_battle(controller.state, link_targets.new_in(before, text)):
            listed, lead = names.listing(dict.fromkeys(each.name for each in unknown), most=4), notices.lead.text()
            offer = "Add as foes", partial(controller.do, link_targets.add, unknown)
            notices.say(f"You targeted {listed}, not in the battle. {notices.text}".strip(), offer)
            notices.lead.say(lead, "good")

    def _phase(self) -> tuple[int, int, int]:
        state = self._controller.state
        return self._controller.encounter.id, state.round, whose_turn.progress(state).number

    def _on_change(self) -> None:
        if self._undecided is None:
            return
        if self._undecided != self._phase() or not self._controller.copier.parts:
            self._undecided = None
        else:
            QTimer.singleShot(0, self, self._answer_if_decided)

    def _answer_if_decided(self) -> None:
        if self._undecided is not None and round_trip.is_finished(self._controller.encounter.context()):
            self._answer()

    def _answer(self) -> None:
        controller, encounter, settings = self._controller, self._controller.encounter, self._settings
        if self._last_answer is not None and self._last_answer[0] is controller.state:
            # The host's copy has overwritten the answer, which they may not have pasted yet.
            controller.copier.copy_again(self._last_answer[1], "Nothing is new, so this is the last answer again.")
            return
        self._undecided = None
        with controller.notices.guarding():
            # Without chat, the Result of a phase that was ended here would never reach the raid.
            moves_on = settings.link_moves_on.get() and "chat" in controller.copier.parts
            lines = round_trip.answer(encounter, settings.last_result.get(), moves_on=moves_on)
            if not encounter.state.in_phase:
                settings.last_result.set(announcements.bookmark(encounter))
            waiting = round_trip.decisions(encounter.context())
            remark = f"Waiting for you: {names.counted(waiting, 'decision')}." if waiting else ""
            self._last_answer = controller.state, controller.copier.copy_for_link([*map(ChatLine, lines)], remark)
            self._undecided = self._phase() if waiting else None
        controller.announce()
