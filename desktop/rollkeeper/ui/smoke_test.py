"""A tour of the window on the samples, in a scratch library, with a picture of each view."""

import tempfile
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop
from PySide6.QtWidgets import QApplication, QWidget

from rollkeeper import systems
from rollkeeper.app.encounter.environment import Environment
from rollkeeper.app.host import sign_ups
from rollkeeper.app.plans.plan import Check, Wave
from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common import files
from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.core.model.markup import DESCRIPTION_LETTERS
from rollkeeper.core.play import exchanges
from rollkeeper.ui.battle.board.players_window import PlayersWindow
from rollkeeper.ui.battle.dialogs.combatant_dialogs import CombatantDialog
from rollkeeper.ui.battle.dialogs.group_dialogs import DamageDialog, RollCallDialog
from rollkeeper.ui.battle.dialogs.npc_dialog import NpcDialog
from rollkeeper.ui.battle.dialogs.raid_dialog import RaidDialog
from rollkeeper.ui.battle.dialogs.rules_dialog import RulesDialog
from rollkeeper.ui.battle.dialogs.sign_up_dialog import SignUpDialog
from rollkeeper.ui.battle.page import BattlePage
from rollkeeper.ui.battle.plans.part_forms import CheckDialog, WaveDialog
from rollkeeper.ui.battle.plans.trigger_form import TriggerDialog
from rollkeeper.ui.characters.compare_dialog import CompareDialog
from rollkeeper.ui.characters.editor import BUILD, EXPORT, EXTRAS
from rollkeeper.ui.characters.export_view import ROUTES
from rollkeeper.ui.characters.page import CharactersPage
from rollkeeper.ui.characters.profile.outline import SECTIONS
from rollkeeper.ui.characters.story_dialog import StoryDialog
from rollkeeper.ui.common import portraits
from rollkeeper.ui.common.import_dialog import ImportDialog
from rollkeeper.ui.common.reference_window import ReferenceWindow
from rollkeeper.ui.events.page import EventsPage
from rollkeeper.ui.odds.page import EXACT, FORECAST, OddsPage
from rollkeeper.ui.panel.window import PanelWindow
from rollkeeper.ui.quick_roll.page import QuickPage
from rollkeeper.ui.shell.settings_dialog import SettingsDialog
from rollkeeper.ui.shell.window import FULL_SIZE, STRIP_SIZE, MainWindow
from rollkeeper.widgets.stepwise import Stepwise
from rollkeeper.widgets.writing.editor import MarkupEditor
from rollkeeper.widgets.writing.icon_field import IconSearch
from rollkeeper.wow import chat, link_text

View = str | tuple[str, QWidget]  # A view is a name, with its window if that is not the main one.
_CROWD = (
    "Aldric Brisa Corwin Delia Eirik Fenna Garrick Hale Isolde Joren Kestrel Lyra Maren Niall Orla Perrin "
    "Quill Rowan Sable Tamsin Ulric Vesna Wren Xanthe Yorick Zara Ания Jörg Élise Thessaly"
)


def settle() -> None:
    for _ in range(4):  # Nested layouts settle one level a pass.
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()
    while any(each.is_running for window in QApplication.topLevelWidgets() for each in window.findChildren(Stepwise)):
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def tour(folder: Path, environment: Environment) -> Iterator[Path]:
    files.make_folder(folder)
    for name, shown in views(environment):
        if not shown.grab().save(str(picture := folder / f"{name}.png")):
            raise RollkeeperError(f"{picture}: cannot be written.")
        yield picture


def views(environment: Environment) -> Generator[tuple[str, QWidget], None, None]:
    """Yields the name and the window of each view, while it is on show."""
    with tempfile.TemporaryDirectory() as home, closing(Workspace(Path(home), environment)) as workspace:
        _make_a_game_folder(workspace)
        window = MainWindow(workspace)
        window.resize(*FULL_SIZE)
        window.show()
        window.fill_in()
        try:
            for view in _visit(window):
                name, shown = (view, window) if isinstance(view, str) else view
                settle()
                if window.notices.is_warning:
                    raise RollkeeperError(f"The smoke test failed at {name}: {window.notices.text}")
                yield name, shown
        finally:
            window.close()
            window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _make_a_game_folder(workspace: Workspace) -> None:
    """Makes a stand-in for the game, so that the tour never shows or touches a real install."""
    client = workspace.home / "World of Warcraft" / "_retail_"
    account = client / "WTF" / "Account" / "SAMPLE"
    for folder in (client / "Interface/AddOns/DiceMaster", account / "Moon Guard/Aria", account / "SavedVariables"):
        files.make_folder(folder)
    files.write_bytes(account / "SavedVariables" / "DiceMaster.lua", b"DiceMaster4_Saved = {}")
    workspace.game.choose_folder(client)


def _enter(battle: BattlePage, *lines: str) -> None:
    for line in lines:
        if not battle.controller.enter(line):
            raise RollkeeperError(f"The smoke test failed at `{line}`: {battle.notices.text}")


def _attack_a_foe(battle: BattlePage) -> None:
    turn, rows = battle.controller.board.turn, battle.controller.board.rows
    _enter(battle, next(row.handle for row in rows if turn and row.side != turn.side and not row.is_down))


def _writing(page: QWidget) -> Iterator[View]:
    editor = MarkupEditor("Description", DESCRIPTION_LETTERS)
    editor.show_text("A <color=FF8000>burning</color> touch mends 2 HP.<rule>\n<*> It gives +1.", title="Mend")
    editor.setParent(page)
    for name, dialog in (("writing", editor.enlarge()), ("icon-search", IconSearch(editor, lambda path: None))):
        dialog.show()
        yield name, dialog
        dialog.reject()
    editor.deleteLater()


def _builds(page: CharactersPage) -> Iterator[View]:
    assert page.key is not None
    page.new_build()
    yield "builds"
    yield from _show_briefly("compare", CompareDialog(page, page.key))
    # The icon stands in for a portrait, which shows that a download can write and read JPEG.
    portrait = portraits.from_file(bundled("resources", "icon.png"))
    character = page.workspace.library.characters[page.key].model_copy(update={"portrait": portrait})
    yield from _show_briefly("import", ImportDialog(page, lambda found: []))
    yield from _show_briefly("story", StoryDialog(page, character, print))


def _evening(battle: BattlePage) -> Iterator[View]:
    plans = battle.scene.plans
    plans.open_sample()
    yield "plan-editor", (editor := plans.open_editor())
    yield "plan-forecast", (forecast := editor.open_forecast())
    forecast.close()
    controller, state = battle.controller, battle.controller.state
    yield from _show_briefly("plan-check", CheckDialog(editor, controller, Check(title=""), print))
    yield from _show_briefly("plan-wave", WaveDialog(editor, controller, state, Wave(name="Wave 2"), print))
    yield from _show_briefly("plan-trigger", TriggerDialog(editor, controller, state, print))
    editor.rehearsal_asked.emit()
    yield "plan-scene"
    plans.go_to(None)
    _enter(battle, "start now")
    yield "plan-fight"
    plans.end_rehearsal()


def _visit(window: MainWindow) -> Iterator[View]:
    """Drives the window, yielding a name whenever there is something to see."""
    yield "welcome"
    window.go_to(BattlePage)
    yield "battle-empty"
    yield from _evening(window.page(BattlePage))
    window.workspace.add_sample_characters(systems.DEFAULT)
    characters = window.go_to(CharactersPage)
    yield "builder"
    yield from _writing(characters)
    characters.editor.tabs.choose(EXTRAS)
    for index, section in enumerate(SECTIONS):
        characters.editor.profile.sections.choose(index)
        yield f"extras-{section.lower()}"
    characters.editor.profile.sections.choose(0)
    yield from _builds(characters)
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

    battle.controller.switch(lambda: window.workspace.new_encounter(systems.DEFAULT))
    crowd = _CROWD.split()
    _enter(battle, *(f'add {name} party traits="Heal, Taunt, Lucky"' for name in crowd))
    _enter(battle, "add Gnoll x9 foes hp=3", 'add Warlord foes hp=40 traits="Attack All, Swift"', "start")
    rolled = (f"{name} rolls {97 - 3 * n} (1-100)" for n, name in enumerate([*crowd[:20], "Halvar"]))
    battle.controller.take_rolls(chat.find_rolls("\n".join(rolled)))
    yield "crowd-initiative"
    _enter(battle, "drop", "start now")
    yield "crowd"
    _enter(battle, '"Attack All" 14 3 18 9')
    yield "crowd-attack-all"
    yield from _show_briefly("settings", SettingsDialog(window, window.workspace, window.notices, window.shortcuts()))
    yield from _visit_host_tools(window)
    yield from _visit_phase(window)
    yield from _visit_panel(window, characters.key)
    for key in systems.available()[1:]:
        for view in _visit_system(window, key):
            yield f"{key}-{view}" if isinstance(view, str) else (f"{key}-{view[0]}", view[1])


def _visit_phase(window: MainWindow) -> Iterator[View]:
    battle = window.go_to(BattlePage)
    battle.controller.switch(lambda: window.workspace.new_encounter(systems.DEFAULT))
    _enter(battle, *(f'add {name} party traits="Assault, Heal"' for name in _CROWD.split()[:14]))
    _enter(battle, "add Chief foes hp=12 marker=skull", "add Gnoll x7 foes hp=2 mob=yes")
    yield "phase-suggested"
    _enter(battle, "phases sides", "start", "Aldric: assault chief 17 4", "Brisa: gnoll 20 9", "Corwin: chief 6 11")
    _enter(battle, "Delia: gnoll 15 2", "Eirik: chief")
    yield "phase"
    _enter(battle, "next", "npc-dice app", "spread")
    battle.resolver.phase_table.select(0)
    yield "phase-npcs"
    window.set_strip(True)
    window.resize(*STRIP_SIZE)
    yield "phase-strip"
    window.set_strip(False)
    window.resize(*FULL_SIZE)


def _visit_system(window: MainWindow, key: str) -> Iterator[View]:
    window.workspace.choose_system(key)
    characters = window.page(CharactersPage)
    characters.key = window.workspace.add_sample_characters(key).added[0]
    window.go_to(CharactersPage).editor.tabs.choose(BUILD)
    yield "builder"
    characters.editor.tabs.choose(EXPORT)
    yield "export"
    window.go_to(QuickPage)
    yield "quick-roll"
    window.go_to(OddsPage)
    yield "odds"
    battle = window.go_to(BattlePage)
    battle.open_sample(key)
    yield "turn"
    _attack_a_foe(battle)
    yield "attack"
    _enter(battle, "auto")
    if exchanges.ready(battle.controller.state):
        _enter(battle, "resolve")
    yield "result"
    if battle.controller.views.written_rule:
        yield from _show_briefly("roll-tables", RulesDialog(battle, battle.controller))
    yield from _visit_panel(window, characters.key)


def _visit_panel(window: MainWindow, key: int | None) -> Iterator[View]:
    assert key is not None
    yield from _show_briefly("panel", PanelWindow(window.workspace, key))
    yield from _show_briefly("reference", ReferenceWindow(window.workspace, window.workspace.system))


def _show_briefly(name: str, window: QWidget) -> Iterator[View]:
    window.show()
    yield name, window
    window.close()


def _visit_host_tools(window: MainWindow) -> Iterator[View]:
    battle = window.page(BattlePage)
    controller = battle.controller
    controller.switch(lambda: window.workspace.new_encounter(systems.DEFAULT))
    posted = files.read_text(bundled("profiles", systems.DEFAULT, "sign-ups.txt"), files.MEGABYTE)
    yield from _show_briefly("sign-ups", SignUpDialog(battle, controller, posted))
    raid = link_text.write(link_text.FROM_LINK, [("member", "Aria", "Moon Guard", "Aria Vale", "home", "silent")])
    yield from _show_briefly("raid", RaidDialog(battle, controller, raid))
    found = sign_ups.read(posted, controller.system, window.workspace.library, controller.state)
    controller.do(sign_ups.add, [each for each in found if each.wanted])
    controller.encounter.bestiary.add_samples()
    yield from _show_briefly("npcs", NpcDialog(battle, controller))
    _enter(battle, "bring Gnoll x3", 'bring "Gnoll Shaman"', "bring Ogre", "start", "auto", "start now")
    yield from _show_briefly(
        "npc", CombatantDialog(battle, controller, controller.encounter.bestiary.everything()["Ogre Warlord"][0], print)
    )
    yield from _show_briefly("several", DamageDialog(battle, controller))
    yield from _show_briefly("house-rules", RulesDialog(battle, controller))
    yield from _show_briefly("roll-call-form", RollCallDialog(battle, controller))
    _enter(battle, "away Dagna", "npc-health vague", "progress Breaking the ward 10", "progress +4")
    _enter(battle, "buff Blessed Aria Cato turns=2", "call Agility 12", "17 4 12 9")
    yield "roll-call"
    _enter(battle, "call close")
    while controller.state.round < 5 and not controller.board.winner:
        _attack_a_foe(battle)
        while controller.state.blocking:
            _enter(battle, "auto", "resolve")
        _enter(battle, "next")
    yield from _show_briefly("players-view", PlayersWindow(controller))
    window.workspace.campaigns.begin("The Gnoll War")
    events = window.go_to(EventsPage)
    for name, tab in (("regulars", events.regulars), ("campaigns", events.campaigns), ("recap", events.recaps)):
        events.choose(tab)
        while tab.progress.is_running:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        yield name
    odds = window.go_to(OddsPage)
    yield "odds"
    _enter(battle, "battle", "bring Gnoll x12", "bring Ogre")
    odds.forecast.battles.setValue(300)
    odds.tabs.choose(FORECAST)
    while odds.forecast.playing.is_running:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    if odds.forecast.tally is None:
        raise RollkeeperError(f"The smoke test's forecast failed: {odds.forecast.reason.text()}")
    yield "forecast"
    odds.tabs.choose(EXACT)
