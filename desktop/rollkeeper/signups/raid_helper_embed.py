"""Raid-Helper's message, as it is copied from Discord."""

import re
from collections.abc import Sequence

from rollkeeper.core.common import names
from rollkeeper.signups import listed, post_lines, vocabulary
from rollkeeper.signups.build_text import Lexicon
from rollkeeper.signups.entry import Entry
from rollkeeper.signups.listed import EMOJI
from rollkeeper.signups.post_lines import Line

_NUMBER = r"`?\d{1,3}`?\s++"
_HEADING = re.compile(
    rf"({EMOJI})?[\s*_]*+(?!{_NUMBER})([^:()]{{1,40}}?)[\s*_]*+\(\d+(?:/\d+)?\)[\s*_]*+(?::[*_]*+(?:\s++(.*))?)?"
)
_PERSON = re.compile(rf"((?:{EMOJI}\s*+)*+)({_NUMBER})?(.*)")
_NEXT_PERSON = re.compile(rf",\s*+(?={EMOJI}|{_NUMBER})")
_ABOUT_THE_EVENT = re.compile(r"(?i)countdown|date|time|clock|calendar|signups|leader|lock(?<!warlock)")


def read(lines: Sequence[Line], lexicon: Lexicon) -> list[Entry] | None:
    entries: list[Entry] = []
    heading, is_shared, is_raid_helper, is_top = "", False, False, True
    has_own_emoji = has_bare_names = False
    for line in lines:
        text = line.raw.strip()[:4000]
        found, parts = _HEADING.fullmatch(text), _PERSON.fullmatch(text)
        if not text or parts is None:
            continue
        emoji, number, name = parts.groups()
        is_listed = heading and not is_shared and name and (emoji or number)
        is_above_headings = is_top and emoji and number and not vocabulary.is_heading(name)  # The copy began late.
        people = []
        if found and (found[1] or vocabulary.is_heading(found[2]) or not emoji):
            heading, is_shared = found[2], bool(found[3])
            has_own_emoji |= names.squash(found[1] or "") == names.squash(heading) and text.endswith((":", ","))
            people = _split(found[3] or "")
        elif _ABOUT_THE_EVENT.search(emoji):
            pass
        elif heading and is_shared and (number or (emoji and text.endswith(","))):
            people = _split(text)
        elif is_listed or is_above_headings:
            people = [text]
        elif heading:
            entries.append(Entry(line.number, line.raw, None))
            has_bare_names |= vocabulary.is_name(post_lines.labelled(line.text)[0]) and "|" not in text
        is_top = is_top and bool(people)
        for each in filter(None, map(_PERSON.fullmatch, people)):
            is_raid_helper |= bool(heading and each[2] and (each[1] or (found and found[1])))
            entries.append(listed.in_embed(line.number, each[0], each[3], heading, lexicon))
        if is_raid_helper or has_own_emoji:
            listed.check_size(entries)
    # The numbers can be turned off. A list that was typed by hand then differs by having names with no emoji.
    return entries if is_raid_helper or (has_own_emoji and not has_bare_names) else None


def _split(text: str) -> list[str]:
    """Splits a shared line. Where people have numbers or emoji, any other comma is part of a name."""
    text = text.strip(" ,")
    people = _NEXT_PERSON.split(text) if re.match(f"{EMOJI}|{_NUMBER}", text) else text.split(",")
    return [each.strip() for each in people if each.strip(" -")]
