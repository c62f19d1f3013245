import json

import pytest

THORGAR = {
    "health": 12,
    "healthMax": 18,
    "armor": 2,
    "dice": "1D20+2",
    "mana": 5,
    "manaType": "Rage",
    "charges": {"enable": True, "name": "Runes/Rune", "count": 1},
    "traits": [
        {"name": "Great Cleave", "usage": "USE2", "cooldown": "2T"},
        {"name": "Thick Hide", "usage": "PASSIVE"},
        {"name": "Roar", "usage": "MANA3", "cooldown": "30S"},
        {"name": "Heal", "usage": "CHARGE1"},
        {"name": "Last Stand", "usage": "NONE", "cooldown": "1D"},
    ],
    "skills": [
        {"name": "Weapons", "type": "header"},
        {"name": "Might", "rank": 1, "guid": "a"},
        {"name": "Axes", "rank": 3, "guid": "b", "skillModifiers": ["a"]},
    ],
}


@pytest.fixture
def fight(battle, tmp_path):
    """Makes a battle from lines of tables and `add` lines. THORGAR in one of those stands for his sheet."""
    sheet = tmp_path / "thorgar.json"
    sheet.write_text(json.dumps({"system": "dicemaster", "name": "Thorgar", "profile": THORGAR}), encoding="utf-8")

    def make(lines, *adds, phases=False, live=False):
        adds = [add.replace("THORGAR", f'Thorgar party sheet="{sheet}"') for add in adds or ("Aria party", "Orc foes")]
        made = battle(*adds, system="dicemaster", start=not phases, live=live)
        made(*lines.splitlines())
        return made("phases sides", "start") if phases else made

    return make
