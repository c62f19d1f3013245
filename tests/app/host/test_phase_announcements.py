"""Call, Remind and Result when a side acts together, and the chain of one turn."""

import pytest

from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.app.host import announcements, recapping
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.share import chat, discord, html
from tests.support import PROFILES, environment

RAID = (
    *("Thalorien party traits=Assault", "Brénnagh party traits=Rally", "Catherine party traits=Heal", "Dovhakar party"),
    *(f"{name} party" for name in ("Elowenna", "Fenwicke", "Garrosk", "Halvard", "Isildrae", "Jorrund", "Kaelithra")),
    *("Lysandre party", "Morwenna party", "Nyxariel party"),
)
WARBAND = (
    '"Warlord Grukk" foes hp=10 marker=skull',
    '"Blackrock Grunt" x6 foes mob=yes hp=2 marker=cross',
    "Shaman foes",
)


@pytest.fixture
def phase(battle):
    def begin(*adds, system="wanderer"):
        return battle(*adds, start=False, live=True, system=system)("phases sides", "start")

    return begin


def result(fight, *bookmark):
    return " ".join(announcements.result_lines(fight.encounter, *bookmark))


def call(fight):
    return " ".join(announcements.call_lines(fight.encounter))


def remind(fight):
    return " ".join(announcements.remind_lines(fight.encounter))


@pytest.mark.parametrize(("dice", "most"), [("game", 3), ("app", 4)])
def test_fourteen_actions_fit_in_four_lines(phase, dice, most):
    fight = phase(*RAID, *WARBAND)(f"npc-dice {dice}", "hp Halvard -2", "Catherine: heal Halvard")
    for number, name in enumerate(add.split()[0] for add in RAID):
        if name in ("Brénnagh", "Catherine"):
            continue
        target = ("Warlord", '"Blackrock Grunt"', "Shaman")[number % 3]
        fight(f"{name}: {'assault' if name == 'Thalorien' else 'attack'} {target}")
        dice_left = [20] if name == "Elowenna" else []
        while owed := next(fight.state.owed_rolls(), None):
            roller = fight.state.name(owed[2].who)
            fight(f'roll "{roller}" {(dice_left or [15]).pop() if roller == name else 9}')
        if name == "Halvard":
            fight("inspire Halvard 19")
    lines = announcements.result_lines(fight("Brénnagh: rally").encounter)
    assert len(lines) <= most
    assert all(len(line.encode()) <= chat.LONGEST for line in lines)
    told = " ".join(lines)
    for words in (*(add.split()[0] for add in RAID), "with Assault", "uses Rally", "heals Halvard", "critical!"):
        assert words in told
    assert ("(Inspiration" in told, "Against {rt7}Blackrock Grunts (" in told, " down!" in told) == (True, True, True)
    assert (" v " in told) == (dice == "app")


def test_the_wording_of_a_phase(phase):
    fight = phase(
        "Aria party", "Brén party", "Cato party", "Dov party", "Chief foes marker=skull", "Rat x3 foes mob=yes hp=1"
    )
    fight(
        "Aria: chief 15 3",
        "Brén: chief 12 3",
        "Cato: Rat 15 3",
        "Dov: Rat 15 3",
        "add Wolf x2 foes mob=yes",
    )
    assert result(fight) == (
        "Round 1, Players' phase. Joining the battle: 2 Wolves. Against {rt8}Chief (3/5): Aria and Brén hit. "
        "Against Rats (1 of 3 standing): Cato hits Rat 1; Dov hits Rat 2. Rats 1 and 2 are down!"
    )


def test_a_result_outlasts_its_phase_an_undo_and_a_restart(phase):
    fight = phase("Aria party", "Brén party", "Gnoll foes")("Aria: gnoll 15 3")
    first = result(fight)
    both = result(fight("Brén: gnoll 3 9"))
    assert both == "Round 1, Players' phase. Against Gnoll (4/5): Aria hits; Brén misses."
    assert result(fight("next", "spread")) == both
    reopened = Encounter(fight.database, fight.encounter.id, environment(), live=True)
    assert announcements.result_lines(reopened) == [both]
    assert result(fight("roll Gnoll 14", "roll Aria 2")) == "Round 1, Foes' phase. Gnoll hits Aria. Health: Aria 4/5."
    assert result(fight(*["undo"] * 5)) == first
    assert result(fight("battle")) == ""


def test_struck_and_rerolled_results_are_left_out(phase):
    fight = phase("Aria party", "Brén party", "Cato party", "Gnoll foes hp=9")
    fight("Aria: gnoll 20 3", "Brén: gnoll 15 3", "inspire Aria 2", "Cato: attack gnoll", "hit")
    assert "Aria misses (Inspiration)" in result(fight)
    assert "Brén and Cato hit" in result(fight)
    assert "Cato" not in result(fight("strike"))
    assert "Against Gnoll (8/9)" in result(fight)


def test_a_struck_last_blow_takes_the_victory_with_it(phase):
    fight = phase("Aria party", "Brén party", "Gnoll foes hp=2")("Aria: gnoll 15 3", "Brén: gnoll 15 3")
    assert result(fight).endswith("Gnoll is down! The party has won.")
    assert "won" not in result(fight("strike"))


def test_a_counter_is_told_while_it_is_open_and_after(phase):
    fight = phase("Aria party", "Gnoll foes")("Aria: gnoll 1 11")
    assert "Gnoll outplays Aria" in result(fight)
    assert "Aria misses and is hit back." in result(fight("roll Gnoll 15", "roll Aria 3"))


def test_secrets_stay_secret(phase):
    fight = phase("Aria party", "Brén party", "Ogre foes hp=37", "Xarn foes marker=moon", "Rat x3 foes mob=yes")
    fight("Aria: ogre 15 3", "Brén: xarn 15 3", "check Aria Mind 12 secret=yes", "add Lurker foes hidden=yes")
    fight("conceal Xarn", 'conceal "Rat 3"', "npc-health vague")
    assert (
        result(fight) == "Round 1, Players' phase. Against Ogre (hurt): Aria hits. Against someone unseen: Brén hits."
    )
    assert call(fight("npc-health hidden", "next")) == "Round 1, Foes' phase! Acting: Ogre, Rats (2 of 2 standing)."


def test_names_stay_text(phase):
    fight = phase('"/quit {rt1}" party', '"|cff %t" foes')('"|cff %t" 15 3')
    told = [*announcements.result_lines(fight.encounter), *announcements.call_lines(fight("next", "spread").encounter)]
    assert [line for line in told if line.startswith("/") or any(sign in line for sign in ("|", "{", "%t"))] == []
    assert "/quit (rt1) hits" in told[0]


def test_the_calls_of_a_round(phase):
    fight = phase(
        "Aria party traits=Attacker", *RAID[3:8], "Chief foes marker=skull", "Rat x7 foes mob=yes marker=cross"
    )
    assert call(fight) == (
        "Round 1, Players' phase! Enemies: {rt8}Chief (5/5), {rt7}Rats (7 of 7 standing). Say your action and target, "
        "then roll. Aria: /roll 20 twice, highest counts. Everyone else: /roll 20."
    )
    fight("Aria: attack chief", "roll Aria 4", "Dovhakar: chief 15 3", "Elowenna: chief 15 3", "Fenwicke: chief 15 3")
    assert remind(fight) == (
        "Still waiting. Say what you do: Garrosk and Halvard. Roll attack (/roll 20 again, highest counts): Aria."
    )
    assert call(fight("cancel", "next", "spread")).endswith(
        "Roll defense (each time /roll 20 twice, lowest counts): Aria twice. "
        "Roll defense (each time /roll 20): Dovhakar twice, Elowenna, Fenwicke, Garrosk and Halvard."
    )


def test_a_duel_calls_its_players_by_name(phase):
    fight = phase("Aria party", "Brén red player=yes")("Aria: brén 15 3", "next")
    assert call(fight).startswith("Round 1, Red's phase! To act: Brén. Enemies: Aria (5/5).")
    assert result(fight("Brén: aria 15 3")) == "Round 1, Red's phase. Against Aria (4/5): Brén hits."


def test_initiative_says_what_to_type(battle):
    fight = battle(*RAID, "Gnoll foes", start=False, live=True)("start")
    assert call(fight) == "Roll initiative. Everyone: /roll 100."
    fight(*(f"roll {add.split()[0]} {number}" for number, add in enumerate(RAID[2:], 1)))
    assert remind(fight) == "Still to roll initiative. Thalorien and Brénnagh: /roll 100."


@pytest.mark.parametrize(
    ("system", "typed"),
    [("sonder", "/skillroll"), ("sdn", "/roll 10 twice"), ("sentius", "/roll 8 and /roll 6"), ("jorunis", "/roll 100")],
)
def test_every_system_is_called_and_told(battle, system, typed):
    script = next((PROFILES / system).glob("*.rk"))
    fight = battle(start=False, live=True, system=system)
    fight.encounter.folder = script.parent
    fight(*(line for line in script.read_text(encoding="utf-8").splitlines() if line.startswith("add ")))
    assert typed in call(fight("phases sides", "start"))
    first, *_, last = (c.name for c in fight.state.combatants.values())
    fight(f'attack "{last}"')
    while fight.state.exchanges:
        for line in ("auto", "resolve", "answer 2", "answer none", "answer Abdomen", "cancel"):
            try:
                fight(line)
                break
            except Refusal:
                continue
    assert result(fight).startswith(f"Round 1, Players' phase. Against {last}")
    assert system != "jorunis" or "(55/55, IP " in result(fight)  # A wound costs no Blood at once.
    assert f": {first} hits" in result(fight) or f": {first} misses" in result(fight)


def test_one_at_a_time_tells_the_chain_since_the_last_result(battle):
    fight = battle("Aria party traits=Assault", "Brén party", "Cato party", "Gnoll foes hp=9", live=True)
    fight("assault gnoll 20 4")
    told = announcements.bookmark(fight.encounter)
    whole = result(fight("15 3"))
    assert whole.startswith("Aria uses Assault on Gnoll.")
    assert ("(20 v 4)" in whole, "(15 v 3)" in whole) == (True, True)
    assert result(fight("gnoll 14 2")) == "Brén hits Gnoll (14 v 2). Gnoll has 6/9 HP. Next: Cato."
    since = result(fight, told)
    assert ("(20 v 4)" in since, "(15 v 3)" in since, "(14 v 2)" in since) == (False, True, True)
    assert "(19 v 4)" in result(fight("undo", "undo", "undo", "gnoll 19 4"), told)


def test_the_command_line(cli, tmp_path):
    (script := tmp_path / "a.rk").write_text(
        "system wanderer\nadd A party\nadd B foes\nphases sides\nstart\nb 15 3\nnext\nspread"
    )
    assert cli("board", script, "--as", "result") == (0, "Round 1, Players' phase. Against B (4/5): A hits.\n", "")
    called = "Round 1, Foes' phase! Acting: B (4/5). Roll defense (/roll 20): A.\n"
    assert cli("board", script, "--as", "call") == (0, called, "")


def test_boards_show_a_phase_and_a_mob_as_one(phase):
    fight = phase("Aria party", "Brén party", "Chief foes", "Rat x3 foes mob=yes hp=1")("Rat 15 3")
    board = PlayersView(fight.state).board(fight.encounter.system)
    assert chat.status(board) == ["Round 1, Players' phase: Aria 5/5; Brén 5/5; Chief 5/5; Rats 2 of 3"]
    assert chat.order(board) == ["Round 1 order: 1. >>Aria, Brén<< 2. Chief, Rats"]
    for text in (discord.messages(board)[0], html.page(board)):
        assert ("Rats" in text, "2 of 3" in text, "Rat 2" in text) == (True, True, False)


def test_the_recap_counts_a_phase_for_all_who_share_it(phase):
    fight = phase("Aria party", "Brén party", "Cato red player=yes", "Gnoll foes")
    fight("Aria: gnoll 15 3", "Brén: gnoll 15 3", "next", "add Dov red player=yes", "next", "remove Cato")
    people = {person.name: person for person in recapping.recap(fight.encounter.journal).people}
    assert {name: (each.turns, each.is_player) for name, each in people.items()} == {
        "Aria": (1, True), "Brén": (1, True), "Cato": (1, True), "Dov": (1, True), "Gnoll": (1, False),
    }  # fmt: skip
    assert people["Aria"].seconds == people["Brén"].seconds == 1.5
