import pytest

from rollkeeper.wow import speech

KNOWN = {"Aria", "Anne", "Anne-Marie Vale", "Elowen", "Elowen Dawnmere", "Kel'Ra"}
LINK = "|Hplayer:Aria-Area52:12:RAID|h[|cff3fc7ebLady Aria|r]|h"


def read(line):
    found = speech.read(line, KNOWN.__contains__)
    return found.who, found.words


@pytest.mark.parametrize(
    "start",
    [
        "Aria:",
        "Aria says:",
        "Aria-Area52 yells:",
        "Aria-Area 52 says:",
        "Aria-Azjol-Nerub sagt:",
        "Aria dit :",
        "[Aria] whispers:",
        "[Raid] Aria:",
        "[R] [Aria]:",
        "[RL][80:Aria:2]:",
        "(P) Aria:",
        "[W From] [Aria]:",
        "[2. Trade - City] [Aria-Area52]:",
        "[03:27 PM] [Party Leader] [Aria]:",
        "15:27 [Raid Warning] Aria:",
        "12/25 20:01:02.345  |Hchannel:RAID|h[Raid Leader]|h Aria-Area52:",
        f"|cffff7f00[15:27:32] |Hchannel:raid|h[R]|h {LINK}:",
        "Aria",
        "Aria-Area52",
        "[Aria]",
        LINK,
    ],
)
def test_who_spoke(start):
    assert read(f"{start} attack skull") == ("Aria", "attack skull")


@pytest.mark.parametrize(
    ("line", "who", "words"),
    [
        ("[Raid] Elowen Dawnmere: rally", "Elowen Dawnmere", "rally"),
        ("Elowen Dawnmere lunges.", "Elowen Dawnmere", "lunges."),
        ("[R] Anne-Marie Vale: rally", "Anne-Marie Vale", "rally"),
        ("Kel'Ra's blade falls.", "Kel'Ra", "blade falls."),
        ("Aria turns to Anne: rally", "Aria", "turns to Anne: rally"),
        ("[Raid] Aria: Anne: rally", "Aria", "Anne: rally"),
        ("[Raid] Aria: [Raid] Anne: rally", "Aria", "[Raid] Anne: rally"),
        (r"Aria: |TInterface\TargetingFrame\UI-RaidTargetingIcon_8:0|t", "Aria", "{rt8}"),
        ("Aria: attack |T137007:0|t [15:27]", "Aria", "attack {rt7}"),
    ],
)
def test_names_and_words(line, who, words):
    assert read(line) == (who, words)


@pytest.mark.parametrize(
    "line",
    [
        "To Aria: rally",
        "[W To] [Aria]: rally",
        "[Raid] Elowen Nightsong: rally",
        "Elowen Nightsong lunges.",
        "Aria the Bold lunges.",
        "[R] Anne-Sophie Vale: rally",
        "[Raid] Zed: Aria: rally",
        "[Aria] Zed: rally",
    ],
)
def test_nobody_known_spoke(line):
    assert read(line)[0] == ""
