"""Sign-ups as they are really posted: over several lines, amid headings, chatter and changes of mind."""

import pytest

from rollkeeper.app.game import exports
from rollkeeper.app.library import importing

A = "Assault, Heal, Swift, Lucky, Iron Hide"
C = "Attacker, Heal All, All In, Frenzy, Rally"
SKILLS = {"Strength": 3, "Finesse": 2, "Agility": 4, "Fortitude": 6}


def party(found):
    return [
        (each.name, ", ".join(each.character.trait_names) if each.character else "") for each in found if each.wanted
    ]


def bullets(build, mark="- "):
    return "\n".join(mark + trait for trait in build.split(", "))


@pytest.mark.parametrize("between", ["\n", "\n\n", "\nsam_7 — Today at 18:02\n"])
@pytest.mark.parametrize(
    "post",
    [
        "Name: {name}\nTraits: {build}",
        "**Name:** {name}\n**Class:** Paladin\nFavourite food: Pie\n**Traits:**\n{bullets}\nNotes: none",
        "Name:\n{name}\nTraits:\n{build}",
        "Character: {name}\nBuild: {build}\nAttending: yes",
        "Player: Sam\nCharacter name: {name}\nBuild - {build}",
        "Character: {name}\nBuild: {build}\nPlayer: Sam",
        "Name: {name} | Traits: {build}",
        "Name: {name}, Traits: {build}",
        "{name}\n{build}",
        "{name}:\n{build}",
        "{name} (Paladin)\n{build}",
        "## {name}\n\n{build}",
        "**{name}**\n{bullets}",
        "{name}\n{column}",
        "{name}\n{slashed}",
        "{name}\n{dashed}",
        "{name},{build}",
        '"{name}","{build}"',
        '3/12/2026 18:02:11,{name},"{build}"',
        "@{name} {build}",
        "{name} {spaced}",
        "{name}: {spaced}",
        ":crossed_swords: {name}: {build}",
        "<:blade:1234> <@!99> {name} ⚔️: {build} :tada:",
        "{name}: {build} (edited)",
        "{name}: {build}. Might be late!",
        "{name}: {build}, can't make it before 9",
        "{name}: ~~Taunt~~ {build}",
        "~~Dagna~~ {name}: {build}",
        "Healer: {name} - {build}",
    ],
)
def test_ways_to_post(read, post, between):
    def posted(name, build):
        forms = {"column": "\n", "slashed": " / ", "dashed": " - ", "spaced": " "}
        shaped = {key: build.replace(", ", mark) for key, mark in forms.items()}
        return post.format(name=name, build=build, bullets=bullets(build), **shaped)

    text = posted("Aria", A) + between + posted("Cato", C)
    found = read(text)
    assert party(found) == [("Aria", A), ("Cato", C)]
    assert not any(each.flags for each in found if each.wanted)
    imported = importing.read_text(text, "").characters
    assert [(each.name, ", ".join(each.trait_names)) for each in imported] == party(found)


@pytest.mark.parametrize(
    "text",
    [
        f"Name: Aria\nTraits: {A}\nSkills: Strength 3, Finesse 2, Agility 4, Fortitude 6",
        f"Aria: {A} | Str 3 Fin 2 Agi 4 Fort 6",
        f"Aria: {A}\nSTR: 3\nFIN: 2\nAGI: 4\nFOR: 6",
        f"Aria: {A}\n3 str 2 fin 4 agi 6 fort",
        f"Aria: {A}\nAria: str+3 fin+2 agi+4 fort+6",
        "Aria: Actives: Assault, Heal; Passives: Swift, Lucky, Iron Hide; Skills: Str3 Fin2 Agi4 Fort6",
        "Aria\nActive traits: Assault, Heal\nPassives - Swift, Lucky, Iron Hide\nStats: Str=3 Fin=2 Agi=4 For=6",
        f"Name,Trait 1,Trait 2,Trait 3,Trait 4,Trait 5,STR,FIN,MND,AGI,FOR\nAria,{A},3,2,0,4,6",
        f'Name,Build,Skills\nAria,"{A}",Str 3 Fin 2 Agi 4 Fort 6',
    ],
)
def test_skills_and_labels(read, text):
    [aria] = found = read(text)
    assert (party(found), aria.character.skills, aria.flags) == ([("Aria", A)], SKILLS, [])
    assert [choice.name for choice in aria.character.traits] == [""] * 5


@pytest.mark.parametrize(
    "text",
    [
        f"Aria\n{bullets('Fireball, Heal, Swift')}",
        f"Aria\n{bullets('Heal, Swift, Fireball', '1. ')}",
        "Name: Aria\nFireball, Heal, Swift",
        "Aria\nAsault, Heal, Swift",
    ],
)
def test_an_unknown_trait_on_a_later_line_is_flagged_and_no_player(read, text):
    found = read(text)
    assert (party(found), found[0].flags[0][:14]) == ([("Aria", "Heal, Swift")], "Not recognised")


@pytest.mark.parametrize("nameless", ["Heal", A, f"<@123> {A}", f"Traits: {A}", bullets(A)])
def test_a_build_without_a_name_is_no_player(read, nameless):
    assert [(each.wanted, each.remarks) for each in read(nameless)] == [(False, ["It has no name."])]


@pytest.mark.parametrize("nameless", [f"<@123> {C}", f"\n{C}", A, "Heal"])
def test_a_second_build_is_not_added_to_the_first(read, nameless):
    assert party(read(f"Aria: {A}\n{nameless}")) == [("Aria", A)]


@pytest.mark.parametrize("name", ["Lucky", "Lucky Jim", "Jon Swift", "Friday", "Fin", "Will", "Tank"])
def test_a_build_makes_a_name_of_a_word(read, name):
    assert party(read(f"Cato: {C}\n{name}: {A}")) == [("Cato", C), (name, A)]


def test_posts_are_known_by_their_writer(read):
    text = f"Aria — Today at 18:02\n{A}\nsam — Today at 18:03\nCato: {C}\n"
    assert party(read(text)) == [("Aria", A), ("Cato", C)]
    assert party(read(text + "sam — Today at 19:00\nSorry, I can't make it")) == [("Aria", A)]


@pytest.mark.parametrize("later", ["Cato: running 10 min late", "Cato", "cato: can swap, Heal", "Cato: Str 3"])
def test_only_a_build_replaces_a_build(read, later):
    assert party(read(f"Cato: {C}\nAria: {A}\n{later}")) == [("Cato", C), ("Aria", A)]
    assert party(read(f"Cato: {C}\n{later}\nCato: {A}")) == [("Cato", A)]


def test_a_share_code_is_a_build_and_can_be_withdrawn(read):
    code = exports.share_code(read(f"Aria: {A}")[0].character)
    assert party(read(f"{code}\nAria: running late")) == [("Aria", A)]
    assert (
        party(read(f"{code}\nAria: can't come"))
        == party(read(f"Declined:\n{code}"))
        == party(read(f"~~{code}~~"))
        == []
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"~~Cato: {C}~~", "It is struck through."),
        (f"- ~~Cato~~: {C}", "It is struck through."),
        (f":x: Cato: {C}", "It is struck through."),
        ("Cato - can't make it", 'It says "can\'t make it".'),
        ("Sorry, Cato won’t be able to come", 'It says "won’t be able to come".'),
        ("Cato is out", 'It says "is out".'),
        (f"Cato (tentative): {C}", 'It says "tentative".'),
        (f"Cato: {C} - dropping out", 'It says "dropping out".'),
        (f"Name: Cato\nTraits: {C}\nAttending: no", 'It says "Attending: no".'),
        ("Declined:\nDagna\nCato", 'It is listed under "Declined".'),
        ("❌ **Declined (2)**\n\nDagna\nCato", 'It is listed under "Declined".'),
        ("Can't make it:\nCato", 'It is listed under "Can\'t make it".'),
        ("Absent: Dagna, Cato", 'It is listed under "Absent".'),
        (f"Bench\nCato: {C}", 'It is listed under "Bench".'),
    ],
)
def test_withdrawals_are_unticked_with_the_reason(read, text, reason):
    for earlier in ("", f"Cato: {A}\n" * ("~~" not in text and ":x:" not in text)):
        found = read(f"{earlier}Aria: {A}\n{text}")
        assert party(found) == [("Aria", A)]
        assert [each.remarks for each in found if each.name == "Cato"][-1] == [reason]


@pytest.mark.parametrize(
    "before",
    [
        "Declined:\nDagna\n",
        "Declined:\nDagna\nTanks",
        "Declined: Dagna",
        "no",
        "Can't make it",
        "maybe",
        "Declined: none",
    ],
)
def test_an_absence_does_not_spread(read, before):
    assert party(read(f"{before}\nAria: {A}")) == [("Aria", A)]


def test_a_name_set_as_a_heading_does_not_end_the_absent(read):
    assert party(read(f"Declined:\nAria:\n{A}\n**Sir Nolan**\n{C}\nCato")) == []


@pytest.mark.parametrize("text", ["Out of character notes:\nCato", "Cato: I can't make up my mind", "Cato 👩‍🔧"])
def test_what_is_no_withdrawal(read, text):
    assert party(read(text)) == [("Cato", "")]


@pytest.mark.parametrize("day", ["", "Today, ", "Yesterday at ", "3/12/26, ", "Friday, 12 March 2026 at "])
def test_the_line_above_a_post_is_no_player(read, day):
    assert party(read(f"Sam — {day}6:02 PM\nAria: {A}")) == [("Aria", A)]


def test_talk_that_begins_with_a_trait_is_flagged(read):
    [aria] = read("Aria: Assault, Heal, Swift if we need it")
    assert aria.flags[0].startswith('Not recognised: "Swift if')


def test_the_last_word_on_coming_counts(read):
    gone = f"Aria: {A}\nAria: can't make it\n"
    assert party(read(gone + "Aria: sorry all")) == []
    assert party(read(gone + "Aria: I can make it after all")) == [("Aria", A)]
    assert party(read(f"Aria: {A}\n~~Aria: {C}~~")) == [("Aria", A)]


@pytest.mark.parametrize(
    "word", ["Healers", "Ranged DPS", "Tanks (2)", "Group 1", "Friday Night", "ok", "LOL", "Total: 12"]
)
def test_headings_and_chatter_can_be_ticked_but_are_not(read, word):
    found = read(f"Aria: {A}\n{word}\nCato")
    assert party(found) == [("Aria", A), ("Cato", "")]
    assert (bool(found[1].name), found[1].remarks) == (True, ["It looks like a heading or chatter."])


@pytest.mark.parametrize("request_", ["Post your name, traits", "Format: Name, Traits", "Name:\nTraits:"])
def test_the_hosts_request_is_no_header(read, request_):
    assert party(read(f"{request_}\nAria: {A}\nCato: {C}")) == [("Aria", A), ("Cato", C)]


@pytest.mark.parametrize(
    "text",
    [
        f'Name,Traits,Attending?\nAria,"{A}",Yes\nCato,"{C}",No\nTotal,2,1',
        f'Name,Traits,Will your character be there?\nAria,"{A}",\nCato,"{C}","No, sorry"',
        f'Name,Traits,Absent?\nAria,"{A}",no\nCato,"{C}",yes',
        f'Name,Traits,RSVP\nCato,"{C}",Accepted\nAria,"{A}",Accepted\nCato,,Declined',
        f'Name,Character class,Traits\nHealers,,\nAria,Priest,"{A}"',
        f"Name,{A},Rally\nAria,x,X,✓,1,yes,\nTotal,1,1,1,1,1,0",
        f",{A},Rally\nAria,TRUE,TRUE,TRUE,TRUE,TRUE,FALSE",
        "Character;" + ";".join(f"Traits [{trait}]" for trait in A.split(", ")) + "\nAria;x;x;x;x;x",
    ],
)
def test_tables(read, text):
    found = read(text)
    assert party(found) == [("Aria", A)]
    assert all(not each.flags if each.wanted else each.remarks for each in found)


@pytest.mark.parametrize(
    ("header", "name", "cause"),
    [
        ("Timestamp,Whatever,Traits", "Aria", "no column for the name"),
        ("Timestamp,,Traits", "Aria", "no column for the name"),
        ("Timestamp,Character name,Traits", "", 'no name under "Character name"'),
    ],
)
def test_a_table_without_names_says_so(read, header, name, cause):
    text = f'{header}\n3/12/2026 18:02:11,{name},"{A}"'
    [row] = read(text)
    assert (row.wanted, cause in row.remarks[0]) == (False, True)
    assert cause in importing.read_text(text, "").why_no_character()


def test_each_system_has_its_own_words(read):
    [bren] = read("Brén\nWeapon: Sword and shield\nPlate\nBod 3 Mel 2", "sonder")
    own = bren.character
    assert (own.weapon, own.shield, own.armour, own.skills) == ("Sword", True, "Plate", {"Body": 3, "Melee": 2})
    [ace] = read("Name: Ace\nCombat: 4\nMob 3 Vig 3", "sdn")
    assert (ace.name, ace.character.attributes["Mobility"]) == ("Ace", 3)
