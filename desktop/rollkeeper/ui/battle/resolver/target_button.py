"""Shows a target, with its health and the odds of attacking it."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QEnterEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton

from rollkeeper.core.ruleset.display import Chance
from rollkeeper.widgets import text, theme


class TargetButton(QAbstractButton):
    """Painting never works out the odds. It asks for them, and they are filled in afterwards."""

    odds_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._name = self._health = self._refusal = ""
        self._work_out: Callable[[], Chance | None] = lambda: None
        self.odds, self._is_filled_in = "", False
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_target(self, name: str, health: str, refusal: str, work_out: Callable[[], Chance | None]) -> None:
        """Repaints only what differs. The same target keeps its odds until `fill_in`, so that they do not flicker."""
        if (name, refusal) != (self._name, self._refusal):
            self.odds = ""
        if (name, health, refusal) != (self._name, self._health, self._refusal):
            self._name, self._health, self._refusal = name, health, refusal
            self.setAccessibleName(f"Target {name}")
            self.setAccessibleDescription(refusal)
            self.update()
        self._work_out, self._is_filled_in = work_out, False
        vars(self).pop("chance", None)

    @cached_property
    def chance(self) -> Chance | None:
        return None if self._refusal else self._work_out()

    def fill_in(self) -> None:
        """Shows the odds. Out of view, they wait until the button is painted."""
        self._is_filled_in = not self.visibleRegion().isEmpty()
        odds = self.chance.short if self._is_filled_in and self.chance else ""
        if odds != self.odds:
            self.odds = odds
            self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        text.set_tip(self, self._refusal or f"{self._name}\n{self.chance.long if self.chance else ''}".strip())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._is_filled_in:
            self.odds_wanted.emit()
        box, font = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), theme.font()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = Qt.PenStyle.DashLine if self._refusal else Qt.PenStyle.SolidLine
            painter.setPen(QPen(theme.colour("text" if self.hasFocus() else "line"), 1, edge))
            if not self._refusal:
                painter.setBrush(theme.colour("hover" if self.underMouse() else "raised"))
            painter.drawRoundedRect(box, 6, 6)
            top, tint = box.adjusted(7, 1, -7, -theme.em(0.9) if self.odds else 0), "faint" if self._refusal else "text"
            top.setWidth(top.width() - text.draw(painter, top, self._health, tint, font, text.RIGHT) - 4)
            text.draw(painter, top, self._name, tint, font, middle=True)
            if self.odds:
                text.draw(painter, box.adjusted(7, theme.em(1.05), -3, -2), self.odds, "dim", theme.font(0.82))
