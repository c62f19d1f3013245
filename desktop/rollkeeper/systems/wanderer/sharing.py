"""Wanderer's part of a share code: `[traits, ranks]`, a trait being its number or `[number, name, icon, text]`."""

from collections.abc import Callable
from typing import Any

from rollkeeper.systems.wanderer.character import WandererCharacter
from rollkeeper.systems.wanderer.tables import SKILLS, TRAITS, find_trait

# Codes that people already have hold places in this list, so rules.toml may only add traits at its end.
_NUMBERED = list(TRAITS)
_FLAVOUR = ("name", "icon", "description")


def share_data(character: WandererCharacter, fits: Callable[[object], bool]) -> object:
    known = [(choice, trait) for choice in character.traits if (trait := find_trait(choice.trait))]
    slots: list[list[Any]] = [[_NUMBERED.index(trait.name), "", "", ""] for _, trait in known]

    def data() -> object:
        trimmed = (slot[: max(i for i, value in enumerate(slot) if value != "") + 1] for slot in slots)
        return [[slot if len(slot) > 1 else slot[0] for slot in trimmed], list(character.ranks.values())]

    for place, key in enumerate(_FLAVOUR, 1):
        for slot, (choice, _) in zip(slots, known, strict=True):
            slot[place] = getattr(choice, key)
            if slot[place] and not fits(data()):
                slot[place] = ""
    return data()


def from_share(data: Any) -> dict[str, object]:
    slots, ranks = data
    lists = (slot if isinstance(slot, list) else [slot] for slot in slots)
    traits = [{"trait": _NUMBERED[number], **dict(zip(_FLAVOUR, rest, strict=False))} for number, *rest in lists]
    return {"traits": traits, "skills": {name: rank for name, rank in zip(SKILLS, ranks, strict=True) if rank}}
