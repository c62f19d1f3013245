"""What a fight has changed for a library character. Only the difference is saved, so saving twice adds nothing."""

from collections.abc import Iterator, Mapping
from typing import Any, TypedDict

from rollkeeper.core.model.events import Recorded
from rollkeeper.core.model.state import State
from rollkeeper.systems.jorunis import fighter, growth
from rollkeeper.systems.jorunis.character import JorunisCharacter
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.gear import LARGEST
from rollkeeper.systems.jorunis.wounds import Wound


class Condition(TypedDict):
    """How someone stood as they arrived, or when they were last saved."""

    battle: int  # It rises whenever a new battle clears their wounds, whose keys then start again.
    xp: int
    blood_lost: int
    wounds: dict[str, Any]


def _record(own: Fighter) -> str:
    return f"arrival: {own.id}"


def condition(state: State, own: Fighter) -> Condition:
    battle = state.records.get(_record(own), {}).get("battle", 0)
    wounds = own.combatant.facts.get(fighter.WOUNDS, {})
    return Condition(battle=battle, xp=own.xp, blood_lost=own.blood_lost, wounds=wounds)


def note_arrival(state: State, own: Fighter) -> Recorded:
    """Notes how someone begins a battle. XP outlasts a battle, so it still counts from their first."""
    now = condition(state, own)
    first_xp = state.records.get(_record(own), now)["xp"]
    return Recorded(_record(own), {**now, "battle": now["battle"] + 1, "xp": first_xp})


def _start(state: State, own: Fighter, character: JorunisCharacter, saved: Condition | None) -> Mapping[str, Any]:
    # An event that a script or the first release began has no note, so the library stands in for it.
    wounds = {str(key): wound.model_dump() for key, wound in enumerate(character.wounds, 1)}
    in_library = Condition(battle=0, xp=character.xp, blood_lost=character.blood_lost, wounds=wounds)
    arrival: Condition = state.records.get(_record(own), in_library)
    if saved is None:
        return arrival
    return saved if saved["battle"] == arrival["battle"] else {**arrival, "xp": saved["xp"]}


def _wounds_after(listed: list[Wound], before: Mapping[str, Any], now: Mapping[str, Wound]) -> list[Wound]:
    found = list(listed)
    for key, stored in before.items():
        old, new = Wound.model_validate(stored), now.get(key)
        # The sheet's copy may have been treated or healed since, so one in the same place will do.
        same = [each for each in found if each == old] or [each for each in found if each.place == old.place]
        if new != old and same:
            index = found.index(same[0])
            found[index : index + 1] = [] if new is None else [new]
    return found + [wound for key, wound in now.items() if key not in before]


def updated(state: State, own: Fighter, character: JorunisCharacter, saved: Condition | None) -> JorunisCharacter:
    """Returns the character with all that has happened since they arrived, or since they were last `saved`."""
    start = _start(state, own, character, saved)
    if (gained := min(own.xp - start["xp"], LARGEST - character.xp)) > 0:
        character = growth.awarded(character, gained)
    changes = {
        "xp": max(0, character.xp + min(gained, 0)),
        "blood_lost": max(0, character.blood_lost + own.blood_lost - start["blood_lost"]),
        "wounds": _wounds_after(character.wounds, start["wounds"], own.wounds),
    }
    return character.model_copy(update=changes)


def described(old: JorunisCharacter, new: JorunisCharacter) -> Iterator[str]:
    gone = list(old.wounds)
    for wound in new.wounds:
        if wound in gone:
            gone.remove(wound)
        else:
            yield str(wound)
    yield from (f"no longer {wound}" for wound in gone)
    if new.blood_lost != old.blood_lost:
        yield f"blood lost {old.blood_lost} → {new.blood_lost}"
    if new.xp != old.xp:
        yield f"XP {old.xp} → {new.xp}"
