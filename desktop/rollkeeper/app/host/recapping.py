"""Making an event's recap from its stored log."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from rollkeeper import systems
from rollkeeper.app.encounter import log, timing
from rollkeeper.core.combatants import health, records
from rollkeeper.core.common import names
from rollkeeper.core.model.apply import apply
from rollkeeper.core.model.data import PARTY, ChatDie
from rollkeeper.core.model.events import (
    Edited,
    Event,
    Joined,
    Logged,
    Marked,
    OrderSet,
    ProgressSet,
    Ranked,
    Resolved,
    Tallied,
    TraySet,
    TurnSet,
)
from rollkeeper.core.model.state import State
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.core.turns import initiative, whose_turn
from rollkeeper.share.recap import Battle, Line, Person, Recap
from rollkeeper.storage.journal import Journal, Step


def title_of(title: str, at: float) -> str:
    return names.one_line(title) or f"Event of {datetime.fromtimestamp(at):%d %b %Y, %H:%M}"


def _players(events: list[Event]) -> set[int]:
    """Finds who was a player when last seen, which the final state cannot say of those who have left."""
    sides, chosen = dict[int, str](), dict[int, bool | None]()
    for event in events:
        if isinstance(event, Joined):
            sides[event.combatant.id], chosen[event.combatant.id] = event.combatant.side, event.combatant.player
        elif isinstance(event, Edited):
            sides[event.who] = event.side
        elif isinstance(event, Marked):
            chosen[event.who] = event.marks.player
    return {who for who, side in sides.items() if (side == PARTY if chosen[who] is None else chosen[who])}


class _Reader:
    def __init__(self, journal: Journal, steps: list[Step]) -> None:
        self.system, self.state, self.final = systems.load(journal.system), State(), journal.state_at(journal.cursor)
        self._players = _players([event for step in steps for event in step.events])
        self.public = PlayersView(self.final, former_players=self._players)
        self.log = [log.read(step) for step in steps]
        self.void = log.void_keys(self.log, self.final)
        struck = set(self.final.records.get(log.STRUCK, ()))
        self._struck = {entry.exchange for entry in log.entries_of(self.log) if entry.key in struck}
        self.people: dict[int, Person] = {}
        self.battles = [Battle("")]
        self._lines: dict[int | str, Line] = {}
        self._rolls = defaultdict[int, dict[tuple[int, str, int], tuple[float, float]]](dict)
        before = steps[0].at if steps else 0
        for step, told in zip(steps, self.log, strict=True):
            if self.state.turn is not None and whose_turn.winner(self.state, self.system) is None:
                on_break = records.is_on_break(self.state)
                # Those who act together share the time, so that the evening's total is right.
                sharing = [who for who in self._able(self.state.acting) if who not in self.public.hidden]
                for who in sharing or [self.state.turn]:
                    self.people[who].seconds += timing.played(before, step.at, on_break=on_break) / max(1, len(sharing))
            before = step.at
            self._read(step, {id(entry.lines[0]): entry for entry in told.entries})
        self._sample(self.state.round)
        for who, rolls in self._rolls.items():
            self.people[who].rolls = list(rolls.values())

    def _able(self, whom: Iterable[int]) -> list[int]:
        return [who for who in whom if whose_turn.takes_turns(self.state, self.system, self.state.combatants[who])]

    def _read(self, step: Step, entries: dict[int, log.Entry]) -> None:
        for event in step.events:
            self._note(event)
            apply(self.state, event)
            entry = entries.get(id(event))
            if entry is None or entry.tone != "result" or entry.key in self.void:
                continue
            is_about_order = any(isinstance(each, Ranked | OrderSet) for each in entry.events)
            if not is_about_order and (told := self.public.lines(entry.lines)):
                self.battles[-1].story.setdefault(self.state.round, []).append(" ".join(told))

    def _note(self, event: Event) -> None:
        state = self.state
        match event:
            case Joined(combatant):
                self.people.setdefault(
                    combatant.id, Person(self.final.name(combatant.id), combatant.id in self._players)
                )
            case Tallied(who, feat, count):
                self.people[who].feats[feat] = self.people[who].feats.get(feat, 0) + count
            case Logged(tone="turn", about=group):
                for who in self._able(group):
                    self.people[who].turns += 1
            case ProgressSet(now) if now and state.progress and state.in_phase and now.number == state.progress.number:
                for who in set(now.acting) - set(state.acting):  # A late arrival joins the phase.
                    self.people[who].turns += 1
            case Resolved(exchange) if exchange.kind not in initiative.KINDS and exchange.id not in self._struck:
                for roll in exchange.rolls:
                    if not (roll.owed or exchange.data.get("secret")) and (luck := self.system.dice.luck(roll)):
                        self._rolls[roll.who][exchange.id, roll.purpose, len(roll.replaced)] = luck
            case TurnSet(None, 0) if state.round:
                self._sample(state.round)
                self.battles.append(Battle(""))
                self._lines = {}
            case TurnSet(who, number) if number:
                self._sample(number - 1 + (state.order.index(who) / len(state.order) if who in state.order else 0))

    def _sample(self, at: float) -> None:
        if not self.state.round and not self.state.order:
            return
        battle, sides = self.battles[-1], defaultdict[str, list[tuple[float, int]]](list)
        for c in self.state.combatants.values():
            is_exact = c.is_player or self.public.secrecy == "exact"
            if c.id in self.public.hidden or not (is_exact or self.public.secrecy == "vague"):
                continue
            bars = [t for t in self.system.combatants.trackers(self.state, c) if t.style == "health"]
            share = 0 if self.system.combatants.is_down(c) else health.share(bars)
            share = share if is_exact or not share else health.stage(share) / health.STAGES
            sides[c.side].append((share, max(1, sum(bar.maximum for bar in bars)) if is_exact else 1))
            self._point(battle.people, c.id, Line(self.final.name(c.id), c.is_player), at, share)
        for side, shares in sides.items():
            mean = sum(share * weight for share, weight in shares) / sum(weight for _, weight in shares)
            name = "The party" if side == PARTY else side.capitalize()
            self._point(battle.sides, side, Line(name, side == PARTY), at, mean)

    def _point(self, lines: list[Line], key: int | str, new: Line, at: float, share: float) -> None:
        if self._lines.setdefault(key, new) is new:
            lines.append(new)
        points = self._lines[key].points
        points.append((max(at, points[-1][0]) if points else at, share))


def recap(journal: Journal) -> Recap:
    steps = journal.steps(0, journal.cursor)
    read = _Reader(journal, steps)
    battles = [battle for battle in read.battles if battle.story or battle.rounds]
    for number, battle in enumerate(battles, 1):
        battle.title = f"Battle {number}"
    people = [person for who, person in read.people.items() if who not in read.public.hidden]
    began, seconds = journal.began_at(), sum(person.seconds for person in read.people.values())
    facts = [
        read.system.title,
        f"{datetime.fromtimestamp(began):%d %B %Y}",
        names.counted(sum(person.is_player for person in people), "player"),
        names.counted(len(battles), "battle"),
        f"{names.counted(round(seconds / 60), 'minute')} of turns",
    ]
    people.sort(key=lambda person: not person.is_player)
    title = title_of(journal.heading()[0], began)
    return Recap(title, " · ".join(facts), battles, people, read.system.dice.rolls_under)


def unprompted_rolls(journal: Journal) -> list[tuple[float, ChatDie]]:
    """Lists each die from chat that nothing had asked for when it came, and when that was."""
    found: dict[int, tuple[float, ChatDie]] = {}
    for step in journal.steps(0, journal.cursor):
        trays = [event.tray for event in step.events if isinstance(event, TraySet)]
        for die in trays[-1] if trays else ():
            found.setdefault(die.id, (step.at, die))
    return list(found.values())
