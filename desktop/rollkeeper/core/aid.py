"""What a system tells the player's panel, which has one character and no encounter."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from rollkeeper.core.display import Field, Mood
from rollkeeper.core.model import Combatant, Roll
from rollkeeper.core.state import State


@dataclass(frozen=True, slots=True)
class Tick:
    """An effect or circumstance that the player can tick."""

    name: str
    tip: str
    by_own_use: bool = False  # Using the trait of the same name ticks it.
    for_roll: str = ""  # The title of the one roll that it bears on, after which it clears.


@dataclass(frozen=True, slots=True)
class Settled:
    text: str
    mood: Mood = "plain"
    losses: Mapping[str, int] = field(default_factory=dict)  # From the player's own meters.
    keeps: frozenset[str] = frozenset()  # Ticks for one roll that bear on the next as well.


@dataclass(frozen=True, slots=True)
class OwnRoll:
    """What to roll. `settle` takes every one of `asks`, as typed, and raises a refusal for a bad one."""

    title: str
    roll: Roll | None  # None where the player rolls nothing, as against a fixed defense.
    bonus: int = 0  # Added to the dice.
    note: str = ""
    asks: tuple[Field, ...] = ()
    settle: Callable[[Mapping[str, str]], Settled] | None = None


class Aid(ABC):
    """`state` holds the player alone, with their meters as the panel shows them."""

    @abstractmethod
    def ticks(self, state: State, player: Combatant) -> Sequence[Tick]: ...

    @abstractmethod
    def in_battle(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        """A few, with short titles: the attack first, then the defense, then initiative."""

    @abstractmethod
    def skills(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]: ...
