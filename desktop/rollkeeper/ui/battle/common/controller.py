"""This is the one route by which the battle's widgets change the encounter, and learn that it has changed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from PySide6.QtCore import QObject, Signal

from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.app.event_library import EventLibrary
from rollkeeper.app.host import announcements
from rollkeeper.core.commands.line import is_blank
from rollkeeper.core.common.errors import RollkeeperError, RuleRefusal
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import FOES, PARTY
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.play import roster, tray
from rollkeeper.core.projections.board import Board, board_of
from rollkeeper.core.projections.phase_table import PhaseTable, phase_table_of
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.core.ruleset.system import Command, Context, Events, RuleSystem
from rollkeeper.core.ruleset.words import Words, straighten
from rollkeeper.ui.battle.common.chat_copier import ChatCopier
from rollkeeper.ui.common.page import Page, views_of
from rollkeeper.widgets.system_views import HostTools, SystemViews

if TYPE_CHECKING:
    from rollkeeper.wow.chat_line import ChatRoll

_P = ParamSpec("_P")
_MOST_LINES = 5


class BattleController(QObject):
    changed = Signal()
    overruled = Signal()
    quick_chat_asked = Signal()  # It turns on the clipboard watch and the copying of each result.
    out_of_turn_asked = Signal(int)
    inspection_asked = Signal(int)
    raid_pasted = Signal(str)
    chat_pasted = Signal(str, object)  # It gives the text, and the state before it was taken.

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.workspace, self.notices, self.files = page.workspace, page.notices, page.files
        self.copier = ChatCopier(self.workspace, self.notices)
        self.board = Board(0, (), None)
        self.phase: PhaseTable | None = None
        self.selected_exchange: int | None = None  # It is that of the selected line in the phase table.
        self._shown: State | None = None
        self._has_copied = False

    @property
    def encounter(self) -> Encounter:
        return self.workspace.encounter

    @property
    def state(self) -> State:
        return self.encounter.state

    @property
    def system(self) -> RuleSystem:
        return self.encounter.system

    @property
    def public_board(self) -> Board:
        return PlayersView(self.state).board(self.system)

    @property
    def views(self) -> SystemViews:
        return views_of(self.system.key)

    @property
    def tools(self) -> HostTools:
        saved, library = self.encounter.own_items, EventLibrary(self.workspace)
        return HostTools(lambda: self.state, self.run, self.notices, saved, self.files.choose, self.files.save, library)

    def announce(self, *, always: bool = False) -> None:
        """Brings the board up to date and tells the widgets, if the battle has changed."""
        if always or self.state is not self._shown:
            self._shown, self.board = self.state, board_of(self.state, self.system)
            self.phase = phase_table_of(self.encounter.context())
            self.changed.emit()

    def do(self, command: Callable[Concatenate[Context, _P], Events], *args: _P.args, **kwargs: _P.kwargs) -> bool:
        return self.run(lambda context: command(context, *args, **kwargs))

    def run(self, command: Command, *, overrule: bool = False) -> bool:
        return self._step(lambda: self.encounter.do(command, overrule=overrule), command)

    def enter(self, line: str) -> bool:
        if (word := line.strip().casefold()) in ("undo", "redo"):
            return self.undo() if word == "undo" else self.redo()
        if self.selected_exchange in self.state.exchanges and not is_blank(line):
            return self.run(self.command_for(line))
        return self._step(lambda: self.encounter.enter(line), self.encounter.command_for(line))

    def command_for(self, line: str) -> Command:
        """Makes the command for a typed line. In a phase, it speaks of the selected exchange if that is open."""
        command, selected = self.encounter.command_for(line), self.selected_exchange

        def focused(context: Context) -> Events:
            with context.state.focused_on(selected):
                yield from command(context)

        return focused if selected in self.state.exchanges else command

    def take_chat(self, text: str) -> bool:
        # The readers of chat are slow to load, so launch leaves them out.
        from rollkeeper.app.encounter import pasting, phase_paste
        from rollkeeper.wow import link_copy

        if link_copy.is_raid(text):
            self.raid_pasted.emit(text)
            return True
        before = self.state
        is_taken = self.do(pasting.paste_chat, text)
        # A result that has been copied stays in the notice line, which offers its further lines.
        if is_taken and before.in_phase and not self._has_copied:
            self.notices.say(phase_paste.summary(self.encounter.log[-1].lines if self.state is not before else ()))
        if is_taken:
            self.chat_pasted.emit(text, before)
        return is_taken

    def is_chat(self, text: str) -> bool:
        from rollkeeper.app.encounter import pasting

        return pasting.is_for_the_battle(self.encounter.context(), text)

    def take_rolls(self, rolls: Sequence["ChatRoll"]) -> bool:
        from rollkeeper.app.encounter import pasting

        return self.do(pasting.paste_rolls, rolls)

    def add_characters(self, characters: Sequence[Character], side: str) -> bool:
        def add_all(context: Context) -> Events:
            for character in characters:
                yield from roster.add(context, character.label, side, character=character)

        return self.run(add_all)

    def add_names(self, context: Context, text: str, side: str | None) -> Events:
        """Reads `Aria, Brén` or `Gnoll x4 hp=3`. With no side given, a count makes them NPCs."""
        words = Words(straighten(text))
        options = words.options()
        for name in filter(None, map(str.strip, words.text("The name").split(","))):
            stem, _ = roster.split_count(name)
            if side != PARTY and not options and (npc := self.encounter.bestiary.npc_named(stem)):
                yield from roster.enter(context, replace(npc, name=npc.name + name.removeprefix(stem)))
                continue
            character = self.workspace.library.named(name, context.system.key)
            own_side = side or (PARTY if stem == name else FOES)
            yield from roster.add(context, character.label if character else name, own_side, options, character)

    def _step(self, step: Callable[[], Sequence[Logged]], again: Command) -> bool:
        try:
            self._tell(step())
        except RuleRefusal as refusal:
            self.notices.warn(str(refusal), ("Overrule", lambda: self._overrule(again)))
            return False
        except RollkeeperError as error:
            self.notices.fail(error)
            return False
        finally:
            self.announce()
        return True

    def _overrule(self, command: Command) -> None:
        if self.run(command, overrule=True):
            self.overruled.emit()

    def _tell(self, lines: Sequence[Logged]) -> None:
        results = [line for line in lines if line.tone == "result" and not line.secret]
        is_wanted = results and self.workspace.settings.auto_copy.get()
        copied = announcements.automatic_lines(self.encounter, results) if is_wanted else []
        self._has_copied = bool(copied)
        if copied:
            self.copier.copy(copied)
        else:
            self.notices.say(gist(lines))

    def undo(self) -> bool:
        return self._travel("Undone", self.encounter.undo)

    def redo(self) -> bool:
        return self._travel("Redone", self.encounter.redo)

    def _travel(self, word: str, move: Callable[[], Sequence[Logged]]) -> bool:
        before = self.state
        with self.notices.guarding():
            self.notices.say(f"{word}: {gist(move())}")
        self.announce()
        return self.state is not before

    def switch(self, change: Callable[[], object], message: str = "") -> None:
        """Opens another encounter."""
        with self.notices.guarding():
            change()
            self.notices.say(message)
        self.announce()

    def remember_roller(self, roller: str, *, name: str | None = None, host: bool = False) -> None:
        with self.notices.guarding():
            self.workspace.remember_roller(roller, name=name, host=host)
            self.do(tray.pick_up)
        self.announce(always=True)


def gist(lines: Sequence[Logged]) -> str:
    """Returns the lines of a step that matter most, short enough for the notice line."""
    for tones in (("overrule", "result", "narration"), ("action",), ("note", "turn", "dice")):
        if chosen := [line.text for line in lines if line.tone in tones]:
            rest = chosen[_MOST_LINES:]
            return " ".join(chosen[:_MOST_LINES]) + (f" (And {len(rest)} more.)" if rest else "")
    return " ".join(line.text for line in lines)
