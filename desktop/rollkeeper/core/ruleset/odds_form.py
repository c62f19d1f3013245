"""A system's exact odds, described once for both the `odds` command and the Odds view."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Literal, SupportsFloat

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.character import Character
from rollkeeper.core.ruleset.display import OutcomeTable

Given = Mapping[str, Any]


@plain_data
class Option:
    """One input, which is `--key` on the command line. `several` takes a comma list of its choices."""

    key: str
    label: str
    side: int  # It is an index into `OddsForm.sides`.
    kind: Literal["number", "flag", "choice", "several"]
    default: int | str = 0
    low: int = 0
    high: int = 0
    choices: tuple[str, ...] = ()
    unset: str = ""  # The lowest number stands for this, if not for itself.
    required: bool = False  # The command line must give it.


@plain_data
class Chart:
    title: str
    bars: Sequence[tuple[str, SupportsFloat]]
    note: str = ""


class OddsForm(ABC):
    """A system's exact odds, found as `FORM` in its `odds_form` module. `rules` are the house rules in force."""

    sides: tuple[str, ...]
    options: tuple[Option, ...]

    @abstractmethod
    def figures(self, given: Given) -> dict[str, Any]:
        """Returns what `--json` prints."""

    @abstractmethod
    def charts(self, given: Given, rules: Mapping[str, str], /) -> Sequence[Chart]: ...

    def ranking(self, given: Given, rules: Mapping[str, str]) -> tuple[str, OutcomeTable] | None:
        """Returns a table to show beside the charts, with its title."""
        return None

    @abstractmethod
    def of_character(self, character: Character, side: int) -> Given:
        """Returns the options of one side as this character would have them."""
