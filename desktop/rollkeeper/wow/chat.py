"""Finding dice in the game's chat."""

import re
from dataclasses import dataclass

_STAMP = r"\[?(\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?)\]?"
_LINE = re.compile(
    rf"(?:[\d/]{{3,10}} )?(?:{_STAMP}\s*)?([^\s:\[\]][^:\[\]]{{0,60}}?) rolls (\d{{1,7}}) \((\d{{1,7}})-(\d{{1,7}})\)"
    rf"(?:\s*{_STAMP})?"
)


@dataclass(frozen=True, slots=True)
class ChatRoll:
    """One natural die."""

    who: str
    value: int
    low: int
    high: int
    stamp: str = ""
    doubt: str = ""


def find_rolls(text: str) -> list[ChatRoll]:
    rolls = []
    for line in text.splitlines():
        if found := _LINE.fullmatch(line.strip()):
            who, _, realm = found[2].partition("-")
            value, low, high = map(int, found.group(3, 4, 5))
            doubt = "The game's roll lines carry no realm, so this may be an emote." if realm else ""
            if not low <= value <= high:
                doubt = f"{value} is outside {low}-{high}, so the game did not roll it."
            rolls.append(ChatRoll(who, value, low, high, found[1] or found[6] or "", doubt))
    return rolls
