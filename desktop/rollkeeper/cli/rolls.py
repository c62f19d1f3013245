"""The `rolls` command. It prints as it reads, so a log of any size takes the same memory."""

import json
import sys
from argparse import Namespace
from itertools import chain, islice
from pathlib import Path

from rollkeeper.wow import chat


def rolls(arguments: Namespace) -> int:
    found = (
        chat.rolls_in_stream(sys.stdin.buffer) if arguments.file == "-" else chat.rolls_in_file(Path(arguments.file))
    )
    first = list(islice(found, 1))  # A file that cannot be read fails here, before anything is printed.
    if not arguments.json:
        for roll in chain(first, found):
            print(roll)
        return 0
    print('{"rolls": [', end="")
    each_die = ((roll, value) for roll in chain(first, found) for value in roll.dice or [roll.value])
    for index, (roll, value) in enumerate(each_die):
        entry = {"who": roll.who, "value": value, "low": roll.low, "high": roll.high}
        entry |= {"doubt": roll.doubt} if roll.doubt else {}
        print(", " if index else "", json.dumps(entry, ensure_ascii=False), sep="", end="")
    print("]}")
    return 0
