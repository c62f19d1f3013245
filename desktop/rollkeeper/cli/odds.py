"""The `odds` command, whose flags are each system's own."""

import argparse
import json
from argparse import Namespace
from functools import partial

from rollkeeper import systems
from rollkeeper.core.common import names
from rollkeeper.core.ruleset.odds_form import Option


def _add(parser: argparse.ArgumentParser, option: Option, side: str) -> None:
    add, about = partial(parser.add_argument, f"--{option.key}", dest=option.key), f"{side}: {option.label}"
    if option.kind == "flag":
        add(action="store_true", help=about)
    elif option.kind == "number":
        about += f", {option.low} to {option.high}"
        add(type=int, metavar="N", default=option.default, required=option.required, help=about)
    else:
        about += ", with commas between" if option.kind == "several" else f": {', '.join(option.choices)}"
        add(metavar="TEXT", default=option.default, help=about)


def odds(arguments: Namespace) -> int:
    form = systems.odds_form(arguments.system)
    parser = argparse.ArgumentParser(prog=f"rollkeeper odds {arguments.system}", allow_abbrev=False)
    for option in form.options:
        _add(parser, option, form.sides[option.side])
    parser.add_argument("--json", action="store_true", help="as one JSON object")
    given = vars(parser.parse_args(arguments.options))
    for option in form.options:
        if option.kind == "number":
            names.whole_number(str(given[option.key]), f"--{option.key}", option.low, option.high)
        elif option.kind == "choice":
            given[option.key] = names.pick(f"--{option.key}", given[option.key], option.choices)
    if given["json"] or arguments.json:
        print(json.dumps(form.figures(given)))
        return 0
    for chart in form.charts(given, {}):
        bars = (f"  {names.percent(share, 1):>6}  {label}" for label, share in chart.bars)
        print("\n".join(filter(None, (chart.title, *bars, chart.note))), end="\n\n")
    return 0
