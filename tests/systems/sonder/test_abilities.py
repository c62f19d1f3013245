import json
import random

import pytest

from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.play import exchanges
from rollkeeper.systems.sonder.tables import UNIVERSAL
from tests.support import PROFILES, environment

ROUND = ("next", "next")
DUAL = "weapon=Daggers offhand=Rapier"


def dcs(fight):
    return [owed["dc"] for owed in fight.json["waiting"].values()]


def offered(fight):
    return [offer.label for offer in fight.encounter.system.actions.offers(fight.state)]


def test_sprint_renews_and_a_third_in_a_row_brings_slowed(duel):
    fight = duel()("use Sprint", *ROUND, "use Sprint", *ROUND, "use Sprint")
    assert (fight.of("Brén")["speed"], list(fight.effects)) == (10, ["Sprint"])
    assert "while Slowed" in fight(*ROUND).refused("use Sprint")
    assert (fight.of("Brén")["speed"], fight("next").effects) == (5, {})
    assert "Slowed" not in duel()("use Sprint", *ROUND, "use Sprint", *ROUND, *ROUND, "use Sprint", "next").effects


def test_disengage(duel):
    fight = duel()(*ROUND, "use Disengage", "move")
    assert "has disengaged" in fight.refused('react Ogre "Attack of Opportunity" Brén')
    assert "Action is spent" in fight.refused("use Disengage")
    assert offered(fight) == ["Ogre: Reposition on Brén"]


def test_grapple(duel):
    assert "reaches 1" in duel().refused("use Grapple Ogre distance=2")
    assert duel()("grapple ogre 1 2").of("Ogre")["speed"] == 5
    fight = duel("weapon=Maul")("use Grapple Ogre distance=1")
    assert dcs(fight) == [6, 6]
    assert fight("2 2", "next", "use Sprint").of("Ogre")["speed"] == 0
    assert "speed is 0" in fight.refused("move")


def test_inspiration(duel):
    fight = duel("", "weapon=Sword", "Cato party weapon=Sword")
    for line, reason in (("Ogre", "not Brén's ally"), ("Brén", "not oneself"), ("Cato distance=16", "reaches 15")):
        assert reason in fight.refused(f"use Inspiration {line}")
    fight("inspiration cato 3", *ROUND, "ogre 1 1")
    assert (fight.hp["Ogre"], fight.effects) == (20, {})
    for _ in range(2):
        assert "turn 4" in fight("next").refused("use Inspiration Cato")
        fight(*ROUND)
    assert fight("next", "use Inspiration Cato with=Performance").json["waiting"]["Brén"]["dice"] == 2


def test_sneak_attack_in_melee_ignores_armour_and_starts_combat(duel):
    fight = duel("weapon=Sword", "armour=Plate", start=False)
    assert "needs Stealth" in fight.refused("Brén: use Sneak Attack Ogre")
    assert "is aware" in fight("Brén: use Sneak").refused("Brén: use Sneak Attack Ogre aware=yes")
    fight("Brén: sneak attack ogre 3")
    assert (fight.hp["Ogre"], fight.effects, {each["for"] for each in fight.json["waiting"].values()}) == (
        16,
        {},
        {"initiative"},
    )
    assert "only before combat" in fight("start now", "effect Brén Stealth").refused("use Sneak Attack Ogre")
    failed = duel(start=False)("Brén: use Sneak", "Brén: sneak attack ogre 0")
    assert (failed.hp["Ogre"], len(failed.modes)) == (24, 2)


@pytest.mark.parametrize(
    ("successes", "hp", "keeping", "effects"), [(2, 22, "2 2", {"Stealth": ["Brén"]}), (9, 20, "1 2", {})]
)
def test_a_ranged_sneak_attack_meets_armour_is_capped_and_may_keep_stealth(duel, successes, hp, keeping, effects):
    fight = duel("weapon=Longbow", "armour=Plate", start=False)(
        "Brén: use Sneak", f"Brén: sneak attack ogre {successes}", keeping
    )
    assert (fight.hp["Ogre"], fight.effects, len(fight.modes)) == (hp, effects, 2)


@pytest.mark.parametrize(("notice", "rolling"), [("2 2", ["Brén"]), ("1 2", ["Brén", "Ogre"])])
def test_a_target_who_notices_defends_as_usual(duel, notice, rolling):
    assert list(duel(start=False)("Brén: use Sneak", "Brén: use Sneak Attack Ogre notice=yes", notice).modes) == rolling


def test_disarm(duel):
    assert "holds no weapon" in duel("", "").refused("use Disarm Ogre")
    for then, held in (("take", ["Sword"]), ("fling", [])):
        fight = duel("")("use Disarm Ogre", f"answer {then}", "2 1")
        assert (fight.of("Brén")["held"], fight.of("Ogre")["held"]) == (held, [])
    assert fight("next", "use Draw Weapon").of("Ogre")["held"] == ["Sword"]


def test_shove(duel):
    assert "reaches 1" in duel().refused("use Shove Ogre distance=3")
    assert "back 3 blocks" in duel()("shove ogre 2 2").log[-1]
    assert "does not work" in duel()("shove ogre 1 2").log[-1]


def test_feint(duel):
    fight = duel()("feint ogre 2 1", "attack Ogre")
    assert dcs(fight) == [6, 7]
    assert dcs(fight("miss", "! attack Ogre")) == [6, 6]
    assert dcs(duel("weapon=Daggers")("feint ogre 2 1", "attack Ogre with=Ranged")) == [6, 6]
    assert duel()("feint ogre 2 1", "next").effects == {}
    assert "already been feinted" in duel()("feint ogre 0 3", *ROUND).refused("use Feint Ogre")
    assert duel()("use Feint Ogre", "cancel", "use Feint Ogre").modes
    assert "reaches 2" in duel().refused("use Feint Ogre distance=3")


def test_sneak(duel):
    cast = ("", "", "Wolf foes")
    fight = duel(*cast)('use Sneak watchers="Ogre, Wolf" distance=5')
    assert (dcs(fight), fight("2 1 3").effects) == ([8, 6, 6], {})
    assert duel(*cast)('use Sneak watchers="Ogre, Wolf"', "2 1 2", *ROUND * 3).effects == {"Stealth": ["Brén"]}
    fight = duel()("next", "brén 0 3", "next")
    assert "attacked within the last round" in fight.refused("use Sneak")
    assert fight(*ROUND, "use Sneak").effects == {"Stealth": ["Brén"]}


def test_draw_weapon(duel):
    assert "cannot be put away" in duel()("ogre 1 1").refused("use Draw Weapon weapon=Maul")
    assert "two light" in duel().refused("use Draw Weapon offhand=Daggers")
    assert "Say what is drawn" in duel().refused("use Draw Weapon")
    fight = duel()("use Draw Weapon weapon=Maul", "adjust Brén bonus +1")
    assert "already drawn" in fight.refused("use Draw Weapon weapon=Shield")
    assert dcs(fight("attack Ogre")) == [5, 6]


def test_attack_of_opportunity(duel):
    strike = 'react Ogre "Attack of Opportunity" Brén'
    fight = duel("weapon=Daggers", "weapon=Spear", "Wolf foes")
    assert "before their first turn" in fight.refused(strike)
    assert not [label for label in offered(fight("next", *ROUND)) if "Opportunity" in label]
    assert "Ogre: Attack of Opportunity on Brén, if they left or entered range 3" in offered(fight("move"))
    assert "neither leaves" in fight.refused(f"{strike} from=1 to=3")
    assert fight(f"{strike} from=5 to=3", "3 1").hp["Brén"] == 20
    assert "Reaction is spent" in fight.refused(strike)
    assert "already suffered" in fight.refused(strike.replace("Ogre", "Wolf"))


def test_a_reaction_can_interrupt_an_attack(duel):
    fight = duel()(*ROUND, "attack Ogre", 'react Ogre "Attack of Opportunity" Brén', "2 1", "3 1")
    assert fight.hp == {"Brén": 22, "Ogre": 20}


def test_shield_block(duel):
    assert "no shield" in duel()("attack Ogre").refused("react Ogre Shield Block")
    fight = duel("weapon=Sword", "weapon=Sword shield=yes Dexterity=5")
    assert "no defense still to roll" in fight.refused("react Ogre Shield Block")
    assert "Ogre: Shield Block" in offered(fight("attack Ogre"))
    assert fight("react Ogre Shield Block").json["waiting"]["Ogre"].items() >= {"dice": 5, "dc": 5}.items()
    assert "already used" in fight("miss", "! attack Ogre").refused("react Ogre Shield Block")
    assert "reaction" in fight("miss", *ROUND, "attack Ogre", "react Ogre Shield Block").of("Ogre")["left"]


def test_swift_strike(duel):
    strike = "react Brén Swift Strike Ogre"
    assert "light weapon" in duel()("use Sprint").refused(strike)
    for fight in (
        duel("weapon=Rapier")("ogre 1 1"),
        duel(DUAL),
        duel(DUAL)("grapple ogre 1 1"),
        duel(DUAL)("sprint", "next"),
    ):
        assert "comes once after" in fight.refused(strike)
    for fight in (duel("weapon=Rapier")("use Sprint"), duel(DUAL)("ogre 0 1")):
        assert "Brén: Swift Strike on Ogre" in offered(fight)
        assert (fight(strike, "5 0").hp["Ogre"], "reaction" in fight.of("Brén")["left"]) == (20, True)
        assert "comes once after" in fight.refused(strike)


def test_targeted_strike(duel):
    aim = "react Brén Targeted Strike"
    assert "no attack still to roll" in duel().refused(aim)
    fight = duel()("attack Ogre", aim)
    assert (dcs(fight), fight.json["questions"][0]["prompt"]) == ([7, 6], "At which part?")
    assert "not yet aimed" in fight.refused(aim)
    assert "wound to the sword arm" in fight("answer sword arm", "2 1").log[-1]


def test_reposition(duel):
    follow = "react Brén Reposition Ogre"
    assert "did not move" in duel()("move", "next").refused(follow)
    assert "another's turn" in duel().refused(follow)
    fight = duel()("next", "move", follow)
    assert ("at the same time as Ogre" in fight.log[-1], fight.of("Brén")["left"]) == (True, ["action", "bonus"])


def test_prepare_fires_once_lapses_and_gains_advantage_when_renewed(duel):
    prepare, fire = 'use Prepare trigger="the door opens"', "react Brén Prepare Ogre"
    fight = duel()(prepare, "next")
    assert "Brén: prepared Attack on Ogre" in offered(fight)
    assert dcs(fight(fire)) == [6, 6]
    assert "nothing prepared" in fight("miss").refused(fire)
    assert "nothing prepared" in duel()(prepare, *ROUND).refused(fire)
    assert "already holds" in duel()(prepare, *ROUND).refused("use Prepare holds=yes")
    assert dcs(duel()(prepare, *ROUND, "use Prepare", "next", fire)) == [5, 6]


def test_own_abilities_with_a_charge_time_and_a_duration(duel, tmp_path):
    sheet = json.loads((PROFILES / "sonder" / "maren.json").read_text(encoding="utf-8"))
    sheet["own_abilities"].append({"name": "Ward", "cost": "bonus", "range": 5, "duration": 2})
    (path := tmp_path / "maren.json").write_text(json.dumps(sheet))
    fight = duel("", "armour=Plate", f'Maren party sheet="{path.as_posix()}" Mind=4')(
        *ROUND, "use Ember Lance Ogre", "use Ward Brén"
    )
    assert (fight.modes, "Action is spent" in fight.refused("use Ember Lance Ogre")) == ({}, True)
    assert "reaches 12" in fight("next", *ROUND).refused("use Ember Lance Ogre distance=13")
    assert fight("use Ember Lance Ogre", "5 1").hp["Ogre"] == 20
    assert (fight("next", *ROUND).effects, fight("next").effects) == ({"Ward": ["Brén"]}, {})


@pytest.mark.parametrize("seed", range(6))
def test_random_play_undoes_exactly_replays_and_offers_only_what_is_legal(duel, seed):
    rng = random.Random(seed)
    fight = duel(
        DUAL,
        "weapon=Maul shield=yes",
        "Cato party weapon=Longbow enkindled=yes",
        "Wolf foes",
        start=False,
        live=seed % 2,
    )
    states, system = [fight.state.copy()], fight.encounter.system
    for _ in range(400):
        who, other, ability = (
            rng.choice(["Brén", "Ogre", "Cato", "Wolf"]),
            rng.choice(["", "Brén", "Ogre", "Wolf"]),
            rng.choice([*UNIVERSAL, "Prepare"]),
        )
        acts = [
            f'use "{ability}" {other}',
            f'{who}: use "{ability}" {other}',
            f'react {who} "{ability}" {other}',
            f"{who} 2 1",
            "2 1",
            "auto",
            "resolve",
            "next",
        ]
        rare = [
            "start now",
            "move",
            "cancel",
            "miss",
            "hit",
            "answer take",
            f"hp {who} +9",
            f"adv {who}",
            f"effect {who} Stealth",
            f"fall {who} 6",
        ]
        rare += [
            f"check {who} Body Melee",
            f"{who}: use Sneak Attack {other} notice=yes",
            rng.choice(["battle", f"remove {who}", "add Ogre foes Body=2", *["next"] * 9]),
        ]
        for offer in system.actions.offers(fight.state):
            fight.encounter.preview(fight.encounter.command_for(offer.line))
        try:
            fight(rng.choice(["", "", "! "]) + rng.choice(acts * 3 + rare))
        except Refusal:
            assert fight.state == states[-1]
            continue
        states.append(fight.state.copy())
        shown = [*fight.state.stack, *([fight.state.last.exchange] if fight.state.last_is_fresh else [])]
        assert all(exchanges.summarise(fight.state, system, each).title for each in shown)
        assert len(fight.board.rows) == len(fight.json["combatants"])
    assert Encounter(fight.database, fight.encounter.id, environment(), live=True).state == fight.state
    assert [fight("undo").state for _ in states[1:]] == states[-2::-1]


def test_the_hosts_changes_outlast_a_new_defense_or_a_reaction(duel):
    cast = ("weapon=Sword", "weapon=Sword shield=yes focus.Athletics=1")
    assert dcs(duel(*cast)("attack Ogre", "dis Ogre", "defend Ogre Dexterity")) == [6, 7]
    fight = duel(*cast)(
        "attack Ogre", "focus Ogre off", "dc Ogre 9", "dc Brén 9", "react Ogre Shield", "react Brén Targ"
    )
    assert (dcs(fight), fight.state.blocking.rolls[1].data["focus"]) == ([10, 8], 0)
    assert dcs(duel("", "weapon=Daggers shield=yes")("attack Ogre", "react Ogre Shield", "adv Ogre")) == [6, 4]


def test_a_weapons_ability_is_made_with_that_weapon(duel):
    assert "with the weapon" in duel("weapon=Daggers enkindled=yes")("sprint").refused(
        "react Brén Swift Ogre with=Arcana"
    )
    assert duel("weapon=Daggers offhand=Whip")("attack Ogre distance=3 weapon=Whip").modes
    archer = duel("weapon=Halberd", "weapon=Longbow")("next", "move")
    assert archer('react Brén "Attack of Opportunity" Ogre from=6 to=2').modes


def test_a_taken_weapon_cannot_be_drawn_back_and_the_host_can_rearm(duel):
    fight = duel()("use Disarm Ogre then=take", "2 0", "next")
    assert "was taken from Ogre" in fight.refused("use Draw")
    assert fight("set Ogre weapon=Maul").of("Ogre")["held"] == ["Maul"]


def test_a_cancelled_prepared_action_stays_prepared_and_sneak_outlasts_a_watcher(duel):
    fight = duel()("use Prepare", "next", "react Brén Prepare Ogre", "cancel")
    assert (fight.effects, fight("react Brén Prepare Ogre", "1 2").effects) == ({"Prepare": ["Brén"]}, {})
    fight = duel("", "", "Wolf foes")('use Sneak watchers="Ogre, Wolf"', "remove Wolf", "2 1")
    assert fight.effects == {"Stealth": ["Brén"]}


def test_a_title_is_stored_plain_and_summarised_with_who_is_meant(duel):
    fight = duel("weapon=Sword", "weapon=Sword", "Ogress foes")("use Grapple Ogress")
    state = fight.state
    bren, _, ogress = state.combatants.values()
    assert state.blocking.data["title"] == "Brén uses Grapple on Ogress"
    summary = fight.encounter.system.exchanges.summarise(state, state.blocking)
    assert summary.title == f"{bren.mention} uses Grapple on {ogress.mention}"
