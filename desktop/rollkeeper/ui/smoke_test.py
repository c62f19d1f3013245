"""A tour of the window on the samples, in a scratch library, with a picture of each view."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from rollkeeper import systems
from rollkeeper.app.encounter import Surroundings
from rollkeeper.app.workspace import Workspace
from rollkeeper.core import files
from rollkeeper.core.errors import RollkeeperError
from rollkeeper.ui.battle.page import BattlePage
from rollkeeper.ui.characters.editor import BUILD, EXPORT
from rollkeeper.ui.characters.export_view import ROUTES
from rollkeeper.ui.characters.page import CharactersPage
from rollkeeper.ui.quick_page import QuickPage
from rollkeeper.ui.window import FULL_SIZE, STRIP_SIZE, MainWindow
from rollkeeper.wow import chat

_CROWD = (
    "Aldric Brisa Corwin Delia Eirik Fenna Garrick Hale Isolde Joren Kestrel Lyra Maren Niall Orla Perrin "
    "Quill Rowan Sable Tamsin Ulric Vesna Wren Xanthe Yorick Zara Ания Jörg Élise Thessaly"
)


def tour(folder: Path, surroundings: Surroundings) -> Iterator[Path]:
    files.make_folder(folder)
    with tempfile.TemporaryDirectory() as home, closing(Workspace(Path(home), surroundings)) as workspace:
        _make_a_game_folder(workspace)
        window = MainWindow(workspace)
        window.resize(*FULL_SIZE)
        window.show()
        try:
            for name in _visit(window):
                for _ in range(4):  # Nested layouts settle one level a pass.
                    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
                    QApplication.processEvents()
                if window.notices.is_warning:
                    raise RollkeeperError(f"The smoke test failed at {name}: {window.notices.text}")
                if not window.grab().save(str(picture := folder / f"{name}.png")):
                    raise RollkeeperError(f"{picture}: cannot be written.")
                yield picture
        finally:
            window.close()
            window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _make_a_game_folder(workspace: Workspace) -> None:
    """So that the pictures never show, and the tour never touches, a real install."""
    client = workspace.home / "World of Warcraft" / "_retail_"
    account = client / "WTF" / "Account" / "SAMPLE"
    for folder in (
        client / "Interface" / "AddOns" / "DiceMaster",
        account / "Moon Guard" / "Aria",
        account / "SavedVariables",
    ):
        files.make_folder(folder)
    files.write_bytes(account / "SavedVariables" / "DiceMaster.lua", b"DiceMaster4_Saved = {}")
    workspace.game.choose_folder(client)


def _enter(battle: BattlePage, *lines: str) -> None:
    for line in lines:
        if not battle.desk.enter(line):
            raise RollkeeperError(f"The smoke test failed at `{line}`: {battle.notices.text}")


def _visit(window: MainWindow) -> Iterator[str]:
    """Drives the window, yielding a name whenever there is something to see."""
    yield "welcome"
    window.go_to(BattlePage)
    yield "battle-empty"
    window.workspace.add_sample_characters(systems.DEFAULT)
    characters = window.go_to(CharactersPage)
    yield "builder"
    characters.editor.tabs.choose(EXPORT)
    for index, route in enumerate(ROUTES):
        characters.editor.export.routes.choose(index)
        yield f"export-{route}"
    window.go_to(QuickPage)
    yield "quick-roll"

    battle = window.go_to(BattlePage)
    battle.open_sample()
    _enter(battle, "rally", "pack 20 6")
    yield "battle-follow-up"
    _enter(battle, "17 9")
    yield "battle"
    window.set_strip(True)
    window.resize(*STRIP_SIZE)
    yield "strip"
    window.set_strip(False)
    window.resize(*FULL_SIZE)

    battle.desk.switch(lambda: window.workspace.new_encounter(systems.DEFAULT))
    crowd = _CROWD.split()
    _enter(battle, *(f'add {name} party traits="Heal, Taunt, Lucky"' for name in crowd))
    _enter(battle, "add Gnoll x9 foes hp=3", 'add Warlord foes hp=40 traits="Attack All, Swift"', "start")
    battle.desk.take_rolls(
        chat.find_rolls(
            "\n".join(f"{name} rolls {97 - 3 * n} (1-100)" for n, name in enumerate([*crowd[:20], "Halvar"]))
        )
    )
    yield "crowd-initiative"
    _enter(battle, "drop", "start now")
    yield "crowd"
    _enter(battle, '"Attack All" 14 3 18 9')
    yield "crowd-attack-all"
    for key in systems.available()[1:]:
        yield from (f"{key}-{name}" for name in _visit_system(window, key))


def _visit_system(window: MainWindow, key: str) -> Iterator[str]:
    window.workspace.choose_system(key)
    characters = window.page(CharactersPage)
    characters.key = window.workspace.add_sample_characters(key).added[0]
    window.go_to(CharactersPage).editor.tabs.choose(BUILD)
    yield "builder"
    characters.editor.tabs.choose(EXPORT)
    yield "export"
    window.go_to(QuickPage)
    yield "quick-roll"
    battle = window.go_to(BattlePage)
    battle.open_sample(key)
    yield "turn"
    turn = battle.desk.board.turn
    foe = next(row for row in battle.desk.board.rows if turn and row.side != turn.side and not row.is_down)
    _enter(battle, foe.handle)
    yield "attack"
    _enter(battle, "auto", "resolve")
    yield "result"
