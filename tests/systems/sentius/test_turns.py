import json
import random
from contextlib import suppress

import pytest

from rollkeeper.app.host import announcements
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.events import Tallied
from rollkeeper.core.play import exchanges
from rollkeeper.core.ruleset import reference
from rollkeeper.systems.sentius.character import SentiusCharacter
from rollkeeper.systems.sentius.odds_form import FORM
from rollkeeper.systems.sentius.system import SYSTEM
from rollkeeper.systems.sentius.tables import RULES
from tests.support import PROFILES, chat_text

BUGGY = "Buggy foes vehicle=ground"


@pytest.mark.parametrize(
    ("ada", "grub", "first"),
    [
        ("Quickness=Master", "initiative-bonus=1", "Grub"),
        ("Intuition=Master", "Quickness=Professional", "Grub"),
        ("Agility=Master", "Intuition=Professional", "Grub"),
        ("", "Agility=Professional", "Grub"),
        ("", "", "Ada"),
    ],
)
def test_the_tie_chain(duel, ada, grub, first):
    assert duel(ada, grub, start=False)("start", "roll Ada 5", "roll Grub 5", "resolve").turn == (1, first)


def test_players_win_a_tie_with_npcs_and_nobody_rolls_again(duel):
    fight = duel("npc=yes", "", "Cy party", start=False)("start", "roll Ada 5", "roll Grub 5", "roll Cy 5", "resolve")
    assert fight.json["order"] == ["Cy", "Ada", "Grub"]


@pytest.mark.parametrize(("rules", "first"), [([], "Ada"), (["initiative add-bonus"], "Grub")])
def test_sen_4_the_initiative_bonus(duel, rules, first):
    fight = duel("", "initiative-bonus=3", start=False, rules=rules)
    assert fight("start", "roll Ada 6", "roll Grub 4", "resolve").turn == (1, first)


def test_the_standing_roll_again_each_round(duel):
    fight = duel("", "", "Imp foes")("hp Imp -9", "next", "next")
    assert (fight.turn, list(fight.json["waiting"])) == ((2, None), ["Ada", "Grub"])
    assert fight("roll Ada 1", "roll Grub 2", "resolve").json["order"] == ["Grub", "Ada", "Imp"]


def test_sen_5_an_ambush(duel):
    fight = duel("", "", "Imp foes", start=False)("ambush Imp Grub")
    assert (fight.turn, fight("next").turn) == ((0, "Imp"), (0, "Grub"))
    assert (fight("next").turn, len(fight.json["waiting"])) == ((1, None), 3)


def test_sen_5_morale(duel):
    assert duel("", "health=d4")("round 2", "next").json["waiting"] == {}
    assert duel("", "health=d4", rules=["morale equal"])("round 3", "next", "4").of("Grub")["down"] is None
    fight = duel("", "", "Hound party npc=yes grit=d4 health=d4")("round 3", "bolster 8 4", "! bolster 4 4")
    assert fight.effects == {"Critical bolster": ["Hound"]}
    assert (fight("next", "6", "next").owed("Hound"), fight("4").effects) == (([4], 0), {})
    fight.next_round()("next", "1", "next", "4")
    assert [fight.of("Hound")["down"], fight("strike").of("Hound")["down"]] == ["fled", None]


def test_a_short_form_never_skips_morale(duel):
    assert "morale comes first" in duel()("round 3", "aim", "move").refused("ada 3 3")


def test_two_actions_and_their_limits(duel):
    fight = duel('weapons="Other 2, Bow, Crossbow"')("move")
    assert "only once" in fight.refused("move")
    assert all("both actions" in fight.refused(line) for line in ("run", "reload"))
    assert "no actions left" in fight("grub 1 1").refused("use Aim")
    assert "only twice" in fight("adjust Ada Actions +2", "grub 1 1").refused("grub")
    assert (fight("next", "run 4").said("runs up to 11"), fight.of("Grub")["actions"]) == (True, 0)


def test_a_dodge_ends_as_the_next_turn_starts(duel):
    assert duel()("dodge 4 3").effects == {}
    fight = duel()("dodge 4 4", "next")
    assert (fight.of("Ada")["ranged_defense"], fight.next_round().of("Ada")["ranged_defense"]) == (11, 10)


def test_sen_15_a_grab(duel):
    assert duel()("grab grub 3 3 3 4").effects == {}
    fight = duel()("grab grub 3 3 3 3", "next")
    assert "cannot move" in fight.refused("move")
    fight("ada 1 1").next_round()("maintain", "round 1").next_round()("trip 1 1 8 6", "round 1").next_round()
    assert fight("round 1", "trip 8 6 1 1").effects == {"Grabbed": ["Grub"], "Prone": ["Grub"]}
    assert fight.next_round()("next").effects == {"Prone": ["Grub"]}
    assert duel()("grab grub 3 3 3 3", "shove 3 3 3 3").effects == {}


def test_sen_15_disarm(duel):
    fight = duel()("disarm grub 3 3 3 3", "grub 1 1", "next")
    assert (fight.dice("Grub"), "is disarmed" in fight.refused("ada")) == ((2, 8, 8), True)
    assert fight("change weapon", "ada").owed("Grub") == ([8, 6], 4)


def test_support_helps_one_check(duel):
    fight = duel("", "", "Cy party")("support cy bonus=2 4 4", "check Cy Melee")
    assert fight.owed("Cy") == ([8, 6], 6)
    assert fight("roll Cy 1 1", "resolve").effects == {}


def test_sen_18_long_tasks(duel):
    fight = duel()("move", "channel grub points=13 wounds=3")
    assert fight.said("2 actions to go")
    assert fight.next_round()("channel 5 5 2").dice("Grub") == (2, 8, 6)
    fight = duel()("pick lock levels=1", "disarm trap levels=2")
    assert (fight.said("finishes picking the lock"), fight.said("disarming the trap, with 1 action")) == (True, True)


def test_sen_19_rolls_repeat_and_a_rescue_saves(duel):
    fight = duel("Endurance=Untrained", "vehicle=ground")("dive Ada")
    for _ in range(6):
        fight.next_round()
    fight("next", "4 4").next_round()("next", "1 1", "rescue Ada").next_round().next_round()
    assert (fight.of("Ada")["down"], fight.effects) == (None, {})


def test_sen_20_a_skipped_drive_or_swim_only_warns(duel):
    fight = duel("", "", BUGGY)("ride Grub Buggy driver", "effect Ada Swimming").next_round()
    assert (fight.said("Ada did not Swim"), fight.said("Grub did not Drive")) == (True, True)
    assert not duel()("dive Ada", "swim", "next").said("did not")


def test_sen_20_a_failed_armor_check_and_the_crash(duel):
    fight = duel("", "", BUGGY)("ride Grub Buggy driver", "Grub: drive", "Grub: ada")
    assert fight.owed("Grub") == ([10, 6], 2)
    fight("miss", "buggy 3 3 2 5 5")
    assert fight.asks() == ["Does Buggy pass the Crash Check?"]
    assert "speed" in fight("fails").refused("-1")
    fight("41", "both", "2 5 1 1")
    assert (fight.dice("Buggy"), fight.dice("Grub"), list(fight.effects)) == ((1, 6, 6), (2, 8, 4), ["Driving"])


def test_an_aircraft_must_move(duel):
    assert duel("", "vehicle=aircraft")("next", "move", "next").asks() == []
    assert duel("", "vehicle=aircraft")("next", "next").asks() == ["Does Grub pass the Crash Check?"]


@pytest.mark.parametrize(("sea", "bonus"), [("small", 2), ("Colossus 5", 2), ("large 1", 3), ("large", 4)])
def test_ships(duel, sea, bonus):
    fight = duel()(f"ship {sea}", "run")
    assert fight.owed("Ada")[1] == bonus
    assert fight("8 6 3").said("runs up to 10")
    assert fight("next", "move deck=no").said("Grub moves up to 7")


@pytest.mark.parametrize(
    ("asked", "dice", "result"),
    [
        ("Melee", "8 4", "16, a critical."),
        ("Melee difficulty=sheer", "8 3", "12, a success"),
        ("Strength -1", "5 3", "9, a failure"),
        ("stamina shift=+1", "1 1", "8, a critical failure"),
    ],
)
def test_checks(duel, asked, dice, result):
    assert duel()(f"check Ada {asked}", f"roll Ada {dice}", "resolve").said(result)


def test_wounds_that_carry_over(duel):
    fight = duel()("next", "ada 6 4 1 1 1")
    assert [fight(line).dice("Ada") for line in ("battle wounded", "battle")] == [(1, 6, 4), (2, 8, 8)]


def test_names_alone_can_fight_and_are_asked_once(battle):
    fight = battle("Ada party", "Rat x2 foes", system="sentius", start=False, live=True)
    fight("start", "set Ada initiative=d6")
    assert fight.json["waiting"]["Ada"]["dice"] == [6]
    fight("6 2 1", "r1", "blade 3", "expert", "3 3")
    assert "from 0 to 99" in fight.refused("-4")
    fight("10 1", "d6", "5 5", "d4", "1")
    assert fight.of("Rat 1")["down"] == "dead"
    assert fight("r2 3 3 5 5 1").json["winner"] == "party"


def test_one_answer_serves_all_in_a_blast(battle):
    fight = battle('Ada party weapon="Grenade 4"', "Rat x2 foes defense=9 ar=0", system="sentius", start=False)
    fight("start now", "r1 also=r2 total=10", "d4", "1 1")
    assert fight.json["winner"] == "party"


def test_the_samples(cli):
    status, out, _ = cli("play", *(PROFILES / "sentius").glob("*.rk"), "--json")
    state = json.loads(out)
    assert (status, state["round"], state["turn"], state["waiting"], state["winner"]) == (0, 3, "Ilse", {}, None)


def test_the_sample_npcs_need_no_questions_to_fight(duel):
    fight = duel(start=False)
    fight.encounter.bestiary.add_samples()
    fight("bring Raider x2", "bring Warden", "bring Scrap", "bring Ash", "start now")
    for handle in ("r2", "warden", "scrap", "ash"):
        fight(f"{handle}: ada")
        assert (fight.asks(), fight("miss", f"grub: ! {handle} total=30").asks()) == ([], [])
        while fight.state.blocking:
            fight("cancel")
    assert fight.dice("Warden Frame") == (3, 10, 10)


def test_hits_criticals_and_luck_reach_the_recap(duel):
    fight = duel()("grub 6 4")
    assert SYSTEM.dice.luck(fight.state.last.exchange.rolls[0]) == (10, 8)
    events = [event for entry in fight.encounter.log[-1].entries for event in entry.events]
    assert [event.feat for event in events if isinstance(event, Tallied)] == ["hit", "critical"]
    assert SYSTEM.dice.luck(fight("5 5").state.last.exchange.rolls[0]) is None


def test_the_reference_has_every_ruling_and_switch():
    articles = {each.ruling: each.text for each in reference.articles(SYSTEM)}
    assert {f"SEN-{number}" for number in range(1, 21)} <= set(articles)
    assert all(switch.name in articles[switch.ruling] for switch in SYSTEM.switches)


@pytest.mark.parametrize("seed", range(4))
def test_random_commands_raise_nothing_but_refusals(duel, seed):
    dice = random.Random(seed)
    others = ("Cy party npc=yes weapons=Plasma", 'Jet foes vehicle=aircraft weapons="Missile 7; Slug, ROF 2"')
    fight = duel('weapons="Blade 3; Ion"', "cybernetic=d4", *others, start=False, live=bool(seed % 2))
    fight("add Rat x2 foes", "add Zed party")
    options = [
        "at=head",
        "at=legs",
        "also={who}",
        "total={n}",
        "shots=2",
        "subdual=yes",
        "points={n}",
        "levels=3",
        "wounds={n}",
    ]
    lines = [
        *["{who} {option}", "{who}", "{action}", "{action} {who}", "{action} {option}", "next", "start now"] * 3,
        *("{who}: {action} {who} {option}", "! {action} {who}", "! next", "{n}", "{n} {n}", "total {n} critical"),
        *("hit", "miss", "cancel", "undo", "strike", "modify shift=-1", "adv {who}", "hp {who} +2", "hp {who} -1"),
        *("ambush {who} {who}", "ride {who} Jet driver", "ride {who} off", "crash {who}", "crash {who} 45"),
        *("dive {who}", "surface all", "rescue {who}", "ship small {n}", "ship off", "wound {who} {who} {n}"),
        *('effect {who} "{effect}"', 'buff Odd {who} {who} like="{effect}"', "check {who} Athletics", "round 9"),
        *(
            "set {who} health= defense= weapons=",
            "set {who} health=d12 ar=1 armor=d4",
            "rule ladder long",
            "rule ladder short",
        ),
        *("remove {who}", "add Rat x1 foes", "away {who}", "back all", "turn {who}", "delay", "initiative {who}"),
    ]
    done = 0
    for _ in range(350):
        line, state = dice.choice(lines), fight.state
        if state.exchanges and dice.random() < 0.55:
            asked = next((q for q in state.stack[0].questions if q.owed), None)
            line = f"answer {dice.choice(asked.choices or ['{n}'])}" if asked else "auto"
            line = "resolve" if exchanges.ready(state) else line
        line = line.replace("{option}", dice.choice(options))
        while "{who}" in line:
            name = dice.choice([each.name for each in state.combatants.values()] or ["Nobody"])
            line = line.replace("{who}", f'"{name}"', 1)
        words = {"action": dice.choice(list(RULES.actions)), "effect": dice.choice(list(RULES.conditions))}
        with suppress(Refusal):
            fight(line.format(n=dice.randint(-1, 14), **words))
            done += 1
        state = fight.state
        for exchange in [*state.stack, *([state.last.exchange] if state.last_is_fresh else [])]:
            assert exchanges.summarise(state, SYSTEM, exchange).title
        assert all(0 <= t.value <= t.maximum for row in fight.board.rows for t in row.trackers)
        assert all(offer.line for offer in SYSTEM.actions.offers(state))
    assert done > 100


def test_an_unknown_initiative_die_is_never_made_up(battle):
    fight = battle("Ada party", "Rat x2 foes", system="sentius", start=False, live=True)("start")
    assert all(map(fight.refused, ("auto npcs", "auto")))
    assert "d12" not in " ".join(announcements.call_lines(fight.encounter))
    assert [offer.line for offer in SYSTEM.actions.offers(fight.state)] == ["set Ada", 'set "Rat 1"']
    fight.paste(chat_text("Ada 3", sides=8))("set r1 initiative=d4", "set Ada initiative=d8")
    assert {name: owed["dice"] for name, owed in fight.json["waiting"].items()} == {"Rat 1": [4], "Rat 2": [4]}
    assert fight("auto npcs").state.order


@pytest.mark.parametrize("live", [False, True])
def test_a_roll_call_asks_for_unknown_ranks(battle, live):
    fight = battle("Ada party Melee=Master", "Bo party", "Cy party", system="sentius", start=False, live=live)
    assert list(fight("call Melee -1").json["waiting"]) == ["Ada"]
    fight("roll Ada 1 1", "resolve", "answer Expert", "answer Untrained", "resolve")
    owed = {name: (each["dice"], each["bonus"]) for name, each in fight.json["waiting"].items()}
    assert owed == {"Bo": ([6, 6], 5), "Cy": ([12, 6], -1)}
    assert fight("cancel", "check Bo Melee").json["waiting"]["Bo"]["bonus"] == 6


def test_a_secret_check_stays_secret_after_asking_for_the_rank(battle):
    fight = battle("Rat x2 foes", system="sentius", start=False, live=True)("check r1 Melee secret=yes")
    lines = fight("answer Expert").encounter.enter("resolve")
    assert [line.secret for line in lines if line.tone == "result"] == [True]
    assert fight("check r2 Bow rank=Master").json["waiting"]["Rat 2"]["dice"] == [4, 6]


@pytest.mark.parametrize(("secrecy", "call"), [("exact", "Roll: Grub d8."), ("vague", "Roll: Grub Health die.")])
def test_the_call_for_a_health_roll_follows_npc_health(duel, secrecy, call):
    fight = duel()("grub 3 3 5 5", f"npc-health {secrecy}")
    assert announcements.call_lines(fight.encounter) == [call]


def test_an_aircraft_that_had_no_turn_does_not_fall(duel):
    assert duel("", "vehicle=aircraft")("away Grub", "next").asks() == []
    fight = duel()("next", "add Jet foes vehicle=aircraft", "roll Jet 12", "resolve", "next")
    assert (fight.turn, fight.asks()) == ((2, None), [])
    assert not duel()("effect Grub Swimming", "away Grub", "next").said("did not")


def test_nobody_keeps_hold_of_the_fallen(duel):
    assert "nobody grabbed" in duel()("grab grub 3 3 3 3", "hp Grub -9").refused("maintain")


def test_later_shots_outlast_the_first_target(duel):
    fight = duel('weapons="Slug, ROF 2"', "", "Imp foes", "Cy party")
    assert "on Ada's side" in fight.refused("grub also=Cy")
    assert fight("grub also=Imp", "remove Grub", "3 3").said("Ada hits Imp")


def test_striking_a_ship_a_rescue_or_a_drowning(duel):
    assert duel()("ship small", "strike", "move").json["waiting"] == {}
    assert duel("", "health=d4")("round 3", "next", "6", "rescue Grub", "strike").of("Grub")["down"] == "fled"
    fight = duel("Endurance=Untrained", "vehicle=ground")("dive Ada")
    for _ in range(6):
        fight.next_round()
    fight("next", "1 1", "rescue Ada", "strike")
    assert (fight.of("Ada")["down"], fight.effects) == ("unconscious", {"Underwater": ["Ada"]})
    assert fight.next_round()("next").of("Ada")["down"] == "dead"
    assert fight("strike").of("Ada")["down"] == "unconscious"


def test_the_odds_form_takes_all_that_a_sheet_says():
    shooter = SentiusCharacter(skills={"Firearm": "Professional"}, weapons=["Particle, AP 2"])
    target = SentiusCharacter(melee_defense=10, health_die=8, cybernetic_die=4, armor_rating=4, heavy_armor=2)
    given = {each.key: each.default for each in FORM.options}
    given |= {**FORM.of_character(shooter, 0), **FORM.of_character(target, 1)}
    assert (given["ar"], list(FORM.figures(given)["steps_lost"])) == (6, ["0", "1", "2", "3"])


def test_a_short_form_after_the_last_turn_says_how_the_next_round_begins(duel):
    fight = duel(live=True)("next", "attack Ada", "miss", "attack Ada", "miss")
    assert "Type `next`, and roll initiative" in fight.refused("grub 3 3")
