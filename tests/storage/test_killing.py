"""Set ROLLKEEPER_WINDOW_KILLS to kill the real window more often than the few times that CI does."""

import itertools
import multiprocessing
import os
import random
import time
from contextlib import closing, suppress

import pytest

from rollkeeper.app.encounter.report import report
from rollkeeper.app.game import exports, installing
from rollkeeper.app.library import character_file
from rollkeeper.app.workspace import Workspace
from rollkeeper.wow import save
from tests.storage import victim
from tests.support import ARIA, SAVE, environment

# A server that has the engine loaded starts each victim in milliseconds. Windows has none, so it makes do with fewer.
CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
KILLS = {False: 200 if CAN_FORK else 20, True: int(os.environ.get("ROLLKEEPER_WINDOW_KILLS", "3"))}


@pytest.fixture
def context():
    context = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn")
    if CAN_FORK:
        loaded = ("app.encounter.encounter", "app.game.installing", "app.workspace", "systems.wanderer.system")
        context.set_forkserver_preload([*(f"rollkeeper.{name}" for name in loaded), "pytest"])
    return context


@pytest.mark.parametrize("in_a_window", [False, True], ids=["engine", "window"])
def test_all_that_was_shown_is_there_after_a_kill(context, tmp_path, in_a_window):
    luck = random.Random(1)
    with closing(Workspace(tmp_path, environment())) as workspace:
        for line in ("add Aria party hp=900", "add Gnoll x2 foes hp=900", "start", "90 80 70", *["next"] * 40):
            workspace.encounter.enter(line)
    reached = set()
    for seed in range(KILLS[in_a_window]):
        heard, told = context.Pipe(duplex=False)
        process = context.Process(target=victim.play, args=(tmp_path, seed, told, in_a_window))
        process.start()
        told.close()
        for _ in range(luck.randint(1, 5)):  # So that it gets somewhere on a busy machine too.
            cursor, shown = heard.recv()
        time.sleep(luck.uniform(0, 0.3 if in_a_window else 0.02))
        process.kill()
        process.join()
        with heard, suppress(EOFError, OSError):
            while True:
                cursor, shown = heard.recv()
        with closing(Workspace(tmp_path, environment())) as workspace:
            encounter = workspace.encounter
            # The step that it was in the middle of may have been stored, or not.
            assert abs(encounter.journal.cursor - cursor) <= 1
            assert report(encounter.journal.state_at(cursor), encounter.system) == shown
        reached.add(cursor)
    with closing(Workspace(tmp_path, environment())) as workspace:
        workspace.database.check()
    assert len(reached) > KILLS[in_a_window] // 10


def test_a_kill_at_any_point_of_an_install_leaves_a_whole_save(context, tmp_path, game):
    key, plain = "Aria - Moon Guard", character_file.read(ARIA)
    sheet, changed_back = (exports.sheet_of(plain.model_copy(update={"profile": own})) for own in ({"level": 7}, {}))
    old, new = SAVE.read_bytes(), installing.plan(game.save, key, sheet).after.to_bytes()
    left = []
    for point in itertools.count():
        game.save.write_bytes(old)
        heard, told = context.Pipe(duplex=False)
        arguments = (home := tmp_path / str(point), game.save, key)
        process = context.Process(target=victim.install_until, args=(point, told, *arguments, sheet))
        process.start()
        told.close()
        with heard:
            call = heard.recv()
        process.kill()
        process.join()
        if call is None:
            break
        left.append(game.save.read_bytes())
        backups = [each.read_bytes() for each in home.rglob("*.lua")]
        assert (left[-1], backups) in [(old, []), (old, [old]), (new, [old])]

        for draft in game.save.parent.glob(".*"):
            os.utime(draft, (0, 0))
        victim.install(*arguments, sheet)
        assert (game.save.read_bytes(), list(game.save.parent.iterdir())) == (new, [game.save])
        # Only an install that was remembered can tell that the level is ours to take away.
        victim.install(*arguments, changed_back)
        assert save.read(game.save)[0].whole_profile(key).get("level") != 7, (point, call)
    assert set(left) == {old, new}
