import json
import sys
from pathlib import Path

import pytest

from rollkeeper.app.game import exports, installing
from rollkeeper.app.library import character_file
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.wow import save
from rollkeeper.wow.lua_reader import read_variables
from rollkeeper.wow.lua_writer import saved_variables
from tests.support import ARIA, CARETAKER, SAVE
from tests.wow.lua import fingerprint, load_save

KEY = "Aria - Moon Guard"


@pytest.fixture
def install(cli, game):
    return lambda key=KEY, character=ARIA, *more: cli("install", character, game.save, "--character", key, *more)


def test_the_reference_case(install, game, tmp_path):
    status, out, _ = install()
    before, after = load_save(SAVE.read_bytes()), load_save(game.save.read_bytes())
    aria, shared = after["profiles"][after["profileKeys"][KEY]], before["profiles"]["Default"]
    assert (status, "Trait 3: Old Trick → Lucky" in out) == (0, True)
    assert after["char"][KEY] == {"statusSerial": 41, "traitSerials": [1, 2, 8, 2, 2]}
    assert [trait["name"] for trait in aria["traits"]] == ["Assault", "Rally", "Lucky", "Iron Hide", "Light's Touch"]
    assert (aria["health"], aria["healthMax"], aria["manaType"], aria["dm5Imported"]) == (7, 7, "None", True)
    assert aria["charges"].items() >= {"enable": True, "name": "Inspiration", "count": 4, "max": 4}.items()
    assert (aria["skills"][:2], aria["inventory"], aria["oddKeys"]) == (
        shared["skills"],
        shared["inventory"],
        shared["oddKeys"],
    )

    # With Aria's own parts put back, Lua cannot tell the two files apart.
    undo = b"""local s = DiceMaster4_Saved s.profiles["Aria - Moon Guard"] = nil
        s.profileKeys["Aria - Moon Guard"] = "Default" s.char["Aria - Moon Guard"].traitSerials = {32768, nil, 7}"""
    assert fingerprint(game.save.read_bytes() + undo) == fingerprint(SAVE.read_bytes())
    assert [backup.read_bytes() for backup in (tmp_path / "home").rglob("*.lua")] == [SAVE.read_bytes()]


def test_installing_twice_changes_nothing_even_after_the_game_drops_its_defaults(install, game):
    install()
    variables = read_variables(game.save.read_bytes())
    for trait in variables["DiceMaster4_Saved"]["profiles"][KEY]["traits"].values():
        for default in ("range", "castTime", "cooldown", "approved", "effects", "officers"):
            del trait[default]
    game.save.write_bytes(after_logout := saved_variables(variables))
    assert "Nothing was changed" in install("aria - moonguard")[1]
    assert game.save.read_bytes() == after_logout


def test_a_skill_of_the_same_name_keeps_its_guid_and_the_bar_its_colour(install, game):
    install("Cato - Area 52")
    cato = load_save(game.save.read_bytes())["profiles"]["Cato - Area 52"]
    [strength] = [skill for skill in cato["skills"] if skill["name"] == "Strength"]
    assert (strength["rank"], strength["maxRank"], strength["guid"]) == (3, 0, "A1B2C3D_1C4FECD7")
    assert cato["charges"]["color"] == {2: 0.5}


@pytest.mark.parametrize("character", [ARIA, CARETAKER], ids=lambda path: path.stem)
def test_what_is_installed_is_imported_again_with_its_flavour(install, game, cli, character):
    install("Zed - Kel'Thuzad", character)
    [zed] = [each for each in json.loads(cli("import", game.save)[1]) if each["name"] == "Zed"]
    original, again = character_file.read(character), character_file.validate(zed, "")
    assert exports.sheet_of(again).slots == exports.sheet_of(original).slots
    assert (again.ranks, again.realm) == (original.ranks, "Kel'Thuzad")


def test_a_profile_that_others_borrow_is_left_to_them(install, game):
    game.save.write_bytes(
        b'DiceMaster4_Saved = {profileKeys = {["B - R"] = "A - R"}, profiles = {["A - R"] = {armor = 3}}}'
    )
    install("A - R")
    saved = load_save(game.save.read_bytes())
    assert (saved["profiles"]["A - R"], saved["profiles"][saved["profileKeys"]["A - R"]]["armor"]) == ({"armor": 3}, 3)


@pytest.mark.parametrize("text", [b"DiceMaster4_Saved = {}", b"\r\nDiceMaster4_Saved = nil\r\n"])
def test_a_save_with_nothing_in_it_yet(install, game, text):
    game.save.write_bytes(text)
    assert "gets a new profile" in install()[1]
    assert load_save(game.save.read_bytes())["profiles"][KEY]["healthMax"] == 7


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "it is empty"),
        (b"\0" * 500, "it is empty"),
        (SAVE.read_bytes()[:900], "cut off"),
        (b"DiceMaster4_Saved = {profiles = 5}", "not laid out"),
    ],
    ids=["empty", "zeros", "cut", "shape"],
)
def test_a_damaged_save_is_never_written_over_and_its_bak_is_offered(install, game, data, words):
    game.save.write_bytes(data)
    game.save.with_suffix(".lua.bak").write_bytes(SAVE.read_bytes())
    status, _, err = install()
    assert (status, words in err, "DiceMaster.lua.bak, is whole" in err, game.save.read_bytes()) == (
        1,
        True,
        True,
        data,
    )


def test_other_refusals_change_nothing(install, game, processes, monkeypatch):
    def held_open(self, target):
        raise PermissionError(13, "Access is denied")

    assert 'Did you mean "Aria - Moon Guard"?' in install("Aria")[2]
    assert "Nothing was written" in install(KEY, ARIA, "--dry-run")[1]
    processes.append("Wow.exe")
    assert "/run lines" in install()[2]
    processes.clear()
    game.save.chmod(0o444)
    assert "read-only" in install()[2]
    game.save.chmod(0o644)
    replace = Path.replace
    monkeypatch.setattr(
        Path, "replace", lambda self, to: (held_open if to.name == "DiceMaster.lua" else replace)(self, to)
    )
    assert "cannot be written: access is denied" in install()[2]
    assert [(each.name, each.read_bytes()) for each in game.save.parent.iterdir()] == [
        ("DiceMaster.lua", SAVE.read_bytes())
    ]


def test_a_relic_is_named_for_what_it_is(install, game):
    game.save.write_bytes(b"DiceMaster_TraitOne = nil")
    assert "relic" in install()[2]


def test_a_change_made_meanwhile_is_not_lost(game, tmp_path):
    plan = installing.plan(game.save, KEY, exports.sheet_of(character_file.read(ARIA)))
    game.save.write_bytes(newer := SAVE.read_bytes() + b"Synced = 1")
    with pytest.raises(RollkeeperError, match="just changed"):
        installing.Installer(tmp_path, lambda: 1e9).install(game.save, plan)
    assert game.save.read_bytes() == newer


@pytest.mark.skipif(sys.platform == "win32", reason="needs the right to make symlinks")
def test_a_symlink_is_written_through(install, game, tmp_path):
    game.save.symlink_to(real := game.save.rename(tmp_path / "synced.lua"))
    install()
    assert (game.save.is_symlink(), b"Light's Touch" in real.read_bytes()) == (True, True)


def test_one_named_build_is_installed_over_another_and_back(install, game, tmp_path):
    shared = ["Lucky", "Frenzy"]
    builds = {
        "tank": {
            "traits": ["Taunt", "Defender", "Assault", *shared],
            "skills": {"Strength": 4},
            "profile": {"armor": 3},
        },
        "healer": {"traits": ["Rally", "Heal", "Stealth", *shared], "skills": {"Mind": 3}},
    }
    installed = []
    for name in ("healer", "tank", "healer"):
        own = {"system": "wanderer", "name": "Aria", "build_name": name, **builds[name]}
        (path := tmp_path / f"{name}.json").write_text(json.dumps(own))
        assert install(KEY, path)[0] == 0
        profile = load_save(game.save.read_bytes())["profiles"][KEY]
        ranks = {skill["name"]: skill.get("rank") for skill in profile["skills"]}
        traits = [slot.name for slot in save.read(game.save)[0].sheet(KEY).slots if slot]
        installed.append((traits, ranks["Strength"], ranks["Mind"], profile.get("armor", 0)))
    healer, tank, healer_again = installed
    assert tank == (builds["tank"]["traits"], 4, 0, 3)
    assert healer == healer_again == (builds["healer"]["traits"], 0, 3, 0)
