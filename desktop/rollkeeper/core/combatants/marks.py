"""Hiding, raid markers, private notes, and being away."""

from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Marks
from rollkeeper.core.model.events import Logged, Marked
from rollkeeper.core.ruleset.system import Context, Events

KEYS = ("hidden", "away", "marker", "note", "mob", "player")
# These are in the game's own order, by which chat knows them as {rt1} to {rt8}.
MARKERS = ("star", "circle", "diamond", "triangle", "moon", "square", "cross", "skull")


def amend(marks: Marks, options: dict[str, str], name: str) -> Marks:
    """Returns the marks as the options of `add` or `set` change them, and takes those keys out of the options."""
    if "hidden" in options:
        marks = replace(marks, hidden=names.yes_or_no("hidden", options.pop("hidden")))
    if "away" in options:
        marks = replace(marks, away=names.yes_or_no("away", options.pop("away")))
    # With any other value these two keys stay a system's, which may take any word as a skill.
    if names.is_yes_or_no(options.get("mob", "")):
        marks = replace(marks, mob=names.split_number(name)[0] if names.yes_or_no("mob", options.pop("mob")) else "")
    if names.is_yes_or_no(options.get("player", "")):
        marks = replace(marks, player=names.yes_or_no("player", options.pop("player")))
    if "marker" in options:
        marker = names.pick("raid marker", options.pop("marker") or "none", (*MARKERS, "none"))
        marks = replace(marks, marker=marker if marker in MARKERS else "")
    return replace(marks, note=options.pop("note", marks.note).strip())


def change(context: Context, who: int, marks: Marks) -> Events:
    old, name = context.state.marks_of(who), context.state.mention(who)
    if marks == old:
        return
    yield Marked(who, marks)
    if marks.away != old.away:
        text = "is away: their turns are skipped, and Rollkeeper rolls for them" if marks.away else "is back"
        yield Logged(f"{name} {text}.", "note", (who,))
    if marks.hidden != old.hidden:
        yield Logged(f"{name} is {'hidden from' if marks.hidden else 'shown to'} the players.", "note", (who,))
    if marks.marker != old.marker:
        yield Logged(f"{name} has {f'the {marks.marker}' if marks.marker else 'no'} marker.", "note", (who,))
    if marks.mob != old.mob:
        yield Logged(f"{name} {'is one of a mob' if marks.mob else 'leaves the mob'}.", "note", (who,))
    if marks.player != old.player:
        yield Logged(f"{name} is {'a player' if marks.player else 'an NPC'}.", "note", (who,))
    if marks.note != old.note:
        yield Logged(f"The host's note on {name} has changed.", "note", (who,), secret=True)
