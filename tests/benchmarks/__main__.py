"""Prints each benchmark's ratio, both sides measured in this run: `uv run python -m tests.benchmarks [NAME...]`."""

import importlib
import os
import sys

NAMES = (
    "launch",
    "commands",
    "pasting",
    "odds",
    "forecasting",
    "chat_log",
    "saves",
    "sign_ups",
    "events_page",
    "pauses",
    "idle",
)

if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    for name in sys.argv[1:] or NAMES:
        if name not in NAMES:
            sys.exit(f"There is no benchmark {name}. Choose from {', '.join(NAMES)}.")
        for ratio in importlib.import_module(f"tests.benchmarks.{name}").run():
            print(ratio, flush=True)
