"""Reading who said what in one line of the game's chat."""

import re
from collections.abc import Callable

from rollkeeper.core.common.values import plain_data
from rollkeeper.wow import chat_line

# A copy box may hold the picture that the game drew for {rt8}, by its path or by its file number.
_MARKER_PICTURE = re.compile(r"\|{1,2}T(?:[^|]*RaidTargetingIcon_|13700)([1-8])(?![0-9])[^|]*\|{1,2}t", re.IGNORECASE)
_TAGS = re.compile(r"(?:(?:\[[^\[\]]{1,40}\]|\([A-Za-z]{1,3}\)|<[A-Za-z]{1,8}>) ?){0,4}")
_TAG = re.compile(r"\[([^\[\]]*)\]")
_OUTGOING = re.compile(r"(?:\[(?:w ?)?to\] ?|to )", re.IGNORECASE)  # The name after it is who was whispered to.
_VERB = r"says|yells|whispers|sagt|schreit|flüstert|dit|crie|chuchote|dice|grita|susurra|diz|urla|говорит|кричит|шепчет"
_AFTER_NAME = re.compile(rf"(?: (?:{_VERB})| ?[说說])? ?[:：] ?")
_SPOKEN = re.compile(rf"([^:：\[\]]{{1,80}}?){_AFTER_NAME.pattern}")
_LEVEL_AND_GROUP = re.compile(r"^[0-9]+:|:[0-9]+$")  # Prat can put these around a name.
_MOST_WORDS = 6  # An emote's first words are tried as a name, up to this many.


@plain_data
class Speech:
    text: str  # It is the whole line, without its stamp and colours.
    stamp: str
    who: str = ""  # It is empty unless the speaker is known.
    realm: str = ""
    words: str = ""


def read(line: str, is_known: Callable[[str], bool]) -> Speech | None:
    """Reads a line that is not a roll. Nothing marks where an emote's name ends, so `is_known` has to say."""
    if len(line) > chat_line.LONGEST:
        return None
    text, stamp, realms = chat_line.cleaned(_MARKER_PICTURE.sub(r"{rt\1}", line) if "|" in line else line)
    if not text:
        return None
    readings = [] if _OUTGOING.match(text) else _readings(text)
    for written, words in readings:
        name, _, realm = written.partition("-")
        if is_known(written):
            return Speech(text, stamp, written, realms.get(written, ""), words)
        # A roleplay name such as Anne-Marie Vale is not Anne of some realm, but a realm may be `Area 52`.
        if realm and (" " not in realm or realm.split()[-1].isdigit()) and is_known(name):
            return Speech(text, stamp, name, realm, words)
    return Speech(text, stamp, words=readings[0][1] if readings else "")


def _readings(text: str) -> list[tuple[str, str]]:
    """Lists the ways in which a line may part into a name and words, the likeliest first."""
    tags = found[0] if (found := _TAGS.match(text)) else ""
    rest, bracketed = text[len(tags) :], _TAG.findall(tags)
    name = _LEVEL_AND_GROUP.sub("", bracketed[-1]) if bracketed else ""
    if name and (after := _AFTER_NAME.match(f" {rest}") or _AFTER_NAME.match(rest)):
        return [(name, after.string[after.end() :])]
    readings = []
    if spoken := _SPOKEN.match(rest):
        readings.append((spoken[1].strip(), rest[spoken.end() :]))
    if name and not rest[:1].isupper():
        return [*readings, (name, rest)]
    return readings + _as_an_emote(rest)


def _as_an_emote(text: str) -> list[tuple[str, str]]:
    words, readings = text.split(" ", _MOST_WORDS), []
    for size in range(len(words) - 1, 0, -1):
        name, rest = " ".join(words[:size]), " ".join(words[size:])
        if name.endswith(("'s", "’s", ",")):
            readings.append((re.sub("['’]s$|,$", "", name), rest))
        elif not _goes_on_with_the_name(rest):
            readings.append((name, rest))
    return readings


def _goes_on_with_the_name(text: str) -> bool:
    """Tells the rest of Elowen Dawnmere, or of Aria the Bold, from the start of a sentence."""
    return next((word for word in text.split() if word not in chat_line.PARTICLES), "")[:1].isupper()
