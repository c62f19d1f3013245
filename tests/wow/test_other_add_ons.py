"""Rolls as Total RP 3, Listener, DiceMaster's forks and forum logs print them."""

import json
import tomllib

import pytest

from rollkeeper.wow.chat import find_rolls
from tests.support import FIXTURES

PASTES = FIXTURES / "pastes"
SAMPLES = tomllib.loads((PASTES / "expected.toml").read_text(encoding="utf-8"))["rolls"]


def dice(text):
    return [(roll.who, roll.value, roll.high, bool(roll.doubt)) for roll in find_rolls(text)]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["file"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_samples_as_windows_saves_them(cli, tmp_path, sample, encoding):
    text = (PASTES / sample["file"]).read_text(encoding="utf-8")
    (log := tmp_path / "chat.txt").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    found = json.loads(cli("rolls", log, "--json")[1])["rolls"]
    assert [[roll[key] for key in ("who", "value", "low", "high")] for roll in found] == sample["rolls"]
    if "doubt" in sample:
        assert {"doubt" in roll for roll in found} == {sample["doubt"] == "all"}


@pytest.mark.parametrize(
    ("line", "who"),
    [
        ("TRP3:  Rolled 1x d20+3 and got 17.", "You"),
        ("[TRP3] Anne-Marie Vale rolled 1x d20 and got 14.", "Anne-Marie Vale"),
        ("TRP3: Jörg würfelt 1x w20-2 und erhält 12.", "Jörg"),
        ("TRP3: Élise a lancé 1x d20 et a obtenu 14.", "Élise"),
        ("TRP3: Ания бросил 1x d20+1 и ему выпало 15.", "Ания"),
        ("TRP3: |Hplayer:Fenn-Area52|h|Tdice:20|t Lord Fenn rolled |cffff99001x d20|r and got 14.|h", "Fenn"),
        ("[color=#33ff99]TRP3[/color]: Fenn rolled [color=#ff9900]1x d20[/color] and got 14. [21:04]", "Fenn"),
    ],
)
def test_total_rp_gives_the_natural_die_with_a_doubt(line, who):
    assert dice(line) == [(who, 14, 20, True)]


@pytest.mark.parametrize(
    ("line", "who"),
    [
        ("[<1m] Aria rolls 7 (1-20)", "Aria"),
        ("|cff05ACF829m|r |Hplayer:Aria-Area52|hLady Dawn|h rolls 7 (1-20)", "Aria"),
        ('[SPOILER="The log"][Size=3][I]12m [Aria] rolls 7 (1-20)[/I][/size]', "Aria"),
        ("[Quote] rolls 7 (1-20)", "Quote"),
        ("(Lore: Titans) Jean-Luc de Vries rolls 9 (D20+2)", "Jean-Luc de Vries"),
        ("Mary-McKay Vale rolls 7 (1-20)", "Mary-McKay Vale"),
    ],
)
def test_no_part_of_the_wrapping_is_taken_for_the_name(line, who):
    assert dice(line) == [(who, 7, 20, False)]


@pytest.mark.parametrize(
    "line",
    [
        "Cato-MoonGuard Aria rolls 20 (1-20)",
        "Anne-Marie grins and rolls 20 (1-20)",
        "[b]Cato-Area52[/b] rolls 20 (1-20)",
    ],
)
def test_an_emote_is_still_doubted(line):
    assert [doubted for *_, doubted in dice(line)] == [True]


@pytest.mark.parametrize(
    "line", ["[Raid] Cato: TRP3: Aria rolled 1x d20 and got 20.", "3m [b]Cato[/b] says: Aria rolls 20 (1-20)"]
)
def test_speech_that_quotes_a_roll_is_never_one(line):
    assert dice(line) == []


def test_a_line_counts_once_although_its_age_has_changed(battle):
    fight = battle("Aria party", "Bren party", "Cato party", start=False, live=True)("start")
    fight.paste("1m Aria rolls 50 (1-100)\n<1m Bren rolls 40 (1-100)")
    fight.paste("3m Aria rolls 50 (1-100)\n2m Bren rolls 40 (1-100)\n<1m Cato rolls 60 (1-100)")
    assert (fight.json["order"], fight.tray) == (["Cato", "Aria", "Bren"], [])


def test_whole_names_go_to_the_right_people(battle):
    names = ("Elowen Dawnmere", "Elowen Thistle", "Anne", "Anne-Marie Vale")
    fight = battle(*(f'"{name}" party' for name in names), start=False, live=True)("start")
    logged = [f"10/3 20:10:0{n}.100  {name} rolls {10 + n} (1-100)" for n, name in enumerate(names[:3])]
    assert fight.paste("\n".join([*logged, "Anne-Marie Vale rolls 13 (1-100)"])).json["order"] == list(names[::-1])


def test_a_logged_name_of_two_words_waits_if_its_first_word_is_someone_else(battle):
    fight = battle('"Elowen Thistle" party', "Elowen party", start=False, live=True)("start")
    assert fight.paste("10/3 20:10:01.100  Elowen Thistle rolls 99 (1-100)").tray == ["Elowen Thistle 99"]
