"""Keeps a trait's range, cooldown and effects with it when a builder moves it to another slot."""

from collections.abc import Callable, Sequence

from rollkeeper.core.model import profile
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.export_sheet import Slot
from rollkeeper.wow import dicemaster

_LIKENESSES: tuple[Callable[[Slot], object], ...] = (lambda slot: slot, dicemaster.mark, lambda slot: slot.name)


def _moves(old: Sequence[Slot], new: Sequence[Slot]) -> dict[int, int]:
    """Pairs the old slots with the new, by their rule text or else by their name."""
    moves: dict[int, int] = {}
    for likeness in _LIKENESSES:
        for source, was in enumerate(old, 1):
            for place, now in enumerate(new, 1):
                if source not in moves and place not in moves.values() and likeness(was) == likeness(now):
                    moves[source] = place
    return moves


def following_the_build(before: Character, after: Character) -> tuple[Character, list[str]]:
    """Returns the edited character, and the names of traits whose extras had nowhere to go."""
    if not (extras := profile.fields(after.profile.get("traits"))):
        return after, []
    from rollkeeper.app.game import exports  # Few characters need it, so launch does not load it.

    old, new = (exports.sheet_of(each).slots[: profile.TRAIT_SLOTS] for each in (before, after))
    moves = _moves(old, new)
    free = [slot for slot in range(len(new) + 1, profile.TRAIT_SLOTS + 1) if slot not in extras or slot <= len(old)]
    kept: dict[profile.Key, object] = {}
    lost = []
    for slot, trait in extras.items():
        if not isinstance(slot, int) or not 0 < slot <= max(len(old), len(new)):
            kept[slot] = trait
        elif slot in moves:
            kept[moves[slot]] = trait
        elif slot <= len(old):
            lost.append(old[slot - 1].name)
        elif free:  # The build has grown into the slot of a trait that the player wrote.
            kept[free.pop(0)] = trait
        else:
            lost.append(profile.text(after.profile, "traits", slot, "name"))
    if kept == extras:
        return after, []
    return after.model_copy(update={"profile": profile.changed(after.profile, ("traits",), profile.table(kept))}), lost
