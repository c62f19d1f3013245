"""A carried profile as things to paste: import codes, /run lines, and values to type by hand."""

import base64
from collections.abc import Iterator
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.model import profile
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.core.model.profile import DEFAULTS, Key, Profile, as_text, fields
from rollkeeper.wow import dicemaster, live_profile, lua_writer, profile_changes, profile_json, traits
from rollkeeper.wow.profile import text_of
from rollkeeper.wow.steps import Section, Step

BARS = ("healthMax", "health", "armor", "manaType", "manaMax", "mana", "charges", "dice")
_BY_LINES = (*BARS, "traits", "skills", "pet", "level", "experience", "alignment", "currency", "currencyActive")
_ROOM = 255 - len('/run RKP=RKP..""')
_ASSIGN = (
    "function RKa(d,p,k)for _,e in ipairs(d)do if not(k and e.s)then local t=p for i=1,#e-1 do "
    "t[e[i]]=t[e[i]]or{}t=t[e[i]]end t[e[#e]]=e.v end end p.dm5Imported=true end"
)
_IS_IMPORTED = (
    'function RKe(d,p)return d.from==UnitName("player")and(next(p.skills or{})or next(p.inventory or{})or'
    '((p.traits[1]or{}).name or"Trait One")~="Trait One")end'
)
_REDRAW = (
    "function RKr(d)DiceMasterSkillFrame.statusBarClickedPosition=nil d.ApplyConfig()d.SkillFrame_UpdateSkills()"
    'd.configOptions.args.resetUses.func()print("Rollkeeper: done.")RKP=nil end'
)
_CHARGES = {"enable": "Enable Resource Bar", "name": "Resource Name", "max": "Maximum Resource", "symbol": "Skin"}
_TRAIT_ROWS = {"usage": "Use", "range": "Range", "castTime": "Cast Time", "cooldown": "Cooldown"}
_UNITS = {"T": "turn", "S": "second", "M": "minute", "H": "hour", "D": "day", "W": "week", "YD": "yard"}
_UNITS |= {"USE": "Use", "TURN": "turn", "CHARGE": "charge"}


def code(value: Any) -> str:
    return base64.b64encode(lua_writer.literal(profile_json.to_lua(value)).encode()).decode()


def trait_tables(sheet: ExportSheet, *, tidy: bool = False) -> dict[int, dict[str, Any]]:
    """Returns each trait whole, by slot. A code drops its approval, as the add-on's own do."""
    tables = dict(profile.used_traits(sheet.profile))
    if not sheet.is_free_form:
        for number, slot in enumerate(sheet.slots[: dicemaster.SLOTS], 1):
            own = profile.as_profile(profile.stored(sheet.profile, "traits", number))
            more = {key: value for key, value in own.items() if key not in traits.OURS}
            tables[number] = dicemaster.trait_table(slot, tidy=tidy) | more
    return {slot: tables[slot] | {"approved": False, "officers": []} for slot in sorted(tables)}


def item_steps(own: Profile) -> tuple[Step, ...]:
    needed = {"name": "", "stackCount": 1, "stackSize": 1}
    return tuple(
        Step(f"Bag slot {slot}: {text_of(as_text(item.get('name')))}", code({**needed, "guid": f"RK_{slot}", **item}))
        for slot, item in profile.entries(own, "inventory").items()
    )


def _by_lines(sheet: ExportSheet) -> list[Key]:
    return [part for part in _BY_LINES if sheet.is_free_form or part != "skills"]


def _assignments(sheet: ExportSheet) -> list[live_profile.Assignment]:
    return [each for each in live_profile.assignments(sheet) if each.path[0] in _by_lines(sheet)]


def run_lines(sheet: ExportSheet) -> list[str]:
    """The lines build one table as text. The last applies it, if every other arrived exactly once."""
    if not (chosen := _assignments(sheet)) and not sheet.is_free_form:
        return []
    data = lua_writer.literal(live_profile.as_lua(sheet, chosen))
    pieces = [""]
    for letter in map(lua_writer.for_chat, data):
        if len((pieces[-1] + letter).encode()) > _ROOM:
            pieces.append("")
        pieces[-1] += letter
    lines = [f'RKP="{pieces[0]}"', *(f'RKP=RKP.."{piece}"' for piece in pieces[1:]), _ASSIGN, _IS_IMPORTED, _REDRAW]
    lines.append(
        f'local f=RKa and RKe and RKr and #(RKP or"")=={len(data.encode())} and loadstring("return"..RKP)if f then '
        'local d,p=f(),DiceMaster4.Profile RKa(d,p,RKe(d,p))RKr(DiceMaster4)else print("A line was missed.")end'
    )
    return [f"/run {line}" for line in lines]


def run_note(sheet: ExportSheet) -> str:
    notes = live_profile.not_carried(sheet, _by_lines(sheet)), live_profile.replacing_note(sheet, _assignments(sheet))
    return " ".join(filter(None, notes))


def _typed(value: Any) -> str:
    """The game's edit boxes double a pasted pipe themselves."""
    return ("on" if value else "off") if isinstance(value, bool) else text_of(as_text(value))


def row_text(value: Any) -> str:
    """Words a stored choice, such as `USE2` or `30YD`."""
    word = as_text(value)
    digits, unit = "".join(filter(str.isdecimal, word))[:9], "".join(filter(str.isalpha, word))
    if digits:
        return names.counted(int(digits), _UNITS[unit]) if unit in _UNITS else f"{digits} {unit.capitalize()}"
    return "(None)" if word == "NONE" else word.capitalize()


def trait_rows(own: Profile, slot: int) -> tuple[Step, ...]:
    """Returns the rows under Use that differ from a new trait's."""
    values = ((key, profile.get(own, "traits", slot, key)) for key in _TRAIT_ROWS if key != "usage")
    return tuple(
        Step(_TRAIT_ROWS[key], row_text(value)) for key, value in values if value != DEFAULTS["traits"][0][key]
    )


def effects_note(own: Profile, slot: int) -> str:
    kinds = names.listing(map(str, fields(profile.stored(own, "traits", slot, "effects"))))
    return f"These steps leave out its effects ({kinds}). Every other way carries them." if kinds else ""


def trait_section(own: Profile, slot: int) -> Section:
    trait = profile.used_traits(own)[slot]
    steps = (
        Step("Icon", _typed(trait["icon"]).removeprefix(dicemaster.ICON_FOLDER)),
        Step("Name", _typed(trait["name"])),
        Step("Use", row_text(trait["usage"])),
        *trait_rows(own, slot),
        Step("Description", _typed(trait["desc"])),
    )
    advice = f"Traits tab, slot {slot}. Click a row until it reads right."
    return Section(f"Trait {slot}", advice, steps, effects_note(own, slot))


def _skill_steps(own: Profile) -> Iterator[Step]:
    known = {as_text(skill.get("guid")): _typed(skill.get("name")) for skill in profile.skills(own).values()}
    groups: list[tuple[str, list[dict[str, Any]]]] = [("", [])]
    for entry in profile.entries(own, "skills").values():
        if entry.get("type") == "header":
            groups.append((_typed(entry.get("name")), []))
        else:
            groups[-1][1].append(entry)
    for title, skills in groups:
        if title:
            yield Step("Category", title)
        for skill in reversed(skills):
            yield Step("Name", name := _typed(skill.get("name")))
            if description := _typed(skill.get("desc")):
                yield Step("Description", description)
            yield Step("Max Rank", _typed(skill.get("maxRank", 0)))
            guids = map(as_text, fields(skill.get("skillModifiers")).values())
            if modifiers := names.listing(known[guid] for guid in guids if guid in known):
                yield Step("Modifiers", modifiers, "add them once those skills exist")
            yield Step(f"Step {name} to", _typed(skill.get("rank", 0)))


def skill_sections(own: Profile) -> list[Section]:
    advice = "Skills tab. For each: New, fill it in, Save. A new skill lands at the top, so they are listed last first."
    steps = tuple(_skill_steps(own))
    return [Section("Skills", advice, steps)] if steps else []


def bars(own: Profile) -> Section:
    steps = [Step(profile_changes.part_name(key), _typed(profile.get(own, key))) for key in BARS if key != "charges"]
    shown = _CHARGES if profile.get(own, "charges", "enable") else ["enable"]
    steps += [Step(_CHARGES[key], _typed(profile.get(own, "charges", key))) for key in shown]
    advice = "Type /dm config, and open Health/Resource Bars. The dice box is on DiceMaster's own panel."
    return Section("Health/Resource Bars", advice, tuple(steps))
