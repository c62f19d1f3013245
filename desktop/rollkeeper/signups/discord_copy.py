"""Takes Discord's own badges, buttons and hover texts out of a copied thread, and cuts it into posts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rollkeeper.signups import post_lines
from rollkeeper.signups.listed import EMOJI
from rollkeeper.signups.post_lines import CLOCK, Line

_MONTH = r"(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_DATE = rf"(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day,? )?(?:{_MONTH} \d\d?,|\d\d? {_MONTH}) \d{{4}}"
_HOVER = re.compile(rf"(?:(?<=[\]Mm])|(?<=:\d\d)|(?<=\(edited\)))(?=[A-Z][a-z]{{2,5}}day){_DATE}(?: at|,)? {CLOCK}")
_FURTHER = re.compile(rf"\[\s*{CLOCK}\s*\]|{CLOCK}")
_DATE_LINE = re.compile(_DATE)
_STAMPED = re.compile(r"(?:(.*)\s)?([—–-]\s[^—–]*\d:\d\d[^—–]*)")
_ICON_OR_TAG = re.compile(r"Role icon,.*|\s?\[[^\[\]]{1,8}\],.*|Server Tag:.*")
_BADGE = re.compile(r"(?:^|(?<=[\sa-z✓]))(OP|APP|BOT)$")
_BADGE_LINE = re.compile(r"✓?\s?(?:Verified (?:App|Bot))?(?:OP|APP|BOT)|Original Poster|Verified (?:App|Bot)")
_OPEN_TAG = re.compile(r"\[([^\[\]]{1,8})\],$")
_ALWAYS_BUTTON = re.compile(
    r"Click to (?:react|remove)(?: with .*)?|Add (?:Super )?Reaction|Message [#@]\S.*|Send a message in .*|\(edited\)"
)
_BUTTONS = {"Reply", "Edit", "Forward", "More", "Create Thread", "Delete"}
_ONLY_EMOJI = re.compile(rf"(?:{EMOJI}|[^\x00-\x7f\w]|[\d#*]\ufe0f?\u20e3|\s)++\d{{0,4}}")
_LONGEST_HEADER = 300
_MOST_BADGES = 5


@dataclass(slots=True)
class Post:
    header: Line | None = None
    is_bot: bool = False
    lines: list[Line] = field(default_factory=list)


def posts(raw_lines: Sequence[str]) -> list[Post]:
    found = [Post()]
    for number, raw in _without_buttons([_HOVER.sub("", raw) for raw in raw_lines]):
        post = found[-1]
        if new := _new_post(number, raw, post.lines):
            found.append(new)
        elif post.header and _DATE_LINE.fullmatch(raw.strip()):
            continue
        elif _FURTHER.fullmatch(raw.strip()) and (post.header or "[" in raw):
            post.lines.append(Line(number, raw, "", is_further=True))
        elif raw or (post.lines and post.lines[-1].raw):  # A run of empty lines means no more than its first.
            post.lines.append(post_lines.clean(number, raw))
    return found


def _without_buttons(raw_lines: Sequence[str]) -> list[tuple[int, str]]:
    """Drops a word such as `More` only beside another button, as it could be someone's name."""
    filled = [(number, raw.strip()) for number, raw in enumerate(raw_lines, 1) if raw.strip()]
    texts = ["", *(text for _, text in filled), ""]
    dropped = set()
    for (number, text), before, after in zip(filled, texts, texts[2:], strict=False):
        is_button = text in _BUTTONS and any(each in _BUTTONS or each == "Add Reaction" for each in (before, after))
        is_reaction = _ONLY_EMOJI.fullmatch(text) or (text.isdecimal() and _ONLY_EMOJI.fullmatch(before))
        if is_button or is_reaction or text == "NEW" or _ALWAYS_BUTTON.fullmatch(text):
            dropped.add(number)
    return [(number, raw) for number, raw in enumerate(raw_lines, 1) if number not in dropped]


def _new_post(number: int, raw: str, above: list[Line]) -> Post | None:
    """Recognises a post's header. Badges cut one into several lines, which are then taken off the end of `above`."""
    text = raw.strip()
    stamped = _STAMPED.fullmatch(text) if len(text) < _LONGEST_HEADER else None
    if not stamped or not post_lines.clean(number, f"Name {stamped[2]}").poster:
        line = post_lines.clean(number, raw) if ":" in raw else None
        return Post(line) if line and line.poster else None
    parts, start = [(stamped[1] or "").strip()], len(above)
    while start and len(above) - start < _MOST_BADGES and _is_decoration(parts[0], above[start - 1].raw.strip()):
        start -= 1
        parts.insert(0, above[start].raw.strip()[:_LONGEST_HEADER])
    name = _ICON_OR_TAG.sub("", parts[0]).strip()
    badges = [badge[1] for part in (name, *parts) if (badge := _BADGE.search(part))]
    name = _BADGE.sub("", name).strip()
    if len(parts) > 1 or name != parts[0]:
        name = name.replace(":", " ")[:60]
    header = post_lines.clean(number, f"{name or 'Unnamed'} {stamped[2]}")
    if not header.poster:
        return None
    del above[start:]
    return Post(replace(header, raw=" ".join([*parts, stamped[2]]).strip()), bool({"APP", "BOT"} & set(badges)))


def _is_decoration(text: str, before: str) -> bool:
    tag = _OPEN_TAG.search(before)
    return not text or bool(_BADGE_LINE.fullmatch(text) or _ICON_OR_TAG.fullmatch(text) or (tag and tag[1] == text))
