"""Names, health and dice in the few words that a chat line has room for, as the players may know them."""

from collections.abc import Container, Iterable, Sequence

from rollkeeper.core.combatants import health
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.projections.board import plural
from rollkeeper.core.projections.hidden_names import UNSEEN
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.core.ruleset.system import RuleSystem
from rollkeeper.share import chat


def everyone(items: Iterable[str]) -> str:
    """Lists them all, since whoever is left out of a call would not know that they are meant."""
    listed = list(dict.fromkeys(items))
    return names.listing(listed, most=len(listed))


def faces(roll: Roll) -> str:
    if not roll.dice:
        return str(roll.result)
    return (" " if roll.pool else "+" if roll.tally == "sum" else "/").join(map(str, roll.dice))


class PublicNames:
    def __init__(self, state: State, system: RuleSystem) -> None:
        self.state, self.system, self.view = state, system, PlayersView(state)

    def is_seen(self, who: int) -> bool:
        return who in self.state.combatants and who not in self.view.hidden

    def is_down(self, who: int) -> bool:
        return who in self.state.combatants and self.system.combatants.is_down(self.state.combatants[who])

    def name(self, who: int) -> str:
        return UNSEEN if who in self.view.hidden else self.state.name(who)

    def _number(self, who: int) -> int | None:
        """Returns the number of a mob's member, unless they have a name of their own."""
        stem, number = names.split_number(self.name(who))
        return number if stem == self.state.marks_of(who).mob else None

    def short_name(self, who: int) -> str:
        """Turns `Blackrock Grunt 4` into `Grunt 4`, for where the mob has just been named."""
        if (number := self._number(who)) is None:
            return self.name(who)
        return f"{self.state.marks_of(who).mob.partition(' of ')[0].split()[-1]} {number}"

    def several(self, whom: Iterable[int]) -> str:
        """Lists people, and the members of a mob as in `Gnolls 1, 4 and 6`."""
        groups: dict[object, list[int]] = {}
        for who in whom:
            groups.setdefault(who if self._number(who) is None else self.state.mob_key(who), []).append(who)
        listed = []
        for first, *rest in sorted(groups.values(), key=lambda group: len(group) > 1):
            lead = f"{plural(self.state.marks_of(first).mob)} {self._number(first)}" if rest else self.name(first)
            listed += [lead, *(str(self._number(who)) for who in rest)]
        return names.listing(listed, most=len(listed))

    def heading(self, number: int, side: str, acting: Iterable[int]) -> str:
        """Names a round and its phase. A phase that only the hidden take is not named."""
        is_seen = not self.view.hidden.issuperset(acting)
        return f"Round {number}, {self.view.phase_title(side)}" if is_seen else f"Round {number}"

    def health(self, who: int) -> str:
        bars = [
            t for t in self.system.combatants.trackers(self.state, self.state.combatants[who]) if t.style == "health"
        ]
        if self.view.shows_health(who):
            return ", ".join(bar.reading for bar in bars if bar.maximum)
        return health.vaguely(health.share(bars)) if self.view.secrecy == "vague" else ""

    def wear(self, who: int, worn: Container[tuple[int, str]] = ()) -> list[str]:
        """Lists what a system shows in words beside health, such as injuries or the state of armour.

        A plain count is listed only if its owner and meter are in `worn`.
        """
        if not (self.is_seen(who) and self.view.shows_health(who)):
            return []
        trackers = self.system.combatants.trackers(self.state, self.state.combatants[who])
        return [f"{t.label} {t.reading}" for t in trackers if t.style == "uses" and (t.text or (who, t.meter) in worn)]

    def mob(self, who: int) -> list[int]:
        """Lists the members of someone's mob whom the players can see."""
        return [each for each in self.state.mob(who) if self.is_seen(each)] if self.is_seen(who) else []

    def enemy(self, who: int, notes: Sequence[str] = ()) -> str:
        """Gives a marker, a name and health. A mob is one enemy, with the number who stand."""
        if not (members := self.mob(who)):
            return self.name(who)
        standing = [each for each in members if not self.is_down(each)]
        markers = "".join(dict.fromkeys(chat.marker(self.state.marks_of(each).marker) for each in standing))
        if len(members) > 1:
            return f"{markers}{plural(self.state.marks_of(who).mob)} ({len(standing)} of {len(members)} standing)"
        details = ", ".join(filter(None, [self.health(who), *notes])) if standing else ""
        return markers + self.name(who) + (f" ({details})" if details else "")

    def arrivals(self, whom: Iterable[int]) -> str:
        mobs: dict[object, list[int]] = {}
        for who in filter(self.is_seen, whom):
            mobs.setdefault(self.state.mob_key(who), []).append(who)
        listed = [
            self.name(first) if not rest else f"{1 + len(rest)} {plural(self.state.marks_of(first).mob)}"
            for first, *rest in mobs.values()
        ]
        return f"Joining the battle: {everyone(listed)}." if listed else ""
