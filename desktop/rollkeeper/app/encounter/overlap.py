"""Telling which rolls in a paste have been pasted before.

Each roll has a mark: its roller, die, range and timestamp. A copy is one unbroken stretch of chat, so a repeat
shows as a run of marks in common. Where one equal mark could as well be a second, equal roll, the host decides.
"""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Literal

Verdict = Literal["new", "seen", "unsure", "older"]

_RECENT = 6  # A lone line that equals one of this many latest rolls may be a second copy of it.


def judge(history: Sequence[str], marks: Sequence[str], exact: Sequence[bool]) -> list[Verdict]:
    """`exact` says which marks are precise enough, by seconds or a serial number, to stand for one moment."""
    verdicts: list[Verdict] = ["new"] * len(marks)
    remaining = Counter(history)
    for index, mark in enumerate(marks):
        if exact[index] and remaining[mark]:
            remaining[mark] -= 1
            verdicts[index] = "seen"

    loose = [index for index in range(len(marks)) if not exact[index]]
    for index, verdict in zip(loose, _by_runs(history, [marks[index] for index in loose]), strict=True):
        verdicts[index] = verdict

    last_seen = max((index for index, verdict in enumerate(verdicts) if verdict == "seen"), default=0)
    return ["older" if index < last_seen and v == "new" else v for index, v in enumerate(verdicts)]


def _by_runs(history: Sequence[str], marks: Sequence[str]) -> list[Verdict]:
    history, marks = list(history), list(marks)
    verdicts: list[Verdict] = ["new"] * len(marks)
    sizes = range(min(len(history), len(marks)), 0, -1)
    joint = next((size for size in sizes if history[-size:] == marks[:size]), 0)
    if joint > 1:
        verdicts[:joint] = ["seen"] * joint
        return verdicts

    # Not a plain continuation: the copy may reach further back, or take in rolls that were never pasted.
    runs = SequenceMatcher(None, history, marks, autojunk=False).get_matching_blocks()[:-1]
    sure = [run for run in runs if run.size > 2 or (run.size == 2 and run.a + 2 == len(history))]
    for run in runs:
        if sure and run.b <= sure[-1].b:
            verdicts[run.b : run.b + run.size] = ["seen"] * run.size
        elif run.a + run.size == len(history) and (sure or run.a == 0 or len(runs) > 2):
            verdicts[run.b : run.b + run.size] = ["seen" if sure else "unsure"] * run.size
        elif run.size == len(marks) > 1:
            verdicts = ["unsure"] * run.size
    if not sure and (joint or (len(marks) == 1 and marks[0] in history[-_RECENT:])):
        verdicts[0] = "unsure"
    return verdicts
