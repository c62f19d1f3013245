"""What a system tells the player's panel, which has one character and no encounter."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import Combatant, Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Field, Mood, Tracker


@plain_data
class Tick:
    """An effect or circumstance that the player can tick."""

    name: str
    tip: str
    by_own_use: bool = False  # Using the trait of the same name ticks it.
    for_roll: str = ""  # The title of the one roll that it bears on, after which it clears.


@plain_data
class Settled:
    text: str
    mood: Mood = "plain"
    losses: Mapping[str, int] = field(default_factory=dict)  # They come off the player's own meters.
    keeps: frozenset[str] = frozenset()  # These ticks for one roll bear on the next as well.


@plain_data
class OwnRoll:
    """A roll to make. `settle` takes every one of `asks` as typed, and raises a refusal for a bad one."""

    title: str
    roll: Roll | None  # It is None where the player rolls nothing, as against a fixed defense.
    bonus: int = 0  # It is added to the dice.
    note: str = ""
    asks: tuple[Field, ...] = ()
    settle: Callable[[Mapping[str, str]], Settled] | None = None
    both_sides: int = 0  # This many numbers in the first box, while the second is empty, end with the second's.

    def answers(self, typed: Mapping[str, str]) -> Mapping[str, str] | None:
        """Returns what `settle` takes, once it is all there."""
        if self.both_sides and self.asks[1].key not in typed:
            first, second = (each.key for each in self.asks[:2])
            if len(numbers := typed.get(first, "").replace(",", " ").split()) == self.both_sides:
                typed = {**typed, first: " ".join(numbers[:-1]), second: numbers[-1]}
        return typed if len(typed) == len(self.asks) else None


class PanelRules(ABC):
    """A system's part of the player's panel. `state` holds the player alone, with the panel's meters."""

    profile_meters: Sequence[str] = ()  # These begin as the character's profile has them, which may not be full.

    def shows(self, tracker: Tracker) -> bool:
        return not tracker.per_turn

    def for_slots(self, character: Character) -> Character:
        """Returns the character whose DiceMaster traits the panel shows."""
        return character

    @abstractmethod
    def ticks(self, state: State, player: Combatant) -> Sequence[Tick]: ...

    @abstractmethod
    def in_battle(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        """Lists a few rolls with short titles: the attack first, then the defense, then initiative."""

    @abstractmethod
    def skills(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]: ...
