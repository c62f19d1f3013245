"""The commands that play a script. Each returns its exit status."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from rollkeeper import systems
from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.app.encounter.environment import Environment
from rollkeeper.app.encounter.log import entries_of
from rollkeeper.app.encounter.report import report
from rollkeeper.app.host import announcements, link_message, scripts
from rollkeeper.core.common import files, names
from rollkeeper.core.common.errors import InputError
from rollkeeper.core.model.state import State
from rollkeeper.core.projections.board import Board, board_of
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.share import chat, discord, html
from rollkeeper.storage.database import Database


def play(arguments: Namespace, environment: Callable[[], Environment]) -> int:
    status = 0
    for path in arguments.scripts:
        with closing(Database()) as scratch:
            played = scripts.play(path, scratch, environment())
        encounter = played.encounter
        if arguments.json:
            state = encounter.state if encounter else State()
            system = encounter.system if encounter else systems.load(systems.DEFAULT)
            error = {"error": {"line": played.line, "message": played.fault}} if played.fault else {}
            print(json.dumps(report(state, system) | error, ensure_ascii=False))
        elif encounter is not None:
            if len(arguments.scripts) > 1:
                print(path)
            for entry in entries_of(encounter.log):
                print(entry.text if entry.tone == "round" else f"  {entry.text}")
            print("", *discord.lines(board_of(encounter.state, encounter.system), open_mobs=True), "", sep="\n")
        if played.fault:
            print(played.complaint, file=sys.stderr)
            status = 1
    return status


def _played(script: Path, scratch: Database, environment: Environment) -> Encounter:
    played = scripts.play(script, scratch, environment)
    if played.fault or played.encounter is None:
        raise InputError(played.complaint)
    return played.encounter


def forecast(arguments: Namespace, environment: Environment) -> int:
    from rollkeeper.app.forecast import Pace
    from rollkeeper.app.forecast.workers import Job, Workers

    battles = names.whole_number(str(arguments.battles), "--battles", 1, 10_000_000)
    pace = Pace(
        names.whole_number(str(arguments.turn_seconds), "--turn-seconds", 1, 3600),
        names.whole_number(str(arguments.phase_seconds), "--phase-seconds", 1, 3600),
    )
    with closing(Database()) as scratch:
        encounter = _played(arguments.script, scratch, environment)
        saved = encounter.bestiary.everything()
    seed = environment.roll_die(10**9) if arguments.seed is None else arguments.seed
    with Workers() as workers:
        tally = workers.tally(Job.of(encounter.system.key, encounter.state, seed, saved), battles)
    figures = tally.figures(encounter.state, pace)
    figures["seed"] = seed
    if arguments.json:
        print(json.dumps(figures, ensure_ascii=False))
        return 0
    print(f"{names.counted(battles, 'battle')}, with the seed {seed}")
    for side, share in figures["wins"].items():
        print(f"  {names.percent(share, 1):>6} ± {100 * figures['margins'][side]:.1f}  {side}")
    if figures["stalemates"]:
        print(f"  {names.percent(figures['stalemates'], 1):>6}  stalemate")
    by_phase = f" and {pace.phase} a phase" if tally.has_phases else ""
    for unit, about in (("rounds", ""), ("minutes", f", at {pace.turn} seconds a turn{by_phase}")):
        median, most = figures[unit].values()
        print(f"Half end within {median:.0f} {unit}, and 9 in 10 within {most:.0f}{about}.")
    falls = sorted(figures["falls"].items(), key=lambda item: -item[1])
    print(f"Who falls: {', '.join(f'{name} {names.percent(share)}' for name, share in falls if share) or 'nobody'}.")
    return 0


def recap(arguments: Namespace, environment: Environment) -> int:
    from rollkeeper.app.host import recapping
    from rollkeeper.share import recap_post, recap_text

    with closing(Database()) as scratch:
        made = recapping.recap(_played(arguments.script, scratch, environment).journal)
    forms = {"discord": recap_post.message, "markdown": recap_text.markdown, "html": recap_text.page}
    sys.stdout.buffer.write(f"{forms[arguments.form](made).rstrip()}\n".encode())
    return 0


def _copied(encounter: Encounter, form: str, parts: str, draw: Callable[[Board], bytes]) -> bytes:
    shown = PlayersView(encounter.state).board(encounter.system)
    match form:
        case "png":
            return draw(shown)
        case "html":
            return html.page(shown).encode()
        case "call":
            lines = announcements.call_lines(encounter)
        case "result":
            lines = announcements.result_and_narration(encounter)
        case "link":
            said = [*announcements.result_and_narration(encounter), *announcements.call_lines(encounter)]
            lines = [link_message.write(encounter, map(link_message.ChatLine, said), link_message.read_parts(parts))]
        case _:
            lines = chat.status(shown) if form == "chat" else discord.messages(shown)
    return "".join(f"{line}\n" for line in lines).encode()


def board(arguments: Namespace, environment: Environment, draw: Callable[[Board], bytes]) -> int:
    with closing(Database()) as scratch:
        data = _copied(_played(arguments.script, scratch, environment), arguments.form, arguments.parts, draw)
    if arguments.output:
        files.write_bytes(arguments.output, data)
    elif arguments.form == "png" and sys.stdout.isatty():
        raise InputError("A picture cannot be printed to the terminal. Name a file with -o.")
    else:
        sys.stdout.buffer.write(data)
    return 0
