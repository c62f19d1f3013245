"""Reading what the host copies out of Rollkeeper Link: the raid with its sheets, and the NPCs that they targeted."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.wow import link_text, profile, profile_json
from rollkeeper.wow.lua_table import from_plain

LARGEST_RAID = 40
_NUMBERED = re.compile(r"\s*RK#[0-9]+-[0-9]+ ")
_TARGET = re.compile(r"^RK#([0-9]{1,12})-([0-9]{1,9}) <Target> \{rt([0-8])\} ([^\r\n]{1,200})", re.MULTILINE)


@plain_data
class Target:
    serial: tuple[int, int]  # It holds when Link was loaded, and the line's number.
    marker: int  # It is 0 where there is none, or the game keeps it secret.
    name: str


@dataclass(slots=True)
class Member:
    name: str
    realm: str
    roleplay_name: str
    whose: str  # It is `host`, `home` for the host's realm, or `away`.
    answer: str  # It is `answered`, or why the sheet is missing.
    fields: dict[str, Any] = field(default_factory=lambda: {"traits": [], "skills": []})  # They are DiceMaster's.

    def sheet(self) -> ExportSheet:
        table = from_plain(self.fields)
        return replace(profile.read_sheet(table, self.name, self.realm), profile=profile_json.read_profile(table))


def is_numbered(text: str) -> bool:
    return bool(_NUMBERED.match(text))


def targets_in(text: str) -> list[Target]:
    found = _TARGET.findall(text)
    return [Target((int(loaded), int(line)), int(marker), names.one_line(name)) for loaded, line, marker, name in found]


def without_targets(text: str) -> str:
    return _TARGET.sub("", text)


def is_raid(text: str) -> bool:
    return bool(re.match(r"\s*RKRAID[0-9]", text))


def read_raid(text: str) -> list[Member]:
    members: list[Member] = []
    for record in link_text.read(link_text.FROM_LINK, text):
        if record[0] == "member" and len(record) == 6:
            name, realm, roleplay_name, whose, answer = map(names.one_line, record[1:])
            members.append(Member(name, realm, roleplay_name, whose, answer))
        elif not (members and _take(members[-1].fields, record)):
            raise InputError(f'That text from Link has a part that Rollkeeper cannot read: "{record[0][:20]}".')
    if len(members) > LARGEST_RAID:
        raise InputError(f"That is {len(members)} members, and a raid has at most {LARGEST_RAID}.")
    return members


def _number(text: str) -> int:
    """Other players' clients send these, so a wild one must not cost the host the whole raid."""
    return max(-9999, min(int(text), 9999)) if re.fullmatch("-?[0-9]{1,15}", text) else 0


def _take(fields: dict[str, Any], record: list[str]) -> bool:
    match record:
        case ["health", left, most, armour]:
            fields |= {"health": _number(left), "healthMax": _number(most), "armor": _number(armour)}
        case ["mana", kind, left, most]:
            fields |= {"manaType": kind, "mana": _number(left), "manaMax": _number(most)}
        case ["resource", name, left, most]:
            fields["charges"] = {"enable": True, "name": name, "count": _number(left), "max": _number(most)}
        case ["trait", name, usage, cooldown, description]:
            fields["traits"].append({"name": name, "usage": usage, "cooldown": cooldown, "desc": description})
        case ["skill", name, rank]:
            fields["skills"].append({"name": name, "rank": _number(rank), "maxRank": 0})
        case _:
            return False
    return True
