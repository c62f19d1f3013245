"""Install to DiceMaster: what will change, one click, and Restore."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QMenu, QWidget

from rollkeeper.app.game import installing
from rollkeeper.app.game.game import Avatar
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.core.common.work import Work, in_thread
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.ui.characters.scripts_view import ScriptsView
from rollkeeper.ui.common.page import Page
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button, menu_button, menu_item
from rollkeeper.widgets.layouts import STRETCH, Flow, column, frame, refill, scrolling
from rollkeeper.widgets.stepwise import Stepwise
from rollkeeper.widgets.text import ElidedLabel, Label
from rollkeeper.wow.profile import Change, text_of
from rollkeeper.wow.save import DamagedSave

_MOST_BACKUPS = 20
_MOST_CHANGES = 100


class InstallView(QWidget):
    changed = Signal()
    other_route_asked = Signal()

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._notices, self._game, self._installer = page.notices, page.workspace.game, page.workspace.installer
        self._save = Path()
        self._plan: installing.Plan | None = None
        self._fallback: Path | None = None
        self.status, self._buttons, self._changes = Label(wrap=True), Flow(), column()
        self.scripts, self._keep_game = ScriptsView(), QCheckBox("Where both changed, keep the game's")
        self.scripts.toggled.connect(self.changed)
        self._keep_game.clicked.connect(self.changed)
        changes = scrolling(column(self._changes, STRETCH))
        self._preview = frame(
            column(self.status, self.scripts, self._keep_game, self._buttons, (changes, 1), spacing=8)
        )
        self._shown: tuple[Avatar | None, ExportSheet] | None = None
        self._planning = Stepwise(self._notices, self._show_failure)
        # Someone who clicks Install and turns to another page still wants it installed.
        self._writing = Stepwise(self._notices, self._end_in_failure, stops_when_hidden=False)
        self.setLayout(column(self._writing, self._planning, (self._preview, 1000), STRETCH, spacing=0))

    def show_sheet(self, avatar: Avatar | None, sheet: ExportSheet, *, tidy: bool) -> None:
        if (avatar, sheet) != self._shown:  # The same character's preview stays up, so that it does not flicker.
            self._preview.hide()
        self._shown, self._plan, self._fallback = (avatar, sheet), None, None
        self._planning.stop()
        if not self._writing.is_running:
            self._writing.stop()  # A cancelled install must not be started again with an old plan.
        if avatar is not None:
            self._save = avatar.account.save
        if (obstacle := self._obstacle(avatar)) or avatar is None:
            self._show(obstacle)
            return
        path, keep_game = self._save, self._keep_game.isChecked()

        def planning() -> Work[installing.Plan]:
            records = self._installer.records(path)
            return (
                yield from installing.planning(path, avatar.key, sheet, tidy=tidy, keep_game=keep_game, records=records)
            )

        self._buttons.setEnabled(False)
        self._planning.start("Working out what will change", lambda: in_thread(planning()), self._show_plan)

    def _show_plan(self, plan: installing.Plan) -> None:
        self._plan = plan
        self._show(installing.GAME_IS_RUNNING if self._game.is_running else "")

    def _show_failure(self, error: RollkeeperError) -> None:
        self._fallback = error.fallback if isinstance(error, DamagedSave) else None
        self._show(str(error))

    def _show(self, obstacle: str) -> None:
        changes = self._plan.changes if self._plan else []
        conflicts, unseen = (self._plan.conflicts, self._plan.scripts) if self._plan else ([], [])
        self.scripts.show_scripts(unseen, "Install waits for your tick.")
        self._keep_game.setVisible(bool(conflicts))
        if obstacle:
            self.status.say(obstacle, "warning")
        elif conflicts:
            winner = "The game's is kept" if self._keep_game.isChecked() else "Rollkeeper's is taken"
            self.status.say(f"Both the game and you changed what is listed under Conflicts. {winner}.", "warning")
        elif any(change.lost for change in changes):
            self.status.say(
                "Some of what you set up in the game will be lost, as listed. A backup is taken first.", "warning"
            )
        elif changes:
            self.status.say("Everything else in the save stays as it is, and a backup is taken first.")
        else:
            self.status.say("✓ DiceMaster has this build. Start the game, and it is there.", "good")

        install = button("Install to DiceMaster", self._install, "download", "primary")
        install.setEnabled(bool(changes) and not obstacle and (self.scripts.is_agreed or not unseen))
        buttons: list[QWidget] = [install]
        if self._game.is_running:
            buttons.append(button("Do it while playing", self.other_route_asked.emit))
            buttons.append(button("I have closed the game", self.changed.emit, "refresh"))
        if self._fallback:
            buttons.append(button("Use the game's .bak copy", partial(self._restore, self._fallback), "restore"))
        if self._shown and self._shown[0] and self._installer.backups(self._save):
            buttons.append(menu_button("Restore", self._fill_backups, "restore"))
        self._buttons.set_items(buttons)
        cards: list[QWidget] = [Label(self._plan.note, wrap=True)] if self._plan and self._plan.note else []
        if conflicts:
            lines = (Label(f"{conflict}.", wrap=True) for conflict in conflicts)
            cards.append(frame(column(Label("CONFLICTS", "heading"), *lines, margin=10), "card"))
        if changes:
            cards.append(_change_card(changes))
        refill(self._changes, cards)
        self._buttons.setEnabled(True)
        self._preview.show()

    def _obstacle(self, avatar: Avatar | None) -> str:
        if (flavour := self._game.flavour_for(avatar)) is None:
            return "Show Rollkeeper where the game is. Any folder inside it will do."
        if missing := flavour.what_is_missing():
            return missing
        if avatar is None:
            return "Choose your character above. One who has never logged in is not listed."
        if not avatar.account.save.exists():
            return (
                "DiceMaster has saved nothing for this account yet. Log in once with it enabled, then close the game."
            )
        return ""

    def _write(self, what: str, begin: Callable[[], Work[object]], done: str) -> None:
        def end(_: object) -> None:
            self._notices.say(done)
            self._report_change()

        if not self._writing.is_running:
            self._writing.start(what, lambda: in_thread(begin()), end)

    def _end_in_failure(self, error: RollkeeperError) -> None:
        self._notices.fail(error)
        self._report_change()

    def _report_change(self) -> None:
        if self.isVisible():
            self.changed.emit()

    def _install(self) -> None:
        if plan := self._plan:
            done = f"Installed for {text_of(plan.key)}. Restore puts the save back as it was."
            work = partial(self._installer.installing, self._save, plan, with_scripts=self.scripts.is_agreed)
            self._write("Installing", work, done)

    def _restore(self, backup: Path) -> None:
        done = "Restored, for every character of the account. What it replaced is now the newest backup."
        self._write("Restoring", partial(self._installer.restoring, self._save, backup), done)

    def _fill_backups(self, menu: QMenu) -> None:
        menu.addAction("The account's whole save, as it was on:").setEnabled(False)
        for backup in self._installer.backups(self._save)[:_MOST_BACKUPS]:
            menu_item(menu, backup.stem.replace(".", ":"), partial(self._restore, backup))


def _change_card(changes: list[Change]) -> QWidget:
    grid = QGridLayout()
    grid.setHorizontalSpacing(theme.em(0.8))
    grid.setVerticalSpacing(2)
    for place, title in enumerate(("WHAT WILL CHANGE", "NOW", "AFTER")):
        grid.addWidget(Label(title, "heading"), 0, place)
        grid.setColumnStretch(place, bool(place))
    for line, change in enumerate(changes[:_MOST_CHANGES], 1):
        grid.addWidget(
            Label(change.what if len(change.what) <= 40 else f"{change.what[:15]}…{change.what[-24:]}"), line, 0
        )
        grid.addWidget(ElidedLabel(change.before, "dim"), line, 1)
        grid.addWidget(ElidedLabel(change.after, "strong"), line, 2)
    if len(changes) > _MOST_CHANGES:
        grid.addWidget(Label(f"And {len(changes) - _MOST_CHANGES} more.", "dim"), _MOST_CHANGES + 1, 0)
    losses = [Label(change.lost, wrap=True) for change in changes if change.lost]
    heading = [Label("WHAT WILL BE LOST", "heading")] if losses else []
    return frame(column(*heading, *losses, grid, margin=10), "card")
