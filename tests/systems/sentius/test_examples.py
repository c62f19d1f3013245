"""The worked examples and the exact odds of the rules page."""

from fractions import Fraction
from itertools import product

from rollkeeper.systems.sentius import odds
from rollkeeper.systems.sentius.outcome import Blow, Body, Harm, HouseRules
from rollkeeper.systems.sentius.rolls import Check

D8 = Body(health=3, armor_rating=2, armor=3)


def test_1_a_miss_and_a_hit(duel):
    fight = duel()("grub 3 2")
    assert (fight.said("misses Grub: 9 against Defense 10"), fight.json["waiting"]) == (True, {})
    assert fight("grub 3 3 5 6 2").dice("Grub") == (2, 8, 6)


def test_2_a_critical_that_armor_stops(duel):
    fight = duel('weapons="Blade 2"')("grub 6 4")
    assert (fight.said("lands a critical"), fight.owed("Grub")) == (True, ([8], 0))
    assert (fight("2").dice("Grub"), fight.json["waiting"]) == ((1, 6, 8), {})


def test_3_a_critical_past_armor(duel):
    fight = duel()("grub 6 4 1 2")
    assert fight.owed("Grub") == ([6], 0)
    assert fight("3").dice("Grub") == (1, 6, 6)


def test_4_ion(duel):
    assert duel("weapons=Ion")("grub 3 3 3 8 1").dice("Grub") == (2, 8, 6)


def test_5_a_critical_missile(duel):
    fight = duel('weapons="Missile 7"')("grub 6 4 5 5")
    assert fight.of("Grub")["health_die"] == 4
    assert (fight("3 2").of("Grub")["down"], fight.json["winner"]) == ("dead", "party")


def test_6_particle_against_a_cybernetic_pool(duel):
    grub = duel("weapons=Particle", "cybernetic=d4")("grub 6 4 5 5 5").of("Grub")
    assert (grub["cybernetic_die"], grub["health_die"]) == (0, 6)


def test_7_a_head_shot(duel):
    fight = duel('weapons="Blade 1"', "", "Hulk foes size=Behemoth")("grub at=head")
    assert fight.owed("Ada") == ([10, 6], 2)
    assert fight("5 3 5 5 5").said("3 Wounds against AR 2: 1 through")
    assert fight("hulk at=head").owed("Ada") == ([8, 6], 4)


def test_8_cover_shield_and_dodge(duel):
    fight = duel("shield=yes")('effect Ada "Hard cover"', 'effect Ada "Soft cover"', "dodge 8 4")
    assert (fight.of("Ada")["melee_defense"], fight.of("Ada")["ranged_defense"]) == (15, 15)
    assert fight("dive Ada").of("Ada")["melee_defense"] == 7


def test_9_morale_and_then_burning(duel):
    def burning():
        return duel("", "health=d4")("effect Grub Burning", "round 3")

    fight = burning()("next", "4")
    assert (fight.of("Grub")["down"], fight.json["waiting"], fight.said("Dropped")) == ("fled", {}, False)
    assert burning()("Grub: bolster 4 4", "next", "4 2").of("Grub")["down"] == "dead"


def test_10_a_crash(duel):
    fight = duel()("crash Grub 59", "2 2")
    assert (fight.dice("Grub"), fight.json["waiting"]) == ((2, 8, 4), {})


def test_11_drowning(duel):
    fight = duel()("dive Ada")
    for _ in range(8):
        fight("next", *["1"] * (fight.state.round >= 3)).next_round()
    assert (fight.turn, fight.said("out of breath")) == ((9, "Ada"), False)
    fight("next", "4 3", "1")
    assert fight.of("Ada")["down"] == "unconscious"
    assert (fight.next_round()("1", "next").of("Ada")["down"], fight.said("Ada drowns")) == ("dead", True)


def test_12_a_small_ship_in_waves(duel):
    fight = duel()("ship small 6", "move")
    assert fight.owed("Ada") == ([8, 6], 0)
    assert (fight("8 3").said("gets nowhere: 8 + 3 = 11"), fight.of("Ada")["actions"]) == (True, 1)


def test_13_an_initiative_tie(duel):
    fight = duel("", "Quickness=Professional", start=False)("start", "roll Ada 5", "roll Grub 5", "resolve")
    assert fight.json["order"] == ["Grub", "Ada"]


def test_the_exact_odds():
    check = Check("Professional")
    assert (odds.passes(check), odds.grades(check)["critical"]) == (Fraction(9, 16), Fraction(1, 8))
    assert [odds.shrinks(8, D8.armor_dice(D8.net(Blow(n)))) for n in (3, 2)] == [Fraction(7, 16), Fraction(1, 4)]
    assert odds.steps_lost(D8, Harm(checks=2)) == {0: Fraction(9, 16), 1: Fraction(17, 48), 2: Fraction(1, 12)}
    assert (odds.morale_holds(6, 4), odds.morale_holds(6, 4, 2)) == (Fraction(1, 2), Fraction(5, 6))


def test_the_odds_follow_the_switches_and_come_to_one():
    check = Check("Professional")
    assert odds.attack(check, 10) == {"miss": Fraction(10, 48), "hit": Fraction(23, 48), "critical": Fraction(15, 48)}
    assert odds.attack(check, 10, HouseRules(critical_at_sixteen=True))["critical"] == Fraction(1, 8)
    assert odds.morale_holds(6, 4, rules=HouseRules(equal_morale_holds=True)) == Fraction(2, 3)
    assert sum(odds.attack_steps_lost(check, 10, Blow(7, deadly=True), D8).values()) == 1


def test_the_odds_of_a_whole_attack_are_those_of_playing_every_throw(duel):
    fight, found = duel("", "ar=0 health=d6"), dict.fromkeys(range(3), Fraction())
    for rank, grit in product(range(1, 9), range(1, 7)):
        state, _ = fight.encounter.preview(fight.encounter.command_for(f"grub {rank} {grit}"))
        sides = state.blocking.rolls[0].sides if state.blocking else 0
        for line in [f"grub {rank} {grit} {face}" for face in range(1, sides + 1)] or [f"grub {rank} {grit}"]:
            state, _ = fight.encounter.preview(fight.encounter.command_for(line))
            found[2 - state.combatants[fight.id("Grub")].meter("health").value] += Fraction(1, 48 * (sides or 1))
    assert odds.attack_steps_lost(Check("Professional"), 10, Blow(3), Body(2)) == found
