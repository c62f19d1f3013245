import pytest
from PySide6.QtCore import Qt

from rollkeeper import systems
from rollkeeper.app.library import character_file, comparing
from rollkeeper.share import code
from rollkeeper.ui.characters.page import CharactersPage

WANDERER = systems.load("wanderer")


def aria(*traits, **fields):
    return WANDERER.new_character({"name": "Aria", "traits": list(traits), **fields})


def lines(user):
    table = user.find("Comparison")
    cells = ((table.item(row, column) for column in range(3)) for row in range(table.rowCount()))
    return [[cell.text() for cell in row if cell] for row in cells]


def test_a_build_is_made_named_and_listed_under_its_character(user, launch):
    library = user.window.workspace.library
    library.add(aria("Assault"))
    library.add(aria("Rally", name="Bram"))
    user.window.go_to(CharactersPage)
    assert user.find_all("Build name") == []
    user.menu("Builds", "New build")
    user.type("healer")
    again = launch()
    model = again.characters.list.view.model()
    assert [model.index(row).data(Qt.ItemDataRole.DisplayRole) for row in range(3)] == ["Aria", "Aria, healer", "Bram"]
    assert [model.follows_own_build(model.index(row)) for row in range(3)] == [False, True, False]
    assert again.find("Build name").text() == "healer"


def test_a_bare_name_means_the_usual_build_and_twins_stay_ambiguous(open_workspace):
    library = open_workspace().library
    library.add(healer := aria("Heal", build_name="healer"))
    library.add(aria("Taunt", build_name="tank"))
    assert library.named("aria", "wanderer") == healer
    library.add(plain := aria("Assault"))
    assert library.named("aria", "wanderer") == plain
    library.add(aria("Rally"))
    assert library.named("aria", "wanderer") is None


def test_a_build_joins_a_battle_under_the_characters_name(user):
    from rollkeeper.ui.battle.dialogs.combatant_dialogs import LibraryDialog

    user.window.workspace.library.add(aria("Assault"))
    user.window.workspace.library.add(aria("Rally", build_name="healer"))
    user.click("Battle")
    LibraryDialog(user.window, user.battle.controller).open()
    user.fill("Search characters", "healer")
    user.click("Add to the party")
    [joined] = user.battle.controller.state.combatants.values()
    assert (joined.name, "Rally" in str(joined.sheet)) == ("Aria", True)


def test_an_import_makes_no_false_twins(open_workspace):
    library = open_workspace().library
    main = library.add(aria("Assault"))
    healer = library.add(aria("Heal", build_name="healer", backstory="Long ago."))

    def verdict(character):
        compared = library.compare([character])
        return len(compared.new), list(compared.same), [key for key, _ in compared.different]

    assert verdict(aria("Heal")) == verdict(aria("Heal", build_name="Healer ")) == (0, [healer], [])
    assert verdict(aria("Rally")) == (0, [], [main])
    assert verdict(aria("Rally", build_name="healer")) == (0, [], [healer])
    assert verdict(aria("Heal", build_name="healer", backstory="Lately.")) == (0, [], [healer])
    assert verdict(aria("Assault", build_name="tank")) == (1, [], [])


def test_replacing_from_a_share_code_keeps_the_story(user):
    user.window.workspace.library.add(aria("Heal", build_name="healer", backstory="Long ago."))
    user.window.go_to(CharactersPage)
    user.window.notices.copy([code.encode(aria("Rally"), WANDERER)])
    user.click("Paste or import", "Replace 1 character")
    [kept] = user.library
    assert (kept.full_label, kept.backstory, list(kept.trait_names)) == ("Aria, healer", "Long ago.", ["Rally"])


def test_two_builds_are_compared_with_their_odds(user):
    user.window.workspace.library.add(aria("Rally", "Assault", skills={"Mind": 4}))
    user.window.workspace.library.add(aria("Rally", "Defender", skills={"Mind": 2}, build_name="tank"))
    user.window.go_to(CharactersPage)
    user.click("Compare")
    shown = {line[0]: line[1:] for line in lines(user)}
    assert (shown["≠ Mind"], shown["≠ Assault"][1], shown["Rally"][0]) == (["4", "2"], "—", shown["Rally"][1])
    assert any(label.startswith("≠") and cells[0].endswith("%") for label, cells in shown.items())
    user.click("Only differences")
    assert all(line[0].startswith("≠") for line in lines(user) if len(line) == 3)


@pytest.mark.parametrize("system", systems.available())
def test_every_systems_samples_and_blanks_compare(open_workspace, system):
    workspace = open_workspace()
    sample = workspace.library.characters[workspace.add_sample_characters(system).added[0]]
    assert not any(row.differs for section in comparing.compare(sample, sample, {}) for row in section.rows)
    sections = comparing.compare(sample, systems.load(system).new_character({}), {})
    assert any(row.differs for section in sections for row in section.rows)
    assert any(section.title.startswith("Odds") for section in sections)


def test_an_older_files_own_use_of_the_keys_is_kept():
    notes = {"build_name": 2, "portrait": {"artist": "A friend"}, "backstory": ["One.", "Two."]}
    character = character_file.validate({"system": "wanderer", "name": "Aria", **notes}, "A file")
    assert (character.full_label, character.model_dump(include=set(notes))) == ("Aria", notes)
    assert not {*notes} & {*aria().model_dump()}
