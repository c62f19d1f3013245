"""Exact odds. They come from the same crit table and the same code for making rolls as a battle's results."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import FOES, PARTY, Combatant, Exchange, Meter, Mode
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Chance
from rollkeeper.core.ruleset.system import ATTACK
from rollkeeper.systems.wanderer import attacks, combatants, sheet
from rollkeeper.systems.wanderer.attacks import Attack
from rollkeeper.systems.wanderer.outcome import SIDES, Outcome, outcome_of, row_for, ways

FACES = range(1, SIDES + 1)
_FOR_THE_ATTACKER = (Outcome.COUNTER, Outcome.NOTHING, Outcome.HIT, Outcome.HIT_AGAIN)  # The worst is first.
Health = tuple[int, int]


@cache
def first_roll(attack: Mode, defense: Mode, attack_width: int = 1, defense_width: int = 1) -> dict[Outcome, float]:
    counts = dict.fromkeys(Outcome, 0)
    for own in FACES:
        for other in FACES:
            outcome = outcome_of(row_for(own, other, attack_width, defense_width))
            counts[outcome] += ways(own, attack) * ways(other, defense)
    return {outcome: count / SIDES**4 for outcome, count in counts.items()}


def of_exchange(exchange: Exchange) -> dict[Outcome, float]:
    chain, (attack, defense) = Attack.of(exchange), exchange.rolls
    return first_roll(attack.mode, defense.mode, chain.width(attack), chain.width(defense))


def to_hit(odds: Mapping[Outcome, float]) -> float:
    return odds[Outcome.HIT] + odds[Outcome.HIT_AGAIN]


def chance(state: State, exchange: Exchange) -> Chance:
    odds = of_exchange(exchange)
    hit, again, counter = map(names.percent, (to_hit(odds), odds[Outcome.HIT_AGAIN], odds[Outcome.COUNTER]))
    return Chance(
        f"{hit} hit · {counter} counter", f"{hit} to hit, {again} with a follow-up, and {counter} to be countered."
    )


@cache
def improving(own: int, other: int, own_width: int, other_width: int, *, attacking: bool, chains: bool = True) -> float:
    """Returns the chance that one new die gives a better result than `own` did."""

    def worth(die: int) -> int:
        row = row_for(die, other, own_width, other_width) if attacking else row_for(other, die, other_width, own_width)
        worth = _FOR_THE_ATTACKER.index(outcome_of(row)) if chains else outcome_of(row).hits
        return worth if attacking else -worth

    return sum(worth(die) > worth(own) for die in FACES) / SIDES


def reroll_chance(exchange: Exchange, index: int) -> float | None:
    """Returns the chance that a re-roll helps. With no single die to beat, that is the chance of a higher one."""
    roll, is_sweep = exchange.rolls[index], exchange.kind == attacks.SWEEP
    if roll.kept is None:
        return None
    other = None
    if exchange.kind in attacks.KINDS and not (is_sweep and index == 0):
        other = exchange.rolls[1 if index == 0 else 0]
    if other is None or other.kept is None:
        return (roll.sides - roll.kept) / roll.sides
    widths = map(Attack.of(exchange).width, (roll, other))
    return improving(roll.kept, other.kept, *widths, attacking=index == 0, chains=not is_sweep)


@plain_data
class _Linear:
    """This stands for `fixed + share × V`, where V is the worth of the chain ending with nobody hurt any further."""

    fixed: float
    share: float

    def at(self, worth: float) -> float:
        return self.fixed + self.share * worth


class Pair:
    """Two fighters meet alone, at full HP. Fighter 0 attacks first, so fighter 1 has not attacked yet."""

    def __init__(self, first: dict[str, Any], second: dict[str, Any], rules: Mapping[str, str] | None = None) -> None:
        self._fighters = [Combatant(0, "", PARTY, first), Combatant(1, "", FOES, second)]
        self._state = State(dict(rules or {}), dict(enumerate(self._fighters)))
        own, other = (combatants.maxima(self._state, fighter)[sheet.HP] for fighter in self._fighters)
        self.full: Health = own, other

    def goes_first(self, who: int) -> bool:
        return sheet.build(self._state, self._fighters[who]).goes_first

    def odds(
        self, hp: Health, who: int, kind: str, *, action: str = ATTACK, opening: bool = True
    ) -> dict[Outcome, float]:
        for fighter, now, most in zip(self._fighters, hp, self.full, strict=True):
            fighter.meters = {sheet.HP: Meter(now, most), sheet.IDLE: Meter(int(opening and fighter.id == 1), 1)}
        attacker, defender = self._fighters[who], self._fighters[1 - who]
        return of_exchange(attacks.exchange_for(self._state, kind, attacker, [defender], Attack(action, 0)))

    def _chains(
        self, worth: Callable[[Health], float], action: str, *, opening: bool
    ) -> Callable[[Health, int, str], _Linear]:
        """Returns a function for the worth of an attack and all that follows it, given the worth of each ending."""

        @cache
        def hits(hp: Health, who: int, kind: str) -> tuple[float, float, float]:
            odds = self.odds(hp, who, kind, action=action, opening=opening)
            damage = sheet.action_named(self._fighters[0], action).damage if kind == attacks.FIRST else 1
            after = (hp[0], max(0, hp[1] - damage)) if who == 0 else (hp[0] - 1, hp[1])
            again = chain(after, who, attacks.FOLLOW_UP).at(worth(after)) if all(after) else worth(after)
            return (
                odds[Outcome.HIT] * worth(after) + odds[Outcome.HIT_AGAIN] * again,
                odds[Outcome.NOTHING],
                odds[Outcome.COUNTER],
            )

        @cache
        def chain(hp: Health, who: int, kind: str) -> _Linear:
            fixed, nothing, counter = hits(hp, who, kind)
            if kind != attacks.COUNTER:
                reply = chain(hp, 1 - who, attacks.COUNTER)
                return _Linear(fixed + counter * reply.fixed, nothing + counter * reply.share)
            # Counters can go back and forth without limit (W-4), so this sums a geometric series.
            their_fixed, their_nothing, their_counter = hits(hp, 1 - who, kind)
            leaving = 1 - counter * their_counter
            return _Linear((fixed + counter * their_fixed) / leaving, (nothing + counter * their_nothing) / leaving)

        return chain

    def expected(self, worth: Callable[[Health], float], action: str = ATTACK) -> float:
        """Returns the mean worth after fighter 0's whole opening attack."""
        return self._chains(worth, action, opening=True)(self.full, 0, attacks.FIRST).at(worth(self.full))

    def mean_loss(self, who: int, action: str = ATTACK) -> float:
        return self.expected(lambda hp: self.full[who] - hp[who], action)

    def losses(self, who: int, most: int, action: str = ATTACK) -> list[float]:
        """Lists the chances that the opening costs this fighter 0 HP, 1 HP and so on, up to `most` or more."""

        def costs(lost: int) -> float:
            return self.expected(lambda hp: min(self.full[who] - hp[who], most) == lost, action)

        return [costs(lost) for lost in range(min(most, self.full[who]) + 1)]

    def duel(self) -> float:
        """Returns the chance that fighter 0 wins, when both make only plain attacks."""

        @cache
        def winning(hp: Health) -> tuple[float, float]:
            """Gives that chance as fighter 0's turn begins, and as fighter 1's does."""
            if not all(hp):
                return float(not hp[1]), float(not hp[1])
            own, other = (turns[who](hp, who, attacks.FIRST) for who in (0, 1))
            first = (own.fixed + own.share * other.fixed) / (1 - own.share * other.share)
            return first, other.at(first)

        def before_turn_of(who: int) -> Callable[[Health], float]:
            return lambda hp: winning(hp)[who]

        turns = [self._chains(before_turn_of(1 - who), ATTACK, opening=False) for who in (0, 1)]
        for own in range(1, self.full[0] + 1):  # Working upwards keeps the recursion shallow.
            for other in range(1, self.full[1] + 1):
                winning((own, other))
        return self.expected(before_turn_of(1))


@plain_data
class Worth:
    """This is how a build fares against one opponent, when both begin unhurt."""

    hits: float
    is_hit: float
    duel: float  # This counts the roll for initiative.


def worth(own: dict[str, Any], other: dict[str, Any], rules: Mapping[str, str] | None = None) -> Worth:
    leading, trailing = Pair(own, other, rules), Pair(other, own, rules)
    first = 0.5 + (leading.goes_first(0) - leading.goes_first(1)) / 2
    hits, is_hit = (to_hit(leading.odds(leading.full, who, attacks.FIRST, opening=False)) for who in (0, 1))
    return Worth(hits, is_hit, first * leading.duel() + (1 - first) * (1 - trailing.duel()))
