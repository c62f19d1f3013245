"""A character's portrait and backstory."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QPlainTextEdit, QPushButton

from rollkeeper.app.library import character_file
from rollkeeper.core.common import files, names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.character import Character
from rollkeeper.ui.common import portraits
from rollkeeper.ui.common.page import FileDialogs, Page
from rollkeeper.widgets import icons, theme, windows
from rollkeeper.widgets.controls import button
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.text import CENTRE, Label

TITLE = "Portrait and backstory"
LONGEST_BACKSTORY = 100_000


def show_on_button(made: QPushButton, character: Character) -> None:
    picture = portraits.of(character)
    made.setIcon(icons.icon("account_box_outline") if picture is None else QIcon(QPixmap.fromImage(picture)))
    made.setIconSize(QSize(theme.em(1.5), theme.em(1.5)))


class StoryDialog(windows.Dialog):
    """Each change is stored as it is made, and the page's Undo takes it back."""

    def __init__(self, page: Page, character: Character, store: Callable[[Character, str], object]) -> None:
        super().__init__(page.window(), f"{TITLE}: {character.full_label}")
        self._character, self._store, self.notices = character, store, Notices()
        self._files = FileDialogs(self, page.workspace, self.notices)
        self.picture, self._count = Label(role="dim", wrap=True), Label(role="small")
        self.picture.setAccessibleName("Portrait")
        self.picture.setAlignment(CENTRE)
        self.picture.setFixedSize(theme.em(12), theme.em(12))
        self._remove = button("Remove", lambda: self._set_portrait(str), "trash_can_outline")
        self.backstory = QPlainTextEdit(character.own_text("backstory"))
        self.backstory.setAccessibleName("Backstory")
        self.backstory.setPlaceholderText("Who are they, and where do they come from?")
        self.backstory.setTabChangesFocus(True)
        self.backstory.textChanged.connect(self._write)
        sources = (
            button("From a file…", self._choose, "folder_open_outline"),
            button("From the clipboard", lambda: self._set_portrait(portraits.from_clipboard), "content_paste"),
        )
        about = Label("Both go on the printed sheet, and neither into a share code or the game.", "small", wrap=True)
        left = column(self.picture, *sources, self._remove, STRETCH)
        right = column((self.backstory, 1), self._count, row((about, 1), button("Done", self.accept, role="primary")))
        self.setLayout(column((row(left, (right, 1), spacing=12, margin=12), 1), self.notices, spacing=0))
        windows.fit(self, theme.em(44), theme.em(27))
        self.backstory.setFocus()
        self._show()

    def _show(self) -> None:
        has_one = bool(self._character.portrait)
        if (picture := portraits.of(self._character)) is None:
            self.picture.setText("The file's portrait cannot be read as a picture." if has_one else "No portrait yet.")
        else:
            ratio, keep = self.devicePixelRatio(), Qt.AspectRatioMode.KeepAspectRatio
            shown = picture.scaled(self.picture.size() * ratio, keep, Qt.TransformationMode.SmoothTransformation)
            shown.setDevicePixelRatio(ratio)
            self.picture.setPixmap(QPixmap.fromImage(shown))
        self._remove.setEnabled(has_one)
        self._count.setText(names.counted(len(self.backstory.toPlainText().split()), "word"))

    def _change(self, key: str, value: str, typing_in: str = "") -> None:
        changed = self._character.model_copy(update={key: value})
        is_longer = len(value) > len(str(getattr(self._character, key)))
        if is_longer and len(changed.model_dump_json(indent=2).encode()) >= character_file.LARGEST:
            most = character_file.LARGEST // files.MEGABYTE
            raise Refusal(f"This {key} is not stored: the character's file would be over its limit of {most} MB.")
        self._store(changed, typing_in)
        self._character = changed
        self.notices.say("")

    def _set_portrait(self, read: Callable[[], str]) -> None:
        with self.notices.guarding():
            self._change("portrait", read())
        self._show()

    def _choose(self) -> None:
        if chosen := self._files.choose("Choose a portrait", portraits.FILE_KINDS):
            self._set_portrait(lambda: portraits.from_file(chosen[0]))

    def _write(self) -> None:
        with self.notices.guarding():
            if len(text := self.backstory.toPlainText()) > LONGEST_BACKSTORY:
                raise Refusal(
                    f"This is not stored until it is shorter: it has {len(text):,} letters, and a backstory holds "
                    f"{LONGEST_BACKSTORY:,}."
                )
            self._change("backstory", text, "backstory")
        self._show()
