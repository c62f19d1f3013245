"""A roll from chat as a die for the tray, and the reasons to doubt one."""

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.apply import CHAT_MEMORY
from rollkeeper.core.model.data import ChatDie
from rollkeeper.wow.chat_line import ChatRoll

DOUBTS = {
    "new": "",
    "unsure": "The same line was pasted before. Is this a second roll?",
    "older": "Rolled before others that are already counted.",
}
TYPED = "Rolled no later than the dice that you last typed."


def mark_of(roll: ChatRoll) -> str:
    mark = f"{names.fold(roll.who)} {roll.dice or roll.value} {roll.low}-{roll.high} {roll.stamp}"
    return mark if roll.has_exact_stamp else mark + roll.notation


def chat_die(roll: ChatRoll, doubt: str) -> ChatDie:
    return ChatDie(
        0,
        roll.who,
        roll.value,
        roll.low,
        roll.high,
        roll.doubt or doubt,
        realm=roll.realm,
        pool=roll.pool,
        dice=roll.dice,
        skill=roll.skill,
        bonus=roll.bonus,
    )


def require_few_enough(count: int) -> None:
    if count > CHAT_MEMORY:
        raise Refusal(f"That is {count} rolls; one paste takes at most {CHAT_MEMORY}. Copy the latest part.")
