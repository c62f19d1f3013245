"""A button for a title that a user wrote, which may be longer than there is room for."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.controls import Handler
from rollkeeper.widgets.text import literal, set_tip

_BESIDE_THE_WORDS = 22  # These pixels are the border, the padding and the gap after the icon.


class WrappingButton(QPushButton):
    """Takes a second line where it must, and cuts that short if even two are too few."""

    def __init__(self, title: str, on_click: Handler, glyph: str, tip: str) -> None:
        super().__init__(icons.icon(glyph, "dim"), literal(title))
        self._title = title
        self.setProperty("role", "row")
        self.setStyleSheet("padding: 3px 6px")
        self.setAccessibleName(title)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setIconSize(QSize(theme.em(1), theme.em(1)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        set_tip(self, f"{title}\n{tip}")
        self.clicked.connect(lambda: on_click())  # noqa: PLW0108 (it drops Qt's `checked`)

    def resizeEvent(self, event: QResizeEvent) -> None:
        metrics, words = self.fontMetrics(), self._title.split()
        room = self.width() - self.iconSize().width() - _BESIDE_THE_WORDS
        fitting = (
            count for count in range(len(words), 0, -1) if metrics.horizontalAdvance(" ".join(words[:count])) <= room
        )
        first = next(fitting, 1)
        lines = (" ".join(each) for each in (words[:first], words[first:]) if each)
        self.setText(literal("\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideRight, room) for line in lines)))
