import csv
import io

import pytest

from rollkeeper import systems
from rollkeeper.app.host import sign_ups
from rollkeeper.core.common import files
from rollkeeper.share import code
from tests.support import FIXTURES

BUILDS = {
    "Aria": "Assault, Heal, Swift, Lucky, Iron Hide",
    "Brén": "Caretaker, Heal, Heal All, Revive, Rally",
    "Cato": "Attacker, All In, Frenzy, Iron Hide, Opportunist",
}
POSTED, FORM = ((FIXTURES / "rosters" / name).read_text(encoding="utf-8") for name in ("discord.txt", "form.csv"))


@pytest.fixture
def read(open_workspace):
    workspace = open_workspace()

    def read_(text):
        return sign_ups.read(text, workspace.encounter.system, workspace.library, workspace.encounter.state)

    read_.workspace = workspace
    return read_


def table(delimiter=",", columns=None, header=None):
    rows, out = list(csv.reader(io.StringIO(FORM))), io.StringIO()
    rows[0] = header or rows[0]
    csv.writer(out, delimiter=delimiter).writerows([row[i] for i in columns or range(len(row))] for row in rows)
    return out.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        POSTED,
        POSTED.replace("\n", "\r\n").replace("Aria:", "**Aria**:"),
        "Host — Today at 18:02\n" + POSTED.replace("- Brén", "bren_77 — 12/03/2026, 6:40 PM\nBrén"),
        FORM,
        table(";"),
        table("\t"),
        "sep=;\r\nFriday's sign-ups;;\r\n\r\n" + table(";"),
        table(columns=[7, 2, 3, 1, 0]),
        table(header=["Zeit", " CHARACTER NAME: ", "Your five traits", "strength", "Finesse", "Mind", "Agility", "x"]),
    ],
)
def test_lists_and_their_everyday_variants_read_alike(read, text, encoding):
    wanted = [each for each in read(files.decode(text.encode(encoding))) if each.wanted]
    assert {each.name: ", ".join(each.character.trait_names) for each in wanted} == BUILDS
    assert not any(each.flags for each in wanted)


def test_unknown_and_illegal_builds_play_flagged(read):
    read.workspace.add_sample_characters("wanderer")
    found = read(
        "Dagna\nEirik: Assault, Fireball, Lucky\nFenna: Heal, Rally, Lucky, Swift, Taunt, Revive\nGarrick: not sure\n"
        "Hale, Isolde\nReminder: heal the tank\nsee you all there\nEirik: Assault, Firebal, Swift"
    )
    assert [each.name for each in found if not each.wanted] == ["Eirik", "Reminder", ""]
    encounter = read.workspace.encounter
    encounter.do(lambda context: sign_ups.add(context, [each for each in found if each.wanted]))
    state = encounter.state
    assert {c.name: (len(c.sheet["traits"]), state.marks_of(c.id).flag) for c in state.combatants.values()} == {
        "Dagna": (5, ""),
        "Fenna": (6, "There are 6 traits; a character has exactly 5."),
        "Garrick": (0, 'Not recognised: "not sure".'),
        "Hale": (0, "No build was given."),
        "Isolde": (0, "No build was given."),
        "Eirik": (2, 'Not recognised: "Firebal".'),
    }
    assert [(each.wanted, each.remarks) for each in read("hale")] == [(False, ["Already here."])]
    encounter.enter("set Hale traits=Heal")
    assert not encounter.state.marks_of(next(c.id for c in state.combatants.values() if c.name == "Hale")).flag


def test_a_form_with_only_names_will_do(read):
    assert [each.name for each in read("Timestamp,Character name\n3/12/2026,Aria\n3/12/2026,Brén")] == ["Aria", "Brén"]


@pytest.mark.parametrize(
    ("lead", "is_wanted"),
    [("Aria: ", True), ("**Aria:** ", True), ("Aria - ", True), ("Tanks: ", True), ("Here is mine: ", True),
     ("Absent: ", False), ("Absent:\nAria: ", False)],
)  # fmt: skip
def test_what_stands_before_a_share_code_is_no_heading(read, lead, is_wanted):
    aria = read(f"Aria: {BUILDS['Aria']}")[0].character
    found = read(lead + code.encode(aria, read.workspace.encounter.system))[-1]
    assert (found.name, found.wanted) == ("Aria", is_wanted)


def test_a_share_code_is_not_blamed_for_what_it_leaves_out(open_workspace):
    workspace, system = open_workspace(), systems.load("jorunis")
    dorran = workspace.library.characters[workspace.add_sample_characters("jorunis").added[0]]
    [found] = sign_ups.read(code.encode(dorran, system), system, workspace.library, workspace.encounter.state)
    assert (found.name, found.problems) == ("Dorran", [])


def test_a_list_is_known_for_one_after_much_talk(open_workspace):
    talk = "see you all there tonight, and bring some snacks\n" * 70
    system, library = systems.load("wanderer"), open_workspace().library
    assert not sign_ups.is_a_list(talk, system, library)
    assert sign_ups.is_a_list(f"{talk}Aria: Assault, Heal\nCato: Taunt, Enfeeble", system, library)
