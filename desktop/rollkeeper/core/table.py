"""What a command can see while it decides."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NoReturn

from rollkeeper.core.errors import Refusal, RuleRefusal
from rollkeeper.core.events import Event, Logged
from rollkeeper.core.state import State

if TYPE_CHECKING:
    from rollkeeper.core.character import Character
    from rollkeeper.core.roster import Member
    from rollkeeper.core.system import RuleSystem

# A command only reads. It yields events, and the engine applies each before the command goes on.
Events = Iterator[Event]
Command = Callable[["Table"], Events]
Roller = Callable[[int], int]


def _no_files(path: str) -> NoReturn:
    raise Refusal(f"{path} cannot be opened from here.")


@dataclass(frozen=True, slots=True)
class Rollers:
    """What the host has said about the names in chat. Keys are folded with `names.fold`."""

    hosts: frozenset[str] = frozenset()  # They roll for the NPCs.
    aliases: Mapping[str, str] = field(default_factory=dict)  # To the name of a combatant.


@dataclass(slots=True)
class Table:
    state: State
    system: "RuleSystem"
    roll_die: Roller
    live: bool = False  # In the window, where play goes on past whatever can wait.
    quiet: bool = False  # Nobody will read the log, so a command may skip the work of wording it.
    overrule: bool = False
    speaker: int | None = None  # Acts in place of whoever's turn it is.
    load_character: "Callable[[str], Character]" = _no_files
    load_text: Callable[[str], str] = _no_files
    saved: "Callable[[], Mapping[str, Sequence[Member]]]" = dict  # The host's NPCs, parties and waves.
    rollers: Rollers = field(default_factory=Rollers)

    def forbid(self, reason: str | None) -> Iterable[Event]:
        """Refuses for a rule's reason, if there is one, unless the host is overruling."""
        if reason is None:
            return ()
        if not self.overrule:
            raise RuleRefusal(reason)
        return (Logged(f"The host overrules: {reason}", "overrule"),)
