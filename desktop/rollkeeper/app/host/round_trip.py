"""Rollkeeper's answer to a copy from Link. Whatever needs the host's decision waits, and nothing is said of it."""

from collections.abc import Sequence
from functools import partial

from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.app.host import announcements
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.play import actions, declarations, engine, phase_commands, tray
from rollkeeper.core.projections.phase_table import phase_table_of
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.turns import whose_turn

_MOST_ACTIONS = 10
_MOST_PHASES = 4  # NPCs who fight only each other would otherwise play on to the end.


def _npcs_to_act(context: Context) -> list[Combatant]:
    return [c for c in whose_turn.to_act(context.state, context.system) if not c.is_player]


def decisions(context: Context) -> int:
    """Counts what only the host can settle: proposals, refusals, questions, NPCs' attacks and spare dice."""
    if (table := phase_table_of(context)) is None or _is_won(context):
        return 0
    npcs = sum(phase_commands.can_attack(context, c) for c in _npcs_to_act(context))
    lines = sum(line.status in ("proposed", "refused") or line.asks for line in table.lines)
    rollers = {who for die in context.state.tray if not die.stale for who in tray.owners(context, die)[:1]}
    return npcs + lines + len(rollers - {line.who for line in table.lines if line.status in ("proposed", "refused")})


def is_finished(context: Context) -> bool:
    """Says whether a phase has nothing left to wait for."""
    if (table := phase_table_of(context)) is None or decisions(context):
        return False
    passing = len(_npcs_to_act(context))  # With no decision left, these are the NPCs who cannot attack.
    return _is_won(context) or (table.finished + passing >= table.actors and context.state.blocking is None)


def _is_won(context: Context) -> bool:
    return whose_turn.winner(context.state, context.system) is not None


def _spread_if_possible(context: Context) -> Events:
    """Spreads again for those who have several actions."""
    for _ in range(_MOST_ACTIONS):
        try:
            events = engine.attempt(context, phase_commands.spread)
        except Refusal:
            return  # No NPC is to act, or none has a target.
        yield from events


def _end_phase(encounter: Encounter) -> list[str]:
    """Ends the phase and returns its Result, which then tells of effects that ran out as well."""
    before = announcements.result_lines(encounter)
    encounter.do(actions.next_turn)
    after = announcements.result_lines(encounter)
    is_the_same_phase = before and after and before[0].partition(".")[0] == after[0].partition(".")[0]
    return after if is_the_same_phase else before


def answer(encounter: Encounter, last_told: Sequence[int], *, moves_on: bool) -> list[str]:
    """Returns the lines for chat. With `moves_on`, it also ends a finished phase and begins the next."""
    if not encounter.state.in_phase:
        has_result = any(line.tone == "result" for line in encounter.log[-1].lines) if encounter.log else False
        return announcements.result_lines(encounter, last_told) if has_result else announcements.call_lines(encounter)
    # The player named the mob, and the rules pick the member, so the host has nothing to decide.
    while moves_on and (whom := declarations.within_a_mob(encounter.state)):
        encounter.do(partial(phase_commands.accept, whom=whom))
    if not is_finished(encounter.context()):
        return announcements.remind_lines(encounter)
    lines: list[str] = []
    for _ in range(_MOST_PHASES):
        if not moves_on or _is_won(encounter.context()):
            return lines + announcements.result_lines(encounter)
        lines += _end_phase(encounter)
        if encounter.state.in_phase:
            encounter.do(_spread_if_possible)
        if not is_finished(encounter.context()):
            return lines + announcements.call_lines(encounter)
    return lines
