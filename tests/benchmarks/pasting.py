"""Pastes a whole phase of 40 players, with prose between the rolls, into the real window."""

import random
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from rollkeeper.widgets import theme
from tests.benchmarks.commands import until_redrawn
from tests.benchmarks.crowd import Crowd, application
from tests.benchmarks.timing import Ratio, against

RUNS = 15


def chat(seed):
    pick, lines = random.Random(seed), []
    for number in range(40):
        name, target = f"Player{number}", f"Gnoll {pick.randint(1, 20)}"
        lines += [
            f"[20:{seed:02}:{number:02}] {name} sets their feet in the mud, and swings hard at {target}.",
            f"[20:{seed:02}:{number:02}] [Raid] [{name}]: (( attack {target} ))",
            f"[20:{seed:02}:{number:02}] {name} rolls {pick.randint(2, 18)} (1-20)",
        ]
        if number % 5:  # Four of the five builds attack with two dice.
            lines.append(f"[20:{seed:02}:{number:02}] {name} rolls {pick.randint(2, 18)} (1-20)")
    return "\n".join(lines)


def run():
    theme.apply(application())
    with tempfile.TemporaryDirectory() as folder:
        crowd = Crowd(Path(folder))
        controller, pastes, commands = crowd.controller, [], []
        for line in ("battle", "add Gnoll x20 foes hp=400", "phases sides", "npc-dice app", "start"):
            assert controller.enter(line)
        for seed in range(RUNS):
            commands.append(until_redrawn(crowd, partial(controller.enter, f"Player{seed}: g1 12"))[0])
            until_redrawn(crowd, controller.undo)
            pastes.append(until_redrawn(crowd, partial(controller.take_chat, chat(seed)))[0])
            assert len(controller.state.declarations) == 40
            assert len(controller.state.results) > 30
            until_redrawn(crowd, controller.undo)
        crowd.close()
    paste, command = median(pastes), median(commands)
    work = "A phase of 40 players pasted, stored and drawn, beside one command"
    yield Ratio(work, paste / command, 10, against(paste, command))
