"""Apollo's message, as it is copied from Discord."""

import re
from collections.abc import Sequence

from rollkeeper.signups import listed
from rollkeeper.signups.build_text import Lexicon
from rollkeeper.signups.entry import Entry
from rollkeeper.signups.listed import EMOJI
from rollkeeper.signups.post_lines import Line

_COUNT = r"\(\d+(?:\s?/\s?\d+)?\)"
_ANSWER = re.compile(rf"(?i)(accepted|declined|tentative|waitlist)\s*({_COUNT})?:?")
_OWN_ANSWER = re.compile(rf"({EMOJI}|[^\w\s]{{1,3}})\s*+([^:()]{{1,40}}?)\s*+({_COUNT})")  # A host may add answers.
_FOOTER = re.compile(r"Created by\s+\S")
_MARKS = re.compile(rf"^(?:>++\s*+)?(?:{EMOJI}\s*+|[✅❌❓❔]\s*+)*+")


def read(lines: Sequence[Line], lexicon: Lexicon) -> list[Entry] | None:
    has_footer = any(_FOOTER.match(line.text) for line in lines)
    has_time = any(line.text == "Time" for line in lines)
    if not (has_footer or any(":accepted:" in line.raw or ":countdown:" in line.raw for line in lines)):
        return None
    entries: list[Entry] = []
    heading, is_apollo, is_description = "", False, has_time
    for line in lines:
        text = line.raw.strip()[:500]
        answer, own = _ANSWER.fullmatch(line.text), _OWN_ANSWER.fullmatch(text)
        if _FOOTER.match(line.text):
            heading = ""
            entries.append(Entry(line.number, line.raw, None))
        elif line.text == "Time" and not heading:
            is_description = False
        elif is_description:
            continue
        elif answer:
            heading, is_apollo = answer[1], is_apollo or has_time or bool(answer[2]) or text != line.text
        elif own and (has_time or heading):
            heading, is_apollo = own[2], is_apollo or has_footer
        elif heading and (name := _MARKS.sub("", text)).strip("-–—'\u200b "):
            entries.append(listed.in_embed(line.number, line.raw, name, heading, lexicon))
        elif entries and not heading and text:
            entries.append(Entry(line.number, line.raw, None))
    return entries if is_apollo else None
