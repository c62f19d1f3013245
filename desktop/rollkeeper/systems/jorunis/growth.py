"""A character between adventures: XP, raising skills, rest, and the Flesh Wound rule."""

from rollkeeper.core.common.errors import Refusal
from rollkeeper.systems.jorunis import wounds
from rollkeeper.systems.jorunis.character import JorunisCharacter
from rollkeeper.systems.jorunis.creation import MAXIMA, MOST_RAISES
from rollkeeper.systems.jorunis.gear import LARGEST


def awarded(own: JorunisCharacter, xp: int) -> JorunisCharacter:
    """An award ends an adventure, so each skill may rise twice again."""
    if not 1 <= xp <= LARGEST - own.xp:
        raise Refusal(f"An award is at least 1 XP, and a sheet holds at most {LARGEST}.")
    skills = [skill.model_copy(update={"raises": 0}) for skill in own.skills]
    return own.model_copy(update={"xp": own.xp + xp, "skills": skills})


def raised(own: JorunisCharacter, index: int) -> JorunisCharacter:
    """Raises a skill once, and pays its cost in XP (JOR-12)."""
    skill = own.skills[index]
    step = 1 if skill.is_certificate else skill.raise_by
    room = (skill.maximum or MAXIMA[-1]) - own.level_of(skill)
    if not (step and skill.xp_cost):
        raise Refusal(f"Type the raise factor and XP cost of {skill.label} first. Your sholari has them.")
    if skill.raises >= MOST_RAISES:
        raise Refusal(f"{skill.label} has risen twice since the last award of XP.")
    if room <= 0:
        raise Refusal(f"{skill.label} is at its maximum.")
    if own.xp < skill.xp_cost:
        raise Refusal(f"Raising {skill.label} costs {skill.xp_cost} XP, and {own.label} has {own.xp}.")
    skills = list(own.skills)
    skills[index] = skill.model_copy(update={"raised": skill.raised + min(step, room), "raises": skill.raises + 1})
    return own.model_copy(update={"xp": own.xp - skill.xp_cost, "skills": skills})


def after_flesh_wound(own: JorunisCharacter) -> JorunisCharacter:
    if reason := wounds.flesh_wound_refusal(own.label, own.xp, own.wounds):
        raise Refusal(reason)
    left = [wound for wound in own.wounds if not wound.serious]
    return own.model_copy(update={"xp": own.xp - wounds.FLESH_WOUND_XP, "wounds": left})


def after_a_day(own: JorunisCharacter) -> JorunisCharacter:
    if waiting := [wound for wound in own.wounds if wound.awaits_points]:
        raise Refusal(f"{waiting[0].place}: type the Healing Points that were rolled for its Healing Rate.")
    if not any(wound.points for wound in own.wounds):
        raise Refusal("No wound has Healing Points, so a day changes nothing.")
    return own.model_copy(update={"wounds": list(filter(None, (wound.rested(1) for wound in own.wounds)))})
