"""A character as DiceMaster holds it, and as it is recognised again.

Each slot's text begins with a line of ours, and then has one `Title: value.` to a line. It keeps clear of what
DiceMaster would recolour or turn into an icon: signed numbers, dice, angle brackets, and a number before `Armour`.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.character import Adopted
from rollkeeper.core.model.export_sheet import ExportSheet, SkillGroup, Slot
from rollkeeper.core.model.export_sheet import Skill as Exported
from rollkeeper.systems.jorunis import TITLE, gear
from rollkeeper.systems.jorunis.character import CERTIFICATE, JorunisCharacter, Skill
from rollkeeper.systems.jorunis.tables import DODGE, STATS

_ROOM = 2300  # DiceMaster keeps 2400 letters.
_MARK = re.compile(rf"^{TITLE}, (origins|stats|skills|weapons|armour)\.$", re.MULTILINE)
_LOOKS = {
    "origins": ("inv_misc_book_09", "book_open_variant"),
    "stats": ("spell_holy_wordfortitude", "arm_flex"),
    "skills": ("inv_misc_dice_01", "dice_multiple"),
    "weapons": ("ability_warrior_offensivestance", "sword"),
    "armour": ("ability_druid_ironfur", "shield"),
}
_WORDS = {"Race": "race", "Culture": "culture", "Religion": "religion", "Occupation": "occupation"}
_FIGURES = {
    DODGE: "dodge",
    "Initiative": "initiative",
    "Weight": "weight",
    "Encumbrance": "encumbrance",
    "Maximum lift": "lift",
    "XP": "xp",
}
_LEVEL = re.compile(r"(rank )?(\d{1,3})(?:, of which (\d{1,3}) by XP)?")


def _plain(text: str) -> str:
    """Puts the player's own words into a form that DiceMaster leaves alone."""
    text = names.one_line(text).translate(str.maketrans("<>|", "‹›/"))
    text = re.sub(r"\+(?=\d)", "+ ", re.sub(r"-(?=\d)", "–", text))
    text = re.sub(r"(?<=\d) (?=HP|Health|Armou?r|Mana)", "–", text)
    return re.sub(r"(?<!\S)(\d*[dD])(?=\d)", r"\1 ", text)


def _number(value: int) -> str:
    return f"minus {-value}" if value < 0 else str(value)


def _slot(part: str, lines: Iterable[str], flavour: str = "") -> Slot:
    text = f"{TITLE}, {part}."
    for line in [f"{_plain(line)}." for line in lines] or ["None."]:
        if len(text) + len(line) > _ROOM:
            text += "\nThe rest does not fit here."
            break
        text += f"\n{line}"
    icon, glyph = _LOOKS[part]
    return Slot(part.title(), flavour, text, icon, None, glyph, mark=f"{TITLE}, {part}.")


def _skill_line(own: JorunisCharacter, skill: Skill) -> str:
    by_xp = f", of which {skill.raised} by XP" if skill.raised else ""
    return f"{skill.label}: {'rank ' if skill.is_certificate else ''}{own.level_of(skill)}{by_xp}"


def export_sheet(own: JorunisCharacter) -> ExportSheet:
    origins = [f"{title}: {getattr(own, key)[:200]}" for title, key in _WORDS.items() if getattr(own, key).strip()]
    origins += [
        f"Virtues: {gear.tidy(pair.first)} {pair.first_points}, {gear.tidy(pair.second)} {pair.second_points}"
        for pair in own.virtues
    ]
    figures = {title: getattr(own, key) for title, key in _FIGURES.items()}
    figures = {**own.stats, **figures, "Size bonus": own.size, "Injury bonus": own.injury_bonus}
    stats = [
        f"{title}: {_number(value)}"
        for title, value in figures.items()
        if value or (value == 0 and title in (DODGE, "Initiative", "Injury bonus"))
    ]
    slots = (
        _slot("origins", origins, own.history),
        _slot("stats", stats),
        _slot("skills", (_skill_line(own, skill) for skill in own.skills)),
        _slot("weapons", (weapon.written() for weapon in own.weapons)),
        _slot("armour", (layer.written() for layer in gear.complete(own.armour))),
    )
    return ExportSheet(own.label, own.realm, slots, tuple(_skill_groups(own)), own.blood)


def _skill_groups(own: JorunisCharacter) -> Iterator[SkillGroup]:
    ranks = {skill.label: own.level_of(skill) for skill in own.skills if skill.is_certificate}
    groups = (
        ("Stats", own.stats, "Roll two to six d6 under it.", _LOOKS["stats"][0]),
        ("Skills", own.rolled_skills, "Roll a d100 under it. A multiple of 5 is critical.", _LOOKS["skills"][0]),
        ("Certificates", ranks, "Never rolled.", _LOOKS["origins"][0]),
    )
    for title, values, about, icon in groups:
        # DiceMaster knows a skill by its name alone, and Spot or Aim may be both a stat and a skill.
        suffixes = {name: " (skill)" if title != "Stats" and STATS.find(name) else "" for name in values}
        if values:
            yield SkillGroup(title, tuple(Exported(n + suffixes[n], about, icon, rank) for n, rank in values.items()))


def _pairs(lines: list[str]) -> Iterator[tuple[str, str]]:
    return ((title, value) for title, _, value in (line.partition(": ") for line in lines) if value)


def _read_origins(lines: list[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {_WORDS[title]: value for title, value in _pairs(lines) if title in _WORDS}
    pairs = (re.fullmatch(r"Virtues: (.*?) ?(\d+), (.*?) ?(\d+)", line) for line in lines)
    keys = ("first", "first_points", "second", "second_points")
    fields["virtues"] = virtues = [dict(zip(keys, pair.groups(), strict=True)) for pair in pairs if pair]
    is_six = bool(virtues) and all(int(each["first_points"]) + int(each["second_points"]) == 6 for each in virtues)
    return {**fields, "virtue_points": 6 if is_six else 10}


def _read_stats(lines: list[str]) -> dict[str, Any]:
    values = {title: value.replace("minus ", "-") for title, value in _pairs(lines)}
    stats = {stat: values[stat] for stat in STATS.all if stat in values}
    return {"stats": stats, **{key: values[title] for title, key in _FIGURES.items() if title in values}}


def _read_skills(lines: list[str]) -> dict[str, Any]:
    skills = []
    for name, value in _pairs(lines):
        if found := _LEVEL.fullmatch(value):
            raised, kind = int(found[3] or 0), CERTIFICATE if found[1] else "normal"
            skills.append({"name": name, "level": int(found[2]) - raised, "raised": raised, "type": kind})
    return {"skills": skills}


_READERS: dict[str, Callable[[list[str]], dict[str, Any]]] = {
    "origins": _read_origins,
    "stats": _read_stats,
    "skills": _read_skills,
    "weapons": lambda lines: {"weapons": gear.read_weapons("\n".join(lines))},
    "armour": lambda lines: {"armour": gear.read_armour("\n".join(lines))},
}


def _with_slot(own: JorunisCharacter, slot: Slot) -> JorunisCharacter | None:
    """Reads one slot into the character, or returns None unless it holds our own text."""
    text = f"{slot.flavour}\n\n{slot.rule}"
    if not (marks := list(_MARK.finditer(text))):
        return None
    part, lines = marks[-1][1], [line.strip().removesuffix(".") for line in text[marks[-1].end() :].splitlines()]
    try:
        fields = _READERS[part]([line for line in lines if line not in ("", "None", "The rest does not fit here")])
        fields |= {"history": text[: marks[-1].start()].strip()} if part == "origins" else {}
        read = JorunisCharacter.model_validate({**own.model_dump(), **fields})
    except (Refusal, ValueError):
        return None
    # A skill that is already at that level keeps the record of how it was bought.
    kept = {_skill_line(own, skill): skill for skill in own.skills}
    return read.model_copy(update={"skills": [kept.get(_skill_line(read, skill), skill) for skill in read.skills]})


def _with_rank(own: JorunisCharacter, name: str, rank: int) -> JorunisCharacter:
    """Takes a rank from DiceMaster's list of skills, which is newer than the text in a slot."""
    if name in STATS.all:
        return own.model_copy(update={"stats": {**own.stats, name: rank}})
    if names.fold(name) == names.fold(DODGE):
        return own.model_copy(update={"dodge": rank})
    name = name.removesuffix(" (skill)")
    old = own.skill_named(name) or own.skill_named(_plain(name))
    if old is None:
        return own.model_copy(update={"skills": [*own.skills, Skill(name=name, level=rank)]})
    gain = rank - own.start_of(old)
    new = old.model_copy(update={"raised": gain}) if gain >= 0 else Skill(name=old.name, level=rank, type=old.type)
    return own.model_copy(update={"skills": [new if skill is old else skill for skill in own.skills]})


def adopt(sheet: ExportSheet, onto: JorunisCharacter | None) -> Adopted:
    own, strange, ranks = onto or JorunisCharacter(name=sheet.name, realm=sheet.realm), [], 0
    for slot in sheet.slots:
        if read := _with_slot(own, slot):
            own = read
        else:
            strange.append(f'"{names.one_line(slot.name)[:40]}"')
    slots = len(sheet.slots) - len(strange)
    for skill in (skill for group in sheet.skill_groups for skill in group.skills):
        # Any name can be a skill here, so they are taken only from a sheet that is known to be ours.
        if (slots or onto) and gear.tidy(skill.name) and 0 <= skill.rank <= gear.LARGEST:
            own, ranks = _with_rank(own, gear.tidy(skill.name), skill.rank), ranks + 1
        else:
            strange.append(f'the skill "{names.one_line(skill.name)[:40]}"')
    return Adopted(own, slots, ranks, tuple(strange))
