"""Scripts are shown before they go into the game, where DiceMaster would run them."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.model.profile import Script
from rollkeeper.widgets import theme
from rollkeeper.widgets.layouts import column
from rollkeeper.widgets.text import Label
from rollkeeper.wow import scripts


class ScriptsView(QWidget):
    toggled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._warning = Label(role="small", wrap=True)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Scripts")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setFixedHeight(theme.em(5))
        self._agreed = QCheckBox("Send these scripts too")
        self._agreed.clicked.connect(self.toggled)
        self._shown: list[Script] = []
        self.setLayout(column(self._warning, self.text, self._agreed, spacing=4))
        self.hide()

    @property
    def is_agreed(self) -> bool:
        return self._agreed.isChecked()

    def show_scripts(self, found: list[Script], otherwise: str) -> None:
        """The tick holds only for the scripts that were on show when it was made."""
        if found != self._shown:
            self._shown = found
            self._agreed.setChecked(False)
            self.text.setPlainText(scripts.as_text(found))
        self._warning.say(f"{names.counted(len(found), 'script')}. {scripts.WARNING} {otherwise}", "warning")
        self.setVisible(bool(found))
