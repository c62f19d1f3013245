"""Turns a phase into the host's table: what each actor declared, the dice, and the result or what is awaited."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Declaration, Exchange, Roll
from rollkeeper.core.model.events import ExchangeClosed, MeterChanged, Resolved, Tallied
from rollkeeper.core.model.state import State
from rollkeeper.core.play import exchanges, tray
from rollkeeper.core.rolls import roll_call
from rollkeeper.core.ruleset.display import Mood, Summary
from rollkeeper.core.ruleset.system import Context, RuleSystem
from rollkeeper.core.turns import initiative, phases, whose_turn

Status = Literal["awaited", "proposed", "refused", "open", "done", "out"]
# These ask many people at once, so they are not lines of the table.
GROUP_KINDS = (*initiative.KINDS, roll_call.KIND)
_MOST_DEFENDERS = 2


@plain_data
class Line:
    """One action, or one exchange that followed from it, such as a counter."""

    who: int
    name: str
    status: Status
    result: str
    action: str = ""
    target: int | None = None
    target_name: str = ""
    marker: str = ""
    dice: str = ""
    mood: Mood = "plain"  # It tells how the first roll fell.
    exchange: int | None = None
    follows: bool = False  # It followed from the line above, and nobody declared it.
    goes_on: bool = False  # Something that followed from it is still open.
    asks: bool = False  # It waits for an answer from the host.
    detail: str = ""
    brief_result: str = ""  # It stands in for the result where that does not fit.

    @property
    def can_be_changed(self) -> bool:
        """Whether another action or target can still be given."""
        return self.status not in ("done", "out") and not self.follows


@plain_data
class PhaseTable:
    title: str
    lines: tuple[Line, ...]
    finished: int
    actors: int
    can_spread: bool
    shows_the_tray: bool  # Every die in the tray stands beside a proposal, which will use it.

    @property
    def count(self) -> str:
        return f"{self.finished} of {self.actors} in"

    @property
    def proposals(self) -> int:
        return sum(line.status == "proposed" for line in self.lines)


def phase_table_of(context: Context) -> PhaseTable | None:
    """Returns the table of the current phase, or None while turns are taken one at a time."""
    state, system = context.state, context.system
    if not state.in_phase or not state.acting:
        return None
    is_won = whose_turn.winner(state, system) is not None
    ready = [] if is_won else whose_turn.to_act(state, system)
    reader, to_act = _Reader(state, system), {c.id for c in ready}
    everyone = [who for who in dict.fromkeys((*state.acting, *state.declarations)) if who in state.combatants]
    lines = [line for who in everyone for line in reader.lines_of(who, is_to_act=who in to_act)]
    lines = [line for line in lines if not (is_won and line.status == "out")]
    actors = {line.who for line in lines if line.status != "out"} & set(state.acting)
    unfinished = {line.who for line in lines if line.status != "done"}
    lines += reader.undeclared()
    held = _held_dice(context, {line.who for line in lines if line.status == "proposed" and not line.dice})
    lines = [
        replace(line, dice=" ".join(held[line.who])) if line.status == "proposed" and line.who in held else line
        for line in lines
    ]
    return PhaseTable(
        phases.title(state),
        tuple(lines),
        finished=len(actors - unfinished),
        actors=len(actors),
        can_spread=any(not c.is_player for c in ready),
        shows_the_tray=sum(map(len, held.values())) == len(state.tray),
    )


def _held_dice(context: Context, proposing: set[int]) -> dict[int, list[str]]:
    """Finds the dice in the tray that wait only for their roller's proposal to be accepted."""
    held: dict[int, list[str]] = {}
    for die in context.state.tray if proposing else ():
        owners = list(tray.owners(context, die))
        if not (die.doubt or die.stale) and len(owners) == 1 and owners[0] in proposing:
            held.setdefault(owners[0], []).append(die.shown)
    return held


class _Reader:
    """Follows each declaration through the exchanges that came of it, and shows each of those once."""

    def __init__(self, state: State, system: RuleSystem) -> None:
        self._state, self._system = state, system
        self._seen: set[int] = set()
        self._results: dict[int, list[Resolved]] = {}
        self._last_harm: dict[int, Resolved] = {}
        self._health: dict[int, dict[str, str]] = {}
        for result in state.results:
            self._results.setdefault(result.exchange.id, []).append(result)
            self._last_harm |= {who: result for who, _ in self._changes(result)}

    def lines_of(self, who: int, *, is_to_act: bool) -> Iterator[Line]:
        state, combatant = self._state, self._state.combatants[who]
        own = state.declarations.get(who, ())
        for declaration in own:
            line = self._declared(who, declaration)
            chain = list(self._chain(line, declaration.exchange)) if declaration.exchange is not None else []
            if declaration.exchange is not None and not chain:
                line = replace(line, result="settled without dice")
            yield from chain or [line]
        if is_to_act and all(each.status == "made" for each in own):
            yield Line(who, combatant.name, "awaited", "may act again" if own else "awaited")
        elif not own and who in state.acting and self._is_worth_a_line(who):
            is_down = self._system.combatants.is_down(combatant)
            word = "away" if state.marks_of(who).away else "no action left"
            yield Line(who, combatant.name, "out", self._system.combatants.down_word(combatant) if is_down else word)

    def _is_worth_a_line(self, who: int) -> bool:
        """A fallen player may yet be revived. Fallen NPCs would only crowd the table."""
        combatant = self._state.combatants[who]
        return combatant.is_player or not self._system.combatants.is_down(combatant)

    def undeclared(self) -> Iterator[Line]:
        """Gives the exchanges that no action of this phase began: reactions, and rolls that wait aside."""
        state = self._state
        for exchange in (*(result.exchange for result in state.results), *state.exchanges.values()):
            if exchange.kind not in GROUP_KINDS:
                who = exchange.rolls[0].who if exchange.rolls else state.acting[0]
                action = "left over" if exchange.aside else _in_words(exchange)
                yield from self._chain(Line(who, state.name(who), "open", "", action, follows=True), exchange.id)

    def _declared(self, who: int, declaration: Declaration) -> Line:
        line = self._aimed(Line(who, self._state.name(who), "done", "done", declaration.action), declaration.target)
        if declaration.status == "made":
            return line
        kept = declaration.dice if declaration.result is None else (declaration.result,)
        result = "proposed" if declaration.status == "proposed" else f"refused: {declaration.why}"
        dice = " ".join(map(str, kept))
        return replace(line, status=declaration.status, result=result, dice=dice, detail=declaration.why)

    def _aimed(self, line: Line, target: int | None) -> Line:
        if target is None:
            return line
        name, marker = self._state.name(target), self._state.marks_of(target).marker
        return replace(line, target=target, target_name=name, marker=marker)

    def _chain(self, line: Line, exchange_id: int, earlier_target: int | None = None) -> Iterator[Line]:
        """Gives an exchange and all that followed. One that strikes nobody, such as damage, keeps the target."""
        if exchange_id in self._seen:
            return
        self._seen.add(exchange_id)
        results, still_open = self._results.get(exchange_id, []), self._state.exchanges.get(exchange_id)
        if still_open is not None and not still_open.aside:
            results = []  # A re-roll has taken its result back.
        if (exchange := still_open or (results[-1].exchange if results else None)) is None:
            return
        summary = self._summary(exchange)
        # An attack may go through several stages, and end on one such as the victim's roll to keep their grip.
        duels = (each.exchange for each in reversed(results) if len({roll.who for roll in each.exchange.rolls}) > 1)
        shown = still_open or next(duels, exchange)
        if line.target is None and len(summary.strikes) > 1:
            line = replace(line, target_name=names.counted(len(summary.strikes), "target"))
        elif line.target is None:
            line = self._aimed(line, next(iter(summary.strikes), earlier_target))
        opened = [back.exchange for each in results for back in each.reversal if isinstance(back, ExchangeClosed)]
        following = [each for key in sorted(opened) if key != exchange_id and (each := self._exchange(key))]
        owed = [roll for roll in exchange.rolls if roll.owed]
        later = [
            step
            for each in following
            for step in self._chain(Line(line.who, "", "open", "", _in_words(each), follows=True), each.id, line.target)
        ]
        yield replace(
            line,
            goes_on=any(step.status == "open" for step in later),
            status="open" if still_open else "done",
            result=self._awaited(exchange) if still_open else self._outcome(results, line, summary, following),
            brief_result=f"owes {_dice_owed(owed[0])}" if still_open and len(owed) == 1 else "",
            dice=self._dice(shown),
            mood=(summary if shown is exchange else self._summary(shown)).moods.get(0, "plain"),
            exchange=exchange_id,
            asks=still_open is not None and _asks(still_open),
            detail=f"{summary.title}. {summary.outcome}".strip(". "),
        )
        yield from later

    def _summary(self, exchange: Exchange) -> Summary:
        is_whole = all(roll.who in self._state.combatants for roll in exchange.rolls)
        return exchanges.summarise(self._state, self._system, exchange) if is_whole else Summary("")

    def _exchange(self, key: int) -> Exchange | None:
        return self._state.exchanges.get(key) or (self._results[key][-1].exchange if key in self._results else None)

    def _dice(self, exchange: Exchange) -> str:
        rolls = exchange.rolls
        if len(rolls) > 1 + _MOST_DEFENDERS:
            return f"{self._score(rolls[0])} v {sum(not roll.owed for roll in rolls[1:])} of {len(rolls) - 1}"
        scores = [self._score(roll) for roll in rolls]
        return " v ".join(filter(None, (*scores[:1], ", ".join(scores[1:]))))

    def _score(self, roll: Roll) -> str:
        if roll.owed:
            return "?"
        total = self._system.dice.total(roll) if roll.pool or roll.tally != "kept" else ""
        score = next((word for word in total.split() if names.is_number(word)), total or str(roll.kept))
        if not (roll.pool or total) and roll.tally == "each" and roll.result is None:
            score = "/".join(map(str, roll.dice))  # Their sum may mean nothing.
        return f"{roll.replaced[-1]}→{score}" if roll.replaced else score

    def _awaited(self, exchange: Exchange) -> str:
        owed = [roll for roll in exchange.rolls if roll.owed]
        if len(owed) == 1:
            return f"{self._state.name(owed[0].who)} owes {_dice_owed(owed[0])}"
        if owed:
            return f"awaits {names.listing(dict.fromkeys(self._state.name(roll.who) for roll in owed), most=3)}"
        return next((question.prompt for question in exchange.questions if question.owed), "ready to resolve")

    def _changes(self, result: Resolved) -> Iterator[tuple[int, MeterChanged]]:
        """Gives the reversals of what a result did to anyone's health."""
        for back in result.reversal:
            if isinstance(back, MeterChanged) and back.by and back.meter in self._health_labels(back.who):
                yield back.who, back

    def _health_labels(self, who: int) -> dict[str, str]:
        if who not in self._health:
            combatant = self._state.combatants.get(who)
            trackers = self._system.combatants.trackers(self._state, combatant) if combatant else []
            self._health[who] = {each.meter: each.label for each in trackers if each.style == "health"}
        return self._health[who]

    def _outcome(self, results: list[Resolved], line: Line, summary: Summary, following: list[Exchange]) -> str:
        changes: Counter[tuple[int, str]] = Counter()
        fallen = set()
        for result in results:
            for who, back in self._changes(result):
                changes[who, back.meter] -= back.by
                if self._last_harm[who] is result and self._system.combatants.is_down(self._state.combatants[who]):
                    fallen.add(who)
        parts = []
        for (who, meter), by in changes.items():
            whose = "" if who == line.target else f"{self._state.name(who)} "
            parts.append(f"{whose}{'+' if by > 0 else '−'}{abs(by)} {self._health[who][meter]}")
        for who in sorted(fallen):
            word = self._system.combatants.down_word(self._state.combatants[who])
            parts.append(word if who == line.target else f"{self._state.name(who)} {word}")
        if parts or following:
            return ", ".join(parts or [f"then {_in_words(following[0])}"])
        backs = (back for each in results for back in each.reversal if not isinstance(back, Tallied | MeterChanged))
        is_unchanged = bool(summary.strikes) and all(
            getattr(back, "who", None) not in summary.strikes for back in backs
        )
        has_hit = any(isinstance(back, Tallied) and back.feat == "hit" for each in results for back in each.reversal)
        return "no damage" if is_unchanged else summary.outcome or ("hit" if has_hit else "done")


def _asks(exchange: Exchange) -> bool:
    return any(question.owed for question in exchange.questions) and not any(roll.owed for roll in exchange.rolls)


def _dice_owed(roll: Roll) -> str:
    if roll.unsized:
        return "a roll"
    return " + ".join(f"{count if count > 1 else ''}d{sides}" for sides, count in Counter(roll.owed_sizes).items())


def _in_words(exchange: Exchange) -> str:
    return exchange.kind.replace("_", " ")
