"""Taking pasted chat into an encounter."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.app.encounter import link_targets, overlap, phase_paste
from rollkeeper.app.encounter.pasted_dice import DOUBTS, TYPED, chat_die, mark_of, require_few_enough
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import ChatDie
from rollkeeper.core.model.events import ChatRead, Logged
from rollkeeper.core.play import tray
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.wow import chat, link_copy
from rollkeeper.wow.chat_line import ChatRoll


class _NothingNew(Refusal):
    """A paste holds no rolls, or only those that were pasted before."""


def paste_chat(context: Context, text: str) -> Events:
    """Takes whatever pasted chat holds. This is the one route, for the window and for scripts."""
    targets = link_targets.new_in(context.state, text)
    yield from link_targets.take(context, targets)
    if context.state.in_phase:
        yield from phase_paste.take(context, link_copy.without_targets(text))
        return
    try:
        yield from paste_rolls(context, chat.find_rolls(link_copy.without_targets(text)))
    except _NothingNew:
        if not targets:
            raise


def is_for_the_battle(context: Context, text: str) -> bool:
    """Says whether text holds a roll, the raid or a target from Link or, in a phase, a player's words."""
    if link_copy.is_raid(text) or link_targets.new_in(context.state, text):
        return True
    return bool(chat.find_rolls(text)) or (context.state.in_phase and phase_paste.has_a_players_words(context, text))


def paste_rolls(context: Context, rolls: Sequence[ChatRoll]) -> Events:
    if not rolls:
        raise _NothingNew("There are no rolls in that text. A roll looks like: Aria rolls 17 (1-20)")
    require_few_enough(len(rolls))
    marks = list(map(mark_of, rolls))
    verdicts = overlap.judge(context.state.chat_marks, marks, [roll.has_exact_stamp for roll in rolls])
    again = _pasted_again(context, rolls, verdicts)
    new = [index for index, verdict in enumerate(verdicts) if verdict != "seen" and index not in again]
    if not (new or again):
        raise _NothingNew(f"Nothing new: {names.counted(len(rolls), 'roll')} in that text, all pasted before.")
    if repeats := len(rolls) - len(new) - len(again):
        yield Logged(f"Passed over {names.counted(repeats, 'roll')} pasted before.", "dice")
    yield ChatRead(tuple(marks[index] for index in new if verdicts[index] != "unsure"))
    dice = [chat_die(rolls[index], DOUBTS[verdicts[index]]) for index in new]
    typed = _typed_already(context, dice)
    yield from tray.hear(context, [replace(die, doubt=die.doubt or TYPED) for die in dice[:typed]] + dice[typed:])
    if again:
        yield from tray.pick_up(context, set(again.values()))


def _pasted_again(context: Context, rolls: Sequence[ChatRoll], verdicts: Sequence[overlap.Verdict]) -> dict[int, int]:
    """Finds the dice in the tray that this paste repeats and that are owed by now: their ids, by place in the paste."""
    repeats = [index for index, verdict in enumerate(verdicts) if verdict in ("seen", "unsure")]
    waiting: dict[tuple[str, str, int], list[ChatDie]] = {}
    for die in context.state.tray:
        if not die.doubt:
            waiting.setdefault((die.roller, die.shown, die.high), []).append(die)
    found: dict[int, ChatDie] = {}
    for index in reversed(repeats):
        roll = chat_die(rolls[index], "")
        if same := waiting.get((roll.roller, roll.shown, roll.high)):
            found[index] = same.pop()
    # A copy made for its new rolls also reaches back over old turns, whose surplus dice must stay unused.
    if len(repeats) < len(rolls) and len(found) < max(2, len(repeats)):
        return {}
    places = sorted(found)
    again = {index: found[index].id for index in places[_typed_already(context, [found[i] for i in places]) :]}
    return again if tray.can_use(context, set(again.values())) else {}


def _typed_already(context: Context, dice: Sequence[ChatDie]) -> int:
    """Counts the rolls that were typed already. A host who types one turn and pastes the next copies both."""
    last = context.state.last.exchange.rolls if context.state.last else ()
    typed = [roll for roll in last if not (roll.from_chat or roll.pool)]
    if len(typed) < 2:
        return 0
    places: list[int] = []
    for roll in typed:
        own = [i for i, die in enumerate(dice) if die.high == roll.sides and roll.who in tray.owners(context, die)]
        own = [i for i in own if i not in places]
        kept = next((i for i in own if dice[i].value == roll.kept), None)
        if kept is None:
            return 0
        # With advantage, the die that was not kept lies next to it.
        start = max(0, own.index(kept) - roll.count + 1)
        places += own[start : start + roll.count]
    return max(places) + 1


def take_from_log(context: Context, rolls: Sequence[ChatRoll]) -> Events:
    """Puts rolls from the chat log in the tray, where they wait: an old roll must not answer a new request."""
    yield from tray.hear(context, [chat_die(roll, tray.FROM_THE_LOG) for roll in rolls])
