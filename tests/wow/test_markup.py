import pytest

from rollkeeper.app.game import exports
from rollkeeper.core.model.export_sheet import Slot
from rollkeeper.systems.wanderer.character import WandererCharacter
from rollkeeper.systems.wanderer.tables import TRAITS
from rollkeeper.wow.markup import preview


def shown(text, name="Name"):
    return preview(Slot(name, text, "", "", 2))


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("a <color=FF8800>b</color> c", ["a ", "#FF8800:b", " c"]),
        ("heals 2 HP, +1 HP, 2 hp", ["heals ", "white:2", "[health]", ", ", "green:+1", " HP, 2 hp"]),
        ("roll 1d20-2", ["roll ", "white:1d20", "red:-2"]),
        ("<*>x<rule><img>a/b</img> 3<AR>", ["[bullet]", "x", "[rule]", "[image]", " ", "white:3", "[armour]"]),
        ("a | b <b>c</b>", ["a | b <b>c</b>"]),
    ],
)
def test_markup_is_mirrored(text, runs):
    found = [f"[{r.symbol}]" if r.symbol else f"{r.colour}:{r.text}".lstrip(":") for r in shown(text).runs]
    assert ([each.removesuffix("\n\n") for each in found if each != "\n\n"], shown(text).warnings) == (runs, ())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("crits on 19-20", "long dash"),
        ("I <Taunt> them", "DiceMaster's own rule"),
        ("<color=red>x</color>", "six hex digits"),
        ("<color=FF0000>x", "never closed"),
        ("eat 3 Healthstones", "becomes an icon"),
        ("<secret1>x</secret1>", "still sent"),
        ("<img>x", "other half"),
        ("x" * 2500, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_text_that_would_be_spoilt_is_warned_of(text, words):
    [warning] = shown(text).warnings
    assert words in warning


def test_our_own_texts_come_through_plain():
    for slot in exports.sheet_of(WandererCharacter(traits=list(TRAITS))).slots:
        assert ([run.text for run in preview(slot).runs], preview(slot).warnings) == ([slot.rule], ())
