"""Set ROLLKEEPER_WINDOW_KILLS to kill the real window more often than the few times that CI does."""

import multiprocessing
import os
import random
import time
from contextlib import closing, suppress

import pytest

from rollkeeper.app.encounter.report import report
from rollkeeper.app.workspace import Workspace
from tests.storage import victim
from tests.support import environment

# A server that has the engine loaded starts each victim in milliseconds. Windows has none, so it makes do with fewer.
CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
KILLS = {False: 200 if CAN_FORK else 20, True: int(os.environ.get("ROLLKEEPER_WINDOW_KILLS", "3"))}


@pytest.mark.parametrize("in_a_window", [False, True], ids=["engine", "window"])
def test_all_that_was_shown_is_there_after_a_kill(tmp_path, in_a_window):
    context, luck = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn"), random.Random(1)
    if CAN_FORK:
        context.set_forkserver_preload(
            ["rollkeeper.app.encounter.encounter", "rollkeeper.systems.wanderer.system", "pytest"]
        )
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
