"""What the window's pages share."""

import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from PySide6.QtCore import QStandardPaths, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from rollkeeper import systems
from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common import files
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.system_views import SystemViews

_P = TypeVar("_P", bound="Page")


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
        titles = {each: f"Rules: {systems.title(each)}" for each in systems.available()}
        self.set_choices(titles, key or self._workspace.system)

    def _pick(self) -> None:
        self._workspace.choose_system(self.value)
        self.picked.emit()


class FileDialogs:
    """Asks for files to open or save, starting in the folder last used."""

    def __init__(self, parent: QWidget, workspace: Workspace, notices: Notices) -> None:
        self._parent, self._settings, self._notices = parent, workspace.settings, notices

    def _folder(self) -> str:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        return self._settings.last_folder.get() or documents

    def choose(self, title: str, kinds: str) -> list[Path]:
        chosen, _ = QFileDialog.getOpenFileNames(self._parent, title, self._folder(), f"{kinds};;All files (*)")
        if chosen:
            self._settings.last_folder.set(str(Path(chosen[0]).parent))
        return list(map(Path, chosen))

    def ask_where(self, label: str, suffix: str) -> Path | None:
        suggested = Path(self._folder(), f"{files.safe_file_name(label)}.{suffix}")
        kind = f"{suffix.upper()} (*.{suffix})"
        chosen, _ = QFileDialog.getSaveFileName(self._parent, "Save as", str(suggested), kind)
        return Path(chosen) if chosen else None

    def report_saved(self, path: Path) -> None:
        self._notices.say(f"Saved as {path}")
        self._settings.last_folder.set(str(path.parent))

    def save(self, label: str, suffix: str, write: Callable[[Path], None]) -> None:
        if path := self.ask_where(label, suffix):
            with self._notices.guarding():
                write(path)
                self.report_saved(path)


class PageHost(Protocol):
    """What a page may ask of the main window."""

    workspace: Workspace
    notices: Notices
    is_strip: bool

    def page(self, kind: type[_P]) -> _P: ...
    def go_to(self, kind: type[_P]) -> _P: ...
    def visit(self, title: str) -> None: ...
    def set_strip(self, strip: bool) -> None: ...


class Page(QWidget):
    def __init__(self, main: PageHost) -> None:
        super().__init__()
        self.main, self.workspace, self.notices = main, main.workspace, main.notices
        self.files = FileDialogs(self, self.workspace, self.notices)
        self.tools = QWidget()  # The window shows this in its header.

    @property
    def system(self) -> str:
        """Returns the key of the rules that the page is showing."""
        return self.workspace.system

    def set_strip(self, strip: bool) -> None:
        """Changes the layout of a page that can shrink to a strip."""

    def activate(self) -> None:
        """Brings the page up to date as it, or its window, comes to the front."""

    def prepare(self) -> None:
        """Does what can be done ahead while the user is in another window."""
