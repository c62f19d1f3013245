import os
from pathlib import Path

import pytest

from rollkeeper.core.common import files
from rollkeeper.core.common.errors import InputError, RollkeeperError


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            ('{"name": "Brén Тень"}', code)
            for code in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        ('{"name": "Brén and Jörg’s"}', "cp1252"),
        ('{"name": "Ания Тень"}', "cp1251"),
    ],
)
def test_text_is_read_as_people_save_it(text, encoding):
    assert files.decode(text.encode(encoding)) == text


def test_what_cannot_be_read_is_named(tmp_path):
    (tmp_path / "big").write_bytes(b" " * (files.MEGABYTE + 1))
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    for name, cause in (
        ("big", "over 1 MB"),
        ("picture", "not a text file"),
        ("none", "no such file"),
        ("", "a folder"),
        ("long" * 99, "cannot be read"),
    ):
        with pytest.raises(InputError, match=cause):
            files.read_text(tmp_path / name, files.MEGABYTE)


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "aria.json").write_bytes(b"old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(RollkeeperError, match="no space left"):
        files.write_bytes(path, b"new")
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("aria.json", b"old")]


@pytest.mark.parametrize(("label", "name"), [('Тень: "X"?', "Тень X"), ("con", "con_"), ("../..", "Unnamed")])
def test_file_names_suit_windows(label, name):
    assert files.safe_file_name(label) == name


def test_a_target_with_no_name_is_no_crash(tmp_path):
    files.write_bytes(Path(os.devnull), b"gone")
    with pytest.raises(RollkeeperError, match="cannot be written"):
        files.write_bytes(Path(tmp_path.anchor), b"new")
