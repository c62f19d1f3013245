"""Link and Rollkeeper at the two ends of each text, with a raid of 40."""

import pytest

from rollkeeper.app.host import announcements, link_message
from rollkeeper.app.host.link_message import PARTS, ChatLine
from rollkeeper.core.common.errors import InputError
from rollkeeper.wow import chat, link_copy, link_text
from tests.support import PROFILES
from tests.wow.raid import FORTY, Raid


@pytest.fixture
def raid():
    made = Raid()
    made.read_raid()
    made("for _, sheet in pairs(sheets) do sheet.health, sheet.healthMax = 5, 5 end")
    return made


@pytest.fixture
def fight(battle):
    made = battle(*(f"{name} party hp=5" for name in FORTY[1:]), "Chief foes hp=9 marker=skull", start=False, live=True)
    made("phases sides", "start")
    return made


def text_of(fight, lines=(), parts=PARTS, **more):
    return link_message.write(fight.encounter, lines, parts, **more)


def test_the_raid_is_read_with_who_has_not_answered():
    raid = Raid([*FORTY[:38], "Far-Argent Dawn", "Ala-ArgentDawn"])
    raid("sheets.Alo = nil sheets.Alu.traits[5] = {serial = 0} group[5].isOffline = true")
    raid('sheets.Cora.traits[1].desc = "50% ; ~ |cffff0000é|r\\n\\\\"')
    raid('TRP3_API = {register = {getUnitRPNameWithID = function(id) return "|cffaabbcc" .. id .. "|r" end}}')
    text = raid.read_raid()
    assert "No answer yet from 2: Alo, Alu." in raid.advice
    assert (text.isascii(), "|" in text, "\n" in text) == (True, False, False)
    members = link_copy.read_raid(text)
    assert len(members) == 40
    missing = [each.answer for each in members if each.answer != "answered"]
    assert missing == ["namesake", "silent", "partial", "offline", "realm", "realm"]
    cora = next(each for each in members if each.name == "Cora")
    assert (cora.realm, cora.roleplay_name) == ("Moon Guard", "Cora-MoonGuard")
    assert cora.fields["traits"][0]["desc"] == "50% ; ~ |cffff0000é|r\n\\"
    with pytest.raises(InputError, match="cut off"):
        link_copy.read_raid(text[:-400])


def test_only_the_groups_short_words_are_kept(raid):
    raid.say("Ala", "attack {skull}")
    raid.say("Alo", "A long post. " * 12 + "(( heal Ala ))", "EMOTE")
    raid.say("Alu", "A long post. " * 12, "SAY")
    raid.say("Alu", "attack Chief", "WHISPER")
    raid.say("Stranger", "attack Chief", "SAY")
    raid.say("Ala-ArgentDawn", "attack Chief", "SAY")
    said = [line.split(" ", 1)[1] for line in raid.copy().splitlines()]
    assert said == ["[Ala-MoonGuard]: attack {skull}", "[Alo-MoonGuard]: (( heal Ala ))"]


def test_a_roll_has_dicemasters_skill_and_bonus_and_counts_once(raid):
    raid('on_dicemaster_roll("DiceMaster4_Roll", "Ala", "(Stealth) Ala rolls |cff00ff0023|r! (D20+3)")')
    for line in ("Ala rolls 20 (1-20)", "Alo rolls 2 (1-6)", "Alo rolls 5 (1-6)"):
        raid.system_message(line)
    raid('on_dicemaster_roll("DiceMaster4_Roll", "Alo", "Alo rolls 2 and 5 = 7 (2D6)") wait(1)')
    raid.say("Ala", "<DiceMaster> Ala rolls 23! (D20+3)")
    rolls = [(each.value, each.skill, each.bonus, each.doubt) for each in chat.find_rolls(raid.copy())]
    assert rolls == [(20, "Stealth", 3, ""), (2, "", None, ""), (5, "", None, "")]


def test_a_long_phase_loses_nothing_since_the_last_copy(raid, fight):
    raid.copy()
    for name in FORTY[1:]:
        raid.say(name, "attack skull")
        raid.system_message(f"{name} rolls 2 (1-20)")
        raid("wait(60)")
    fight.paste(raid.copy())
    assert sum(roll.dice == (2,) for each in fight.state.exchanges.values() for roll in each.rolls) == 39


def test_targets_move_markers_once(raid, battle):
    fight = battle("Ala party", "Chief foes marker=skull", "Gnoll x2 foes", live=True)
    raid.target("Gnoll", 8)
    raid.target("Gnoll", 7)
    raid('issecretvalue = function(value) return type(value) == "userdata" end')
    raid.target("Chief", "newproxy()")
    fight.paste(raid.copy())

    def markers():
        return [fight.state.marks_of(fight.id(name)).marker for name in ("Chief", "Gnoll 1", "Gnoll 2")]

    assert markers() == ["", "skull", "cross"]
    fight("set g1 marker=moon")
    raid.system_message("Ala rolls 2 (1-20)")
    fight.paste(raid.copy())
    assert markers() == ["", "moon", "cross"]


def test_lines_are_posted_in_their_channels_a_second_apart(raid, fight):
    lines = [ChatLine("One {rt8}"), *link_message.prose("/quit |cff %t é~;", "warning"), ChatLine("nods.", "emote")]
    raid.paste(text_of(fight, lines, ["chat"]))
    assert raid.posted == ["One {rt8}", "> /quit ¦cff % t é~;", "nods."]
    assert [each["channel"] for each in raid["posted"]] == ["RAID", "RAID_WARNING", "EMOTE"]
    assert [each["at"] - raid["posted[1].at"] for each in raid["posted"]] == [0, 1, 2]
    assert (raid["messages"], raid["shared"], raid.is_open) == ([], [], False)


def test_health_is_set_only_where_it_changed_and_an_undo_is_corrected(raid, fight):
    raid("sheets.Ala.armor = 2")
    whole = text_of(fight, [ChatLine("Hello")])
    raid.paste(whole)
    assert raid.sent("SETHP") == []
    fight("hp Ala -2")
    for _ in range(2):
        raid.paste(text_of(fight), wait=0)
    fight("undo")
    raid.paste(whole)  # It comes before the player's client has confirmed the wound.
    assert [(each["to"], each["channel"], each["fields"]) for each in raid.sent("SETHP")] == [
        ("Ala", "WHISPER", {"h": 3, "hm": 5, "ar": 2}),
        ("Ala", "WHISPER", {"h": 5, "hm": 5, "ar": 2}),
    ]
    assert (raid.posted, len(raid.sent("BANNER"))) == (["Hello"], 1)


def test_it_names_those_whose_health_it_cannot_set_and_sets_the_rest(battle):
    raid = Raid(["Hosta", "Ala", "Mute", "Tank", "Far-ArgentDawn", "Watcher"])
    raid("sheets.Mute = nil sheets.Tank.armor = 4")
    raid.read_raid()
    fight = battle(*(f"{name} party hp=3" for name in ("Ala", "Mute", "Tank", "Far", "Gone")), "Watcher foes hp=2")
    raid.paste(text_of(fight))
    assert [each["to"] for each in raid.sent("SETHP")] == ["Ala"]
    for words in ("Mute (no answer", "Tank (their armour", "Far (on another realm", "Gone (not in your group"):
        assert words in raid.printed


def test_the_banner_the_notes_and_the_bar(raid, fight):
    fight("add <img>Spy foes", "progress Ritual 8", "progress +2")
    raid.paste(text_of(fight, seconds=120), wait=1)
    assert (raid["bar"], raid["DiceMaster4.Profile.morale.name"]) == (25, "Ritual")
    [notes] = raid["shared"]
    assert ("{skull}Chief 9/9" in notes, "Spy" in notes, "<" in notes) == (True, True, False)
    fight("next", "progress off")
    raid.paste(text_of(fight))
    first, second = raid.sent("BANNER")
    assert first["fields"] == {"na": "Hosta", "ti": "Players' phase", "su": "", "op": [], "cr": 1, "tm": 120}
    assert (second["at"] - first["at"], "tm" in second["fields"], raid["bar"]) == (10, False, False)


def test_the_hosts_own_progress_bar_is_left_alone(raid, fight):
    raid("DiceMaster4.Profile.morale.enable = true")
    raid.paste(text_of(fight))
    assert raid["DiceMaster4.Profile.morale.enable"]


@pytest.mark.parametrize(
    ("change", "words", "channels", "healed"),
    [
        ('rank = "member"', "leader can show a banner", ["RAID"], 1),
        ("isRaid = false", "goes to group chat", ["PARTY"], 1),
        ("isInstance = true", "instance group", ["RAID_WARNING"], 1),
        ("DiceMaster4 = nil", "DiceMaster is not loaded", ["RAID_WARNING"], 0),
        ("group = {}", "not in a group", [], 0),
        ("C_ChatInfo = {InChatMessagingLockdown = function() return true end}", "locks chat down", [], 0),
    ],
)
def test_it_says_what_it_cannot_do_and_does_the_rest(raid, fight, change, words, channels, healed):
    fight("hp Ala -1")
    raid(change)
    raid.paste(text_of(fight, [ChatLine("Run!", "warning")]))
    assert words in raid.printed
    assert ([each["channel"] for each in raid["posted"]], len(raid.sent("SETHP"))) == (channels, healed)


def test_a_damaged_or_foreign_text_is_refused_whole(raid, fight):
    fight("hp Ala -1")
    good = text_of(fight, [ChatLine("Hello")])
    cut = [good[:size] for size in (*range(5, len(good), 97), len(good) - 1)]
    records = [("chat", "raid", "a|b"), ("chat", "raid", "%t"), ("chat", "guild", "a"), ("chat", "raid", "a" * 256)]
    records += [("run", "print(1)"), ("health", "Ala", "", "-1", 5), ("banner", "a")]
    written = [link_text.write(link_text.TO_LINK, [("chat", "raid", "Hello"), each]) for each in records]
    others = [good[9:], good + good, good.replace("Hello", "Jello"), "print('hello')", link_text.write("RKLINK2", [])]
    for text in (*cut, *written, *others):
        raid.paste(text)
        assert (raid.is_open, "nothing was sent" in raid.advice) == (True, True), text
    assert (raid.posted, raid["messages"], raid["shared"]) == ([], [], [])
    raid.paste(f" {good}\r\n")
    assert raid.posted == ["Hello"]


def test_the_text_holds_nothing_that_is_kept_from_the_players(fight):
    fight("add Assassin foes hp=77 hidden=yes", "set Chief note=Coward", "npc-health hidden")
    text = text_of(fight, map(ChatLine, announcements.call_lines(fight.encounter))).rpartition(";end")[0]
    assert "Chief" in text
    assert [word for word in ("Assassin", "77", "Coward", "9/9") if word in text] == []


@pytest.mark.parametrize("script", sorted(PROFILES.glob("*/*.rk")), ids=lambda path: path.parent.name)
def test_link_takes_what_the_board_command_prints(raid, cli, script):
    _, text, _ = cli("board", script, "--as", "link", "--seed", "1")
    assert (text.count("\n"), ";health~" in text) == (1, False)
    _, text, _ = cli("board", script, "--as", "link", "--seed", "1", "--parts", "all")
    raid.paste(text)
    said = "".join(cli("board", script, "--as", form, "--seed", "1")[1] for form in ("result", "call"))
    assert (raid.posted, len(raid["shared"]), ";health~" in text) == (said.splitlines(), 1, True)
