"""Taking the rolls in pasted chat into an encounter."""

from collections.abc import Sequence

from rollkeeper.app import overlap
from rollkeeper.core import names, tray
from rollkeeper.core.apply import CHAT_MEMORY
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import ChatRead, Logged
from rollkeeper.core.model import Heard
from rollkeeper.core.table import Events, Table
from rollkeeper.wow.chat import ChatRoll

_DOUBTS = {
    "new": "",
    "unsure": "The same line was pasted before. Is this a second roll?",
    "older": "Rolled before others that are already counted.",
}


def _mark(roll: ChatRoll) -> str:
    return f"{names.fold(roll.who)} {roll.value} {roll.low}-{roll.high} {roll.stamp}"


def paste_rolls(table: Table, rolls: Sequence[ChatRoll]) -> Events:
    if not rolls:
        raise Refusal("There are no rolls in that text. A roll looks like: Aria rolls 17 (1-20)")
    if len(rolls) > CHAT_MEMORY:
        raise Refusal(f"That is {len(rolls)} rolls; one paste takes at most {CHAT_MEMORY}. Copy the latest part.")
    marks = list(map(_mark, rolls))
    verdicts = overlap.judge(table.state.chat_marks, marks, [roll.stamp.count(":") > 1 for roll in rolls])
    new = [
        (roll, mark, verdict) for roll, mark, verdict in zip(rolls, marks, verdicts, strict=True) if verdict != "seen"
    ]
    if not new:
        raise Refusal(f"Nothing new: {names.counted(len(rolls), 'roll')} in that text, all pasted before.")
    if repeats := len(rolls) - len(new):
        yield Logged(f"Passed over {names.counted(repeats, 'roll')} pasted before.", "dice")
    yield ChatRead(tuple(mark for _, mark, verdict in new if verdict != "unsure"))
    yield from tray.hear(
        table, [Heard(0, r.who, r.value, r.low, r.high, r.doubt or _DOUBTS[verdict]) for r, _, verdict in new]
    )
