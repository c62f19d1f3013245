"""Limited defenses, cantrips, healing, deeds, remembered distances and the point-buy."""

import json

import pytest

from rollkeeper.app.library import importing
from rollkeeper.systems.sonder import sharing
from rollkeeper.systems.sonder.character import SonderCharacter, problems
from rollkeeper.systems.sonder.system import SYSTEM
from tests.cli.test_commands import assert_holds
from tests.support import FIXTURES, cases

BOLT = {"name": "Bolt", "type": "damage", "range": 10, "roll": "Mind + Arcana", "against": "General + Perception"}
MAGE = 'enkindled=yes Arcana=2 cantrip="ranged light average"'


def own(*abilities):
    return 'own="' + json.dumps(abilities).replace('"', '""') + '"'


def offered(fight):
    return {offer.label: offer for offer in SYSTEM.actions.offers(fight.state)}


@pytest.mark.parametrize("case", cases("sonder-next.toml"))
def test_reference_cases(battle, case):
    fight = battle(system="sonder", start=False)(*case["script"].splitlines()[1:])
    assert_holds(fight.json, case["expect"])


def test_a_limited_defense_cannot_be_changed(duel):
    fight = duel(own(BOLT), "weapon=Maul shield=yes")("use Bolt Ogre")
    assert (fight.json["waiting"]["Ogre"]["dice"], fight.json["waiting"]["Ogre"]["dc"]) == (3, 7)
    for line in ("defend Ogre Athletics", 'react Ogre "Shield Block"'):
        assert "only defense against this is General + Perception" in fight.refused(line)


def test_a_cantrip_is_a_weapons_row(duel):
    fight = duel(f"{MAGE} {own({'name': 'Hex', 'type': 'damage', 'range': 'cantrip'})}")
    for line in ("attack Ogre with=Arcana", "use Hex Ogre"):
        assert "reaches 15, not 16" in fight.refused(f"{line} distance=16")
    assert fight("use Hex Ogre distance=7").json["waiting"]["Brén"]["dc"] == 7
    assert fight("6 0").hp["Ogre"] == 20


@pytest.mark.parametrize(
    ("keys", "cause"),
    [("own=[", "JSON list"), (own({"name": "Shove"}), "already taken"), ("cantrip=ranged", "three words")],
)
def test_bad_keys_name_their_cause(duel, keys, cause):
    assert cause in duel().refused(f"set Brén {keys}")


def test_healing_raises_a_downed_ally(duel):
    mend = {"name": "Mend", "range": "touch", "roll": "Mind + Faith", "heal": 5}
    fight = duel(own(mend), "", "Cato party")("fall Cato 20", "use Mend Cato", "1")
    assert fight.hp["Cato"] == 5


def test_potions_and_other_deeds_spend_their_cost(duel):
    fight = duel()("fall Brén 7", "use Potion heal=4", "use Other note=Kneels", "react Brén Other")
    assert (fight.hp["Brén"], fight.json["combatants"]["Brén"]["left"]) == (22, ["movement"])
    assert "Bonus Action is spent" in fight.refused("use Other cost=bonus")


def test_the_new_words_give_way(duel):
    fight = duel(own({"name": "Potion of Fire"}), "", '"Other Guard" foes')("use Potion")
    assert fight.json["combatants"]["Brén"]["left"] == ["bonus", "movement", "reaction"]
    assert duel("", "", '"Other Guard" foes')("other 1 0").hp["Other Guard"] == 22


@pytest.mark.parametrize("trained", ["yes", "no"])
def test_trained_hands_get_a_swift_strike(duel, trained):
    fight = duel(f"dual-unarmed={trained}")("ogre 1 0")
    assert ("Brén: Swift Strike on Ogre" in offered(fight)) == (trained == "yes")


def test_a_sprint_gives_one_more_move(duel):
    fight = duel()("move", "use Sprint")
    assert "5 blocks left" in fight.refused("move 6")
    assert "Movement is spent" in fight("move 2").refused("move 1")


def test_stealth_stays_with_nobody_standing(duel):
    fight = duel("weapon=Longbow", "hp=2", start=False)("Brén: sneak", 'Brén: "Sneak Attack" Ogre watchers=none', "2")
    assert [each["name"] for each in fight.json["effects"]] == ["Stealth"]


def test_the_log_names_who_was_held(duel):
    fight = duel()("grapple Ogre 2 0", "next", "next", "next")
    assert "Grappled ends for Ogre." in str(fight.log)


def test_a_prepared_attack_whose_target_falls_is_given_back(duel):
    fight = duel("", "", "Cato party hp=2", "Troll foes", start=False)("phases sides", "start", "next")
    fight("Ogre: prepare", "Troll: attack Cato", "react Ogre Prepare Cato", "Troll: 3 0", "react Ogre Prepare Brén")
    assert set(fight.json["waiting"]) == {"Ogre", "Brén"}


@pytest.mark.parametrize("live", [True, False])
def test_only_the_window_remembers_a_distance(duel, live):
    fight = duel(live=live)("attack Ogre distance=1", "0 1", "next", "attack Brén")
    assert fight.json["waiting"]["Ogre"]["dc"] == (7 if live else 6)


@pytest.mark.parametrize(("after", "provokes"), [(2, False), (3, True)])
def test_a_known_move_offers_only_what_is_legal(duel, after, provokes):
    fight = duel(live=True)("attack Ogre distance=1", "0 1", "next")
    [asked] = offered(fight)["Ogre: Move"].fields
    fight(f"move {asked.key}={after}")
    assert any("Opportunity" in label for label in offered(fight)) == provokes


def character(name="legal", **changes):
    data = json.loads((FIXTURES / "characters" / f"sonder-points-{name}.json").read_text(encoding="utf-8"))
    return SonderCharacter.model_validate(data | changes)


def test_the_point_buy():
    assert (character().spent, problems(character()), character("over").spent) == (100, [], 110)
    six = {"Melee": 2, "Ranged": 2, "Stealth": 2}
    for wrong in (character("over"), character(points=251), character(points=250, focus=six)):
        assert [each.severity for each in problems(wrong)] == ["illegal"]


def test_an_older_files_own_notes_still_open():
    noted = character(points="many", cantrip="Firebolt", own_abilities=[{"name": "Mend", "heal": "2d6"}])
    assert all(word in noted.model_dump_json() for word in ("many", "Firebolt", "2d6"))


def test_the_new_keys_survive_sharing_and_export(cli, game, tmp_path):
    mage = character(enkindled=True, cantrip={"kind": "melee", "power": "heavy", "reach": "long"}, dual_unarmed=True)
    shared = SonderCharacter.model_validate(sharing.from_share(sharing.share_data(mage, lambda data: True)))
    (path := tmp_path / "mage.json").write_text(mage.model_dump_json(), encoding="utf-8")
    cli("install", path, game.save, "--character", "Cato - Area 52")
    [installed] = [each for each in importing.read_file(game.save).characters if each.system == "sonder"]
    for back in (shared, installed):
        assert (back.points, back.cantrip, back.dual_unarmed) == (100, mage.cantrip, True)
