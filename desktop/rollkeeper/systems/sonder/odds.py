"""Exact odds, from the same counting of successes, margins and wounds as play."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Exchange
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Chance
from rollkeeper.systems.sonder import attacks, rolls
from rollkeeper.systems.sonder.tables import RULES

MISS = "miss"


def _ways(per_die: Sequence[int], dice: int) -> list[int]:
    """Counts the ways for a pool to give each total, read from the digits of one large power."""
    bits = (rolls.SIDES**dice).bit_length()
    packed = sum(ways << bits * worth for worth, ways in enumerate(per_die)) ** dice
    return [packed >> bits * total & (1 << bits) - 1 for total in range(2 * dice + 1)]


@lru_cache(maxsize=256)
def successes(dice: int, dc: int, focus: int) -> tuple[float, ...]:
    """Gives the chance of each count. Focus adds one if any die is of those that it could mend."""
    faces = [[face] for face in range(1, rolls.SIDES + 1)]
    worths = Counter(rolls.count_successes(face, dc) for face in faces)
    mendable = sum(rolls.mended_die(face, dc, focus) is not None for face in faces)
    every = _ways([worths[0], worths[1], worths[2]], dice)
    unmended = _ways([worths[0] - mendable, worths[1], worths[2]], dice)
    mended = [0, *(total - plain for total, plain in zip(every, unmended, strict=True))]
    return tuple((plain + more) / rolls.SIDES**dice for plain, more in zip(unmended, mended, strict=False))


def wounds(
    state: State, attack: Sequence[float], defense: Sequence[float] | None, ac: int, *, capped: bool
) -> dict[str, float]:
    margins = [0.0] * (len(attack) + 1)
    for own, share in enumerate(attack):
        for other, theirs in enumerate((1.0,) if defense is None else defense):
            margins[own if defense is None else max(0, attacks.margin(state, own, other))] += share * theirs
    found = dict.fromkeys([MISS, *attacks.WOUNDS], 0.0)
    for by, share in enumerate(margins):
        found[attacks.wound_for(by, ac, capped) if by else MISS] += share
    return found


def mean_damage(found: Mapping[str, float]) -> float:
    return sum(found[wound] * hp for wound, hp in RULES.wounds.items())


def chance(state: State, exchange: Exchange) -> Chance | None:
    if any(roll.unsized for roll in exchange.rolls):
        return None
    pools = ((roll.count, rolls.PoolData.of(roll)) for roll in exchange.rolls)
    attack, *defense = (successes(count, pool.dc, pool.focus) for count, pool in pools)
    attack = (0.0,) * attacks.Attack.of(exchange).bonus + attack
    ac, cap = attacks.protection(exchange)
    found = wounds(state, attack, next(iter(defense), None), ac, capped=bool(cap))
    hit, kinds = names.percent(1 - found[MISS]), (f"{names.percent(found[wound])} {wound}" for wound in attacks.WOUNDS)
    return Chance(f"{hit} hit · {mean_damage(found):.1f} HP", f"{hit} to wound: {names.listing(kinds)}.")
