"""An open encounter. Every change takes one route: decide on a copy, store, then show."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from rollkeeper import systems
from rollkeeper.app.encounter import log, strike_out, timing
from rollkeeper.app.encounter.environment import Environment
from rollkeeper.app.encounter.log import Entry, LogStep
from rollkeeper.app.library import character_file
from rollkeeper.app.library.bestiary import Bestiary
from rollkeeper.core.combatants import records
from rollkeeper.core.commands import line as language
from rollkeeper.core.common import files, names
from rollkeeper.core.common.errors import InputError, Refusal
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.play import engine, exchanges
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.core.ruleset import kept_answers
from rollkeeper.core.ruleset.system import Command, Context, Events, Rollers
from rollkeeper.storage.database import Database
from rollkeeper.storage.journal import ChangedElsewhere, Journal
from rollkeeper.storage.saved_items import SavedItems

LOG_PAGE = 60  # Steps whose lines are loaded at a time, so that a long evening reopens as fast as a short one.


class Encounter:
    def __init__(self, database: Database, encounter_id: int, environment: Environment, *, live: bool) -> None:
        self._database, self._environment, self._live = database, environment, live
        self.id = encounter_id
        self.folder = Path()  # Where `sheet=FILE` looks.
        self.rollers = Rollers()
        self.remembering: Callable[[Context], Context] = lambda context: context  # The workspace adds the regulars.
        self._kept = 4 * LOG_PAGE  # Steps of the log held in memory; more once the host has asked for earlier ones.
        self._load()
        self.system = systems.load(self.journal.system)
        self.bestiary = Bestiary(database, self.system)
        self.own_items = SavedItems(database, "own", self.system.key)

    def _load(self) -> None:
        journal = Journal(self._database, self.id)
        state, steps = journal.state_at(journal.cursor), journal.steps(journal.cursor - LOG_PAGE, journal.cursor)
        self.journal, self.state, self.log = journal, state, [log.read(step) for step in steps]
        self._unloaded: list[LogStep] = []

    def refresh(self) -> bool:
        """Takes in what another copy of the app has stored, and says whether there was any."""
        is_behind = not self.journal.is_current()
        if is_behind:
            self._load()
        return is_behind

    def context(self, state: State | None = None) -> Context:
        context = Context(
            state or self.state,
            self.system,
            self._environment.roll_die,
            self._live,
            load_character=self._load_character,
            load_text=self._load_text,
            saved=self.bestiary.everything,
            own_items=self.own_items.contents,
            rollers=self.rollers,
            fire_triggers=language.fire_triggers,
        )
        return self.remembering(context)

    def _path(self, path: str) -> Path:
        return self.folder / path.replace("\\", "/")  # Scripts written on Windows may use backslashes.

    def _load_text(self, path: str) -> str:
        try:
            return files.read_text(self._path(path), character_file.LARGEST)
        except InputError as error:
            raise Refusal(str(error)) from error

    def _load_character(self, path: str) -> Character:
        try:
            character = character_file.read(self._path(path))
        except InputError as error:
            raise Refusal(str(error)) from error
        if character.system != self.system.key:
            raise Refusal(f"{path} is a {character.system} character, and this is a {self.system.title} battle.")
        return character

    def do(self, command: Command, *, overrule: bool = False) -> tuple[Logged, ...]:
        """Runs a command as one transaction and one undo step, and returns what it added to the log."""
        context = replace(self.context(self.state.copy()), overrule=overrule)
        events = engine.run(context, command)
        if not events:
            return ()
        try:
            step = self.journal.append(events, self._environment.clock(), context.state)
        except ChangedElsewhere:
            self._load()
            raise
        before, self.state = self.state, context.state
        self.log.append(log.read(step))
        self._keep_answers(before)
        if self._live and len(self.log) > self._kept + LOG_PAGE:
            del self.log[:LOG_PAGE]
        return self.log[-1].lines

    def preview(self, command: Command) -> tuple[State, tuple[Logged, ...]]:
        """Returns what a command would do. Dice that the app would roll are not known yet, so those are refused."""

        def no_dice(sides: int) -> int:
            raise Refusal("Rollkeeper rolls the dice.")

        context = replace(self.context(self.state.copy()), roll_die=no_dice, previewing=True)
        return context.state, tuple(event for event in engine.run(context, command) if isinstance(event, Logged))

    def command_for(self, line: str) -> Command:
        match names.fold(line).split():
            case ["strike"]:
                return self._strike_back(1)
            case ["strike", count] if names.is_number(count):
                return self._strike_back(int(count))

        def typed(context: Context) -> Events:
            shown = context.state.last if context.state.last_is_fresh else None
            yield from language.run_line(context, line)
            # In the window, a re-roll that reopens a result gives the new result at once.
            if context.live and shown and shown.exchange.id in context.state.exchanges:
                yield from exchanges.resolve_if_complete(context, shown.exchange.id)

        return typed

    def strike(self, entry: Entry) -> Command:
        return lambda context: strike_out.strike(context, self.journal, entry)

    def _strike_back(self, count: int) -> Command:
        def command(context: Context) -> Events:
            void = log.void_keys(self.log, self.state)
            standing = (entry for entry in log.entries_of(self.log) if entry.tone == "result" and entry.key not in void)
            results = [entry for entry in standing if strike_out.can_strike(entry, self.state)]
            if not 1 <= count <= len(results):
                raise Refusal(f"The log shows {names.counted(len(results), 'result')} to strike, counting back from 1.")
            yield from self.strike(results[-count])(context)

        return command

    def enter(self, line: str) -> tuple[Logged, ...]:
        """Runs one line of the command language."""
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
        return self.journal.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.journal.cursor < self.journal.length

    def undo(self) -> tuple[Logged, ...]:
        """Returns the lines that it took out of the log."""
        if not self.can_undo:
            raise Refusal("There is nothing to undo.")
        self._move_to(self.journal.cursor - 1)
        undone = self.log.pop()
        if len(self.log) < LOG_PAGE // 2:
            self.load_earlier()
        return undone.lines

    def redo(self) -> tuple[Logged, ...]:
        if not self.can_redo:
            raise Refusal("There is nothing to redo.")
        [step] = self.journal.steps(self.journal.cursor, self.journal.cursor + 1)
        self._move_to(step.number)
        self.log.append(log.read(step))
        return self.log[-1].lines

    def _move_to(self, cursor: int) -> None:
        state = self.journal.state_at(cursor)
        try:
            self.journal.move_cursor(cursor)
        except ChangedElsewhere:
            self._load()
            raise
        before, self.state, self._unloaded = self.state, state, []
        self._keep_answers(before)

    def _keep_answers(self, before: State) -> None:
        if self._live and (changes := kept_answers.differences(before.records, self.state.records)):
            self.own_items.keep(kept_answers.ITEM, self.own_items.contents().get(kept_answers.ITEM, {}) | changes)

    @property
    def has_earlier_log(self) -> bool:
        return len(self.log) < self.journal.cursor

    def load_earlier(self, steps: int = LOG_PAGE) -> None:
        newest = self.journal.cursor - len(self.log)
        self.log[:0] = [log.read(step) for step in self.journal.steps(newest - steps, newest)]
        self._kept = max(self._kept, len(self.log))

    def last_result(self) -> list[Logged]:
        """Returns this battle's latest result that the players may know, or the correction made by striking one."""
        void, public = log.void_keys(self.log, self.state), PlayersView(self.state)
        for step in reversed(self.log):
            if step.begins_battle:
                break
            lines = [line for e in step.entries if e.tone == "result" and e.key not in void for line in e.lines]
            if step.strikes:
                corrected = [line for line in step.lines if line.tone in ("overrule", "result")]
                return [Logged("Correction: an earlier result is struck.", "result"), *corrected]
            if public.lines(lines):
                return lines
        return []

    def turn_seconds(self) -> float:
        steps = self.log
        if self.state.turn is not None and self.has_earlier_log and not any(step.begins_turn for step in steps):
            steps = [*self._start_of_the_turn(), *steps]
        return timing.this_turn(steps, self._environment.clock(), on_break=records.is_on_break(self.state))

    def _start_of_the_turn(self) -> list[LogStep]:
        """Reads the steps of a long turn that precede the loaded log, and keeps them for the timer's next tick."""
        through = self.journal.cursor - len(self.log)
        if not self._unloaded or self._unloaded[-1].number != through:
            began = max(self.journal.numbers_with(("turn",), 0, through), default=1)
            self._unloaded = [log.read(step) for step in self.journal.steps(began - 1, through)]
        return self._unloaded
