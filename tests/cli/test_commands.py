import json
import os
import subprocess
import sys

import pytest

from rollkeeper.cli.arguments import parse
from tests.support import FIXTURES, PROFILES, cases
from tests.wow.lua import load_code

CHARACTERS = FIXTURES / "characters"
SAMPLE = next((PROFILES / "wanderer").glob("*.rk"))


def run_apart(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=False, env={**os.environ, **environment})


def assert_holds(got, expected, exact_names=False):
    """`waiting`, `combatants` and `uses` have exactly the names shown; elsewhere there may be more keys."""
    if not isinstance(expected, dict):
        assert got == expected
        return
    assert not exact_names or set(got) == set(expected)
    for key, value in expected.items():
        assert_holds(got[key], value, key in ("waiting", "combatants", "uses"))


@pytest.mark.parametrize("case", cases("wanderer.toml") + cases("sonder.toml"))
def test_reference_cases(cli, tmp_path, case):
    (script := tmp_path / "case.rk").write_text(case["script"], encoding="utf-8")
    status, out, _ = cli("play", script, "--json")
    got, expected = json.loads(out), dict(case["expect"])
    error = expected.pop("error", None)
    assert_holds(got, expected)
    assert (status, got.get("error", {}).get("line")) == ((1, error["line"]) if error else (0, None))


@pytest.mark.parametrize("path", [*CHARACTERS.glob("legal-*"), *PROFILES.glob("*/*.json")], ids=lambda path: path.stem)
def test_legal_characters_pass_and_export(cli, path):
    status, _, warnings = cli("check", path)
    assert (status, [line for line in warnings.splitlines() if "(provisional)" not in line]) == (0, [])
    exported = json.loads(cli("export", path, "--json")[1])
    written = json.loads(path.read_text(encoding="utf-8-sig"))
    count = len(written["profile"]["traits"]) if written["system"] == "dicemaster" else 5
    assert [bool(load_code(code)["desc"]) for code in exported["trait_codes"]] == [True] * count
    assert exported["text"] == cli("export", path, "--as", "text")[1]
    printed = cli("export", path, "--as", "codes")[1].splitlines()
    assert {*exported["trait_codes"], exported["skill_code"]} <= set(printed)


def test_an_illegal_character_has_every_problem_named(cli):
    for command in ("check", "export"):
        status, out, err = cli(command, CHARACTERS / "illegal-three-ways.json")
        assert (status, out) == (1, "")
        assert all(
            words in err for words in ("three-ways.json: traits[2]: Assault", "Strength is 11", "16 skill points")
        )


def test_a_draft_fails_check_but_can_be_exported(cli, tmp_path):
    (draft := tmp_path / "draft.json").write_text('{"system": "wanderer", "name": "A", "traits": ["Heal"]}')
    assert cli("check", draft)[0] == 1
    status, out, err = cli("export", draft)
    assert (status, "Heal" in out, "4 more traits" in err) == (0, True, True)


def test_play_goes_on_to_later_scripts(cli, tmp_path):
    (bad := tmp_path / "bad.rk").write_bytes(
        "# Brén\r\n\r\nsystem wanderer\r\nadd Brén party\r\nfly\r\n".encode("utf-16")
    )
    (headless := tmp_path / "headless.rk").write_text("add A party")
    status, out, err = cli("play", bad, tmp_path / "missing.rk", headless, SAMPLE, "--json")
    first, second, third, fourth = map(json.loads, out.splitlines())
    assert [each["error"]["line"] for each in (first, second, third)] == [5, 0, 1]
    assert (status, list(first["combatants"]), fourth["round"], "error" in fourth) == (1, ["Brén"], 3, False)
    assert "bad.rk: line 5" in err


def test_an_illegal_sheet_in_a_script_needs_overruling(cli, tmp_path):
    sheet = (CHARACTERS / "illegal-three-ways.json").as_posix()
    for mark, status in (("", 1), ("!", 0)):
        (script := tmp_path / "s.rk").write_text(
            f'system wanderer\n{mark} add Cato party sheet="{sheet}"', encoding="utf-8"
        )
        assert cli("play", script)[0] == status


def test_play_prints_the_log_and_the_board(cli):
    out = cli("play", SAMPLE)[1]
    assert "Cato hits Gnoll 1 (15 v 8)." in out
    assert "Round 3: Aria's turn. Next: Dagna" in out


@pytest.mark.parametrize(("form", "start"), [("chat", "Round 3: Cato 4/5"), ("discord", "```"), ("html", "<!DOCTYPE")])
def test_board(cli, tmp_path, form, start):
    assert cli("board", SAMPLE, "--as", form)[1].startswith(start)
    assert cli("board", SAMPLE, "--as", form, "-o", tmp_path / "out")[:2] == (0, "")
    assert "Brén" in (tmp_path / "out").read_text(encoding="utf-8")
    assert "cannot be written" in cli("board", SAMPLE, "--as", form, "-o", tmp_path / "no" / "out")[2]


@pytest.mark.parametrize(
    "arguments", [["check"], ["fly"], ["export", "a", "--as", "pdf"], ["export", "a", "--as", "text", "--json"]]
)
def test_a_wrong_call_exits_2(cli, arguments):
    with pytest.raises(SystemExit, match="2"):
        cli(*arguments)


def test_output_is_utf8_and_qt_stays_unloaded():
    done = run_apart("-X", "importtime", "-m", "rollkeeper", "play", SAMPLE, PYTHONIOENCODING="ascii")
    assert (done.returncode, "Brén".encode() in done.stdout, b"PySide6" in done.stderr) == (0, True, False)


def test_the_commands_that_draw(tmp_path):
    assert run_apart("-m", "rollkeeper", "board", SAMPLE, "--as", "png").stdout.startswith(b"\x89PNG")
    done = run_apart("-m", "rollkeeper", "--smoke-test", tmp_path / "new" / "folder")
    pictures = {path.read_bytes() for path in (tmp_path / "new" / "folder").glob("*.png")}
    assert (done.returncode, done.stderr) == (0, b"")
    assert len(pictures) == len(done.stdout.splitlines()) >= 4
    assert not (tmp_path / "home").exists()


def test_an_error_in_a_slot_fails_the_smoke_test(tmp_path):
    script = f"""
from PySide6.QtCore import QTimer
from rollkeeper.ui import launch, smoke_test

def tour(folder, environment):
    QTimer.singleShot(0, lambda: 1 / 0)
    smoke_test.settle()
    yield folder

smoke_test.tour = tour
raise SystemExit(launch.smoke_test({str(tmp_path)!r}, None))
"""
    done = run_apart("-c", script)
    assert (done.returncode, b"ZeroDivisionError" in done.stderr) == (1, True)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_has_gone_gets_no_traceback(unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "rollkeeper", "odds", "wanderer"]
    environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False, env=environment)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_play_expands_wildcards_on_windows(tmp_path, monkeypatch):
    scripts = [tmp_path / "[1] a.rk", tmp_path / "[1] b.rk"]
    for path in (*scripts, tmp_path / "1 c.rk"):
        path.touch()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        found = parse(["play", str(tmp_path / "[1]*.rk"), str(tmp_path / "none*")]).scripts
    assert found == [*scripts, tmp_path / "none*"]


def test_result_is_followed_by_the_narration_of_its_turn(cli, tmp_path):
    lines = ["system wanderer", "add Aria party", "add Chief foes hp=3", 'when Chief below 3: say "He roars."']
    (script := tmp_path / "story.rk").write_text("\n".join([*lines, "phases sides", "start", "chief 15 4"]))
    *result, narration = cli("board", script, "--as", "result")[1].splitlines()
    assert "Chief" in result[0]
    assert narration == "He roars."
