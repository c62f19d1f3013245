"""One line of a Discord post, without its decoration and cut into a name and what follows."""

import re
import unicodedata

from rollkeeper.core.common.values import plain_data
from rollkeeper.share import code
from rollkeeper.signups import vocabulary
from rollkeeper.signups.build_text import Lexicon

_LONGEST = 500
CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?"
_DAY = r"[\d/.-]{6,10},? |\w+, |(?i:today|yesterday) |(?:[\w,./]+ ){1,4}(?:at|um|à|\d{4},?) "
_POST_HEADER = re.compile(rf"([^:]{{1,60}}?)\s[—–-]\s(?:{_DAY})?{CLOCK}")
_POSTED_BY = re.compile(r"^\[[^\]]*\d:\d\d[^\]]*\]\s*(?:[^:]{1,40}:\s(?=.*[:(]|.*\s[-–—]\s))?")
_TIME_CELL = re.compile(rf"^\"?\d{{1,4}}[/.-]\d\d?[/.-]\d{{1,4}}(?:[ T]{CLOCK})?\"?[,;\t]")
_MENTION = re.compile(r"<(?:@[!&]?|#)\d+>")
_EMOJI = re.compile(r"<a?:\w+:\d+>|(?<!\w):[\w+-]+:|:[a-z]+(?:_[a-z]+)+:")
_NOISE = re.compile(r"(?i)\(edited\)|[(\[](?:s?he|they|it)/\w+(?:/\w+)?[)\]]")
_CROSSED = re.compile(r"[\s>*•-]*(?:\d+[.)]\s*)?(?:[❌✗✘🚫⛔]|:(?:x|no_entry\w*):)")
_STRUCK = re.compile(r"~~.+?~~")
_BULLET = re.compile(r"^(?:[\W_]|\d{1,3}[.)]\s)+")
_NAME_THEN_REST = re.compile(r"(.{1,60}?)\s*([:：=\t|]|\s[-–—]+\s|[–—]|[(\[])\s*(.*)")
_ASIDE_THEN_REST = re.compile(r"([^:,(\[]{1,60}?)\s*[(\[][^)\]]*+[)\]]\s*([:–—-])\s*(.+)")


@plain_data
class Line:
    number: int
    raw: str
    text: str
    bullet: str = ""
    poster: str = ""  # Only on the line that Discord puts above a post.
    is_struck: bool = False
    is_titled: bool = False  # Set as a heading, in Markdown.
    stands_alone: bool = False  # A mention or a share code makes it someone's own line.
    is_further: bool = False  # It is the time above a further message from the same poster.

    @property
    def has_code(self) -> bool:
        return bool(code.PATTERN.search(self.raw))


def clean(number: int, raw: str) -> Line:
    text = code.PATTERN.sub("", raw)[:_LONGEST].rstrip()
    if header := _POST_HEADER.fullmatch(text.strip()):
        return Line(number, raw, "", poster=_without_emoji(header[1]).strip() or header[1])
    text = _TIME_CELL.sub("", _POSTED_BY.sub("", text))
    stands_alone = bool(code.PATTERN.search(raw) or _MENTION.match(text.lstrip(" -*•")))
    is_crossed = bool(_CROSSED.match(text))
    text = _NOISE.sub("", _without_emoji(_MENTION.sub("", text)))
    kept, bullet = _STRUCK.sub("", text), text.removesuffix(_BULLET.sub("", text))
    # Striking part of a line corrects it, unless that part is the name and no other takes its place.
    is_struck = "~~" in bullet and not re.match(r"[\s*•>\d.)-]*[^\W\d][^:,]*:\s*\w", kept)
    is_titled = bool(re.match(r"\s*(?:#|\*\*[^*]*\s[^*]*\*\*\s*$)", text))
    bullet = re.sub(r"\d+", "1", re.sub(r"\*\*|[_`~@\"]", "", bullet)).rstrip()
    text = _BULLET.sub("", re.sub(r"[*_`~]", "", text if is_struck else kept)).strip()
    return Line(number, raw, text, bullet, "", is_struck or is_crossed, is_titled, stands_alone)


def _without_emoji(text: str) -> str:
    text = _EMOJI.sub(" ", text)
    if text.isascii():
        return text
    text = "".join(" " if unicodedata.category(c) == "So" or c in "\ufe0f\u200b" else c for c in text)
    return re.sub(" [\u200d\U0001f3fb-\U0001f3ff]+", " ", text)  # What joined or tinted them.


def labelled(text: str) -> tuple[str, str]:
    """Splits at the first colon, dash or bracket. If there is none, the second part is empty."""
    found = _ASIDE_THEN_REST.fullmatch(text) or _NAME_THEN_REST.fullmatch(text)
    return (found[1], found[3]) if found else (text, "")


def name_and_rest(text: str, lexicon: Lexicon) -> tuple[str, str]:
    """Splits off the name, which is empty where the line begins with its build."""
    head, rest = labelled(text)
    start = lexicon.build_start(text)
    if start is None or start >= len(head):
        if (start := vocabulary.withdrawal_start(head)) is not None:
            return re.split(r"[,.!]\s+(?=\w)", head[:start])[-1].strip(" ,.!"), text[start:]
        return head.strip(' ,"'), rest
    if rest and _is_named_like_a_trait(head, text[len(head) :].strip(" ")[:1], rest, lexicon):
        return head, rest
    name, build = text[:start].strip(' ,;/"\t'), lexicon.read(text[start:])
    if not name:
        return ("", text) if build.is_clear or not vocabulary.is_shaped_like_a_name(head) else (head, rest)
    if build.known < 2 and not re.search(r"[,;]", text[:start]):
        return head, rest
    first = re.split(r"[,;/]", name)[0].strip(' "')
    return ("", text) if lexicon.is_misspelt_trait(first) else (first, text[len(first) :])


def _is_named_like_a_trait(head: str, mark: str, rest: str, lexicon: Lexicon) -> bool:
    """A name may be or hold a trait's, if it is set off from a build in another way than the traits are."""
    is_set_off = mark == ":" or mark not in rest
    is_plain = vocabulary.is_shaped_like_a_name(head) and lexicon.read(head).known < 2
    return is_set_off and is_plain and not lexicon.skill(head) and lexicon.read(rest).known > 1
