"""Files that are far deeper or emptier than any real one."""

import json

import pytest

from rollkeeper import systems
from rollkeeper.app.host import presets
from rollkeeper.app.library import importing
from rollkeeper.core.common import files
from rollkeeper.core.common.errors import InputError
from rollkeeper.share import code

DEEP = "[" * 300 + "]" * 300


def test_json_nested_300_deep_is_refused_by_every_reader(cli, open_workspace, tmp_path):
    (path := tmp_path / "deep.json").write_text(f'{{"system": "wanderer", "name": "Aria", "extra": {DEEP}}}')
    for command in ("check", "export", "import"):
        status, _, err = cli(command, path)
        assert (status, "nested too deeply" in err) == (1, True)
    for read in (open_workspace().open_file, lambda path: presets.read(path, systems.load("wanderer"))):
        with pytest.raises(InputError, match="nested too deeply"):
            read(path)
    [note] = importing.read_text(code._encode("wanderer", "Aria", json.loads(DEEP)), "A post").notes
    assert "nested too deeply" in note


def test_a_long_run_of_carriage_returns_is_so_many_line_ends():
    assert files.lines("a\r\r\nb\r\rc\n\r\nd") == ["a", "b", "", "c", "", "d"]
    found = importing.read_text("Aria: Heal, Taunt, Lucky" + "\r" * 300_000 + "hello there, all of you!", "A post")
    assert [each.name for each in found.characters] == ["Aria"]
    assert found.notes[-1].startswith("line 300001:")
