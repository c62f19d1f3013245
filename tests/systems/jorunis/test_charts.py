"""Every chart here is made up."""

import random
from contextlib import suppress

import pytest

from rollkeeper.core.common.errors import Refusal
from rollkeeper.systems.jorunis import chart_files
from rollkeeper.systems.jorunis.charts import Charts

ATTACK = "chart,min,max,result,dice,note\nmelee,,49,miss,,\nmelee,50,99,hit,2,Touché\ngrapple,60,,hold,,\n"
LOCATION = "aim,min,max,location\nbody,1,50,Thorax\nbody,51,100,Upper Arms\n"
INJURY = "location,class,min,max,extra_ip,effects\nThorax,E,1,9,,none\nThorax,edge,10,,2,E3 B1\n"
ALL = "\n".join((ATTACK, LOCATION, INJURY))


@pytest.fixture
def charted(duel, tmp_path):
    def load(data=None):
        (path := tmp_path / "my charts.csv").write_bytes(data or ALL.encode())
        return duel()(f'charts "{path}"')

    return load


def test_with_charts_an_attack_is_one_line(charted):
    fight = charted()("ogre 60 41 47 9 11")
    [wound] = fight.of("Ogre")["wounds"]
    assert (wound["location"], wound["ip"], wound["bleed"], fight.state.exchanges) == ("Thorax", 9, 1, {})
    assert fight("aria 10 35").log[-1].endswith("Ogre misses Aria.")
    assert fight("grapple ogre 60 45").effects == {"Hold": ["Ogre"]}


def test_a_gap_is_asked_for_and_charts_outlast_a_battle(charted):
    fight = charted()("ogre 60 45")
    assert fight.json["questions"][0]["prompt"].startswith("Net 120")
    assert fight("2 77 9", "left").json["questions"][0]["prompt"].startswith("Upper Arms, edge, impact 14")
    assert Charts.of(fight("battle").state).location("body", 3) == "Thorax"
    assert "No charts" in fight("charts off").refused("charts off")


@pytest.mark.parametrize(
    "data",
    [
        ALL.encode("utf-8-sig"),
        ALL.replace(",", "\t").encode("utf-16"),
        ("sep=;\r\nMy charts;;\r\n\r\n" + ALL.replace(",", ";").replace("\n", "\r\n")).encode("cp1252"),
        ALL.replace("min,max", " Minimum , TO ").replace("extra_ip", "Extra IP").replace(",2,T", ",2d6,T").encode(),
        ALL.replace("51,100,Upper Arms", '51.0,00,"upper arm"').replace("\n", "\r").encode(),
        "\n".join(",".join(line.split(",")[::-1]) for line in ALL.splitlines()).encode(),
    ],
)
def test_files_as_people_save_them(charted, data):
    assert Charts.of(charted(data).state).stored == chart_files.read(ALL)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (ATTACK + "melee,99,120,hit,3,", "Row 5: Its range overlaps that of row 3"),
        (ATTACK + "melee,100,,hit,,\nmagic,1,2,miss,,", "Row 5: A hit needs.*Row 6: There is no chart"),
        (ATTACK + "missile,9,1,miss,,", "Row 5: min is 9"),
        (ATTACK + "missile,1.000,,miss,,", "Row 5: min must be a whole number"),
        (ATTACK + "missile,1,2,miss,,one,two", "Row 5: It has more cells"),
        (ATTACK.replace("Touché", '"Touché'), "Row 3: a double quote"),
        (LOCATION + "head,1,101,Skull\nhead,1,9,Skul", 'Row 4: max must be from 1 to 100.*Did you mean "Skull"'),
        (INJURY + "Face,P,1,2,,Z3", "Row 4: Z is not an effect"),
        (INJURY.replace("extra_ip", "extr_ip"), 'Did you mean "extra_ip"'),
        ("aim,min,location\n", "lacks max"),
        ("", "No header"),
        (LOCATION + "legs,1,1,Feet\n" * 5010, "at most 5000 rows"),
    ],
    ids=range(12),
)
def test_faults_are_reported_by_row(text, words):
    with pytest.raises(Refusal, match=words):
        chart_files.read(text)


@pytest.mark.parametrize("kind", chart_files.KINDS)
def test_a_template_is_blank(kind):
    with pytest.raises(Refusal, match="No row is filled in"):
        chart_files.read(chart_files.template(kind))


def test_a_template_may_be_filled_in_part():
    filled = chart_files.template("location").replace("head,,,", "head,1,,Skull")
    assert chart_files.read(filled) == {"location": [["head", 1, None, "Skull"]]}


def mangled(chance):
    text = list(ALL)
    for _ in range(chance.randint(1, 5)):
        place = chance.randrange(len(text))
        text[place : place + chance.randint(0, 3)] = chance.choice([*',;"\t\r\n\0-−#9²٣é ', "", "9" * 30, "min", "IP"])
    return "".join(text)


def test_a_mangled_file_is_read_or_refused():
    chance, read = random.Random(1), 0
    for _ in range(400):
        with suppress(Refusal):
            charts = Charts(chart_files.read(mangled(chance)))
            assert charts.location("body", 20) in (None, "Thorax", "Upper Arms")
            read += 1
    assert 0 < read < 400
