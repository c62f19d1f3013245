"""Making an event's recap from its stored log."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from math import ceil

from rollkeeper import systems
from rollkeeper.app.encounter import log, timing
from rollkeeper.app.host import attendance, highlights
from rollkeeper.app.host.highlights import Highlights
from rollkeeper.core.combatants import health, records
from rollkeeper.core.common import names
from rollkeeper.core.common.work import Work, finish
from rollkeeper.core.model.apply import apply
from rollkeeper.core.model.data import PARTY, ChatDie, Combatant
from rollkeeper.core.model.events import (
    Declared,
    Edited,
    EffectEnded,
    EffectSet,
    Event,
    FactSet,
    Joined,
    Logged,
    Marked,
    MeterChanged,
    OrderSet,
    ProgressSet,
    Ranked,
    Resolved,
    RuleSet,
    Tallied,
    TraySet,
    TurnSet,
)
from rollkeeper.core.model.state import State
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.core.turns import initiative, whose_turn
from rollkeeper.share.recap import Battle, Line, Moment, Person, Recap, TurningPoint
from rollkeeper.storage.journal import Journal, Step

_STEPS_AT_A_TIME = 20
_NAMES_AN_ABILITY = re.compile(r" (uses|spends) ")


def title_of(title: str, at: float) -> str:
    return names.one_line(title) or f"Event of {datetime.fromtimestamp(at):%d %b %Y, %H:%M}"


class _Reader:
    """Replays an event step by step. It keeps no step, so that a long evening costs no more for each than a short."""

    def __init__(self, journal: Journal, players: set[int]) -> None:
        self.system, self.state, self.final = systems.load(journal.system), State(), journal.state_at(journal.cursor)
        self._players, self._before = players, journal.began_at()
        self.public = PlayersView(self.final, former_players=players)
        self.highlights = Highlights(self.system, self.public, players)
        self._standing = log.Standing(self.final)
        self._struck_keys = set(self.final.records.get(log.STRUCK, ()))
        self._struck: set[int | None] = set()
        self.people: dict[int, Person] = {}
        self.battles = [Battle("")]
        self.turning_points: list[TurningPoint] = []
        self._told: list[tuple[str, int | None, int, int, str]] = []  # Key, exchange, battle, round and sentence.
        self._lines: dict[int | str, Line] = {}
        self._health: dict[int, tuple[float, int]] = {}  # It is forgotten for whoever an event changes.
        self._rolls_several = set[int]()  # Their numbers are sums or successes, which mean little on their own.
        self._rolls = defaultdict[int, dict[tuple[int, str, int], tuple[float, float]]](dict)

    def _able(self, whom: Iterable[int]) -> list[int]:
        return [who for who in whom if whose_turn.takes_turns(self.state, self.system, self.state.combatants[who])]

    def read(self, step: Step) -> None:
        self._count_time(step.at)
        entries = {id(entry.lines[0]): entry for entry in log.read(step).entries}
        declared = {
            event.who: event.declarations[-1].action
            for event in step.events
            if isinstance(event, Declared) and event.declarations and event.declarations[-1].status == "made"
        }
        abilities = {who: "" if names.fold(action) == "attack" else action for who, action in declared.items()}
        arrivals: list[tuple[log.Entry, str]] = []
        for event in step.events:
            self._note(event)
            apply(self.state, event)
            if (entry := entries.get(id(event))) is None:
                continue
            self._standing.read(entry)
            if entry.key in self._struck_keys:
                self._struck.add(entry.exchange)
            if joined := [each.combatant.id for each in entry.events if isinstance(each, Joined)]:
                if self.state.round and joined[0] not in self.public.hidden:
                    arrivals.append((entry, self.state.name(joined[0])))
            else:
                self._read_entry(entry, abilities)
        if arrivals:
            text = f"{names.listing(name for _, name in arrivals)} {'arrives' if len(arrivals) == 1 else 'arrive'}."
            self._tell(arrivals[0][0], text)
            self.highlights.add_point(arrivals[0][0], highlights.ARRIVAL, text)

    def _count_time(self, now: float) -> None:
        if self.state.turn is not None and whose_turn.winner(self.state, self.system) is None:
            seconds = timing.played(self._before, now, on_break=records.is_on_break(self.state))
            # Those who act together share the time, so that the evening's total is right.
            sharing = [who for who in self._able(self.state.acting) if who not in self.public.hidden]
            for who in sharing or [self.state.turn]:
                self.people[who].seconds += seconds / max(1, len(sharing))
        self._before = now

    def _read_entry(self, entry: log.Entry, abilities: dict[int, str]) -> None:
        if entry.tone in ("round", "turn", "dice", "overrule"):
            return
        first = entry.lines[0]
        if entry.tone == "result" and any(isinstance(each, Ranked | OrderSet) for each in entry.events):
            return
        told = " ".join(self.public.lines(entry.lines))
        ability = ""
        if told and entry.tone != "note" and (actor := next((w for w in first.about if w in abilities), None)):
            self.highlights.note_ability(entry, actor, ability := abilities.pop(actor))
        self.highlights.read(self.state, entry, told)
        if not told or entry.tone == "note":
            return
        # A plain attack is told by its result alone.
        if entry.tone != "action" or ability or _NAMES_AN_ABILITY.search(told):
            self._tell(entry, told)
        if entry.tone == "narration":
            self.highlights.add_point(entry, highlights.NARRATION, told)

    def _tell(self, entry: log.Entry, text: str) -> None:
        exchange = entry.exchange if entry.tone == "action" else None
        self._told.append((entry.key, exchange, len(self.battles) - 1, self.state.round, text))

    def end(self) -> Work[None]:
        """Leaves out whatever was struck or rolled again, which is known only now."""
        self._sample(self.state.round)
        void, struck = self._standing.void, self._struck - {None}
        for key, exchange, battle, number, text in self._told:
            if key not in void and exchange not in struck:
                self.battles[battle].story.setdefault(number, []).append(text)
            yield None
        for who, rolls in self._rolls.items():
            self.people[who].rolls = [luck for (exchange, _, _), luck in rolls.items() if exchange not in struck]
            self._note_best_roll(self.people[who], with_number=who not in self._rolls_several)
            yield None
        for who, moment in self.highlights.best_moments(void).items():
            self.people[who].best = moment
        yield None
        self.turning_points = self.highlights.turning_points(void)

    def _note_best_roll(self, person: Person, *, with_number: bool) -> None:
        """Gives a moment to one who has no deed to their name, if any roll of theirs beat the average."""
        sign = -1 if self.system.dice.rolls_under else 1
        rolled, expected = max(person.rolls, key=lambda roll: sign * (roll[0] - roll[1]), default=(0, 0))
        if sign * (rolled - expected) > 0:
            person.best = Moment(f"rolled a fine {rolled:g}" if with_number else "had a lucky roll", "rolled well")

    def _note(self, event: Event) -> None:
        state = self.state
        if isinstance(event, MeterChanged | FactSet | Edited | Marked):
            self._health.pop(event.who, None)
        elif isinstance(event, RuleSet | EffectSet | EffectEnded):
            self._health.clear()
        elif isinstance(event, TurnSet):
            self.highlights.note_turn()
        match event:
            case Joined(combatant):
                self.people.setdefault(
                    combatant.id, Person(self.final.name(combatant.id), combatant.id in self._players, who=combatant.id)
                )
            case Tallied(who, feat, count):
                self.people[who].feats[feat] = self.people[who].feats.get(feat, 0) + count
            case Logged(tone="turn", about=group):
                for who in self._able(group):
                    self.people[who].turns += 1
            case ProgressSet(now) if now and state.progress and state.in_phase and now.number == state.progress.number:
                for who in set(now.acting) - set(state.acting):  # A late arrival joins the phase.
                    self.people[who].turns += 1
            case Resolved(exchange) if exchange.kind not in initiative.KINDS:
                for roll in exchange.rolls:
                    if not (roll.owed or exchange.data.get("secret")) and (luck := self.system.dice.luck(roll)):
                        self._rolls[roll.who][exchange.id, roll.purpose, len(roll.replaced)] = luck
                        if roll.pool or (roll.tally != "kept" and roll.count > 1):
                            self._rolls_several.add(roll.who)
            case TurnSet(None, 0) if state.round:
                self._sample(state.round)
                self.battles.append(Battle(""))
                self._lines = {}
            case TurnSet(who, number) if number:
                self._sample(number - 1 + (state.order.index(who) / len(state.order) if who in state.order else 0))

    def _health_of(self, c: Combatant) -> tuple[float, int]:
        """Returns the share of health that the players may know of, and its weight in the side's mean."""
        bars = [t for t in self.system.combatants.trackers(self.state, c) if t.style == "health"]
        share = 0 if self.system.combatants.is_down(c) else health.share(bars)
        if c.is_player or self.public.secrecy == "exact":
            return share, max(1, sum(bar.maximum for bar in bars))
        return share and health.stage(share) / health.STAGES, 1

    def _sample(self, at: float) -> None:
        if not self.state.round and not self.state.order:
            return
        battle, sides = self.battles[-1], defaultdict[str, list[tuple[float, int]]](list)
        for c in self.state.combatants.values():
            if c.id in self.public.hidden or (not c.is_player and self.public.secrecy == "hidden"):
                continue
            if c.id not in self._health:
                self._health[c.id] = self._health_of(c)
            sides[c.side].append(self._health[c.id])
            points = self._point(battle.people, c.id, self.final.name(c.id), at, self._health[c.id][0], c.is_player)
            if len(points) > 1 and ceil(points[-2][0]) == ceil(points[-1][0]):
                del points[-2]  # One person's health is shown only as each round ends.
        with_players = {c.side for c in self.state.combatants.values() if c.is_player}
        for side, shares in sides.items():
            mean = sum(share * weight for share, weight in shares) / sum(weight for _, weight in shares)
            name = "The party" if side == PARTY else self.public.text(side.capitalize())
            self._point(battle.sides, side, name, at, mean, side in with_players)

    def _point(
        self, lines: list[Line], key: int | str, name: str, at: float, share: float, is_party: bool
    ) -> list[tuple[float, float]]:
        if key not in self._lines:
            lines.append(self._lines.setdefault(key, Line(name, is_party)))
        points = self._lines[key].points
        points.append((max(at, points[-1][0]) if points else at, share))
        return points


def recap(journal: Journal) -> Recap:
    return finish(making(journal))


def making(journal: Journal) -> Work[Recap]:
    read = _Reader(journal, {each.who for each in (yield from attendance.read(journal))})
    for after in range(0, journal.cursor, _STEPS_AT_A_TIME):
        for step in journal.steps(after, min(after + _STEPS_AT_A_TIME, journal.cursor)):
            read.read(step)
            yield step.number / journal.cursor
    yield from read.end()
    battles = [battle for battle in read.battles if battle.story or battle.rounds]
    fought = [battle for battle in battles if battle.sides or any(battle.story)]
    for battle in battles:
        battle.title = "Outside battle"
    for number, battle in enumerate(fought, 1):
        battle.title = f"Battle {number}"
    people = [person for who, person in read.people.items() if who not in read.public.hidden]
    began, seconds = journal.began_at(), sum(person.seconds for person in read.people.values())
    facts = [
        read.system.title,
        f"{datetime.fromtimestamp(began):%d %B %Y}",
        names.counted(sum(person.is_player for person in people), "player"),
        names.counted(len(fought), "battle"),
        f"{names.counted(round(seconds / 60), 'minute')} of turns",
    ]
    people.sort(key=lambda person: not person.is_player)
    title = title_of(journal.heading()[0], began)
    return Recap(title, " · ".join(facts), battles, people, read.system.dice.rolls_under, read.turning_points)


def unprompted_rolls(journal: Journal) -> list[tuple[float, ChatDie]]:
    """Lists each die from chat that nothing had asked for when it came, and when that was."""
    found: dict[int, tuple[float, ChatDie]] = {}
    for step in journal.steps(0, journal.cursor):
        trays = [event.tray for event in step.events if isinstance(event, TraySet)]
        for die in trays[-1] if trays else ():
            found.setdefault(die.id, (step.at, die))
    return list(found.values())
