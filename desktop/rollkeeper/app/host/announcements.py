"""What the host tells the raid, as lines for chat. It holds only what the players may know."""

from collections.abc import Iterable, Sequence

from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.app.host import calls, narration_queue, phase_result, turn_history
from rollkeeper.app.host.public_names import PublicNames
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.events import Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.play import declarations
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.core.ruleset.system import RuleSystem
from rollkeeper.share import chat


def call_lines(encounter: Encounter) -> list[str]:
    """Calls whoever is to act or to roll, as most players have no tracker of their own."""
    return chat.pack_tightly(calls.call(encounter))


def remind_lines(encounter: Encounter) -> list[str]:
    """Names the players who are awaited, and what for."""
    return chat.pack_tightly(calls.reminder(PublicNames(encounter.state, encounter.system)))


def roll_call_lines(state: State, system: RuleSystem, exchange: Exchange, *, reminder: bool) -> list[str]:
    return chat.pack_tightly(calls.group_roll(PublicNames(state, system), exchange, reminder=reminder))


def refusal_line(state: State, who: int) -> str:
    """Tells someone why the rules refuse what they declared. It is empty if nothing of theirs is refused."""
    refused = declarations.pending(state, who)
    if refused is None or refused.status != "refused":
        return ""
    name = state.name(who)
    reason = refused.why if refused.why.startswith(name) else f"{name}: {refused.why}"
    return chat.one_message([PlayersView(state).text(reason)], "Please choose again.")


def bookmark(encounter: Encounter, step: int | None = None) -> list[int]:
    """Names a step, by default the latest. Its time tells it from another that took its number after an undo."""
    step = encounter.journal.cursor if step is None else step
    return [encounter.id, step, *(round(each.at * 1000) for each in encounter.journal.steps(step - 1, step))]


def result_lines(encounter: Encounter, last_told: Sequence[int] = ()) -> list[str]:
    """Tells the latest phase or turn. One at a time, it goes on from the `bookmark` of the last Result, if any."""
    public = PublicNames(encounter.state, encounter.system)
    is_valid = len(last_told) > 1 and 0 < last_told[1] <= encounter.journal.cursor
    told_through = last_told[1] if is_valid and list(last_told) == bookmark(encounter, last_told[1]) else None
    if not (turns := turn_history.latest_turns(encounter, public.view, told_through)):
        return []
    if turns[0].side:
        return chat.pack_tightly(phase_result.sentences(turns, public))
    if told_through is None or not any(turn_history.has_news(turn, public.view, told_through) for turn in turns):
        told_through = 0  # With nothing new, the latest turn is told again.
    # The line that opened an exchange is told with its result, however early it came.
    parts = [
        part
        for turn in turns
        for part in turn.parts
        if part.step > told_through or (part.exchange is not None and part.closed is None and not part.is_result)
    ]
    arrivals = public.arrivals(who for turn in turns for who, step in turn.arrivals.items() if step > told_through)
    return chat.pack_tightly([arrivals, *phase_result.in_full(parts, public), calls.who_is_next(public)])


def result_and_narration(encounter: Encounter) -> list[str]:
    """Tells the latest phase or turn, and then what has been narrated since that began."""
    result = result_lines(encounter)
    turns = turn_history.latest_turns(encounter, PlayersView(encounter.state), None)
    since = turns[0].step if turns and encounter.state.is_under_way else 0
    return [*result, *(line.text for line in narration_queue.lines(encounter) if line.step >= since)]


def result_line(results: Iterable[Logged], state: State, system: RuleSystem) -> str:
    public = PublicNames(state, system)
    return chat.one_message(public.view.lines(results), calls.who_is_next(public))


def automatic_lines(encounter: Encounter, results: Sequence[Logged]) -> list[str]:
    """Returns what is copied by itself after a step with results: one line, or in a phase the whole phase so far."""
    if not PlayersView(encounter.state).lines(results):
        return []
    if encounter.state.in_phase:
        return result_lines(encounter)
    return [result_line(results, encounter.state, encounter.system)]
