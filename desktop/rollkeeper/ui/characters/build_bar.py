"""The line that names a build, shown once a character has several."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rollkeeper.app.library import builds
from rollkeeper.app.library.stored_characters import StoredCharacters
from rollkeeper.core.common import names
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import Handler, button, field
from rollkeeper.widgets.layouts import row
from rollkeeper.widgets.text import ElidedLabel, Label


class BuildBar(QWidget):
    named = Signal(str)

    def __init__(self, compare: Handler) -> None:
        super().__init__()
        self.name, self._about = field("Build name", "Such as healer"), ElidedLabel(role="small")
        self.name.setMaximumWidth(theme.em(14))
        self.name.textEdited.connect(self.named)
        comparing = button("Compare", compare, "compare_horizontal")
        self.setLayout(row(Label("Build", "dim"), self.name, (self._about, 1), comparing, spacing=8))

    def show_build(self, characters: StoredCharacters, key: int) -> None:
        character = characters[key]
        if self.name.text() != (name := character.own_text("build_name")):
            self.name.setText(name)
        others = [characters.headings[other].build_label for other in builds.of(characters, key) if other != key]
        is_taken = names.fold(character.build_label) in map(names.fold, others)
        if is_taken:
            self._about.say(f"Another build of {character.label} has the same build name.", "warning")
        else:
            self._about.say(f"In the game and in a battle, every build is {character.label}.")
        has_others = bool(others) and bool(character.name.strip() or any(others))
        self.setVisible(has_others or bool(name) or self.name.hasFocus())
