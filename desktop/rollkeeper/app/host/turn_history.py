"""Reads the latest turns or phases back from the stored events: who did what, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rollkeeper.app.encounter import log
from rollkeeper.app.encounter.encounter import LOG_PAGE, Encounter
from rollkeeper.core.model import events as ev
from rollkeeper.core.model import wording
from rollkeeper.core.model.apply import apply
from rollkeeper.core.model.data import Declaration, Exchange, Roll
from rollkeeper.core.play import declarations, engine, exchanges
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.core.rolls import roll_call
from rollkeeper.core.ruleset.system import ATTACK
from rollkeeper.core.turns import initiative, whose_turn
from rollkeeper.storage.journal import Step

_NOT_REVERSED = (ev.Logged, ev.Resolved, ev.ChatRead, ev.TraySet)  # `apply.inverse` has nothing for these.


@dataclass(eq=False)
class Action:
    """A declared action. Its follow-ups, counters and damage rolls all belong to it."""

    who: int
    declaration: Declaration
    attacked: tuple[int, ...] = ()  # It is empty for an action that is no attack.
    is_open: bool = False


@dataclass(eq=False)
class Part:
    """The result of one exchange, or else one line of the log, with the events that it tells of."""

    step: int
    exchange: int | None
    action: Action | None = None
    closed: Exchange | None = None  # This is the exchange as it stood, if the part is its result.
    lines: list[ev.Logged] = field(default_factory=list)
    events: list[ev.Event] = field(default_factory=list)
    app_rolls: list[Roll] = field(default_factory=list)
    is_ruled: bool = False  # No dice closed it. Without a line of its own, it was only cancelled or taken back.
    is_upkeep: bool = False  # It came with the start of the turn, as bleeding does.

    @property
    def is_result(self) -> bool:
        return any(line.tone == "result" for line in self.lines)

    @property
    def is_reroll(self) -> bool:
        changed = (event.exchange for event in self.events if isinstance(event, ev.ExchangeSet))
        return not self.is_result and any(roll.replaced for exchange in changed for roll in exchange.rolls)


@dataclass
class Turn:
    """A turn or a phase. While it is nobody's turn, each thing that happens counts as one."""

    step: int
    round: int
    side: str  # It is given only for a phase.
    acting: tuple[int, ...]
    standing: set[int]
    first_id: int  # Effects that began in it have ids from this one on.
    parts: list[Part] = field(default_factory=list)
    arrivals: dict[int, int] = field(default_factory=dict)  # It gives the step at which each joined or was shown.


def _resolutions(events: Sequence[ev.Event]) -> dict[int, Exchange]:
    """Finds where each resolution begins, by counting back as many events as its reversal holds."""
    starts, reversible = {}, list[int]()
    for index, event in enumerate(events):
        if isinstance(event, ev.Resolved) and 0 < len(event.reversal) <= len(reversible):
            starts[reversible[-len(event.reversal)]] = event.exchange
        elif not isinstance(event, _NOT_REVERSED):
            reversible.append(index)
    return starts


class _Reader:
    def __init__(self, encounter: Encounter, after: int) -> None:
        self._system, self._state = encounter.system, encounter.journal.state_at(after)
        self._owners: dict[int, Action] = {}
        self._by_app: set[tuple[int, int, str, int]] = set()
        self._unclaimed: list[Part] = []  # An action's own lines come just before its declaration.
        self._began_at = 0
        self.turns = [self._new_turn(after)]
        self.has_whole_battle = after == 0
        steps = encounter.journal.steps(after, encounter.journal.cursor)
        logged = [log.read(step) for step in steps]
        self._entries = {id(line): entry for entry in log.entries_of(logged) for line in entry.lines}
        for step in steps:
            self._read(step)
        for exchange in self._state.exchanges.keys() & self._owners.keys():
            self._owners[exchange].is_open = True
        void = log.void_keys(logged, self._state)
        for turn in self.turns:
            turn.parts = [part for part in turn.parts if self._stands(part, void)]

    def _stands(self, part: Part, void: set[str]) -> bool:
        state = self._state
        if part.is_ruled and not part.lines:
            return False
        if any(self._entries[id(line)].key in void for line in part.lines if id(line) in self._entries):
            return False
        if len(part.lines) != 1 or part.lines[0].about or whose_turn.winner(state, self._system):
            return True
        # A victory cannot be struck, but the blow that won it can.
        return all(part.lines[0].text != wording.plain(engine.victory(c.side)) for c in state.combatants.values())

    def _new_turn(self, step: int) -> Turn:
        state = self._state
        standing = {c.id for c in state.combatants.values() if not self._system.combatants.is_down(c)}
        side = state.combatants[state.acting[0]].side if state.in_phase else ""
        return Turn(step, state.round, side, state.acting, standing, state.next_id)

    def _read(self, step: Step) -> None:
        state, starts = self._state, _resolutions(step.events)
        if state.turn is None and not state.exchanges:
            self.turns.append(self._new_turn(step.number))
        part, is_resolving, self._unclaimed = None, False, []
        for index, event in enumerate(step.events):
            if index in starts:
                part, is_resolving = self._close(step.number, starts[index]), True
            elif is_resolving:
                is_resolving = not isinstance(event, ev.Resolved)
                part = part if is_resolving else None
            elif isinstance(event, ev.ExchangeClosed):  # The host may be calling a hit or a miss.
                part = self._close(step.number, state.exchanges[event.exchange])
                part.is_ruled = True
            elif isinstance(event, ev.RollSet | ev.TurnSet | ev.Declared) or (
                isinstance(event, ev.Logged) and not (event.tone == "result" and event.about)
            ):
                part = None
            self._note(step.number, event, part)
            apply(state, event)
        if log.read(step).strikes:
            corrected = [e for e in step.events if isinstance(e, ev.Logged) and e.tone == "overrule"]
            notice = ev.Logged("Correction: an earlier result is struck.", "result")
            self.turns[-1].parts.append(Part(step.number, None, lines=[notice, *corrected]))

    def _close(self, step: int, exchange: Exchange) -> Part:
        rolls = [r for r in exchange.rolls if (exchange.id, r.who, r.purpose, len(r.replaced)) in self._by_app]
        part = Part(step, exchange.id, self._owners.get(exchange.id), exchange, app_rolls=rolls)
        self.turns[-1].parts.append(part)
        self._unclaimed = []
        return part

    def _note(self, step: int, event: ev.Event, part: Part | None) -> None:
        state = self._state
        match event:
            case ev.TurnSet(None, 0):
                self.turns, self.has_whole_battle = [Turn(step, 0, "", (), set(), state.next_id)], True
            case ev.Logged(tone="turn"):
                self.turns.append(self._new_turn(step))
                self._began_at, self._unclaimed = step, []
            case ev.Logged(tone="result" | "action") if part is not None:
                part.lines.append(event)
            case ev.Logged(tone="result" | "action"):
                self._add_line(step, event)
            case ev.Joined(combatant) if state.is_under_way:
                self.turns[-1].arrivals[combatant.id] = step
            case ev.Marked(who, marks) if state.is_under_way and state.marks_of(who).hidden and not marks.hidden:
                self.turns[-1].arrivals[who] = step
            case ev.RollSet(exchange, _, roll, by_app):
                key = exchange, roll.who, roll.purpose, len(roll.replaced)
                (self._by_app.add if by_app else self._by_app.discard)(key)
            case ev.Declared(who, declared):
                made = [each for each in declared if each.status == "made"]
                if len(made) > len(declarations.made_by(state, who)) and made[-1].exchange not in self._owners:
                    self._declare(who, made[-1])
            case ev.ExchangeSet(exchange) if part and part.action and exchange.id not in state.exchanges:
                self._owners.setdefault(exchange.id, part.action)
        if part is not None:
            part.events.append(event)

    def _add_line(self, step: int, line: ev.Logged) -> None:
        entry = self._entries[id(line)]
        events = list(entry.events) if line is entry.lines[0] else []
        opened = (event.exchange.kind for event in events if isinstance(event, ev.ExchangeSet))
        if line.tone == "action" and any(kind in (roll_call.KIND, *initiative.KINDS) for kind in opened):
            return  # Their results say what was rolled for.
        part = Part(step, entry.exchange, lines=[line], events=events, is_upkeep=step == self._began_at)
        self.turns[-1].parts.append(part)
        self._unclaimed.append(part)

    def _declare(self, who: int, declaration: Declaration) -> None:
        action, is_own = Action(who, declaration), False
        if (opened := self._state.exchanges.get(declaration.exchange or 0)) is not None:
            self._owners[opened.id] = action
            action.attacked = exchanges.summarise(self._state, self._system, opened).strikes
        if declaration.action == ATTACK and declaration.target is not None:
            action.attacked = action.attacked or (declaration.target,)
        for part in self._unclaimed:
            is_own = is_own or (who in part.lines[0].about and not part.is_reroll)
            if is_own:
                part.action, part.is_upkeep = action, False
        self._unclaimed = []


def has_news(turn: Turn, public: PlayersView, after: int = 0) -> bool:
    """Says whether anything that the players may know came of a turn, later than the step given."""
    parts = (part for part in turn.parts if part.step > after and not part.is_upkeep)
    done = (part for part in parts if part.is_result or (part.action and part.exchange is None))
    return any(public.lines(part.lines) for part in done)


def latest_turns(encounter: Encounter, public: PlayersView, told_through: int | None = None) -> list[Turn]:
    """Returns the last turn or phase with news, and all since. Untold turns before it come too, up to a round's."""
    reach = LOG_PAGE
    while True:
        reader = _Reader(encounter, max(0, encounter.journal.cursor - reach))
        turns = reader.turns
        first = last = next((i for i in reversed(range(len(turns))) if has_news(turns[i], public)), -1)
        while (
            told_through is not None
            and first > max(0, last - len(encounter.state.order))
            and turns[first].step > told_through
            and not (turns[first].side or turns[first - 1].side)
        ):
            first -= 1
        # The turn before is read whole as well, since an exchange that it left aside may have been resolved since.
        if reader.has_whole_battle or first >= 2:
            return turns[first:] if first >= 0 else []
        reach *= 4
