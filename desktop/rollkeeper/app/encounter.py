"""An open encounter. Every change takes one route: decide on a copy, store, then show."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from rollkeeper import systems
from rollkeeper.app import character_file
from rollkeeper.core import engine, exchanges, names
from rollkeeper.core.character import Character
from rollkeeper.core.errors import InputError, Refusal
from rollkeeper.core.events import Event, Logged
from rollkeeper.core.language import line as language
from rollkeeper.core.state import State
from rollkeeper.core.table import Command, Events, Roller, Rollers, Table
from rollkeeper.storage.database import Database
from rollkeeper.storage.journal import Journal, Overtaken, Step

LOG_PAGE = 60  # Steps whose lines are loaded at a time, so that a long evening reopens as fast as a short one.


@dataclass(frozen=True, slots=True)
class Surroundings:
    """The dice and the clock, handed in so that tests can supply their own."""

    roll_die: Roller
    clock: Callable[[], float]


@dataclass(frozen=True, slots=True)
class LogStep:
    number: int
    lines: tuple[Logged, ...]


def _lines(events: list[Event]) -> tuple[Logged, ...]:
    return tuple(event for event in events if isinstance(event, Logged))


def _log_step(step: Step) -> LogStep:
    return LogStep(step.number, _lines(step.events))


class Encounter:
    def __init__(self, database: Database, encounter_id: int, surroundings: Surroundings, *, live: bool) -> None:
        self._database, self._surroundings, self._live = database, surroundings, live
        self.id = encounter_id
        self.folder = Path()  # Where `sheet=FILE` looks.
        self.rollers = Rollers()
        self._load()
        self.system = systems.load(self._journal.system)

    def _load(self) -> None:
        self._journal = Journal(self._database, self.id)
        cursor = self._journal.cursor
        self.state = self._journal.state_at(cursor)
        self.log = [_log_step(step) for step in self._journal.steps(cursor - LOG_PAGE, cursor)]

    def refresh(self) -> bool:
        """Takes in what another copy of the app has stored, and says whether there was any."""
        overtaken = not self._journal.is_current()
        if overtaken:
            self._load()
        return overtaken

    def table(self, state: State | None = None) -> Table:
        return Table(
            state or self.state,
            self.system,
            self._surroundings.roll_die,
            self._live,
            load_character=self._load_character,
            rollers=self.rollers,
        )

    def _load_character(self, path: str) -> Character:
        try:
            # Scripts written on Windows may use backslashes.
            character = character_file.read(self.folder / path.replace("\\", "/"))
        except InputError as error:
            raise Refusal(str(error)) from error
        if character.system != self.system.key:
            raise Refusal(f"{path} is a {character.system} character, and this is a {self.system.title} battle.")
        return character

    def do(self, command: Command, *, overrule: bool = False) -> tuple[Logged, ...]:
        """One transaction and one undo step. Returns what it added to the log."""
        table = replace(self.table(self.state.copy()), overrule=overrule)
        events = engine.run(table, command)
        if not events:
            return ()
        try:
            step = self._journal.append(events, self._surroundings.clock(), table.state)
        except Overtaken:
            self._load()
            raise
        self.state = table.state
        self.log.append(_log_step(step))
        return self.log[-1].lines

    def preview(self, command: Command) -> tuple[State, tuple[Logged, ...]]:
        """What a command would do. Dice that the app would roll are not known yet, so those are refused."""

        def no_dice(sides: int) -> int:
            raise Refusal("Rollkeeper rolls the dice.")

        table = replace(self.table(self.state.copy()), roll_die=no_dice)
        return table.state, _lines(engine.run(table, command))

    def command_for(self, line: str) -> Command:
        def typed(table: Table) -> Events:
            shown = table.state.last if table.state.last_is_fresh else None
            yield from language.run_line(table, line)
            # In the window, a re-roll that reopens a result gives the new result at once.
            if table.live and shown and shown.exchange.id in table.state.exchanges:
                yield from exchanges.resolve_if_complete(table, shown.exchange.id)

        return typed

    def enter(self, line: str) -> tuple[Logged, ...]:
        """One line of the command language."""
        match names.fold(line).split():
            case ["undo"]:
                self.undo()
            case ["redo"]:
                self.redo()
            case ["undo" | "redo" as word, *_]:
                raise Refusal(f"`{word}` stands alone on its line.")
            case ["system", *_]:
                raise Refusal(f"This is a {self.system.title} encounter. `system` is only a script's first line.")
            case _ if not language.is_blank(line):
                return self.do(self.command_for(line))
        return ()

    @property
    def can_undo(self) -> bool:
        return self._journal.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self._journal.cursor < self._journal.length

    def undo(self) -> tuple[Logged, ...]:
        """Returns the lines that it took out of the log."""
        if not self.can_undo:
            raise Refusal("There is nothing to undo.")
        self._move_to(self._journal.cursor - 1)
        undone = self.log.pop()
        if len(self.log) < LOG_PAGE // 2:
            self.load_earlier()
        return undone.lines

    def redo(self) -> tuple[Logged, ...]:
        if not self.can_redo:
            raise Refusal("There is nothing to redo.")
        [step] = self._journal.steps(self._journal.cursor, self._journal.cursor + 1)
        self._move_to(step.number)
        self.log.append(_log_step(step))
        return self.log[-1].lines

    def _move_to(self, cursor: int) -> None:
        state = self._journal.state_at(cursor)
        try:
            self._journal.move_cursor(cursor)
        except Overtaken:
            self._load()
            raise
        self.state = state

    @property
    def has_earlier_log(self) -> bool:
        return len(self.log) < self._journal.cursor

    def load_earlier(self, steps: int = LOG_PAGE) -> None:
        newest = self._journal.cursor - len(self.log)
        self.log[:0] = [_log_step(step) for step in self._journal.steps(newest - steps, newest)]

    def last_result(self) -> list[str]:
        for step in reversed(self.log):
            if results := [line.text for line in step.lines if line.tone == "result"]:
                return results
        return []
