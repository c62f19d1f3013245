import pytest

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Roll
from rollkeeper.wow import dice_commands


@pytest.mark.parametrize(
    ("typed", "command"),
    [("d20", "1d20"), ("d13476", "1d13476"), ("2D6 + 1", "2d6+1"), ("/dice 10d100−5", "10d100-5"), ("1d4+0", "1d4")],
)
def test_notation(typed, command):
    assert dice_commands.read(typed).command == f"/dice {command}"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("11d6", "1 to 10"), ("d1", "2 to"), ("d13477", "13,476"), ("d6+1+1", "not dice"), ("²d6", "not dice")],
)
def test_what_dicemaster_would_not_roll(typed, reason):
    with pytest.raises(Refusal, match=reason):
        dice_commands.read(typed)


@pytest.mark.parametrize(
    ("roll", "plain", "add_on"),
    [
        (Roll(1, "", 100), ["/roll"], ["/dice 1d100+3"]),
        (Roll(1, "", 20, 2, "advantage"), ["/roll 20"] * 2, ["/dice 2d20"]),
        (Roll(1, "", 10, 12, tally="sum"), ["/roll 10"] * 12, ["/dice 10d10", "/dice 2d10+3"]),
        (Roll(1, "", 13477), ["/roll 13477"], ["/roll 13477"]),
        (Roll(1, "", 8, 2, tally="sum", sizes=(8, 6)), ["/roll 8", "/roll 6"], ["/dice 1d8", "/dice 1d6+3"]),
    ],
)
def test_commands(roll, plain, add_on):
    assert [dice_commands.commands(roll, 3, dicemaster=each) for each in (False, True)] == [plain, add_on]
