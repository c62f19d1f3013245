"""What follows from a choice of traits. Derived numbers are worked out here and never stored."""

from collections.abc import Mapping
from functools import lru_cache

from rollkeeper.core.common.values import plain_data
from rollkeeper.systems.wanderer.tables import DEFAULTS, PURPOSES, RULES, TRAITS, ModeSource, Trait

_WIDEST = 10  # With any more, a face would be both a critical and a failure.


@plain_data
class Build:
    passives: tuple[Trait, ...]
    hp: int
    inspiration: int
    uses: Mapping[str, int]
    critical_width: int  # This many faces are criticals, and as many are failures.
    goes_first: bool
    actives: Mapping[str, Trait]
    mode_sources: Mapping[str, tuple[ModeSource, ...]]  # The key is the purpose of the roll.


@lru_cache(maxsize=1024)
def build_of(
    trait_names: tuple[str, ...], caretaker: str = DEFAULTS["caretaker"], own: tuple[Trait, ...] = ()
) -> Build:
    traits = [*(TRAITS[name] for name in dict.fromkeys(trait_names)), *own]
    passives = tuple(trait for trait in traits if trait.uses is None)
    uses = {trait.name: trait.uses for trait in traits if trait.uses is not None}
    for part in (part for trait in passives for part in trait.effects if part.do == "add-uses"):
        if part.of in uses or caretaker == "grants":  # W-8
            uses[part.of] = uses.get(part.of, 0) + part.amount
    known = TRAITS | {trait.name: trait for trait in own}
    return Build(
        passives,
        hp=RULES.hp + sum(trait.total("add-hp") for trait in passives),
        inspiration=RULES.inspiration + sum(trait.total("add-inspiration") for trait in passives),
        uses=uses,
        critical_width=min(1 + sum(trait.total("widen-criticals") for trait in passives), _WIDEST),
        goes_first=any(trait.does("go-first") for trait in passives),
        actives={name: known[name] for name in uses},
        mode_sources={on: tuple(each for trait in passives for each in trait.mode_sources[on]) for on in PURPOSES},
    )


def low_hp_limit(maximum: int, frenzy: str = DEFAULTS["frenzy"]) -> int:
    """Returns the most HP at which Frenzy holds (W-6)."""
    return maximum // 2 - 1 if frenzy == "below-half" else maximum // 2


def low_hp_text(maximum: int, frenzy: str = DEFAULTS["frenzy"]) -> str:
    limit = low_hp_limit(maximum, frenzy)
    if limit < 1:
        return f"never, with {maximum} HP"
    return f"at {'1' if limit == 1 else f'1 to {limit}'} of {maximum} HP"
