import re

from hypothesis import given
from hypothesis import strategies as st

from rollkeeper.app.host import announcements
from rollkeeper.core.ruleset.words import quote
from rollkeeper.share import chat, discord, html

AWKWARD = ["/logout", "<script>alert(1)</script>", "```@everyone", "|cffff0000%t", "$title"]


def assert_safe(line):
    assert 0 < len(f"/raid {line}".encode()) <= 255
    assert not re.search(r"^\s*/|[|\r\n]|%[tTfF]", line)


@given(st.lists(st.text("aя龍/|%t \n", max_size=400), max_size=5), st.text("aя/", max_size=200))
def test_any_text_makes_safe_chat_lines_and_loses_no_letter(pieces, call):
    lines = chat.pack(pieces)
    for line in filter(None, [*lines, chat.one_message(pieces, call)]):
        assert_safe(line)
    assert re.sub("[^aя龍]", "", "".join(lines)) == re.sub("[^aя龍]", "", "".join(pieces))


def test_a_full_raid_is_split_between_names(battle):
    cast = [f"Долгоеимя{letter}{n}" for letter in "абвг" for n in range(10)]
    board = battle(*(f'{name} party traits="Heal, Taunt, Rally"' for name in cast))("rally").board
    for lines, limit in ((chat.order(board), 255), (chat.status(board), 255), (discord.messages(board), 2000)):
        assert len(lines) > 1
        assert max(map(len, lines)) <= limit
        assert all(any(name in line for line in lines) for name in cast)


def test_names_stay_text(battle):
    board = battle(*(f"{quote(name)} party" for name in AWKWARD)).board
    for line in chat.order(board) + chat.status(board):
        assert_safe(line)
    [message], page = discord.messages(board), html.page(board)
    assert (message.count("```"), "@everyone" in message) == (2, False)
    assert ("<script>" in page, "&lt;script&gt;" in page, "$title" in page) == (False, True, True)


def test_the_result_line_says_who_is_next_or_who_rolls(battle):
    fight = battle("Aria party", "Brén party traits=Attacker", "Gnoll foes")

    def line():
        return announcements.result_line(fight.encounter.last_result(), fight.state, fight.encounter.system)

    fight("gnoll 17 4")
    assert line() == "Aria hits Gnoll (17 v 4). Gnoll has 4/5 HP. Next: Brén."
    fight("gnoll 20 4")
    assert line().endswith("Brén attacks again. Roll: Brén /roll 20 twice, highest counts; Gnoll d20.")


def test_a_long_result_breaks_between_entries(battle):
    fight = battle('Aria party traits="Attack All"', '"Blackrock Grunt" x19 foes')("attack all 19" + " 5" * 19)
    *lines, last = chat.pack(line.text for line in fight.encounter.last_result())
    assert {line[-2:] for line in lines} == {"),"}
    assert last.endswith("Blackrock Grunt 19 (4/5).")
