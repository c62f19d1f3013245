"""Writes a Sentius character for DiceMaster and reads it back. Each slot holds lines of `Label: value.`"""

import re

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.character import Adopted
from rollkeeper.core.model.export_sheet import ExportSheet, Resource, Skill, SkillGroup, Slot
from rollkeeper.systems.sentius import TITLE
from rollkeeper.systems.sentius.character import ENTRIES, SentiusCharacter
from rollkeeper.systems.sentius.outcome import OUR_RULINGS
from rollkeeper.systems.sentius.sheet import amend_sheet, as_options, battle_sheet, read_sheet
from rollkeeper.systems.sentius.tables import PROVISIONAL_SKILLS, RULES, SKILLS, UNTRAINED, find, rank_text

_WEAPON, _UNSET = "Weapon", "not given"
_RANKED = (*RULES.abilities, *SKILLS)
# DiceMaster would turn these words, after a number and a plain space, into icons.
_BEFORE_AN_ICON = re.compile(r"(?<=\d) (?=HP|Health|Armou?r|Mana)")


@plain_data
class _Page:
    opening: str  # The slot is recognised again by these words of ours.
    keys: tuple[str, ...]
    icon: str
    glyph: str


_DEFENSES = ("melee_defense", "ranged_defense", "shield", "health_die", "cybernetic_die")
_ARMOR = ("armor_rating", "armor_die", "heavy_armor")
_PAGES = {
    "Abilities": _Page(
        "ancestry and abilities",
        ("ancestry", "size", "vehicle", "npc", *RULES.abilities),
        "spell_holy_wordfortitude",
        "account",
    ),
    "Skills": _Page(
        "roll the rank die, its bonus and the Grit die; 12 succeeds, 16 is a critical",
        ("grit_die", *SKILLS),
        "inv_misc_dice_01",
        "dice_d8",
    ),
    "Weapons": _Page(
        "each with its type and Wounds", ("weapons", "unarmed"), "ability_warrior_offensivestance", "sword"
    ),
    "Defenses": _Page(
        "a 1 or 2 on any of these dice shrinks it",
        (*_DEFENSES, *_ARMOR),
        "ability_druid_ironfur",
        "shield",
    ),
    "Speed": _Page(
        "two actions a turn, and initiative every round",
        ("initiative_die", "initiative_bonus", "stride", "stride_die"),
        "ability_rogue_sprint",
        "run",
    ),
}
_PLAIN = {"vehicle": "", "npc": "no", "shield": "no", "cybernetic_die": "none", "heavy_armor": "0"}  # These go unsaid.
_PLAIN |= {"unarmed": "", **dict.fromkeys(PROVISIONAL_SKILLS, rank_text(UNTRAINED))}


def _label(key: str) -> str:
    return ENTRIES[key].label if key in ENTRIES else "NPC" if key == "npc" else key[0].upper() + key[1:]


def _opening(page: _Page) -> str:
    return f"{TITLE}: {page.opening}."


def _lines(own: SentiusCharacter, page: _Page) -> list[str]:
    arms = own.weapons if "weapons" in page.keys else []
    lines = [_BEFORE_AN_ICON.sub("\N{NO-BREAK SPACE}", f"{_WEAPON}: {weapon.line}.") for weapon in arms]
    values = as_options(own) | {name: rank_text(own.rank(name)) for name in _RANKED}
    said = (key for key in page.keys if key != "weapons" and values[key] != _PLAIN.get(key))
    return lines + [f"{_label(key)}: {values[key] or _UNSET}." for key in said]


def _slot(own: SentiusCharacter, title: str, page: _Page) -> Slot:
    rule = "\n".join([_opening(page), *_lines(own, page)])
    return Slot(title, "", rule, page.icon, None, page.glyph, mark=_opening(page))


def export_sheet(character: SentiusCharacter) -> ExportSheet:
    own = character.playable()
    slots = (_slot(own, title, page) for title, page in _PAGES.items())

    def group(title: str, listed: tuple[str, ...]) -> SkillGroup:
        about = {name: f"{rank_text(own.rank(name))}, with Grit d{own.grit_die}." for name in listed}
        skills = (Skill(name, about[name], _PAGES[title].icon, own.bonus(name)) for name in listed)
        return SkillGroup(title, tuple(skills))

    trained = (skill for skill in PROVISIONAL_SKILLS if own.rank(skill) != UNTRAINED)
    groups = (group("Abilities", RULES.abilities), group("Skills", (*RULES.skills, *trained)))
    rating = (
        Resource("Armor Rating", "Taken off the Wounds of each hit.", own.armor_rating) if own.armor_rating else None
    )
    return ExportSheet(own.label, own.realm, tuple(slots), groups, OUR_RULINGS.steps(own.health_die) or 1, rating)


def _read_slot(slot: Slot) -> dict[str, str] | None:
    """Returns the slot's values under the keys of `set`, or None if it does not carry our own text."""
    lines = [line.strip() for line in f"{slot.flavour}\n{slot.rule}".splitlines()]
    if (page := next((page for page in _PAGES.values() if _opening(page) in lines), None)) is None:
        return None
    pairs = [line.removesuffix(".").partition(": ")[::2] for line in lines]
    given = {key: value for key, value in _PLAIN.items() if key in page.keys}
    given |= {key: value for key in page.keys for label, value in pairs if label == _label(key)}
    read = {key: "" if value == _UNSET else value.partition(" ")[0] for key, value in given.items()}
    if "weapons" in page.keys:
        read["weapons"] = ";".join(value for label, value in pairs if label == _WEAPON)
    return read


def adopt(sheet: ExportSheet, onto: SentiusCharacter | None) -> Adopted:
    own, strange, slots, skills = onto or SentiusCharacter(name=sheet.name, realm=sheet.realm), [], 0, 0
    for slot in sheet.slots:
        options = _read_slot(slot)
        if options is None:
            strange.append(f'"{names.one_line(slot.name)[:40]}"')
            continue
        slots += 1
        for key, value in options.items():
            try:
                own = _with(own, key, value)
            except Refusal:
                strange.append(f'{_label(key)} "{names.one_line(value)[:40]}"')
    by_bonus = {rung.bonus: rank for rank, rung in RULES.ranks.items()}
    for skill in (skill for group in sheet.skill_groups for skill in group.skills):
        # Other systems have a Strength and an Athletics too, so skills alone never make a sheet ours.
        if (slots or onto) and (name := find(skill.name, _RANKED)) and skill.rank in by_bonus:
            own, skills = own.with_rank(name, by_bonus[skill.rank]), skills + 1
        else:
            strange.append(f'the skill "{names.one_line(skill.name)[:40]}"')
    return Adopted(own, slots, skills, tuple(strange))


def _with(own: SentiusCharacter, key: str, value: str) -> SentiusCharacter:
    read = read_sheet(amend_sheet(battle_sheet(None), {key: value}))
    return own.with_rank(key, read.rank(key)) if key in _RANKED else own.model_copy(update={key: getattr(read, key)})
