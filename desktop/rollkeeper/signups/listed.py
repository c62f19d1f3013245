"""What the readers of bots' lists share: a person under a heading, and a file of several events."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import InputError
from rollkeeper.signups import post_lines, vocabulary
from rollkeeper.signups.build_text import Build, Lexicon
from rollkeeper.signups.entry import MOST_LINES, NO_NAME, Entry

EMOJI = r"(?:<a?:\w{1,40}:\d{1,24}>|:[\w+~-]{1,40}:)"


@dataclass(slots=True)
class Event:
    title: str
    entries: list[Entry] = field(default_factory=list)


def check_size(entries: Sequence[object]) -> None:
    if len(entries) > MOST_LINES:
        raise InputError(f"That is too many sign-ups: a list has at most {MOST_LINES}.")


def person(line: int, text: str, name: str, *headings: str, build: Build | None = None) -> Entry:
    """Makes the entry of someone whom a bot lists. Their name keeps its spelling, however odd."""
    if not names.one_line(name):
        return Entry(line, text, None, (NO_NAME,))
    away = next((each for each in headings if vocabulary.is_away_heading(each) or names.fold(each) == "queued"), "")
    reason = f'it is listed under "{names.one_line(away)[:40]}"' if away else ""
    return Entry(line, text, (build or Build()).sheet(name), left_out=reason, coming=not away)


def in_embed(line: int, text: str, written: str, heading: str, lexicon: Lexicon) -> Entry:
    """Reads a person in a copied embed, after whose name the host may have typed a build."""
    written = written.strip().removeprefix("@")
    if written.startswith("**") and written.endswith("**"):
        written = written[2:-2]
    name, rest = post_lines.labelled(written)
    if (build := lexicon.read(rest)).known > 1:
        return person(line, text, name, heading, build=build)
    return person(line, text, written, heading)


def of_last_event(events: Sequence[Event]) -> list[Entry]:
    """Keeps the last event that anyone answered. Those who are only in earlier ones are listed once, unticked."""
    answered = [event for event in events if event.entries]
    if len(answered) < 2:
        return answered[0].entries if answered else []
    *earlier, last = answered
    latest = {
        names.fold(entry.sheet.name): replace(
            entry, left_out=f"it is for an earlier event, {_title(event)}", coming=False
        )
        for event in earlier
        for entry in event.entries
        if entry.sheet
    }
    for entry in last.entries:
        if entry.sheet:
            latest.pop(names.fold(entry.sheet.name), None)
    text = f"The file has {len(events)} events, and the last with sign-ups is read: {_title(last)}."
    return [Entry(last.entries[0].line, text, None, is_note=True), *last.entries, *latest.values()]


def _title(event: Event) -> str:
    return f'"{names.one_line(event.title[:80])}"' if event.title.strip() else "which has no title"
