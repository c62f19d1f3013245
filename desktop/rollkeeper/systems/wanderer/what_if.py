"""What a choice in the builder would change, against an opponent with no traits."""

from collections.abc import Sequence
from typing import Any

from rollkeeper.core.common.names import percent
from rollkeeper.systems.wanderer import attacks, odds
from rollkeeper.systems.wanderer.odds import FACES, Pair
from rollkeeper.systems.wanderer.outcome import SIDES
from rollkeeper.systems.wanderer.tables import Trait

_DIFFICULTIES = (10, 15, 20)
_HOLDERS = {"enemies": "each enemy", "allies": "each ally"}


def _sheet(traits: Sequence[str] = ()) -> dict[str, Any]:
    return {"traits": list(traits)}


def _shift(before: float, after: float) -> str:
    return f"{percent(before)} → {percent(after)}"


def _passive(trait: Trait, chosen: Sequence[str]) -> str:
    others = [name for name in chosen if name != trait.name]
    before, after = (odds.worth(_sheet(traits), _sheet()) for traits in (others, [*others, trait.name]))
    shifts = {
        "you hit": (before.hits, after.hits),
        "you are hit": (before.is_hit, after.is_hit),
        "you win a duel": (before.duel, after.duel),
    }
    changed = [
        f"{what} {percent(old, 1)} → {percent(new, 1)}" for what, (old, new) in shifts.items() if abs(old - new) > 1e-9
    ]
    if trait.does("add-inspiration"):
        tries = [(own, other) for own in FACES for other in FACES if own <= other < SIDES - 1 and own > 1]
        helps = sum(odds.improving(own, other, 1, 1, attacking=True) for own, other in tries) / len(tries)
        return f"one more re-roll, which turns a plain miss into a hit {percent(helps)} of the time"
    return ", ".join(changed) or "no change to your odds in a duel"


def _active(trait: Trait, chosen: Sequence[str]) -> str:
    pair, plain = Pair(_sheet(chosen), _sheet()), odds.to_hit(odds.first_roll("normal", "normal"))
    own = odds.to_hit(pair.odds(pair.full, 0, attacks.FIRST, opening=False))
    if trait.does("attack"):
        using = odds.to_hit(pair.odds(pair.full, 0, attacks.FIRST, action=trait.name, opening=False))
        return f"you hit {_shift(own, using)}" if trait.targeted else f"you hit each enemy {percent(using)} of the time"
    for mode in ("advantage", "disadvantage"):
        if trait.does(mode):
            hits, is_hit = (odds.to_hit(odds.first_roll(*modes)) for modes in ((mode, "normal"), ("normal", mode)))
            if trait.target == "self":
                return f"you hit {_shift(plain, hits)}, and are hit {_shift(plain, is_hit)}"
            holder = _HOLDERS.get(trait.target, "the target")
            return f"{holder} hits {_shift(plain, hits)}, and is hit {_shift(plain, is_hit)}"
    if trait.does("heal"):
        each = "" if trait.targeted else " for each ally"
        return f"{trait.total('heal')} HP{each} for certain, where your attack deals {pair.mean_loss(1):.2f} on average"
    is_hit = odds.to_hit(pair.odds(pair.full, 1, attacks.FIRST, opening=False))
    verb = "turns away" if trait.does("hide") else "draws"
    return f"the attacks that it {verb} hit you {percent(is_hit)} of the time"


def of_trait(trait: Trait, chosen: Sequence[str]) -> str:
    change = (_passive if trait.uses is None else _active)(trait, chosen)
    return f"{trait.name}, against a foe with no traits: {change}."


def of_skill_point(skill: str, rank: int) -> str:
    def passes(bonus: int, difficulty: int) -> float:
        return sum(die + bonus >= difficulty for die in FACES) / SIDES

    shifts = (
        f"{difficulty}: {_shift(passes(rank, difficulty), passes(rank + 1, difficulty))}"
        for difficulty in _DIFFICULTIES
    )
    return f"One more point of {skill} (our ruling W-15). To pass {', '.join(shifts)}."
