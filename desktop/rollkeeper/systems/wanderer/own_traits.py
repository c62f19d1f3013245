"""Traits that a host makes from the effects of the built-in ones. They travel as JSON, in the sheet that has them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.ruleset.system import ATTACK
from rollkeeper.systems.wanderer.tables import (
    MODES,
    SKILLS,
    TRAITS,
    EffectKind,
    Part,
    Reach,
    Trait,
    find_skill,
    find_trait,
)

ACTIVE: tuple[EffectKind, ...] = ("attack", *MODES, "heal", "hide", "taunt", "stun", "summon")
PASSIVE: tuple[EffectKind, ...] = (*MODES, "go-first", "widen-criticals", "add-hp", "add-inspiration", "add-uses")
MOST: dict[EffectKind, int] = {"heal": 99, "widen-criticals": 4, "add-hp": 99, "add-inspiration": 9, "add-uses": 9}
MOST |= {"stun": 9, "summon": 20}
LIMITS = {"damage": (1, 99), "targets": (0, 40), "difficulty": (1, 99), "cooldown": (0, 20)}
MOST_SUMMONED_HP = 999
MOST_USES = 99
GLYPHS = ("star_four_points", "fire", "flash", "snowflake", "skull", "paw", "spider", "eye", "shield", "creation")
REACHES: dict[Reach, str] = {
    "enemy": "one enemy",
    "enemies": "every enemy",
    "self": "the user",
    "ally": "one ally",
    "allies": "every ally",
    "downed-ally": "one downed ally",
}
ROLLS = {"any": "every roll", "attack": "attack rolls", "defense": "defense rolls"}
WHENS = {
    "always": "always",
    "low-hp": "while at low HP, as for Frenzy",
    "target-idle": "against one who did not attack, as for Ambusher",
    "counter": "in a counterattack",
}
_TRAITS = TypeAdapter(tuple[Trait, ...])


def _is_name(text: str) -> bool:
    return bool(names.squash(text)) and len(text) <= 30 and not set(text) & set(',;/":=')


def _ability_fault(trait: Trait) -> str | None:
    for key, (least, most) in LIMITS.items():
        if not least <= getattr(trait, key) <= most:
            return f"`{key}` is from {least} to {most}."
    if trait.uses is None and (trait.targets or trait.resist or trait.cooldown or trait.wind_up):
        return "Only an active trait, which has `uses`, can have targets, a roll to resist, a cooldown or a wind-up."
    if trait.damage > 1 and not trait.does("attack"):
        return "Only an attack does damage."
    if trait.targets and trait.target not in ("enemies", "allies"):
        return "`targets` goes with a trait that is aimed at `enemies` or `allies`."
    if trait.resist and not find_skill(trait.resist):
        return names.unknown("skill", trait.resist, list(SKILLS))
    if (trait.resist or trait.does("stun")) and not trait.hostile:
        return "A stun, or a trait that can be resisted, is aimed at enemies."
    if trait.resist and trait.does("summon"):
        return "A summons cannot be resisted."
    for part in (part for part in trait.effects if part.do == "summon"):
        if not _is_name(part.of):
            return 'What is summoned needs a name of up to 30 letters, without , ; / " : or =.'
        if not 1 <= part.hp <= MOST_SUMMONED_HP:
            return f"What is summoned has 1 to {MOST_SUMMONED_HP} HP."
    return None


def _fault(trait: Trait) -> str | None:
    kinds, hostile = trait.kinds, trait.hostile
    if not _is_name(trait.name):
        return 'A trait needs a name of up to 30 letters, without , ; / " : or =.'
    if find_trait(trait.name) or names.squash(trait.name) == names.squash(ATTACK):
        return f"{trait.name} is a built-in name. Choose another."
    if not kinds:
        return f"{trait.name} needs at least one effect."
    if trait.uses is not None and not 1 <= trait.uses <= MOST_USES:
        return f"An active trait has 1 to {MOST_USES} uses."
    if unknown := kinds - set(PASSIVE if trait.uses is None else ACTIVE):
        return f"`{min(unknown)}` is not an effect of {'a passive' if trait.uses is None else 'an active'} trait."
    if "attack" in kinds and (not hostile or kinds - {"attack", "stun", *MODES}):
        return "An attack is aimed at enemies, and goes only with advantage, disadvantage or a stun."
    if hostile and kinds & {"heal", "hide", "taunt"}:
        return "Healing, hiding and taunting are for the user's own side."
    if trait.uses is not None and trait.target == "downed-ally" and "heal" not in kinds:
        return "A trait for a downed ally must heal."
    for part in trait.effects:
        if part.do in MOST and not 1 <= part.amount <= MOST[part.do]:
            return f"The amount of `{part.do}` is from 1 to {MOST[part.do]}."
        if part.do == "add-uses" and not (part.of in TRAITS and TRAITS[part.of].uses):
            return "Uses are added to one of the built-in active traits."
        if trait.uses is not None and not trait.rolls_to_hit and (part.on, part.when) != ("any", "always"):
            return "An effect that lasts bears on every roll, always."
    return _ability_fault(trait)


def _sentence(trait: Trait, part: Part) -> str:
    whom = REACHES[trait.target]
    if trait.targets:
        whom = f"up to {trait.targets} of the {trait.target}"
    damage = f" for {trait.damage} HP" if trait.damage > 1 or trait.resist else ""
    stunned = "whoever it hits" if trait.does("attack") else whom
    if part.do in MODES and trait.uses is not None and not trait.rolls_to_hit:
        return f"{part.do.capitalize()} for {whom} on every roll, until the user's next turn."
    when = "" if part.when == "always" else f" {WHENS[part.when]}"
    rolls = ROLLS[part.on] if trait.uses is None else "both rolls" if part.on == "any" else f"the {part.on} roll"
    return {
        "attack": f"{'Hits' if trait.resist else 'Attacks'} {whom}{damage}.",
        "stun": f"Stuns {stunned} for {names.counted(part.amount, 'turn')}.",
        "summon": f"Summons {part.of} x{part.amount}, with {part.hp} HP.",
        "heal": f"Restores {part.amount} HP to {whom}.",
        "hide": f"Enemies cannot target {whom} until the user's next turn.",
        "taunt": f"Enemies can target only {whom} until the user's next turn.",
        "go-first": "Goes first in the order.",
        "widen-criticals": f"Criticals and critical failures are {part.amount} wider.",
        "add-hp": f"{part.amount} more HP.",
        "add-inspiration": f"{part.amount} more Inspiration.",
        "add-uses": f"{names.counted(part.amount, 'more use')} of {part.of}.",
    }.get(part.do, f"{part.do.capitalize()} on {rolls}{when}.")


def checked(trait: Trait) -> Trait:
    """Refuses a faulty trait, and writes a sound one's text from its effects, so that the two cannot disagree."""
    trait = replace(trait, name=names.one_line(trait.name), glyph=trait.glyph if trait.glyph in GLYPHS else GLYPHS[0])
    if fault := _fault(trait):
        raise Refusal(fault)
    sentences = [_sentence(trait, part) for part in trait.effects]
    if skill := find_skill(trait.resist):
        trait = replace(trait, resist=skill.name)
        sentences.append(f"d20 + {skill.name} resists it at {trait.difficulty} or more.")
    if trait.wind_up:
        sentences.append("It is wound up, and lands on the user's next turn.")
    if trait.cooldown:
        sentences.append(f"It then cools down for {names.counted(trait.cooldown, 'round')}.")
    return replace(trait, text=" ".join(sentences))


@lru_cache(maxsize=256)
def read(text: str) -> tuple[Trait, ...]:
    try:
        traits = _TRAITS.validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise Refusal(f"own= takes a JSON list of traits. {place}: {fault['msg']}.") from error
    return tuple({names.squash(trait.name): checked(trait) for trait in traits}.values())


def as_data(traits: Sequence[Trait]) -> list[Any]:
    return list(_TRAITS.dump_python(tuple(traits), mode="json", exclude_defaults=True))
