"""Whole profiles in and out of a save, judged by real Lua."""

import json
import random
from types import SimpleNamespace

import pytest

from rollkeeper.app.library import importing
from rollkeeper.core.model import profile
from rollkeeper.wow.lua_table import from_plain
from rollkeeper.wow.lua_writer import literal
from tests.support import ARIA, FIXTURES, PROFILES
from tests.wow.lua import fingerprint, load_save

FREE_FORM = FIXTURES / "saves" / "free-form.lua"
THORGAR = "Thorgar - Moon Guard"
OWN = f'DiceMaster4_Saved.profiles["{THORGAR}"]'
EMPTY = b"DiceMaster4_Saved = {}\n"


@pytest.fixture
def cli(cli):
    return lambda *arguments: SimpleNamespace(**dict(zip(("code", "out", "err"), cli(*arguments), strict=True)))


def after(data, code):
    return fingerprint(data + f"\n{code}".encode())


def only(data, key=THORGAR):
    return after(data, f'p = DiceMaster4_Saved.profiles["{key}"] p.dm5Imported = nil DiceMaster4_Saved = nil')


class Player:
    """Imports one character, edits its file, plays, and installs."""

    def __init__(self, cli, folder, data, key=THORGAR):
        self.cli, self.key, self.save, self.file = cli, key, folder / "DiceMaster.lua", folder / "own.json"
        self.save.write_bytes(data)
        imported = json.loads(cli("import", self.save).out)
        [self.character] = [each for each in imported if key.startswith(each["name"])]

    def edit(self, *path, to):
        self.character["profile"] = profile.changed(self.character["profile"], path, to)

    def play(self, old, new):
        data = self.save.read_bytes()
        assert old.encode() in data
        self.save.write_bytes(data.replace(old.encode(), new.encode(), 1))

    def install(self, *options, key=None):
        self.file.write_text(json.dumps(self.character), encoding="utf-8")
        return self.cli("install", self.file, self.save, "--character", key or self.key, *options)

    @property
    def stored(self):
        return load_save(self.save.read_bytes())["profiles"][self.key]


@pytest.fixture
def player(cli, tmp_path):
    return Player(cli, tmp_path, FREE_FORM.read_bytes())


def test_the_file_is_natural_and_installs_with_no_change(player):
    own = player.character["profile"]
    assert (player.character["system"], own["traits"][0]["name"]) == ("dicemaster", "Skullsplitter")
    assert own["charges"]["color"] == [None, 0.25, 0.125]
    assert (own["inventory"][3], own["inventory"][16]["name"]) == (None, "Smoked Eel")
    assert (own["warbandNotes"]["[0]"], own["warbandNotes"]["1"]) == ("zero", "a string key")
    assert "Nothing was changed" in player.install().out
    assert player.save.read_bytes() == FREE_FORM.read_bytes()
    assert player.cli("check", player.file).err == ""


def test_an_edit_changes_one_value_and_its_serial(player):
    player.edit("traits", 2, "name", to="Roar")
    player.edit("pet", "name", to="Swede")
    player.install()
    serials = f'c = DiceMaster4_Saved.char["{THORGAR}"] c.traitSerials[2] = 5 c.statusSerial = 215 c = nil'
    expected = f'{OWN}.traits[2].name = "Roar" {OWN}.pet.name = "Swede" {serials}'
    assert fingerprint(player.save.read_bytes()) == after(FREE_FORM.read_bytes(), expected)


@pytest.mark.parametrize("key", [THORGAR, "Mirelle - Argent Dawn"])
def test_it_arrives_whole_in_another_save_or_character(player, key):
    if key == THORGAR:
        player.save.write_bytes(EMPTY)
        refused = player.install()
        assert "math.random(#omens)" in refused.out
        assert "--with-scripts" in refused.err
        assert player.save.read_bytes() == EMPTY
    player.install(*(["--with-scripts"] if key == THORGAR else []), key=key)
    assert only(player.save.read_bytes(), key) == only(FREE_FORM.read_bytes())


NUMBERS = ["0", "-0", "1", "2", "3", "-3", "17", "70", "0.1", "1e-7", "1e15", "1e300", "1e999", "9007199254740993"]
TEXTS = ["", "1", "-0", "name", "é|n", r"\255\0%41", "[1]", "[true]", "[bytes]", "[number]", "[bytes:a]"]
SCALARS = [*NUMBERS, "-1e999", "true", "false", *(f'"{text}"' for text in TEXTS)]
PARTS = ["traits", "skills", "inventory", "currency", "charges", "pet", "health", "shop", "unknown"]


def any_value(rng, depth):
    if not depth or rng.random() < 0.3:
        return rng.choice(SCALARS)
    listed = [
        rng.choice(["nil", any_value(rng, depth - 1), any_value(rng, depth - 1)]) for _ in range(rng.randrange(4))
    ]
    # In one chunk, Lua 5.1 takes 0 and -0 for one constant, so the judge could not tell them apart.
    keys = rng.sample([key for key in SCALARS if key not in ("-0", "1", "2", "3")], rng.choice([0, 0, 1, 3]))
    return "{" + ",".join([*listed, *(f"[{key}]={any_value(rng, depth - 1)}" for key in keys)]) + "}"


@pytest.mark.parametrize("seed", range(40))
def test_any_profile_is_kept_whole(cli, tmp_path, seed):
    rng = random.Random(seed)
    parts = ",".join(f"{part}={any_value(rng, 3)}" for part in rng.sample(PARTS, 5))
    data = f'DiceMaster4_Saved = {{profiles = {{["{THORGAR}"] = {{level=4,{parts}}}}}}}'
    unwanted, zero = ("0", "-0") if seed % 2 else ("-0", "0")
    for before, behind in [(before, behind) for before in "{,=[" for behind in ",}]"] * 2:
        data = data.replace(before + unwanted + behind, before + ("5" if before == "[" else zero) + behind)
    player = Player(cli, tmp_path, data := data.encode())
    player.edit("level", to=5)
    expected = only(data + f" {OWN}.level = 5".encode())
    player.install()
    assert only(player.save.read_bytes()) == expected
    player.save.write_bytes(EMPTY)
    player.install()
    assert only(player.save.read_bytes()) == expected
    player.file.write_text(json.dumps(player.character), encoding="utf-8")
    [again] = importing.read_text(cli("export", player.file, "--as", "discord").out, "Discord").characters
    assert json.dumps(again.profile) == json.dumps(player.character["profile"])
    assert json.loads(cli("export", player.file, "--json").out)["share_code"].startswith("RK1-")


def test_minus_zero_survives(cli, tmp_path):
    player = Player(cli, tmp_path, f'DiceMaster4_Saved = {{profiles = {{["{THORGAR}"] = {{x = -0}}}}}}'.encode())
    player.save.write_bytes(EMPTY)
    player.install()
    assert b'["x"] = -0,' in player.save.read_bytes()


def test_the_game_keeps_what_was_not_edited_here(player):
    bag = player.character["profile"]["inventory"]
    player.edit("inventory", 4, to={**bag[1], "name": "Rope", "guid": "rope"})
    player.edit("inventory", 17, "name", to="Eel Pie")
    player.edit("skills", 3, "rank", to=2)
    player.edit("currency", 2, "name", to="Tolls")
    player.play('["health"] = 18', '["health"] = 7')
    player.play("[17] = {", '[4] = {name="Loot", guid="loot"}, [20] = {')
    player.play('["skills"] = {', '["skills"] = { {name="Swimming", guid="swim", rank=1},')
    player.play('["value"] = 12', '["value"] = 99')
    assert "Conflict" not in player.install().out
    own = player.stored
    assert (own["health"], own["currency"][1]["name"], own["currency"][1]["value"]) == (7, "Tolls", 99)
    assert [own["inventory"][slot]["name"] for slot in (4, 6, 20)] == ["Loot", "Rope", "Eel Pie"]
    assert [(each["name"], each.get("rank")) for each in own["skills"][:4:3]] == [("Swimming", 1), ("Wits", 2)]
    assert "Nothing was changed" in player.install().out


def test_a_conflict_is_shown_and_either_side_can_win(player):
    player.edit("level", to=9)
    player.play('["level"] = 7', '["level"] = 8')
    assert "Conflict: Level: the game has 8; Rollkeeper has 9." in player.install("--dry-run").out
    player.install("--keep-game")
    assert player.stored["level"] == 8
    player.install()
    assert player.stored["level"] == 9


def test_a_later_install_merges_from_the_last(player):
    player.edit("level", to=9)
    player.edit("armor", to=5)
    player.install()
    player.play('["level"] = 9', '["level"] = 10')
    player.edit("armor", to=2)
    assert "Conflict" not in player.install().out
    assert (player.stored["level"], player.stored["armor"]) == (10, 2)


def test_an_install_that_the_game_wrote_over_is_made_again(player):
    player.edit("level", to=9)
    player.install()
    player.save.write_bytes(FREE_FORM.read_bytes())
    player.install()
    assert player.stored["level"] == 9


SCRIPT = {"type": "script", "code": "Boom()"}


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("traits", 1, "effects", "script"), {"code": "Boom()"}),
        (("traits", 4, "effects", "script"), {"[bytes:code]": {"[bytes]": "Boom%28)"}}),
        (("recipes", 2, "reagents", 1, "effects", 1), SCRIPT),
        (("shop", 1, "effects", 1), {"type": "produce", "item": {"effects": [SCRIPT]}}),
    ],
)
def test_a_new_script_is_shown_first_at_any_depth(player, path, value):
    player.edit(*path, to=value)
    assert "Boom()" in player.install().out
    assert player.save.read_bytes() == FREE_FORM.read_bytes()
    assert "Boom" not in player.cli("export", player.file, "--as", "run").out.replace('"\n/run RKP=RKP.."', "")
    player.install("--with-scripts")
    assert b"Boom()" in player.save.read_bytes()


def test_a_file_written_by_hand_leaves_the_rest_alone(player):
    own = {"armor": 0, "traits": [{"name": "Kick"}], "skills": [{"name": "Riding", "guid": "r", "rank": 1}]}
    player.character = {"system": "dicemaster", "name": "Thorgar", "profile": own}
    assert "Skullsplitter is replaced" in player.install().out
    own = player.stored
    assert (own["traits"][0], own["armor"], own["level"], len(own["inventory"])) == ({"name": "Kick"}, 0, 7, 5)
    assert [own["skills"][place]["name"] for place in (0, -1)] == ["Body", "Riding"]


def test_a_skill_written_by_hand_updates_its_namesake(player):
    skills = [{"name": "Brawn", "guid": "b", "rank": 5}, {"name": "Lifting", "guid": "l", "skillModifiers": ["b"]}]
    player.character = {"system": "dicemaster", "name": "Thorgar", "profile": {"skills": skills}}
    for rank in (5, 4):
        player.edit("skills", 1, "rank", to=rank)
        assert "Conflict" not in player.install().out
        [brawn], [lifting] = ([s for s in player.stored["skills"] if s["name"] == n] for n in ("Brawn", "Lifting"))
        assert (brawn["rank"], brawn["guid"], lifting["skillModifiers"]) == (rank, "0B7C41E2_18F2A3D1", [brawn["guid"]])


def test_another_systems_character_carries_the_rest(cli, player, tmp_path):
    player.play('["skills"] = {', f'["skills"] = {{ {literal(from_plain({"name": "Sailing", "guid": "s"}))},')
    cli("install", ARIA, player.save, "--character", THORGAR)
    player = Player(cli, tmp_path, player.save.read_bytes())
    assert (player.character["system"], player.character["profile"]["pet"]["name"]) == ("wanderer", "Turnip")
    player.edit("traits", 2, "range", to="40YD")
    player.install()
    before = player.stored
    assert before["traits"][1]["range"] == "40YD"
    player.save.write_bytes(EMPTY)
    player.install("--with-scripts")
    assert [player.stored[part] for part in ("pet", "inventory")] == [before["pet"], before["inventory"]]
    assert player.stored["traits"][1]["range"] == "40YD"
    assert player.stored["skills"][0]["name"] == "Sailing"


def test_a_trait_outside_the_rules_gives_way_to_the_build(cli, tmp_path):
    traits = '{name="Heal"}, {name="Taunt"}, {name="Rally"}, {name="Juggle", range="MELEE"}, {name="Sing"}'
    player = Player(
        cli, tmp_path, f'DiceMaster4_Saved = {{profiles={{["{THORGAR}"]={{traits={{{traits}}}}}}}}}'.encode()
    )
    player.character["traits"].append("Assault")
    for _ in range(2):
        assert "Conflict" not in player.install().out
        fourth, fifth = player.stored["traits"][3:]
        assert (fourth["name"], fourth["range"], fifth["name"]) == ("Assault", "NONE", "Sing")
        player.save.write_bytes(EMPTY)


def test_limits_are_warnings(player):
    player.edit("traits", 1, "name", to="x" * 41)
    player.edit("skills", 2, "skillModifiers", to=["0B7C41E2_18F2AF44"])
    player.edit("charges", "max", to=9)
    assert player.install().code == 0
    checked = player.cli("check", player.file)
    assert checked.code == 0
    for words in ("profile.traits[1].name: It has 41 letters", "in a circle", "profile.charges.max: It is 9"):
        assert words in checked.err


def test_skill_bonuses(player):
    player.edit("buffsActive", 1, to={"skill": "Brawn", "skillRank": "2", "count": 2})
    assert list(profile.skill_bonuses(player.character["profile"]).values()) == [7, -1, 9, 9, 12]


@pytest.mark.parametrize("path", sorted((PROFILES / "dicemaster").glob("*.json")), ids=lambda path: path.stem)
def test_the_samples_are_within_every_limit(cli, path):
    checked = cli("check", path)
    assert (checked.code, checked.err) == (0, "")
