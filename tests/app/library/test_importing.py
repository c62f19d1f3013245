import base64
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollkeeper.app.game import exports
from rollkeeper.app.library import character_file, importing
from rollkeeper.systems.wanderer.character import WandererCharacter
from rollkeeper.systems.wanderer.tables import TRAITS
from tests.support import ARIA, CARETAKER, FIXTURES, SAVE

BUILDS = {
    "Aria": ("Assault", "Heal", "Swift", "Lucky", "Iron Hide"),
    "Brén": ("Caretaker", "Heal", "Heal All", "Revive", "Rally"),
    "Cato": ("Attacker", "All In", "Frenzy", "Iron Hide", "Opportunist"),
}
FORM = (FIXTURES / "rosters" / "form.csv").read_text(encoding="utf-8")
FIRST_RELEASE_CODE = (
    "RK1-5pRbLPdOlVuqKoY7c7sb2uUO615IlPCrNc0wO30vWKf8LAyKi6DhIi7yooMW29BAlBGQ5vh4VYKwMpdEPMZaJ0O3q4WNfGxRe6k9Sz0uxG"
    "Nj9OEIOBMcSqBRHKtWsETXzEBOfNbE0DS"
)


def read(text):
    return importing.read_text(text, "pasted")


def addon_code(lua):
    return base64.b64encode(lua.encode()).decode()


def test_a_save_gives_cato_and_the_rest_as_free_form(cli):
    status, out, _ = cli("import", SAVE)
    *rest, cato = json.loads(out)
    assert [(each["name"], each["system"]) for each in rest] == [("Aria", "dicemaster"), ("Brén", "dicemaster")]
    assert cato["traits"] == [
        {"trait": "Attack All", "description": "One swing at everyone."},
        "Assault",
        "Iron Hide",
        "Frenzy",
        "Swift",
    ]
    assert (status, cato["name"], cato["skills"], "Old Trick" in out) == (
        0,
        "Cato",
        {"Strength": 10, "Agility": 5},
        True,
    )


def test_a_share_code_keeps_its_meaning_for_good():
    [aria], original = read(FIRST_RELEASE_CODE).characters, character_file.read(ARIA)
    assert (aria.name, aria.traits, aria.ranks, aria.realm) == ("Aria", original.traits, original.ranks, "")
    assert ", ".join(TRAITS).startswith(
        "Assault, Attack All, Debilitate, Enfeeble, Rally, Stealth, Heal, Heal All, Revive, Taunt, Attacker, "
        "Defender, Frenzy, All In, Ambusher, Swift, Lucky, Caretaker, Opportunist, Iron Hide"
    )


@given(
    st.text("aЯ龍😀", min_size=1, max_size=24),
    st.lists(st.tuples(st.sampled_from(list(TRAITS)), st.text(max_size=300)), max_size=5),
)
def test_any_build_fits_a_chat_line_with_whole_flavour_or_none(name, slots):
    traits = [{"trait": trait, "name": text[:9], "description": text} for trait, text in slots]
    original = WandererCharacter(name=name, traits=traits, skills={"Mind": 10, "Agility": 5})
    for line in (exports.share_code(original), exports.sign_up_line(original)):
        [shared] = read(line).characters
        assert (len(line.encode()) <= 255, shared.name, shared.ranks) == (True, name, original.ranks)
        for own, sent in zip(original.traits, shared.traits, strict=True):
            assert (sent.trait, sent.name in ("", own.name), sent.description in ("", own.description)) == (
                own.trait,
                True,
                True,
            )


def test_nothing_private_is_shared():
    private = character_file.read(ARIA).model_copy(update={"realm": "Secret", "account": "12345678#1", "notes": "x"})
    assert exports.share_code(private) == exports.share_code(character_file.read(ARIA))


def test_a_whole_thread(cli, monkeypatch):
    aria, bren = (exports.share_code(character_file.read(path)) for path in (ARIA, CARETAKER))
    thread = f"Halvar — 18:02\nmine: `{aria}`, thanks\n> {aria}\n```\n{bren}\n```\n{aria[:-9]}\nRK3-abc\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(thread.encode())))
    status, out, err = cli("import", "-")
    assert (status, [each["name"] for each in json.loads(out)]) == (0, ["Aria", "Brén"])
    assert ["incomplete" in err.splitlines()[0], "newer Rollkeeper" in err.splitlines()[1]] == [True, True]


def test_every_cut_or_changed_letter_of_a_code_is_refused():
    code = FIRST_RELEASE_CODE
    for place in range(4, len(code)):
        for damaged in (code[:place], code[:place] + ("a" if code[place] != "a" else "b") + code[place + 1 :]):
            found = read(damaged)
            assert (found.characters, "incomplete" in found.notes[0]) == ([], True)


def test_dicemasters_codes_are_named_and_can_be_added(cli, tmp_path):
    exported = exports.everything(bren := character_file.read(CARETAKER))
    (path := tmp_path / "code.txt").write_text(exported["trait_codes"][0])
    assert cli("import", path)[::2] == (
        1,
        f"{path}: This is a DiceMaster trait code, not a whole character or a share code.\n",
    )
    parts = read("\n".join([*exported["trait_codes"], exported["skill_code"]])).parts
    rebuilt, notes = importing.with_parts(WandererCharacter(name="Brén"), parts)
    assert (exports.sheet_of(rebuilt), notes) == (exports.sheet_of(bren), [])


def test_the_add_ons_own_layout_a_renamed_trait_and_a_stranger():
    revive = (
        '{["usage"]="USE1",["name"]="Heal",["icon"]=135879,["desc"]="Mine.\\n\\nRevive (1 use a battle): Reworded.",}'
    )
    skills = (
        '{[1]={["name"]="Misc",["type"]="header",},'
        + '[2]={["name"]="mind",["rank"]=4,},[3]={["name"]="Cooking",["rank"]=9,},}'
    )
    character, [note] = importing.with_parts(
        WandererCharacter(), read(f"{addon_code(revive)} {addon_code(skills)}").parts
    )
    assert character.model_dump()["traits"] == [
        {"trait": "Revive", "name": "Heal", "description": "Mine.", "icon": "135879"}
    ]
    assert (character.skills, "Cooking" in note) == ({"Mind": 4}, True)


def test_a_code_that_holds_a_program_is_refused():
    found = read(addon_code('{name="x",usage="USE1",desc=(function() os.exit() end)()}'))
    assert (found.parts, "more than plain data" in found.notes[0]) == ([], True)


def test_the_sign_up_list():
    found = importing.read_file(FIXTURES / "rosters" / "discord.txt")
    assert {each.name: each.trait_names for each in found.characters} == BUILDS
    assert [note[:15] for note in found.notes] == ["line 1: skipped", "line 6: skipped"]


@pytest.mark.parametrize(
    "line",
    [
        "**Aria**: assault, heal, swift, lucky and iron hide.",
        "[18:02] someone: Aria - Assault/Heal/Swift/Lucky/Ironhide",
        "• Aria (she/her) — Assault + Heal + Swift + Lucky + Iron-Hide",
        "Aria\tAssault\tHeal\tSwift\tLucky\tIron Hide",
    ],
)
def test_ways_to_write_a_sign_up(line):
    assert [(each.name, each.trait_names) for each in read(line).characters] == [("Aria", BUILDS["Aria"])]


def test_a_misspelt_trait_is_listed_and_skills_are_read():
    found = read("Aria: Asault, Heal, Swift (Strength +3, Mind: 4)\nReminder: be on time, bring snacks, heal")
    assert [(each.trait_names, each.skills) for each in found.characters] == [
        (("Heal", "Swift"), {"Strength": 3, "Mind": 4})
    ]
    assert 'did you mean "Assault"?' in found.notes[0]


@pytest.mark.parametrize(
    "data",
    [
        FORM.encode(),
        FORM.replace("\n", "\r\n").encode("cp1252"),
        ("Sign-ups for Friday\n\n" + FORM.replace(", ", "~").replace(",", ";").replace("~", ", ")).encode("utf-8-sig"),
        FORM.replace(", ", "~").replace(",", "\t").replace("~", ", ").replace('"', "").encode("utf-16"),
    ],
    ids=["plain", "windows", "titled semicolons", "excel text"],
)
def test_the_form_as_spreadsheets_save_it(data):
    found = importing.read_bytes(data, "form.csv")
    assert ({each.name: each.trait_names for each in found.characters}, found.notes) == (BUILDS, [])
    assert found.characters[2].skills == {"Strength": 7, "Finesse": 3, "Agility": 5}


def test_a_bad_cell_is_reported_with_its_line():
    assert read(FORM.replace(",10,", ",ten,")).notes == [
        'line 3: Mind is "ten", not a whole number, so it is left at 0'
    ]


def test_its_own_output_can_be_imported_again(cli, tmp_path):
    first = cli("import", CARETAKER)[1]
    (path := tmp_path / "list.json").write_text(first, encoding="utf-8")
    assert (cli("import", path)[1], json.loads(first)[0]["traits"][:3]) == (first, ["Caretaker", "Heal", "Heal All"])


def test_a_form_without_its_name_column_invents_no_names():
    assert read(FORM.replace("Character name", "Whatever")).characters == []
