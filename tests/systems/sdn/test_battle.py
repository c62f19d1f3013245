import random
from contextlib import suppress

import pytest

from rollkeeper.app.host import announcements, recapping
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.play import exchanges
from rollkeeper.core.projections.players_view import PlayersView
from tests.support import PROFILES, chat_text


def prompts(fight):
    return [question["prompt"] for question in fight.json["questions"]]


def pending(fight, name="Ace"):
    return {each["number"]: each["note"] for each in fight.of(name)["complications"]}


def offers(fight):
    return {offer.label: offer.line for offer in fight.encounter.system.actions.offers(fight.state)}


def public(fight):
    return " ".join(PlayersView(fight.state).lines(line for step in fight.encounter.log for line in step.lines))


def test_names_alone_can_fight(battle):
    fight = battle("Ace party", "Goon x2 foes", system="sdn", start=False, live=True)("start", "5 6 2")
    assert (prompts(fight), fight.hp["Ace"]) == (["Mobility of Ace?", "Mobility of Goon 1 and Goon 2?"], None)
    assert (fight("4 2").json["order"], fight.turn) == (["Ace", "Goon 1", "Goon 2"], (1, "Ace"))
    assert prompts(fight("g2 2 9")) == ["Combat of Ace?"]
    assert prompts(fight("6")) == ["Level of Ace?"]
    assert prompts(fight("4", "6")) == ["Maximum Health of Goon 1 and Goon 2?"]
    assert "from 1 to 9999" in fight.refused("0")
    assert "from 1 to 9999" in fight.refused("answer 0")
    assert fight("12").hp == {"Ace": None, "Goon 1": 12, "Goon 2": 3}
    assert fight("undo").hp["Goon 1"] is None
    assert fight("set g2 hp=9", "resolve").board.rows[2].health == "dead"


def test_the_question_of_mobility_can_be_waved_away(battle):
    fight = battle("Ace party", "Goon foes mobility=1", system="sdn", start=False, live=True)
    fight("start", "5 6", "cancel", "next", "next")
    assert (fight.json["order"], prompts(fight)) == (["Goon", "Ace"], [])
    fight("add Late party", "1", "next")
    assert (fight("9").json["order"], fight.turn) == (["Late", "Goon", "Ace"], (2, "Ace"))


def test_a_latecomers_mobility_gives_nobody_a_second_turn(battle):
    fight = battle("Ace party mobility=1", "Goon foes mobility=1", system="sdn", start=False, live=True)
    fight("start", "9 2", "add Late party", "8", "next", "5")
    assert (fight.json["order"], fight.turn) == (["Late", "Ace", "Goon"], (1, "Late"))
    assert fight("next").turn == (1, "Goon")


def test_a_roll_call(duel):
    fight = duel("vigour=5", "", "Bo party vigour=2", "Cy party", "Di party", live=True)
    fight("call vigour +1", "set Di vigour=1", "2 3 2 9 4 4 9 9")
    assert "Passed: Ace Heroic, Bo Villainous." in public(fight)
    assert "Di falls short on Vigour: Failure, with 9 and 9 against T 2." in public(fight)
    assert prompts(fight) == ["Vigour of Cy?"]
    assert "Cy passes Vigour: Villainous, with 4 and 4 against T 5." in public(fight("4"))
    assert (list(pending(fight, "Bo")), list(pending(fight, "Cy")), fight.of("Ace")["actions"]) == ([1], [2], 1)
    assert pending(fight(offers(fight)["Bo declines"]), "Bo") == {}
    assert "no fresh" in fight("check Cy vigour", "9 9").refused("decline Cy")


def test_complications_are_kept_sprung_and_waived(duel):
    fight = duel()("goon 2 9 1", "keep the roof: it is on fire", "ace 1 9 1", "goon 1 9 1", "next")
    assert (pending(fight), pending(fight, "Goon")) == ({3: "", 1: "the roof: it is on fire"}, {2: ""})
    assert "roof" not in public(fight)
    assert "Choose from 1, 2 or 3" in fight.refused("spring 7")
    fight("battle", offers(fight)["#1 the roof: it i…"])
    assert public(fight).endswith("A complication for Ace: the roof: it is on fire.")
    assert 1 in pending(fight("strike"))
    assert offers(fight("waive all")) == {}
    assert "No complication" in fight.refused("spring")


@pytest.mark.parametrize("dice", ["2 9", "2 9 3"])
def test_sdn_6_declining_a_hit(duel, dice):
    fight = duel(goon="mobility=3 hp=6")(f"goon {dice}")
    fight(offers(fight)["Ace declines"])
    assert (fight.hp["Goon"], pending(fight), fight.state.exchanges, fight.of("Ace")["actions"]) == (6, {}, {}, 0)
    assert not any(recapping.recap(fight.encounter.journal).people[0].feats.values())
    assert "no fresh" in fight.refused("decline")


def test_a_heroic_result_cannot_be_declined(duel):
    assert "no fresh" in duel()("goon 1 1").refused("decline Ace")


def test_undo_strike_and_cancel(duel):
    fight = duel()
    before = fight.state.copy()
    assert fight("goon 2 9 3", "undo").state == before
    assert (fight("redo", "strike").hp["Goon"], pending(fight)) == (30, {})
    assert fight("ace 1 9", "cancel").of("Goon")["actions"] == 1


def test_a_hit_without_a_roll(duel):
    fight = duel()("goon", "hit")
    assert "already" in fight.refused("hit Goon")
    assert (fight("4").hp["Goon"], pending(fight)) == (23, {})
    assert fight("ace", "miss").hp["Ace"] == 10


def test_healing_damage_and_powers(duel):
    fight = duel("combat=6 hp=10 powers=Blink", "")("damage Ace 6", "use Blink free=yes", "heal ace 99")
    assert fight.log[-1] == "Ace heals themselves for 99. Ace has 10/10 Health, and is no longer Injured."
    assert fight("damage Goon 3", "8").hp["Goon"] == 5
    assert (fight("next", "next", "blink goon").log[-1], fight.of("Ace")["actions"]) == ("Ace uses Blink on Goon.", 0)


def test_npc_health_can_be_kept_from_the_players(duel):
    fight = duel(goon="mobility=3 hp=11")("npc-health hidden", "goon 2 9 3")
    assert "Injured" in " ".join(fight.log)
    assert not {"Injured", "11"} & set(public(fight).replace("/", " ").replace(".", " ").split())
    assert PlayersView(fight.state).board(fight.encounter.system).rows[1].supplies == []


def test_pasted_dice_and_the_recap(duel):
    fight = duel(live=True)("goon")
    fight.paste(f"{chat_text('Ace 1', 'Ace 1', sides=10)}\n{chat_text('Ace 3', sides=4)}")
    assert fight("Ace: heal goon 2").hp["Goon"] == 23
    ace = recapping.recap(fight.encounter.journal).people[0]
    assert (ace.feats, ace.rolls) == ({"hit": 1, "critical": 1, "heal": 1}, [(2, 11)])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("goon 11 2", "not on a d10"),
        ("goon 2 9 5", "not on a d4"),
        ("goon 9 9 3", "left over"),
        ("goon mod=x", "whole number"),
        ("goon range=3", 'no Attack key "range"'),
        ("ace", "themselves"),
        ("heal", "needs a target"),
        ("heal ace -2", "from 0 to"),
        ("vigour goon", "takes no target"),
        ("mod +1", "No attack or check"),
        ("set Goon defence=3", "follows an attribute"),
        ("set Goon hp=0", "from 1 to"),
        ("set Goon combta=2", 'Did you mean "combat"'),
        ("check Ace Luck", "no attribute"),
        ("damage Goon", "whole number"),
        ("move sideways", "no band"),
    ],
)
def test_refusals(duel, line, reason):
    assert reason in duel().refused(line)


def test_the_sample_battle_and_npcs(cli, duel):
    status, out, _ = cli("play", PROFILES / "sdn" / "bank-job.rk")
    assert (status, "Round 3: Slipstream's turn" in out) == (0, True)
    fight = duel(start=False)
    fight.encounter.bestiary.add_samples()
    assert fight("bring Doctor").of("Doctor Rust")["damage"] == "d6+4"


_LINES = (
    "{n}", "{n} {d} {d}", "{n} 1 {d} {d}", "{d}", "{d}", "{d} {d}", "answer {x}", "auto", "auto", "resolve", "resolve",
    "next", "cancel", "hit", "miss", "decline", "decline {n}", "spring", "keep x", "waive", "mod {x}", "heal {n} {x}",
    "damage {n} {d}", "hp {n} -{d}", "hp {n} +{d}", "vigour", "move", "undo", "redo", "strike", "strike {d}",
    "call combat", "call close", "check {n} mobility secret=yes", "set {n} combat={x}", "set {n} mobility=?",
    "set {n} hp=?", "set {n} hp={d}", "set {n} level=?", "set {n} defence=vig", "remove {n}", "add {n} foes",
    "add {n} party", "start", "start now", "initiative {n}", "battle wounded", "delay", "turn {n}", "away {n}",
    "back {n}", "{n}: {n}", "! {n}", "rule halving down", "adv {n}",
)  # fmt: skip


@pytest.mark.parametrize("seed", range(6))
def test_random_commands_raise_nothing_but_refusals(duel, seed):
    chance, fight = (
        random.Random(seed),
        duel("", "combat=7 mobility=1 hp=9", "Bo party", "Imp x2 foes", live=seed % 3 > 0),
    )
    system = fight.encounter.system
    for _ in range(250):
        line = chance.choice(_LINES)
        while "{" in line:
            line = line.replace("{n}", chance.choice(("Ace", "Goon", "Bo", "i1", "i2")), 1)
            line = line.replace("{d}", str(chance.randint(1, 6)), 1).replace("{x}", str(chance.randint(-1, 9)), 1)
        with suppress(Refusal):
            fight(line)
        state = fight.state
        shown = [*state.stack, *([state.last.exchange] if state.last and state.last_is_fresh else [])]
        assert all(exchanges.summarise(state, system, each).title for each in shown)
        assert all(offer.line for offer in system.actions.offers(state))
        assert all(0 <= meter.value <= meter.maximum for c in state.combatants.values() for meter in c.meters.values())
        assert len(fight.board.rows) == len(fight.json["combatants"])
    with suppress(Refusal):
        announcements.call_lines(fight.encounter)
    assert fight.encounter.journal.state_at(fight.encounter.journal.cursor) == fight.state


@pytest.mark.parametrize("lines", [["late 9 9 4"], ["late 1 1 4 1"], ["set Late mobility=4"]])
def test_a_latecomers_mobility_counts_however_it_is_learnt(battle, lines):
    fight = battle("Ace party combat=6 mobility=3", "Goon foes mobility=3", system="sdn", start=False, live=True)
    fight("start", "9 5", "add Late foes hp=9", "6")
    assert fight.json["order"] == ["Ace", "Goon", "Late"]
    assert (fight(*lines).json["order"], fight("next").turn) == (["Ace", "Late", "Goon"], (1, "Late"))


def test_a_result_from_the_last_battle_cannot_be_declined(duel):
    fight = duel()("combat 5 5", "Goon: combat 4 4", "battle")
    assert "no fresh Villainous" in fight.refused("decline")
    assert len(fight.of("Ace")["complications"]) == 1


def test_declining_keeps_what_was_answered(duel):
    goon = duel(goon="mobility=3")("goon 2 9 3 12", "decline").of("Goon")
    assert (goon["hp"], goon["max_hp"]) == (12, 12)


def test_declining_a_secret_check_is_secret(duel):
    fight = duel("combat=11 mobility=3", live=True)
    while not fight.of("Ace")["complications"]:
        fight("check Ace combat secret=yes")
    assert [line.secret for line in fight.encounter.enter("decline")] == [True]
