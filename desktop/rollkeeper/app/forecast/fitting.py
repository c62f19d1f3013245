"""Fit to time: how many of one kind of NPC, with how much HP, gives the fight that the host wants."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from rollkeeper import systems
from rollkeeper.app.forecast import Pace
from rollkeeper.app.forecast.tally import Tally
from rollkeeper.app.forecast.workers import Job
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import PARTY, Combatant
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.model.state import State
from rollkeeper.core.play import engine, roster
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.turns import phases

MOST_NPCS, MOST_HP = 40, 200
MOST_CANDIDATES = 48
_NEAR = 2  # A candidate is near if it misses by no more than this many times the slack.
TIME_SLACK, WIN_SLACK = 0.2, 0.08
_ROUGH, _FINE, _FINALISTS = 80, 600, 3  # Each candidate gets a few battles, and the best get many.


@plain_data
class Wish:
    kind: str
    minutes: float
    wins: float
    pace: Pace


@plain_data
class Candidate:
    wish: Wish
    count: int
    hp: int
    tally: Tally
    sides: tuple[str, ...] = (PARTY,)  # The players are on these.

    @property
    def minutes(self) -> float:
        return self.tally.minutes(self.wish.pace)

    @property
    def wins(self) -> float:
        return self.tally.share(*self.sides)

    @property
    def fits(self) -> bool:
        return max(self.misses) <= 1

    @property
    def is_near(self) -> bool:
        return max(self.misses) <= _NEAR

    @property
    def time_miss(self) -> float:
        return abs(self.minutes / self.wish.minutes - 1) / TIME_SLACK

    @property
    def odds_miss(self) -> float:
        return abs(self.wins - self.wish.wins) / WIN_SLACK

    @property
    def misses(self) -> list[float]:
        """Gives how far off the length and the odds are, as shares of their slack, with the worse first."""
        return sorted((self.time_miss, self.odds_miss), reverse=True)


def _of_kind(context: Context, kind: str) -> list[Combatant]:
    standing = (c for c in context.state.combatants.values() if not context.system.combatants.is_down(c))
    return [c for c in standing if not c.is_player and names.split_number(c.name)[0] == kind]


def kinds(state: State) -> list[str]:
    """Lists the NPCs' names without their numbers, commonest first."""
    found = Counter(names.split_number(c.name)[0] for c in state.combatants.values() if not c.is_player)
    return [kind for kind, _ in found.most_common()]


def recast(context: Context, kind: str, count: int, hp: int) -> Events:
    """Adds or removes NPCs until there are this many of the kind, each with this much HP."""
    if not (present := _of_kind(context, kind)):
        raise Refusal(f"There is no {kind} standing any more.")
    for extra in present[count:]:
        yield from roster.remove(context, extra.id)
    for kept in present[:count]:
        yield from roster.edit(context, kept.id, {"hp": str(hp)})
    if count > len(present):
        model = SavedCombatant.of(context.state, present[0])
        yield from roster.enter(context, replace(model, name=f"{kind} x{count - len(present)}"))


def _first_guess(state: State, wish: Wish) -> float:
    """Guesses how much HP the NPCs should have between them, from the number of turns that there is time for."""
    if phases.chosen(state) != phases.SIDES:
        return wish.minutes * 60 / wish.pace.turn / 3
    players = sum(combatant.is_player for combatant in state.combatants.values())
    return wish.minutes * 60 / wish.pace.phase * players / 3


def search(job: Job, wish: Wish, play: Callable[[Job, int], Tally]) -> Iterator[list[Candidate]]:
    """Yields the candidates so far, best first, after each try. The last list has only those tried in full."""
    if not any(combatant.is_player for combatant in job.start.combatants.values()):
        raise Refusal("Add the party first.")
    tried: dict[tuple[int, int], Candidate] = {}

    def attempt(count: int, hp: int, battles: int) -> Candidate:
        context = Context(job.start.copy(), systems.load(job.system), lambda sides: 1, live=True)
        engine.run(context, lambda context: recast(context, wish.kind, count, hp))
        tally = play(replace(job, start=context.state), battles)
        tried[count, hp] = Candidate(wish, count, hp, tally, job.players_sides)
        return tried[count, hp]

    def ranked() -> list[Candidate]:
        return sorted(tried.values(), key=lambda candidate: candidate.misses)

    # For a given length, more NPCs with less HP each are deadlier. So halve the range of counts by who wins,
    # and within each count, close in on the HP that gives the length.
    fewest, most, pool = 1, MOST_NPCS, _first_guess(job.start, wish)
    while fewest <= most and len(tried) < MOST_CANDIDATES:
        count = round((fewest * most) ** 0.5)
        low, high, hp, own = 1, MOST_HP, max(1, min(round(pool / count), MOST_HP)), list[Candidate]()
        while low <= high and len(own) < 6 and len(tried) < MOST_CANDIDATES:
            own.append(latest := attempt(count, hp, _ROUGH))
            yield ranked()
            is_too_much = latest.minutes > wish.minutes or latest.wins < min(0.5, wish.wins / 2)
            low, high = (low, hp - 1) if is_too_much else (hp + 1, high)
            guess = round(hp * wish.minutes / latest.minutes) if latest.wins > 0.5 else (low + high) // 2
            hp = max(low, min(guess, high))
        nearest = min(own, key=lambda candidate: abs(candidate.minutes - wish.minutes))
        pool = nearest.count * nearest.hp
        is_too_many = nearest.hp == 1 and nearest.minutes > wish.minutes * (1 + TIME_SLACK)
        fewest, most = (count + 1, most) if nearest.wins > wish.wins and not is_too_many else (fewest, count - 1)
    finalists = [attempt(each.count, each.hp, _FINE) for each in ranked()[:_FINALISTS]]
    yield sorted(finalists, key=lambda candidate: candidate.misses)
