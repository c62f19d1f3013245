"""The line at the foot of the window. It stands in for message boxes, which would block play."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QImage, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QPlainTextEdit

from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.widgets import clipboard, icons, theme
from rollkeeper.widgets.controls import Handler, action, action_button, button, relabel
from rollkeeper.widgets.layouts import row
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.text import Label

_MOST_LINES = 3
_SIGNS = {"": ("information_outline", "dim"), "hint": ("chevron_right", "dim"), "bad": ("alert", "bad")}


class Notices(QFrame):
    failed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self._sign, self.lead = QLabel(), Label(role="strong")
        self._message = QPlainTextEdit(readOnly=True)
        self._message.setProperty("role", "bare")
        self._message.setAccessibleName("Messages")
        self._message.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._message.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._message.document().setDocumentMargin(0)
        self._offered: Handler | None = None
        self.offer = button("", self._take_offer)
        self._queue: list[str] = []
        self._copied, self._shown_sign = 0, ("", "")
        self._copy_next = action(self, "Copy the next message", self._copy_one, Shortcut.COPY_NEXT, "content_copy")
        self.copy_next = action_button(self._copy_next, "Copy next", role="")
        layout = row(self._sign, self.lead, (self._message, 1), self.offer, self.copy_next, spacing=8)
        layout.setContentsMargins(12, 3, 10, 3)
        self.setLayout(layout)
        self.setMinimumHeight(theme.em(2.1))
        self.say("")

    @property
    def text(self) -> str:
        return self._message.toPlainText()

    @property
    def is_warning(self) -> bool:
        return bool(self.property("mood") == "bad")

    @property
    def is_free(self) -> bool:
        """Says whether a hint would take the place of nothing that the user still needs."""
        return not (self.is_warning or self._offered or self._copy_next.isEnabled())

    def say(self, text: str, offer: tuple[str, Handler] | None = None, mood: str = "") -> None:
        self._message.setPlainText(text)
        self._show_sign(*_SIGNS[mood])
        self._sign.setHidden(not text)
        self.lead.say("")
        self._offered = offer[1] if offer else None
        relabel(self.offer, offer[0] if offer else "")
        self.offer.setHidden(offer is None)
        self._copy_next.setEnabled(False)
        self.copy_next.hide()
        theme.set_mood(self, mood)
        theme.set_mood(self._message, mood)
        self._fit()

    def _show_sign(self, glyph: str, tint: str) -> None:
        if (glyph, tint) != self._shown_sign:
            self._shown_sign = glyph, tint
            self._sign.setPixmap(icons.icon(glyph, tint).pixmap(theme.em(1)))

    def hint(self, text: str) -> None:
        self.say(text, mood="hint")

    def warn(self, text: str, offer: tuple[str, Handler] | None = None) -> None:
        self.say(text, offer, "bad")

    def fail(self, error: RollkeeperError) -> None:
        self.warn(str(error))
        self.failed.emit(error)

    @contextmanager
    def guarding(self) -> Iterator[None]:
        try:
            yield
        except RollkeeperError as error:
            self.fail(error)

    def _take_offer(self) -> None:
        if self._offered is not None:
            with self.guarding():
                self._offered()

    def copy(self, messages: Sequence[str]) -> None:
        """Copies the first and offers the rest in turn. Each is shown too, since a clipboard can fail silently."""
        self._queue, self._copied = list(messages), 0
        self._copy_one()

    def _copy_one(self) -> None:
        text, total = self._queue[self._copied], len(self._queue)
        self._copied += 1
        clipboard.copy(text)
        self.say(text)
        self.lead.say("Copied" if total == 1 else f"Copied {self._copied} of {total}", "good")
        self._show_sign("content_copy", "good")
        self._copy_next.setEnabled(self._copied < total)
        self.copy_next.setHidden(self._copied == total)

    def copy_picture(self, picture: QImage, save: Handler) -> None:
        QGuiApplication.clipboard().setImage(picture)
        self.say("The picture is on the clipboard.", ("Save it as a file", save))

    def _fit(self) -> None:
        metrics = self._message.fontMetrics()
        room = self._message.rect().adjusted(0, 0, -theme.em(1), theme.em(100))
        needed = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self.text[:2000]).height()
        self._message.setFixedHeight(max(metrics.lineSpacing(), min(needed, _MOST_LINES * metrics.lineSpacing())) + 3)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
