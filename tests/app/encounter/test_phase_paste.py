"""Declarations and dice, pasted together in a phase."""

import json
import random

import pytest

from rollkeeper.app.encounter import phase_paste
from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.app.host import announcements
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.play import declarations
from rollkeeper.core.ruleset.system import Rollers
from tests.support import environment

PARTY = ('Aria party traits="Assault, Rally"', 'Brén party traits="Heal, Revive"', "Cato party traits=Assault")
FOES = ("Gnoll x2 foes hp=5", "Ogre foes hp=9 marker=skull", "Wolf x3 foes hp=5 mob=yes", "Shade foes hidden=yes")


def chat(*lines):
    """`Aria 17` is a roll, and `Aria: words` is raid chat."""
    found = [line.rpartition(" ") for line in lines]
    return "\n".join(
        f"[Raid] {line}" if ": " in line else f"{who} rolls {last} (1-20)" if last.isdigit() else line
        for line, (who, _, last) in zip(lines, found, strict=True)
    )


@pytest.fixture
def phase(battle):
    def make(*adds, live=True, **more):
        fight = battle(*(adds or (*PARTY, *FOES)), start=False, live=live, **more)("phases sides", "start")
        fight.encounter.rollers = Rollers(frozenset({"host"}))
        return fight

    return make


def say(fight, *lines):
    return fight.paste(chat(*lines))


def table(fight):
    state = fight.state
    return {
        state.name(who): " + ".join(
            " ".join(filter(None, [each.status, each.action, each.target and state.name(each.target)])) for each in own
        )
        for who, own in state.declarations.items()
    }


def why(fight, name):
    return declarations.pending(fight.state, fight.id(name)).why


def dice(fight, name):
    done = {each.id: each for each in (*(r.exchange for r in fight.state.results), *fight.state.exchanges.values())}
    return [roll.dice for _, each in sorted(done.items()) for roll in each.rolls if roll.who == fight.id(name)]


def notice(fight):
    return phase_paste.summary(fight.encounter.log[-1].lines)


@pytest.mark.parametrize(
    ("words", "becomes"),
    [
        ("attack skull", "made Attack Ogre"),
        ("(( Assault on Gnoll 2 ))", "made Assault Gnoll 2"),
        ("She leaps past the Ogre. ((assault g1))", "made Assault Gnoll 1"),
        ("{rt8}", "made Attack Ogre"),
        ("{Skull}!", "made Attack Ogre"),
        ("attack {rt8}Ogre", "made Attack Ogre"),
        ("g2", "made Attack Gnoll 2"),
        ("attack og", "made Attack Ogre"),
        ("attack the ogre with Assault", "made Assault Ogre"),
        ("no, attack gnoll1 instead", "made Attack Gnoll 1"),
        ("attack wolves", "made Attack Wolf 1"),
        ("wolf", "made Attack Wolf 1"),
        ("attack wolf 3", "made Attack Wolf 3"),
        ("RALLY", "made Rally"),
        ("I hurl my axe at the Ogre's head.", "proposed Attack Ogre"),
        ("She rallies her friends against the wolves.", "proposed Rally"),
        ("An assault upon Gnoll 2, the ugliest gnoll!", "proposed Assault Gnoll 2"),
        ("She glares at their leader (Gnoll 2) and waits.", "proposed Attack Gnoll 2"),
        ("I lunge at the Ogre ((Assault))", "proposed Assault Ogre"),
        ('"Ogre!"', "proposed Attack Ogre"),
        ("(attack skull)", "made Attack Ogre"),
        ("attack skull?", None),
        ("rally?", "proposed Rally"),
        ("The Ogre and Gnoll 1 are close.", None),
        ("She raises a skull to the moon.", None),
        ("Brén", None),
        ("heal me", None),
        ("go", None),
        ("attack gnoll", "refused Attack"),
        ("attack Brén", "refused Attack Brén"),
        ("{rt1}", "refused Attack"),
        ("taunt", "refused Taunt"),
    ],
)
def test_what_a_line_becomes(phase, words, becomes):
    assert table(say(phase(), f"Aria: {words}")).get("Aria") == becomes


def test_an_emote_proposes_and_one_key_accepts_with_the_die(phase):
    fight = say(phase(), "Aria-Area52 swings at the Ogre.", "Aria 15", "Cato 9", "Cato charges Gnoll 1.")
    assert not fight.state.exchanges
    fight("accept")
    assert (dice(fight, "Aria"), dice(fight, "Cato"), fight.tray) == ([(15,)], [(9,)], [])


def test_a_traits_own_name(phase, tmp_path):
    traits = [{"trait": "Assault", "name": "Winter's Bite"}]
    (path := tmp_path / "a.json").write_text(json.dumps({"system": "wanderer", "name": "Ysa", "traits": traits}))
    fight = phase(f'Ysa party sheet="{path}"', *PARTY, *FOES)
    assert table(say(fight, "Ysa: winter’s bite on skull", "Cato: Winter's Bite")) == {"Ysa": "made Assault Ogre"}


def test_only_players_who_are_to_act_declare_and_only_for_themselves(phase):
    fight = phase(*PARTY, "Rival foes player=yes", *FOES)("hp Cato -99")
    say(fight, "Zed: attack skull", "Ogre: attack Aria", "Rival: attack Aria", "Cato: g1", "Brén: Aria: rally")
    assert (table(fight), fight.state.exchanges) == ({}, {})


def test_namesakes_are_told_apart_by_realm_or_not_at_all(phase):
    fight = phase("Ann-Area52 party", "Ann-MoonGuard party", *FOES)
    assert table(say(fight, "Ann: g1", "Ann-MoonGuard: g2")) == {"Ann-MoonGuard": "made Attack Gnoll 2"}


def test_a_roleplay_name_counts_once_the_host_has_said_whose_it_is(phase):
    lines = "Lady Dawn: assault skull", "Lady Dawn 12", "Cato: g1"
    fight = say(phase(), *lines)
    fight.encounter.rollers = Rollers(aliases={"lady dawn": "Aria"})
    say(fight, *lines)
    assert (table(fight)["Aria"], dice(fight, "Aria")) == ("made Assault Ogre", [(12,)])
    steps = fight.encounter.journal.cursor
    assert say(fight, *lines).encounter.journal.cursor == steps


@pytest.mark.parametrize("form", ["attack {}", "{}", "I stab the {} hard."])
def test_guessing_at_someone_hidden_is_like_any_wrong_guess(phase, form):
    hidden, nobody = (say(phase(), f"Aria: {form.format(name)}") for name in ("Shade", "Ghoul"))
    assert (hidden.state.declarations, hidden.log) == (nobody.state.declarations, nobody.log)


def test_a_hidden_member_of_a_mob_is_not_attacked(phase):
    fight = phase()('set "Wolf 1" hidden=yes')
    assert table(say(fight, "Aria: attack wolf")) == {"Aria": "made Attack Wolf 2"}


def test_a_die_alone_attacks_the_only_target_in_sight(phase):
    fight = phase(*PARTY, "Ogre foes hp=9", "Shade foes hidden=yes")
    fight.paste("Aria rolls 15 (1-20)\nCato rolls 50 (1-100)")
    assert (table(fight), dice(fight, "Aria"), fight.tray) == ({"Aria": "made Attack Ogre"}, [(15,)], ["Cato 50"])


def test_a_die_alone_proposes_the_last_target(phase):
    fight = phase()("Aria: g2 10 12", "next", "next")
    assert table(say(fight, "Aria 15", "Cato 9")) == {"Aria": "proposed Attack Gnoll 2"}


@pytest.mark.parametrize("npc_dice", ["app", "game"])
@pytest.mark.parametrize("apart", [False, True])
def test_a_second_declaration_replaces_the_first(phase, npc_dice, apart):
    fight, untouched = phase()(f"npc-dice {npc_dice}"), phase()
    if apart:
        say(fight, "Aria: assault skull")
    say(fight, "Aria: assault skull", "Aria: attack g2")
    assert (table(fight), len(fight.state.exchanges)) == ({"Aria": "made Attack Gnoll 2"}, 1)
    assert fight.of("Aria")["uses"] == untouched.of("Aria")["uses"]


def test_the_same_defender_keeps_their_die(phase):
    fight = say(phase(), "Aria: skull", "Host 7")
    assert dice(say(fight, "Aria: assault"), "Ogre") == [(7,)]


def test_a_declaration_after_the_dice_is_refused(phase):
    fight = say(phase(), "Aria: g1", "Aria 3", "Aria: g2")
    assert table(fight) == {"Aria": "made Attack Gnoll 1 + refused Attack Gnoll 2"}
    assert why(fight, "Aria") == "Aria has already acted in this phase."


@pytest.mark.parametrize("apart", [False, True])
def test_a_refusal_gives_its_reason_and_leaves_the_first_declaration(phase, apart):
    fight = phase()
    if apart:
        say(fight, "Brén: g1")
    say(fight, "Brén: g1", "Brén: heal Aria")
    assert (table(fight)["Brén"], why(fight, "Brén")) == ("made Attack Gnoll 1 + refused Heal Aria", "Aria is unhurt.")
    assert len(fight.state.exchanges) == 1


def test_what_needs_no_roll_goes_first(phase):
    fight = say(phase(), "Cato 4", "Cato: g1", "Cato 16", "Aria: rally")
    assert (dice(fight, "Cato"), fight.tray) == ([(4, 16)], [])


def test_someone_revived_in_the_paste_may_act(phase):
    fight = say(phase()("hp Cato -99"), "Cato: g1", "Brén: revive Cato")
    assert table(fight)["Cato"] == "made Attack Gnoll 1"


@pytest.mark.parametrize("live", [False, True])
def test_a_criticals_follow_up_takes_the_next_die(phase, live):
    fight = say(phase(live=live)("npc-dice app"), "Aria: skull", "Aria 20", "Cato: g1", "Aria 12", "Cato 9")
    assert (dice(fight, "Aria"), fight.state.exchanges, fight.tray) == ([(20,), (12,)], {}, [])


def test_a_defenders_dice_fill_their_requests_in_order(phase):
    fight = phase()("next", "Ogre: attack Aria", "g1: attack Aria")
    assert dice(say(fight, "Aria 5", "Aria 15"), "Aria") == [(5,), (15,)]


@pytest.mark.parametrize("first", [1, 3])
@pytest.mark.parametrize("last", [("Aria: (( using Inspiration ))", "Aria 18"), ("Aria 18", "Aria: reroll please")])
@pytest.mark.parametrize("size", [1, 2, 9])
def test_inspiration_in_either_order_however_it_is_pasted(phase, first, last, size):
    fight, lines = phase(), ["Aria: skull", "Host 10", f"Aria {first}", "Cato: g1", *last]
    before = fight.of("Aria")["inspiration"]
    for end in range(size, len(lines) + size, size):
        say(fight, *lines[:end])
    assert (fight.of("Aria")["inspiration"], fight.hp["Ogre"], fight.tray) == (before - 1, 8, [])


def test_a_defender_rerolls_the_latest_of_their_dice(phase):
    fight = phase()("next", "Ogre: attack Aria", "g1: attack Aria")
    assert dice(say(fight, "Aria 15", "Aria 4", "Aria: inspiration", "Aria 12"), "Aria") == [(15,), (12,)]


def test_inspiration_without_a_roll_is_refused(phase):
    assert "no roll to re-roll" in why(say(phase(), "Aria: inspiration"), "Aria")


def test_a_withdrawn_attack_keeps_its_die_for_a_new_declaration(phase):
    fight = say(phase(), "Aria: g1", "Aria 15")("hp g1 -9")
    assert dice(say(fight, "Aria: attack nobody", "Aria: skull"), "Aria") == [(15,)]


def test_dice_that_the_host_typed_do_not_count_again(phase):
    fight = phase()("next", "Ogre: attack Aria", "g1: attack Aria", "roll Aria 5")
    assert dice(say(fight, "Aria 5", "Aria 15"), "Aria") == [(5,), (15,)]


ROUNDS = [
    ["Host: Round 1, Players' phase! Enemies: {rt8}Ogre.", "Aria: skull", "Cato: g1", "Zed: hi", "Aria 12", "Cato: g2",
     "Brén: skull", "Cato 7", "Brén 9", "Host 5", "Host 6", "Host 11", "Host: Round 1, Players' phase. Ogre is hit."],
    ["Host: Round 1, Foes' phase!", "Aria: ouch"],
    ["Host: Round 2, Players' phase! Enemies: {rt8}Ogre.", "Aria: skull", "Cato: g1", "Zed: hi", "Aria 12", "Cato 15",
     "Host 5", "Host 4"],
]  # fmt: skip


@pytest.mark.parametrize("seed", range(25))
def test_however_the_pastes_overlap_each_line_counts_once(phase, seed):
    fight, pick, lines = phase(), random.Random(seed), []
    for number, part in enumerate(ROUNDS):
        fight(*["next"] * bool(number))
        end, lines = len(lines), lines + part
        while end < len(lines):
            start, end = pick.choice([0, end, max(0, end - pick.randint(1, 6))]), end + pick.randint(1, 6)
            say(fight, *lines[start:end])
    assert table(fight) == {"Aria": "made Attack Ogre", "Cato": "made Attack Gnoll 1"}
    assert [fight.hp[name] for name in ("Ogre", "Gnoll 1", "Gnoll 2")] == [7, 4, 4]
    assert (fight.state.exchanges, [die for die in fight.state.tray if not die.doubt]) == ({}, [])


def test_lines_before_the_call_do_not_act_although_they_were_never_pasted(phase):
    fight = say(phase()("next", "next"), *ROUNDS[0], *ROUNDS[1], ROUNDS[2][0], "Cato: g1")
    assert (table(fight), dice(fight, "Cato")) == ({"Cato": "made Attack Gnoll 1"}, [()])


def test_lines_pasted_in_an_earlier_phase_do_not_act_without_a_call(phase):
    lines = "Aria: skull", "Aria 12", "Host 5", "Cato: g1"
    fight = say(phase(), *lines)("cancel", "next", "next")
    assert table(say(fight, *lines, "Brén: g2")) == {"Brén": "made Attack Gnoll 2"}


def test_a_second_call_in_one_phase_loses_nothing(phase):
    call = ROUNDS[0][0]
    fight = say(phase(), call, "Aria: skull")
    assert set(table(say(fight, "Cato: g1", call, "Brén: g2"))) == {"Aria", "Cato", "Brén"}


def test_a_copy_that_reaches_back_to_the_call_takes_what_was_missed(phase):
    lines = ROUNDS[0][0], "Aria: skull", "Aria 12", "Cato: g1", "Cato 7"
    fight = say(say(phase(), *lines[3:]), *lines)
    assert (dice(fight, "Aria"), dice(fight, "Cato"), fight.tray) == ([(12,)], [(7,)], [])


def test_the_call_of_a_host_who_also_plays_proposes_nothing(phase):
    assert table(say(phase(), "Aria: Round 1, Players' phase! Enemies: {rt8}Ogre.", "Aria: Ogre roars.")) == {}


def test_one_paste_is_one_step_and_outlives_a_kill(phase):
    fight, lines = phase(), ("Aria: skull", "Aria 12", "Cato: I kick Gnoll 1.", "Brén: heal Aria", "Zed 4")
    before = fight.state.copy()
    say(fight, *lines)
    assert notice(fight) == "Pasted: 1 declaration, 1 die, 1 proposal, 1 refusal and 1 die for the tray."
    after = fight.state
    fight.encounter = Encounter(fight.database, fight.encounter.id, environment(), live=True)
    assert say(fight, *lines).state == after
    assert fight("undo").state == before
    assert say(fight, *lines).state == after


def test_a_paste_has_a_limit(phase):
    with pytest.raises(Refusal, match="2001 lines"):
        say(phase(), *["Aria: hello"] * 2001)


def test_outside_a_phase_speech_does_nothing(battle):
    with pytest.raises(Refusal, match="no rolls"):
        say(battle(*PARTY, FOES[1]), "Aria: attack skull")


@pytest.mark.parametrize(
    ("system", "keys", "rolled"),
    [
        ("sonder", "", "rolled Body + Melee [4]"),
        ("sdn", "", "rolls 4 (1-10)"),
        ("jorunis", "", "rolls 4 (1-100)"),
        ("sentius", 'weapons="Blade 1"', ""),
    ],
)
def test_every_system(phase, system, keys, rolled):
    fight = phase(f"Aria party {keys}", f"Cato party {keys}", "Ogre foes marker=skull", "Imp foes", system=system)
    say(fight, "Aria: attack skull", "Cato: He runs and moves in on the Imp.")
    assert table(fight) == {"Aria": "made Attack Ogre", "Cato": "proposed Attack Imp"}
    if rolled:
        assert dice(fight.paste(f"Aria {rolled}"), "Aria") == [(4,)]


def test_a_bonus_action_does_not_replace_the_main_one(phase):
    fight = say(phase("Aria party", "Ogre foes", system="sonder"), "Aria: attack Ogre", "Aria: shove Ogre")
    assert table(fight) == {"Aria": "made Shove Ogre + made Attack Ogre"}


def test_a_script_pastes_declarations(cli, tmp_path):
    (tmp_path / "talk.txt").write_text(chat("Aria: attack skull"), encoding="utf-8")
    (tmp_path / "all.txt").write_text(chat("Aria: attack skull", "Aria 15"), encoding="utf-8")
    adds = (f"add {each}" for each in (*PARTY, *FOES))
    ending = "paste talk.txt", "paste all.txt", "paste all.txt", "roll Ogre 3", "resolve"
    lines = "system wanderer", *adds, "phases sides", "start", *ending
    (script := tmp_path / "fight.rk").write_text("\n".join(lines), encoding="utf-8")
    status, printed, _ = cli("play", script, "--json")
    assert (status, json.loads(printed)["combatants"]["Ogre"]["hp"]) == (0, 8)


def test_a_name_of_two_words_in_the_games_own_log(phase):
    fight, stamp = phase('"Elowen Dawnmere" party', *FOES), "12/25 20:01:02.345  Elowen Dawnmere"
    fight.paste(f"{stamp} says: attack skull\n{stamp} rolls 9 (1-20)")
    assert dice(fight, "Elowen Dawnmere") == [(9,)]


@pytest.mark.parametrize("host", ["Host", "Cato"])
def test_the_hosts_real_lines_come_back_through_two_rounds(phase, host):
    fight, lines = phase()("npc-dice app", "hp party +9"), []

    def post(announce):
        lines.extend(f"{host}: {line}" for line in announce(fight.encounter))

    for _ in range(2):
        post(announcements.call_lines)
        lines += ["Aria: skull", "Aria 12"]
        post(announcements.remind_lines)
        assert table(say(fight, *lines)) == {"Aria": "made Attack Ogre"}
        assert dice(fight, "Aria") == [(12,)]
        lines += ["Brén: g2", "Brén 14"]  # These come too late.
        post(announcements.result_lines)
        fight("next", "Ogre: attack Brén")
        post(announcements.call_lines)
        lines += ["Brén 17"]
        assert dice(say(fight, *lines), "Brén") == [(17,)]
        post(announcements.result_lines)
        fight("next")


def test_a_late_die_finishes_the_attack_that_was_left_aside_and_no_more(phase):
    fight = say(phase(), "Aria: skull", "Host 5")("next", "g1: attack Aria")
    say(fight, "Aria 12", "Aria 2", "Host: Round 1, Foes' phase!", "Aria 16")
    assert (dice(fight, "Aria"), fight.tray) == ([(12,), (16,)], ["Aria 2"])
