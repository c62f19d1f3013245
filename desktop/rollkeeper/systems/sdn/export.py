"""An SDN character as DiceMaster holds it, and as it is recognised again."""

import re
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Adopted
from rollkeeper.core.model.export_sheet import ExportSheet, Skill, SkillGroup, Slot
from rollkeeper.systems.sdn import character as keys
from rollkeeper.systems.sdn import sheet, tables
from rollkeeper.systems.sdn.character import NUMBERS, Ability, SdnCharacter
from rollkeeper.systems.sdn.sheet import Stats

_ABILITY_SLOTS = 4  # DiceMaster has five, and the sheet takes one.
_MOST_HEALTH = 1000  # DiceMaster's bar takes no more.
_ROOM_FOR_THE_REST = 2300
_LOOKS = {keys.TRAITS: ("spell_holy_wordfortitude", "star_circle"), keys.POWERS: ("spell_nature_strength", "flash")}
_FLAGS = {"adds_power": " It adds a starting power.", "when_injured": " It may trigger when Injured."}
_TAG = re.compile(rf"(?m)^An SDN (trait|power)\.((?:{'|'.join(map(re.escape, _FLAGS.values()))})*)$")
_SHEET, _NPC, _THE_REST = "An SDN sheet.", "An NPC.", "The rest of an SDN character's traits and powers."
_DEFENCE_LABEL = "Defence attribute"
# They fill the slots that no trait or power takes, so that nothing of an earlier build is left behind.
_REMINDERS = {
    "Checks": "SDN checks: roll 2d10. A sum under the score is Heroic. Failing that, either die under it is "
    "Villainous: a success with a complication.",
    "Attacks": "SDN attacks: a check against Combat less the target's Defence. Heroic doubles the damage die.",
    "Injury": "SDN injury: at half Health every attribute is halved. With none left, you are downed.",
    "A turn": "SDN turns: a move and one action. Initiative is a d10 plus Mobility.",
}
_ICONS = (
    "ability_warrior_offensivestance",
    "spell_holy_magicalsentry",
    "spell_holy_blessingofagility",
    "spell_holy_wordfortitude",
    "ability_warrior_rallyingcry",
)


def rule_of(key: str, ability: Ability) -> str:
    return f"An SDN {key.removesuffix('s')}." + "".join(text for flag, text in _FLAGS.items() if getattr(ability, flag))


def _ability_slot(key: str, ability: Ability) -> Slot:
    """Makes a slot. All have the same tag, so a renamed one is known by how the player's own text ends."""
    icon, glyph = _LOOKS[key]
    mark = f"{ability.text.strip().splitlines()[-1][-40:]}\n\nAn SDN" if ability.text.strip() else ""
    return Slot(ability.label, ability.text, rule_of(key, ability), icon, 0, glyph, mark=mark)


def _ability_slots(character: SdnCharacter) -> list[Slot]:
    named: list[tuple[str, Ability]] = [(key, each) for key in _LOOKS for each in getattr(character, key) if each.label]
    alone = named if len(named) <= _ABILITY_SLOTS else named[: _ABILITY_SLOTS - 1]
    slots = [_ability_slot(key, each) for key, each in alone]
    if rest := named[len(alone) :]:
        bare = sum(len(f"{each.label}\n\n{rule_of(key, each)}\n\n") for key, each in rest)
        room = max(0, (_ROOM_FOR_THE_REST - bare) // len(rest))
        blocks = ((each.label, each.text.strip()[:room], rule_of(key, each)) for key, each in rest)
        flavour = "\n\n".join("\n".join(filter(None, block)) for block in blocks)
        slots.append(Slot("More", flavour, _THE_REST, "ability_whirlwind", 0, "dots_horizontal", mark=_THE_REST))
    reminders = [Slot(title, "", text, "inv_misc_dice_01", 0, "dice_d10") for title, text in _REMINDERS.items()]
    return (slots + reminders)[:_ABILITY_SLOTS]


def _figures(stats: Stats) -> str:
    return ", ".join(f"{label} {value}" for label, value in stats.figures.items())


def _sheet_slot(character: SdnCharacter) -> Slot:
    stats, blank = Stats.of_character(character), SdnCharacter()
    lines = [_SHEET, _NPC] if character.npc else [_SHEET]
    for key, (label, _, _) in NUMBERS.items():
        if key in stats.sheet and (key == keys.LEVEL or stats.sheet[key] != getattr(blank, key)):
            lines.append(f"{label}: {'d' if key == keys.DAMAGE_DIE else ''}{stats.sheet[key]}.".replace("-", "−"))
    if stats.defence_attribute != tables.MOBILITY:
        lines.append(f"{_DEFENCE_LABEL}: {stats.defence_attribute}.")
    lines += [f"{_figures(stats)}.", f"When Injured: {_figures(Stats.of_character(character, injured=True))}."]
    return Slot("Sheet", "", "\n".join(lines), "ability_defend", 0, "card_account_details", mark=_SHEET)


def export_sheet(character: SdnCharacter) -> ExportSheet:
    about = "An SDN attribute. Roll 2d10 under it, adding nothing."
    scores = zip(character.scores.items(), _ICONS, strict=True)
    skills = tuple(Skill(name, about, icon, score) for (name, score), icon in scores)
    slots = (*_ability_slots(character), _sheet_slot(character))
    health = max(0, min(character.max_health or 0, _MOST_HEALTH))
    return ExportSheet(character.label, character.realm, slots, (SkillGroup("Attributes", skills),), health)


def _read_sheet(text: str) -> dict[str, Any]:
    fields: dict[str, Any] = {key: getattr(SdnCharacter(), key) for key in NUMBERS} | {"npc": _NPC in text}
    for key, (label, _, _) in NUMBERS.items():
        if found := re.search(rf"(?m)^{label}: d?([−-]?[0-9]{{1,4}})\.$", text):
            fields[key] = names.whole_number(found[1], label)
    named = re.search(rf"(?m)^{_DEFENCE_LABEL}: (\w+)\.$", text)
    return fields | {keys.DEFENCE_ATTRIBUTE: (named and tables.find_attribute(named[1])) or tables.MOBILITY}


def _take(fields: dict[str, Any], tag: re.Match[str], name: str, text: str) -> None:
    """Adds a trait or power in place of one with the same name, or else of a blank one."""
    flags = {flag: words in tag[2] for flag, words in _FLAGS.items()}
    ability, own = Ability(name=name, text=text.strip(), **flags), fields[f"{tag[1]}s"]
    same = (place for place, each in enumerate(own) if names.fold(each.label) == names.fold(ability.label))
    blank = (place for place, each in enumerate(own) if not (each.label or each.text))
    place = next(same, next(blank, len(own)))
    own[place : place + 1] = [ability]
    del own[keys.MOST_ABILITIES :]


def _read_slot(slot: Slot, fields: dict[str, Any]) -> bool:
    """Reads a slot if our own wording marks it as SDN's. Traits and powers are free text, so nothing else can."""
    text = f"{slot.flavour}\n\n{slot.rule}".strip()
    tags = list(_TAG.finditer(text))
    if text.endswith(_THE_REST):
        for start, tag in zip([0, *(each.end() for each in tags)], tags, strict=False):
            name, _, description = text[start : tag.start()].strip().partition("\n")
            _take(fields, tag, name, description)
    elif tags:
        _take(fields, tags[-1], slot.name, text[: tags[-1].start()] + text[tags[-1].end() :])
    elif _SHEET in text:
        fields |= _read_sheet(text)
    else:
        return any(reminder in text for reminder in _REMINDERS.values())
    return True


def adopt(found: ExportSheet, onto: SdnCharacter | None) -> Adopted:
    base = (onto or SdnCharacter(name=found.name, realm=found.realm)).as_spelt()
    fields: dict[str, Any] = {"attributes": base.attributes, **{key: list(getattr(base, key)) for key in _LOOKS}}
    strange = [f'"{names.one_line(slot.name)[:40]}"' for slot in found.slots if not _read_slot(slot, fields)]
    slots, scores = len(found.slots) - len(strange), 0
    for skill in (skill for group in found.skill_groups for skill in group.skills):
        key = sheet.find_key(skill.name)
        if key in tables.ATTRIBUTES:
            fields["attributes"][key], scores = skill.rank, scores + 1
        elif key is not None and key in (keys.LEVEL, keys.MAX_HEALTH):  # A sign-up may say "Health 12".
            fields[key] = skill.rank
        else:
            strange.append(f'the skill "{names.one_line(skill.name)[:40]}"')
    return Adopted(base.model_copy(update=fields), slots, scores, tuple(strange))
