"""SDN's part of a share code: `[scores, numbers, traits, powers]`. A trait or power is `[name, flags, text]`."""

from collections.abc import Callable
from typing import Any

from rollkeeper.systems.sdn.character import SdnCharacter
from rollkeeper.systems.sdn.tables import ATTRIBUTES, MOBILITY, find_attribute

# The order is a stored format.
_NUMBERS = ("npc", "level", "max_health", "defence_bonus", "damage_die", "damage_bonus", "actions")


def share_data(character: SdnCharacter, fits: Callable[[object], bool]) -> object:
    """Packs the build, giving room to every name before any description."""
    numbers = [int(value) if isinstance(value, bool) else value for value in (getattr(character, k) for k in _NUMBERS)]
    defence = ATTRIBUTES.index(find_attribute(character.defence_attribute) or MOBILITY)
    traits, powers, described = list[list[object]](), list[list[object]](), []
    moves = [] if character.moves == 1 else [character.moves]  # It is left out so that the first release can read it.
    data = [list(character.scores.values()), [*numbers, defence, *moves], traits, powers]

    def add_if_it_fits(into: list[Any], value: object) -> bool:
        into.append(value)
        if not (kept := fits(data)):
            into.pop()
        return kept

    for shared, abilities in ((traits, character.traits), (powers, character.powers)):
        for each in abilities:
            entry: list[object] = [each.label, each.adds_power + 2 * each.when_injured]
            if each.label and add_if_it_fits(shared, entry) and each.text:
                described.append((entry, each.text))
    for entry, text in described:
        add_if_it_fits(entry, text)
    return data


def _ability(name: str, flags: int, text: str = "") -> dict[str, object]:
    return {"name": name, "text": text, "adds_power": bool(flags & 1), "when_injured": bool(flags & 2)}


def from_share(data: Any) -> dict[str, object]:
    scores, packed, traits, powers = data
    numbers, (defence, *moves) = packed[: len(_NUMBERS)], packed[len(_NUMBERS) :]
    return {
        **dict(zip(_NUMBERS, numbers, strict=True)),
        "attributes": dict(zip(ATTRIBUTES, scores, strict=True)),
        "moves": moves[0] if moves else 1,
        "defence_attribute": ATTRIBUTES[defence],
        "traits": [_ability(*each) for each in traits],
        "powers": [_ability(*each) for each in powers],
    }
