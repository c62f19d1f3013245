"""A Discord thread or a plain list, in which any post may be a sign-up bot's embed."""

import re
from collections.abc import Sequence

from rollkeeper.signups import apollo, discord_copy, post_lines, posts, raid_helper_embed, vocabulary
from rollkeeper.signups.build_text import Lexicon
from rollkeeper.signups.entry import Entry
from rollkeeper.signups.post_lines import Line


def read(raw_lines: Sequence[str], lexicon: Lexicon) -> list[Entry]:
    entries: list[Entry] = []
    written: list[Line] = []  # What is read as people's own posts.
    for post in discord_copy.posts(raw_lines):
        embed = apollo.read(post.lines, lexicon) or raid_helper_embed.read(post.lines, lexicon)
        if embed is None and not post.is_bot:
            written += [post.header, *post.lines] if post.header else post.lines
        elif embed is None:
            entries += _from_bot(post.lines, lexicon)
        else:
            # The host may have typed more sign-ups above or below the embed.
            taken = {entry.line for entry in embed if entry.sheet}
            typed = [line for line in post.lines if line.number not in taken and _is_sign_up(line, lexicon)]
            numbers = {line.number for line in typed}
            entries += [entry for entry in embed if entry.line not in numbers] + posts.read_lines(typed, lexicon)
    return sorted([*entries, *posts.read_lines(written, lexicon)], key=lambda entry: entry.line)


def _from_bot(lines: Sequence[Line], lexicon: Lexicon) -> list[Entry]:
    """Reads another bot's post. Its prose gives nobody, but it may pass on builds, or list people under headings."""
    kept, prose, is_listing = [], [], False
    for line in lines:
        is_heading = vocabulary.is_heading(line.text) and bool(re.search(r"[):]$", line.text))
        is_listing = is_heading or (is_listing and vocabulary.is_name(line.text))
        if is_listing or _is_sign_up(line, lexicon):
            kept.append(line)
        elif line.text:
            prose.append(Entry(line.number, line.raw, None))
    return prose + posts.read_lines(kept, lexicon)


def _is_sign_up(line: Line, lexicon: Lexicon) -> bool:
    name, rest = post_lines.name_and_rest(line.text, lexicon)
    build = lexicon.read(rest)
    return line.has_code or (vocabulary.is_name(name) and build.is_clear and build.known > 1)
