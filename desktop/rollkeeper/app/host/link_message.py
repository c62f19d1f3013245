"""What Rollkeeper Link is to tell the raid, as one line to paste. It holds only what the players may know."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.app.host import game_names
from rollkeeper.core.combatants.marks import MARKERS
from rollkeeper.core.combatants.records import Progress
from rollkeeper.core.common import names
from rollkeeper.core.model.state import State
from rollkeeper.core.projections.board import Board
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.share import chat
from rollkeeper.wow import link_text

Channel = Literal["raid", "warning", "emote"]
PARTS = ("chat", "health", "banner", "notes", "bar")  # Each is a switch. These names are stored in the settings.
_TITLE_LETTERS, _NOTE_LETTERS = 30, 4000  # These are DiceMaster's limits.
_NOTE_MARKERS = [marker.replace("cross", "x") for marker in MARKERS]

_Record = tuple[str | int, ...]


class ChatLine(NamedTuple):
    """One chat message, as `share.chat` packs it."""

    text: str
    channel: Channel = "raid"


def prose(text: str, channel: Channel = "raid") -> list[ChatLine]:
    """Makes text of any length, such as narration, into harmless messages."""
    return [ChatLine(line, channel) for line in chat.pack([text])]


def write(
    encounter: Encounter, lines: Iterable[ChatLine], parts: Collection[str], *, number: int = 0, seconds: int = 0
) -> str:
    """Link posts a text's chat only once, so saying the same again takes a new `number`. `seconds` is the timer."""
    board = PlayersView(encounter.state).board(encounter.system)
    records: list[_Record] = [("number", number)]
    if "chat" in parts:
        records += [("chat", line.channel, line.text) for line in lines]
    if "health" in parts:
        records += _health(board, encounter.state)
    if "banner" in parts and board.turn and board.winner is None:
        title = chat.harmless(board.phase or f"Round {board.round}")[:_TITLE_LETTERS]
        records.append(("banner", title, board.round, seconds if board.phase else 0))
    if "notes" in parts:
        records.append(("notes", *_notes(board)))
    # Players' profiles keep the bar until it is put away, so that is asked for even while its switch is off.
    records.append(_bar(board.progress) if board.progress and "bar" in parts else ("nobar",))
    return link_text.write(link_text.TO_LINK, records)


def _health(board: Board, state: State) -> Iterator[_Record]:
    """Gives each player's health as it stands, and not as a change, so that any later text corrects an undo."""
    for row in board.rows:
        bars = row.styled("health")
        if row.is_player and (maximum := sum(bar.maximum for bar in bars)) > 0:
            name, realm = game_names.in_the_game(state, state.combatants[row.who])
            left = max(0, min(sum(bar.value for bar in bars), maximum))
            yield "health", chat.harmless(name), chat.harmless(realm), left, maximum


def _notes(board: Board) -> Iterator[str]:
    room = _NOTE_LETTERS
    for line in (*chat.order(board), *chat.status(board)):
        # DiceMaster's notes know a marker by its name, and not by its number.
        note = re.sub(r"\{rt([1-8])\}", lambda found: f"{{{_NOTE_MARKERS[int(found[1]) - 1]}}}", line)
        room -= len(note) + 1
        if room < 0:
            return
        yield note


def _bar(goal: Progress) -> _Record:
    return "bar", chat.harmless(goal.title), 100 * goal.value // max(goal.goal, 1), f"{goal.value} of {goal.goal}"


def read_parts(text: str) -> list[str]:
    """Reads a list such as `chat,health`, or `all`."""
    chosen = [names.pick("part", word, (*PARTS, "all")) for word in text.replace(",", " ").split()]
    return list(PARTS) if "all" in chosen else chosen
