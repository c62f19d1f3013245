"""What the window's pages share."""

import importlib
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from rollkeeper import systems
from rollkeeper.app.workspace import Workspace
from rollkeeper.core import files
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.system_views import SystemViews


def views_of(system: str) -> SystemViews:
    views: SystemViews = importlib.import_module(f"{systems.__name__}.{system}.views").VIEWS
    return views


class SystemPicker(DropDown):
    picked = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Rules")
        self._workspace = workspace
        self.setMinimumWidth(theme.em(9))
        self.activated.connect(self._pick)

    def refresh(self, key: str | None = None) -> None:
        self.set_choices(
            {each: f"Rules: {systems.title(each)}" for each in systems.available()}, key or self._workspace.system
        )

    def _pick(self) -> None:
        self._workspace.choose_system(self.value)
        self.picked.emit()


class Page(QWidget):
    def __init__(self, workspace: Workspace, notices: Notices) -> None:
        super().__init__()
        self.workspace, self.notices = workspace, notices
        self.tools = QWidget()  # Shown in the window's header.

    def activate(self) -> None:
        """Called as the page, or its window, comes to the front."""

    def _folder(self) -> Path:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        return Path(self.workspace.database.setting("folder", documents))

    def choose_files(self, title: str, kinds: str) -> list[Path]:
        chosen, _ = QFileDialog.getOpenFileNames(self, title, str(self._folder()), f"{kinds};;All files (*)")
        if chosen:
            self.workspace.database.set_setting("folder", str(Path(chosen[0]).parent))
        return list(map(Path, chosen))

    def save_file(self, label: str, suffix: str, write: Callable[[Path], None]) -> None:
        suggested = self._folder() / f"{files.safe_file_name(label)}.{suffix}"
        chosen, _ = QFileDialog.getSaveFileName(self, "Save as", str(suggested), f"{suffix.upper()} (*.{suffix})")
        if chosen:
            with self.notices.guarding():
                write(Path(chosen))
                self.notices.say(f"Saved as {Path(chosen)}")
                self.workspace.database.set_setting("folder", str(Path(chosen).parent))
