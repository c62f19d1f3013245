"""The list of characters is kept between launches, and must never show what the characters no longer say."""

import pytest

from rollkeeper import systems
from rollkeeper.app.library import character_file, stored_characters
from rollkeeper.core.common.work import finish


def listed(library):
    return [(key, library.characters.headings[key], library.characters.outline(key)) for key in library.search()]


@pytest.fixture
def first(open_workspace):
    workspace = open_workspace()
    for system in systems.available():
        workspace.add_sample_characters(system)
    finish(workspace.keeping_summaries())
    return workspace


@pytest.fixture
def read(first, monkeypatch):
    """Lists the names of the characters that are read from now on."""
    names, real = [], character_file.validate
    monkeypatch.setattr(
        character_file, "validate", lambda data, source: names.append(data["name"]) or real(data, source)
    )
    return names


def test_the_next_launch_lists_and_searches_without_reading_a_character(first, read, open_workspace):
    library = open_workspace().library
    assert listed(library) == listed(first.library)
    assert library.search("iron rally") == first.library.search("iron rally") != []
    assert read == []
    assert (library.named("aria", "wanderer").name, read) == ("Aria", ["Aria"])
    assert dict(library.characters) == dict(first.library.characters)


def test_a_change_after_the_list_was_kept_is_shown(first, read, open_workspace):
    library = first.library
    aria, bren = (library.key_named(name, "wanderer") for name in ("Aria", "Brén"))
    library.update(aria, library.characters[aria].model_copy(update={"name": "Ariadne", "traits": []}))
    library.delete(bren)
    again = open_workspace().library
    assert (listed(again), read) == (listed(library), ["Ariadne"])
    assert (again.characters.outline(aria).standing, bren in again.characters) == ("draft", False)


def test_another_version_judges_every_character_itself(first, read, open_workspace, monkeypatch):
    monkeypatch.setattr(stored_characters, "_installed_at", lambda: 1)
    assert len(open_workspace().library.characters) == len(read) == len(first.library.characters)


@pytest.mark.parametrize("damage", ["'{oops'", "'[]'", "replace(value, 'Aria', 'Arja')", """'{"1": [1, [2, 3]]}'"""])
def test_a_damaged_list_is_worked_out_again(first, open_workspace, damage):
    first.database.query(f"UPDATE settings SET value = {damage} WHERE key = 'listed'")
    list((second := open_workspace()).after_launch())
    assert listed(second.library) == listed(first.library)
