"""Sign-ups as bots, Discord and other add-ons write them."""

import json
import random
import tomllib
from contextlib import suppress

import pytest

from rollkeeper.__main__ import main
from rollkeeper.app.host import sign_ups
from rollkeeper.core.common.errors import InputError
from tests.support import FIXTURES

PASTES = FIXTURES / "pastes"
CASES = tomllib.loads((PASTES / "expected.toml").read_text("utf-8"))["signups"]
TEXTS = {case["file"]: (PASTES / case["file"]).read_text("utf-8") for case in CASES if "xlsx" not in case["file"]}
A = "Assault, Heal, Swift, Lucky, Iron Hide"
TABLE = "Role,Spec,Name,ID,Timestamp,Status"


@pytest.fixture
def listed(read):
    """Gives the names, with a minus before those who are not coming."""
    return lambda text: [each.name if each.wanted else f"-{each.name}" for each in sign_ups.people(read(text))]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("ROLLKEEPER_HOME", str(tmp_path / "home"))
    return lambda path: (main(["signups", str(path), "--json"]), *capsys.readouterr())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_the_samples(run, case):
    status, out, _ = run(PASTES / case["file"])
    players = json.loads(out)["players"]
    assert status == 0
    assert [each["name"] for each in players if each["coming"]] == case["coming"]
    assert sorted(each["name"] for each in players if not each["coming"]) == sorted(case["not_coming"])
    assert {each["name"]: each["traits"] for each in players if each["coming"] and each["traits"]} == case.get(
        "traits", {}
    )


@pytest.mark.parametrize("name", TEXTS)
def test_the_samples_as_windows_saves_them(run, tmp_path, name):
    (tmp_path / name).write_bytes(TEXTS[name].replace("\n", "\r\n").encode("utf-16"))
    assert run(tmp_path / name) == run(PASTES / name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (":Bear: 21 Solu\n:Mage: Mage (2) :\n:Mage: 7 Mo(Tom/Al)\n:Mage: Vöo", ["Solu", "Mo(Tom/Al)", "Vöo"]),
        (
            ":Warlock: Warlock (1):\n:Warlock: 4 Lucky\n:Absence: Absence (2) : 6 Vale, Ann, 10 tam,",
            ["Lucky", "-Vale, Ann", "-tam"],
        ),
        (":Mage: Mage (1):\n:Mage: Aria\n:Bench: Bench (2) : :Mage: Fenn, :Bear: Tam,", ["Aria", "-Fenn", "-Tam"]),
        ("<:Mage:12> **Mage (1):**\n<:Frost:34> `7` **Aria**", ["Aria"]),
        (
            "Raid-Helper\nAPP\n — Today at 9:41 AM\nThe Crypt\n:signups: 1 (+1)\n:countdown: 2 days ago\n"
            f":Mage: Mage (1)\n:Mage: 1 Aria\n\nWeb View | Comp | Gcal\nCato — Today at 9:50 AM\n{A}",
            ["Aria", "Cato"],
        ),
        (f":Mage: Mage (1):\n:Mage: 1 Aria\nDagna: {A}", ["Aria", "Dagna"]),
        (
            "Crypt\nDeclined\nTime\nFriday, March 13, 2026 8:00 PM\n:accepted: Accepted (2/2)\n@Aria\nold fox\n"
            ":declined: Declined\n-\nWaitlist\n:accepted: Tam\nCreated by Halvar\nEdit\nDelete",
            ["Aria", "old fox", "-Tam"],
        ),
        ("✅ Accepted (1)\nAria\n❌ Declined (1)\nFenn\nCreated by Halvar", ["Aria", "-Fenn"]),
        (
            f'{TABLE}\nf16,f16,"Ice,1,2026,active\nNo,No,Ann"Red"Vale,2,2026,active\nA,A,Vale, Ann,3,2026,active',
            ['"Ice', '-Ann"Red"Vale', "Vale, Ann"],
        ),
        (TEXTS["raid-helper.csv"].replace(",", ";"), ["Brokk", "Aria", "-Fenn", "Cato", "-Mira", "Brén", "-Tam"]),
        (
            '{"signups": [{"name": "`Aria`/Ari 🦔", "class": "Late"}, {"name": "Tam", "class": "Bench"}, 7]}',
            ["`Aria`/Ari 🦔", "-Tam"],
        ),
        (
            "Aria\t\tCato-MoonGuard\n\tLucky\tFenn\nMira\tTam\tBrokk",
            ["Aria", "Cato-MoonGuard", "Lucky", "Fenn", "Mira", "Tam", "Brokk"],
        ),
        ("Aria,Fenn,,,,,,\n,Mira,,,,,,", ["Aria", "Fenn", "Mira"]),
        ("Aria\tMage\nCato\tRogue", ["Aria", "Cato"]),
        ("Name\tClass\nAria\tBard\nCato\tScout", ["Aria", "Cato"]),
        ("Discord;Alt 1;Alt 2;Main\nfox;Ari;;Aria\nkite;;;Cato", ["Aria", "Cato"]),
        ("Player,Character,Main\nfox,Ari,Aria", ["Ari"]),
        (f"Brén [DAWN], DAWN — 7/10/26, 11:36 PMFriday, July 10, 2026 at 11:36 PM\n{A}", ["Brén"]),
        (f"Brén\n[DAWN],\nDAWN\nOP\n — 18:10Tuesday, 10 March 2026 at 18:10\n{A}", ["Brén"]),
        (
            f"AriaRole icon, Guild - Officer\nOP\n — 6:10\u202fPM\n{A}\n👍\n3\n[6:12 PM]\nSorry, can't make it",
            ["-Aria"],
        ),
        (f"Almanac\nAPP\n — 6:10 PM\nWelcome\n{A}\nCato: {A}\nGoing (1)\nAria", ["Cato", "Aria"]),
        (
            "```txt\nFriday's groups\n\nBre\u0301n\tFenn\nAria7\tMira\nCato\tTam\n```",
            ["Brén", "Fenn", "Aria7", "Mira", "Cato", "Tam"],
        ),
        ('```json\n// Friday\n{"signUps": [{"name": "Aria"}], "roles": [{"name": "Tanks"}]}\n```', ["Aria"]),
        ("The Crypt\t\nCharacter name\tTraits", []),
        (":healer: Healer (2):\nAria\nCato", ["Aria", "Cato"]),
        ("Accepted\nAria\nCato - maybe\nCreated by the host", ["Aria", "-Cato"]),
        ("Friday Groups\t\n\nAria\tFenn\nCato\tMira", ["Aria", "Fenn", "Cato", "Mira"]),
        ("Aria\nMore\nCato", ["Aria", "More", "Cato"]),
    ],
)
def test_other_lists_of_each_kind(listed, text, expected):
    assert listed(text) == expected


def test_of_several_events_the_last_is_read_and_named(read, listed):
    text = f"{TEXTS['raid-helper.csv']}\n-- start --\nName,Date,Time,Description,Created by,Link\n"
    text += f'Docks,20-3-2026,20:00,"One\nTwo",Halvar,x\n\n{TABLE}\nMage,Frost,Fenn,1,2026,active\n-- end --'
    assert listed(text) == ["Fenn", "-Brokk", "-Aria", "-Cato", "-Mira", "-Brén", "-Tam"]
    assert sign_ups.notes(read(text)) == [
        'The file has 2 events, and the last with sign-ups is read: "Docks 20-3-2026".'
    ]


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("Orla Orla", "doubled"),
        ("OrlaOrla", "doubled"),
        ("Ann/Ari", '"/"'),
        ("fox77", '"7"'),
        ("𝕸ira", '"𝕸"'),
        ("Anne-Marie Vale", ""),
        ("Kel'thas", ""),
        ("Lulu", ""),
        ("Ария", ""),
    ],
)
def test_names_that_cannot_be_a_characters(read, name, fault):
    [found] = read(f":Mage: Mage (1):\n:Mage: 1 {name}")
    assert (found.name, found.wanted, bool(found.name_fault)) == (name, True, bool(fault))
    assert fault in found.name_fault


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "\nsee you all there",
            ["looked for", "Raid-Helper", 'Line 2 is the first that was not understood: "see you all there"'],
        ),
        ("", ["The text is empty."]),
        (TEXTS["raid-helper.json"][:-40], ["cut short"]),
        (TABLE + "\nMage,Frost,Aria,1,2026,active" * 2001, ["at most 2000"]),
    ],
    ids=["chatter", "empty", "cut", "long"],
)
def test_a_refusal_names_the_cause(run, tmp_path, text, words):
    (tmp_path / "list.txt").write_text(text, "utf-8")
    status, out, error = run(tmp_path / "list.txt")
    assert (status, out) == (1, "")
    assert all(each in error for each in words)


def test_mangled_lists_are_read_or_refused(read):
    luck, pieces = random.Random(17), [*'\n\r\t\0,;:"()[]{}—', ":x:", " 7 ", "APP", "-- end --", TABLE]
    lines, named = [line for text in TEXTS.values() for line in text.splitlines(keepends=True)], 0
    for _ in range(600):
        text = luck.choice(list(TEXTS.values()))
        for _ in range(luck.randint(1, 6)):
            at = luck.randrange(len(text) + 1)
            text = text[:at] + luck.choice(luck.choice([pieces, lines])) + text[at + luck.choice([0, 1, 20]) :]
        with suppress(InputError):
            people = sign_ups.people(read(text))
            assert all(each.name.strip() and "\n" not in each.name for each in people), text
            named += bool(people)
    assert named > 300
