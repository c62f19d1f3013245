"""Reading one line of the game's chat, in any client language, as logged or as a chat add-on copies it."""

import re
import unicodedata
from dataclasses import replace
from typing import Literal

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import LARGEST_POOL
from rollkeeper.core.play import tray
from rollkeeper.wow import total_rp

LONGEST = 2000
# The server's own line, DiceMaster's line for its user, or a line that a player's client sent as chat.
Source = Literal["server", "local", "group"]

_N = r"([0-9]{1,9})"
_NAME = r"(\[[^\[\]]{1,60}\]|[^\s:\[\]<>|\"][^:\[\]<>|]{0,79}?)"
_SERVER = re.compile(
    rf"{_NAME}(?: (?:rolls|würfelt\. Ergebnis ?:|obtient un|tira los dados y obtiene|tira|выбрасывает) "
    rf"| ?님이 주사위를 굴려 | ?[掷擲]出 ?){_N}(?:(?:이|가|\|1이;가;) 나왔습니다\.)? ?[(（]{_N}-{_N}[)）][.。]?"
)
_DICEMASTER = re.compile(
    rf"(?:\(((?:[^()]|\([^()]*\)){{1,200}})\) )?(?:{_NAME} (?:rolls?|tira)|Tiras) "
    r"(-?[0-9]{1,9}(?:(?:,|,? and|,? y) [0-9]{1,9}){0,19})!?"
    r"(?: = (-?[0-9]{1,9}))? \((([0-9]{0,2})[Dd]([0-9]{1,5})([+-][0-9]{1,9})?)\)"
)
_POOL = re.compile(
    rf"{_NAME} rolled ([^\[\]:+]{{1,40}} \+ [^\[\]:+]{{1,40}}?) \[((?:(?:X|10|[1-9]),? ?){{1,100}}+)\]\.?"
)
_CLOCK = r"[0-9]{1,2}[:.][0-9]{2}(?:[:.][0-9]{2}(?:\.[0-9]{1,6})?)?(?: ?[AaPp]\.?[Mm]\.?(?![^\W\d]))?"
_DATE = r"[0-9]{1,4}[/.-][0-9]{1,2}(?:[/.-][0-9]{2,4})?"
_STAMP = rf"[\[(<]?((?:{_DATE},? )?{_CLOCK})(?:[+-][0-9]{{1,4}}(?::[0-9]{{2}})?)?[\])>]?"
_LEADING, _TRAILING = re.compile(rf"{_STAMP}(?: ?[|:-](?= ))? ?"), re.compile(rf" ?{_STAMP}$")
_AGE = re.compile(r"\[?(?:<1|[0-9]{1,2})m\]? ")  # Listener's age of a line changes between copies, so it is no stamp.
_BBCODE = re.compile(
    r"\[(?:(?:colou?r|size|font|url|quote|spoiler|code)[= ][^\[\]]{0,200}"
    r"|/?(?:[bius]|quote|spoiler|code|pre|center|left|right|indent)|/(?:colou?r|size|font|url))\]",
    re.IGNORECASE,
)
_LIKE_A_REALM = re.compile(r"^\S*[a-z](?<!\bMc)(?<!\bMac)[A-Z]|[0-9]")  # It fits MoonGuard and Area 52.
_SERIAL = re.compile(r"(RK#[0-9]{1,12}-[0-9]{1,9}) ")  # From Rollkeeper Link.
_DECORATION = re.compile(r"\|c[0-9A-Fa-f]{8}|\|cn\w+:|\|r|\|T[^|]*\|t|\|A[^|]*\|a")
_LINK = re.compile(r"\|H(\w+):([^|]*)\|h(.*?)\|h")
_SPEECH = re.compile(r"(?:\[[^\]]*\] ?)*?\[?([^:\[\]]{1,80}?)\]?(?: says| yells| whispers)?: (.*)")
# The commonest line of a log, which needs none of the care that the rest do.
_LOGGED = re.compile(
    rf"([0-9]{{1,2}}/[0-9]{{1,2}} [0-9]{{2}}:[0-9]{{2}}:[0-9]{{2}}\.[0-9]{{3}})  "
    rf"([A-Za-zÀ-ÖØ-öø-ÿ]{{1,24}}) rolls {_N} \({_N}-{_N}\)"
)
_TAG = "<DiceMaster> "
PARTICLES = frozenset({"the", "of", "von", "van", "de", "der", "den", "du", "da", "di", "del", "la", "le", "al"})


@plain_data
class ChatRoll:
    """Holds one natural die, or one whole pool."""

    who: str
    value: int
    low: int
    high: int
    stamp: str = ""
    doubt: str = ""
    realm: str = ""  # Known only from a player link.
    pool: str = ""  # For a server's `/skillroll` reply: the skills, and all the dice. `value` is then their sum.
    dice: tuple[int, ...] = ()
    notation: str = ""  # On a line of DiceMaster's: `D20+3`.
    skill: str = ""
    bonus: int | None = None  # What DiceMaster added, if there is a modifier or a skill.

    def __str__(self) -> str:
        rolled = f"{self.pool} {list(self.dice)}" if self.pool else f"{self.value} ({self.low}-{self.high})"
        doubt = f"Doubted: {self.doubt}" if self.doubt else ""
        return f"{self.stamp} {self.who} {rolled} {doubt}".strip()

    @property
    def has_exact_stamp(self) -> bool:
        return is_exact(self.stamp)


@plain_data
class Reading:
    source: Source
    dice: tuple[ChatRoll, ...]


def read_line(line: str) -> Reading | None:
    if len(line) > LONGEST:
        return None
    if (usual := _LOGGED.fullmatch(line)) and int(usual[4]) <= (value := int(usual[3])) <= int(usual[5]):
        return Reading("server", (ChatRoll(usual[2], value, int(usual[4]), int(usual[5]), usual[1]),))
    text, stamp, realms = cleaned(line)
    reading = _roll(text.removeprefix("[System] "), is_logged="/" in stamp and "." in stamp) or _spoken(text)
    if reading is None:
        return None
    return replace(reading, dice=tuple(replace(d, stamp=stamp, realm=realms.get(d.who, "")) for d in reading.dice))


def cleaned(line: str) -> tuple[str, str, dict[str, str]]:
    """Returns a line's bare text, its timestamp, and the realms of the players whom it links to."""
    text, realms = _plain(line)
    return *_without_stamps(text), realms


def is_exact(stamp: str) -> bool:
    """Says whether a stamp is a serial number or has seconds."""
    clock = re.sub(rf"^{_DATE},? (?=[0-9])", "", stamp)
    return stamp.startswith("RK#") or len(re.findall("[:.][0-9]", clock)) > 1


def _plain(line: str) -> tuple[str, dict[str, str]]:
    """Returns the line as it reads on screen but with linked players' real names, and those players' realms."""
    realms = {}

    def unlink(link: re.Match[str]) -> str:
        if link[1] != "player":
            return link[3]
        name, _, realm = link[2].partition(":")[0].partition("-")
        realms[name] = realm
        return f"[{name}]{total_rp.after_the_name(link[3])}"

    line = unicodedata.normalize("NFC", line)
    if "[" in line and (bare := _BBCODE.sub("", line)) != line:
        # A player may be called Quote or Code, and a chat add-on puts a name in brackets.
        line = line if bare.lstrip().startswith("rolls ") else bare
    if "|" in line:
        line = _LINK.sub(unlink, _DECORATION.sub("", line.replace("||", "|")))
    return names.one_line(re.sub("[\ufeff\u200b\u200e\u200f]", "", line)), realms


def _without_stamps(text: str) -> tuple[str, str]:
    stamp = ""
    for pattern in (_SERIAL, _LEADING):
        if found := pattern.match(text):
            text, stamp = text[found.end() :], stamp or found[1]
    if found := _AGE.match(text):
        text = text[found.end() :]
    if found := _TRAILING.search(text, max(0, len(text) - 40)):
        text, stamp = text[: found.start()], stamp or found[1]
    return text, stamp


def _roller(written: str, is_logged: bool) -> tuple[str, str]:
    """Returns the name without a realm, and any reason to think that the line is an emote."""
    name = re.sub(r"^[0-9]+:", "", written.strip("[] "))  # Prat can put the level first.
    first, *rest = name.split() or [""]
    is_a_sentence = bool(rest) and (rest[-1].islower() or any(w.islower() and w not in PARTICLES for w in rest))
    given, _, realm = first.partition("-")
    # A roleplay name such as Anne-Marie Vale has a hyphen too, but then a further word and nothing like a realm.
    if realm and (not rest or is_a_sentence or is_logged or _LIKE_A_REALM.search(f"{realm} {rest[0]}")):
        return given, "The game's roll lines carry no realm, so this may be an emote."
    if is_a_sentence:
        return first, "There are more words than a name, so this may be an emote."
    return name, tray.TWO_WORDS if rest and is_logged else ""


def _dice(who: str, doubt: str, values: list[int], low: int, high: int) -> tuple[ChatRoll, ...]:
    if impossible := [value for value in values if not low <= value <= high]:
        doubt = f"{impossible[0]} is outside {low}-{high}, so the game did not roll it."
    return tuple(ChatRoll(who, value, low, high, doubt=doubt) for value in values)


def _roll(text: str, is_logged: bool) -> Reading | None:
    if found := _SERVER.fullmatch(text):
        return Reading("server", _dice(*_roller(found[1], is_logged), [int(found[2])], int(found[3]), int(found[4])))
    if found := _DICEMASTER.fullmatch(text):
        skill, name, listed, summed, notation, many, sides, added = found.groups("")
        who, doubt = _roller(name or "You", is_logged)
        values, modifier = [int(value) for value in re.findall("-?[0-9]+", listed)], int(added or 0)
        if len(values) != int(many or 1) or (len(values) > 1 and summed != str(sum(values) + modifier)):
            doubt = "The dice do not add up as DiceMaster adds them."
        # With one die the number includes the modifier; several are listed as they fell.
        values = [values[0] - modifier] if len(values) == 1 else values
        bonus, rolled = modifier if skill or added else None, _dice(who, doubt, values, 1, int(sides))
        return Reading("local", tuple(replace(die, notation=notation, skill=skill, bonus=bonus) for die in rolled))
    if found := _POOL.fullmatch(text):
        (who, doubt), pool = _roller(found[1], is_logged), tuple(names.read_dice(found[3], pool=True))
        if len(pool) <= LARGEST_POOL and max(pool) <= 10:
            return Reading("server", (ChatRoll(who, sum(pool), 1, 10, doubt=doubt, pool=found[2], dice=pool),))
    if told := total_rp.read(text):
        who = _roller(told.name or "You", False)[0]
        return Reading("server", _dice(who, total_rp.DOUBT, [told.natural], told.count, told.count * told.sides))
    return None


def _spoken(text: str) -> Reading | None:
    """Reads DiceMaster's line in group chat. Any other speech is only talk about a roll."""
    speech = None if text.startswith(_TAG) else _SPEECH.fullmatch(text)
    reading = _roll((speech[2] if speech else text).removeprefix(_TAG), is_logged=False)
    if reading is None or reading.source != "local":
        return None
    if speech and speech[1].partition("-")[0] != reading.dice[0].who:  # Nobody gives another's roll a bonus.
        return Reading("group", tuple(replace(die, bonus=None, skill="") for die in reading.dice))
    return Reading("group", reading.dice)
