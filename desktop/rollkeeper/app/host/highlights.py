"""Choosing what a short recap tells: the story's turning points, and each player's best moment."""

from collections import Counter, defaultdict
from collections.abc import Container

from rollkeeper.app.encounter.log import Entry
from rollkeeper.core.combatants import records
from rollkeeper.core.common import names
from rollkeeper.core.model.events import Recorded, Tallied
from rollkeeper.core.model.state import State
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.core.ruleset.system import RuleSystem
from rollkeeper.core.turns import whose_turn
from rollkeeper.share.recap import Moment, TurningPoint

# How much each kind of turning point matters, where a message has no room for them all.
VICTORY, GOAL, NAMED_FALL, RECOVERY, NARRATION, ARRIVAL, MINION_FALL = 7, 6, 5, 4, 3, 2, 1


class Highlights:
    """Is told each entry of the log as it is replayed. A later step may strike one, so it chooses only at the end."""

    def __init__(self, system: RuleSystem, public: PlayersView, players: Container[int]) -> None:
        self._system, self._public, self._players = system, public, players
        self._down: set[int] = set()
        self._points: list[tuple[str, int, str]] = []
        self._moments: list[tuple[str, int, int, str, str]] = []
        self._ability: dict[int, str] = {}

    def add_point(self, entry: Entry, weight: int, text: str) -> None:
        self._points.append((entry.key, weight, text))

    def note_turn(self) -> None:
        self._ability.clear()  # A later counterattack owes nothing to the ability of one's own turn.

    def note_ability(self, entry: Entry, who: int, ability: str) -> None:
        """Takes the action that someone has just declared. A plain attack is given as no ability."""
        self._ability[who] = ability = self._public.text(ability)
        if ability:
            self._add_moment(entry, who, 2, f"used {ability}", "used an ability")

    def read(self, state: State, entry: Entry, told: str) -> None:
        """`told` is the entry as the players may read it."""
        about = list(dict.fromkeys(who for line in entry.lines for who in line.about if who in state.combatants))
        down = {who for who in about if self._system.combatants.is_down(state.combatants[who])}
        changed = [who for who in about if (who in down) != (who in self._down) and who not in self._public.hidden]
        self._down = self._down.difference(about) | down
        if not told:
            return
        fallen, raised = [who for who in changed if who in down], [who for who in changed if who not in down]
        if fallen:
            is_named = any(who in self._players or names.split_number(state.name(who))[1] is None for who in fallen)
            self.add_point(entry, NAMED_FALL if is_named else MINION_FALL, told)
        elif entry.tone != "result":
            return
        elif raised:
            self.add_point(entry, RECOVERY, told)
        elif any(isinstance(event, Recorded) for event in entry.events):
            if (bar := records.progress(state)) and bar.value == bar.goal:
                self.add_point(entry, GOAL, told)
        elif not about and state.is_under_way and whose_turn.winner(state, self._system) is not None:
            self.add_point(entry, VICTORY, told)
        self._read_feats(state, entry, about, fallen, raised)

    def _read_feats(self, state: State, entry: Entry, about: list[int], fallen: list[int], raised: list[int]) -> None:
        feats = defaultdict[int, Counter[str]](Counter)
        for event in entry.events:
            if isinstance(event, Tallied) and event.count > 0 and event.who in self._players:
                feats[event.who][event.feat] += event.count

        def named(whom: list[int], but: int) -> str:
            return names.listing((state.name(w) for w in whom if w != but and w not in self._public.hidden), most=3)

        for who, own in feats.items():
            others, felled = named(about, who), named(fallen, who)
            means = f" with {ability}" if (ability := self._ability.get(who)) else ""
            if own["heal"] and (revived := named(raised, who)):
                self._add_moment(entry, who, 9, f"brought {revived} back", "raised an ally")
            elif own["hit"] and felled:
                means = " with a critical hit" if own["critical"] else means
                is_named = any(names.split_number(state.name(each))[1] is None for each in fallen)
                self._add_moment(entry, who, 6 + is_named + bool(means), f"felled {felled}{means}", "felled a foe")
            elif own["critical"]:
                text = f"rolled a critical against {others}" if others else "rolled a critical"
                self._add_moment(entry, who, 5, text, "rolled a critical")
            elif own["heal"]:
                self._add_moment(entry, who, 4, f"healed {others or 'wounds'}", "healed")
            else:
                self._add_moment(entry, who, 3, f"hit {others or 'a foe'}{means}", "landed a hit")

    def _add_moment(self, entry: Entry, who: int, score: int, text: str, brief: str) -> None:
        if who in self._players:
            self._moments.append((entry.key, who, score, text, brief))

    def turning_points(self, void: Container[str]) -> list[TurningPoint]:
        return [TurningPoint(text, weight) for key, weight, text in self._points if key not in void]

    def best_moments(self, void: Container[str]) -> dict[int, Moment]:
        best: dict[int, tuple[int, str, str]] = {}
        for key, who, score, text, brief in self._moments:
            if key not in void and (who not in best or score >= best[who][0]):
                best[who] = score, text, brief
        return {who: Moment(text, brief) for who, (_, text, brief) in best.items()}
