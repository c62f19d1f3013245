"""Sonder's part of a share code: `[ranks, focus, gear, more]`. `more` holds the keys that few sheets have."""

from collections.abc import Callable
from typing import Any

from rollkeeper.systems.sonder.character import SonderCharacter
from rollkeeper.systems.sonder.tables import RULES

_GEAR = ("weapon", "offhand", "armour", "rare", "shield", "enkindled", "faithful")


def share_data(character: SonderCharacter, fits: Callable[[object], bool]) -> object:
    own = character.as_spelt()
    more: dict[str, Any] = {"own_skills": own.sub_skills[len(RULES.sub_skills) :]}
    more["own_weapons"] = [
        each.model_dump(include={"name", "kind", "power", "reach"})
        for each in own.own_weapons
        if each.name in (own.weapon, own.offhand)
    ]
    more |= own.model_dump(include={"points", "dual_unarmed"})
    more["cantrip"] = own.cantrip.words if own.cantrip else None
    gear = [int(value) if isinstance(value, bool) else value for value in (getattr(own, key) for key in _GEAR)]

    def data() -> object:
        ranks, focus = list(map(own.rank, own.all_skills)), list(map(own.focus_in, own.sub_skills))
        return [ranks, focus, gear, {key: value for key, value in more.items() if value or key == "points"}]

    def add_if_it_fits(key: str, value: object) -> bool:
        more.setdefault(key, []).append(value)
        if not (kept := fits(data())):
            more[key].pop()
        return kept

    left_out = []
    for ability in own.own_abilities:
        whole = ability.model_dump(exclude_defaults=True, include=set(type(ability).model_fields))
        without_text = {key: value for key, value in whole.items() if key != "text"}
        if not (add_if_it_fits("own_abilities", whole) or add_if_it_fits("own_abilities", without_text)):
            left_out.append(ability.name)
    for name in own.abilities:
        if name not in left_out:
            add_if_it_fits("abilities", name)
    return data()


def from_share(data: Any) -> dict[str, object]:
    ranks, focus, gear, more = data
    subs = [*RULES.sub_skills, *dict(more).get("own_skills", [])]
    return {
        **more,
        **dict(zip(_GEAR, gear, strict=True)),
        "skills": {name: rank for name, rank in zip([*RULES.main_skills, *subs], ranks, strict=True) if rank},
        "focus": {name: points for name, points in zip(subs, focus, strict=True) if points},
    }
