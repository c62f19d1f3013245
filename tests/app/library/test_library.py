import errno
import json
from pathlib import Path

import pytest

from rollkeeper.app.library import character_file
from rollkeeper.core.common.errors import InputError
from tests.support import FIXTURES


def test_one_bad_file_of_ten_is_named_and_nine_load(open_workspace, tmp_path):
    paths = [tmp_path / f"{n}.json" for n in range(10)]
    for n, path in enumerate(paths):
        path.write_text("{oops" if n == 4 else json.dumps({"system": "wanderer", "name": f"C{n}"}))
    opened = open_workspace().library.open_files(paths)
    assert (len(opened.added), len(opened.failures)) == (9, 1)
    assert "4.json: line 1" in opened.failures[0]


def test_a_locked_file_is_named_and_the_rest_load(open_workspace, tmp_path, monkeypatch):
    paths, open_path = [tmp_path / f"{n}.json" for n in range(10)], Path.open
    for n, path in enumerate(paths):
        path.write_text(json.dumps({"system": "wanderer", "name": f"C{n}"}))

    def locked(path, *arguments, **keys):
        if path.name == "4.json":
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        return open_path(path, *arguments, **keys)

    monkeypatch.setattr(Path, "open", locked)
    opened = open_workspace().library.open_files(paths)
    assert (len(opened.added), ["4.json" in failure for failure in opened.failures]) == (9, [True])


def test_search_duplicate_and_a_delete_that_outlives_a_restart(open_workspace):
    workspace = open_workspace()
    aria, bren, *_ = workspace.add_sample_characters("wanderer").added
    library = workspace.library
    assert (library.search("BREN"), library.search("iron rally")) == ([bren], [aria])
    assert [library.characters[library.duplicate(aria)].name for _ in range(2)] == ["Aria (copy)", "Aria (copy 2)"]
    deleted = library.characters[bren]
    library.delete(bren)
    later = open_workspace().library
    assert bren not in later.characters
    assert later.characters[later.undelete()] == deleted


def test_a_file_survives_a_round_trip_with_keys_that_we_do_not_know(tmp_path):
    original = json.loads((FIXTURES / "characters" / "legal-caretaker.json").read_text(encoding="utf-8"))
    original |= {"realm": "", "guild": {"rank": 2}}
    character_file.write(tmp_path / "out.json", character_file.validate(original, "test"))
    assert json.loads((tmp_path / "out.json").read_text(encoding="utf-8")) == original


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is empty"),
        ('{"system": "wanderer",\n "name": "A",}', "comma after the last item"),
        ("{“system”: 1}", "straight double quotes"),
        ('{"system": "wanderer"', "ends too soon"),
        ("[]", "one JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ('{"name": "A"}', "system: should name the rules"),
        ('{"system": "wandrer"}', 'Did you mean "wanderer"?'),
        ('{"format": 3, "system": "later"}', "newer Rollkeeper"),
        ('{"system": "wanderer", "name": 5}', "name: should be text"),
        ('{"system": "wanderer", "name": "\\ud800"}', "surrogate"),
        ('{"system": "wanderer", "traits": "Heal"}', "traits: should be a list"),
        ('{"system": "wanderer", "traits": ["Heal", {"name": "x"}]}', "traits[2].trait: is missing"),
        ('{"system": "wanderer", "skills": {"Mind": 2.5}}', "skills.Mind: should be a whole number"),
        ('{"system": "wanderer", "skills": {"Mind": true}}', "skills.Mind: should be a whole number"),
        ('{"system": "wanderer", "skills": {"Mind": 1, "Mind": 2}}', '"Mind" is given twice'),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_names_the_place_and_the_cause(text, words):
    with pytest.raises(InputError) as caught:
        character_file.parse(text, "aria.json")
    assert str(caught.value).startswith("aria.json: ")
    assert words in str(caught.value)


def test_a_misspelt_key_gets_a_suggestion():
    character = character_file.parse(
        '{"system": "wanderer", "skils": {}, "traits": [{"trait": "Heal", "icn": ""}]}', ""
    )
    messages = " ".join(map(str, character_file.problems(character)))
    assert 'Did you mean "skills"?' in messages
    assert 'traits[1].icn: The key "icn" is not used. Did you mean "icon"?' in messages
