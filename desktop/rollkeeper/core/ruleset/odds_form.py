"""A system's exact odds, described once for both the `odds` command and the Odds view."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, SupportsFloat

from rollkeeper.core.model.character import Character
from rollkeeper.core.ruleset.display import OutcomeTable

Given = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Option:
    """`--key` on the command line. `several` takes a comma list of its choices."""

    key: str
    label: str
    side: int  # Its place in `OddsForm.sides`.
    kind: Literal["number", "flag", "choice", "several"]
    default: int | str = 0
    low: int = 0
    high: int = 0
    choices: tuple[str, ...] = ()
    unset: str = ""  # What the lowest number stands for, if not itself.
    required: bool = False  # On the command line.


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    bars: Sequence[tuple[str, SupportsFloat]]
    note: str = ""


class OddsForm(ABC):
    """Found as `FORM` in a system's `odds_form` module. `rules` are the house rules in force."""

    sides: tuple[str, ...]
    options: tuple[Option, ...]

    @abstractmethod
    def figures(self, given: Given) -> dict[str, Any]:
        """What `--json` prints."""

    @abstractmethod
    def charts(self, given: Given, rules: Mapping[str, str], /) -> Sequence[Chart]: ...

    def ranking(self, given: Given, rules: Mapping[str, str]) -> tuple[str, OutcomeTable] | None:
        """A table, with what it shows."""
        return None

    @abstractmethod
    def of_character(self, character: Character, side: int) -> Given:
        """The options of one side, as this character would have them."""
