"""Shows a target, with its health and the odds of attacking it."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QEnterEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton

from rollkeeper.core.ruleset.display import Chance
from rollkeeper.widgets import text, theme


class TargetButton(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self._name = self._health = self._refusal = ""
        self._work_out: Callable[[], Chance | None] = lambda: None
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_target(self, name: str, health: str, refusal: str, work_out: Callable[[], Chance | None]) -> None:
        """Repaints only what differs. Out of view, the odds wait until they are painted."""
        if (name, health, refusal) != (self._name, self._health, self._refusal):
            self._name, self._health, self._refusal = name, health, refusal
            self.setAccessibleName(f"Target {name}")
            self.setAccessibleDescription(refusal)
            self.update()
        self._work_out = work_out
        painted = vars(self).pop("chance", None)
        if self.visibleRegion().isEmpty() or self.chance != painted:
            self.update()

    @cached_property
    def chance(self) -> Chance | None:
        return None if self._refusal else self._work_out()

    def enterEvent(self, event: QEnterEvent) -> None:
        text.set_tip(self, self._refusal or f"{self._name}\n{self.chance.long if self.chance else ''}".strip())

    def paintEvent(self, event: QPaintEvent) -> None:
        box, font, chance = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), theme.font(), self.chance
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = Qt.PenStyle.DashLine if self._refusal else Qt.PenStyle.SolidLine
            painter.setPen(QPen(theme.colour("text" if self.hasFocus() else "line"), 1, edge))
            if not self._refusal:
                painter.setBrush(theme.colour("hover" if self.underMouse() else "raised"))
            painter.drawRoundedRect(box, 6, 6)
            top, tint = box.adjusted(7, 1, -7, -theme.em(0.9) if chance else 0), "faint" if self._refusal else "text"
            top.setWidth(top.width() - text.draw(painter, top, self._health, tint, font, text.RIGHT) - 4)
            text.draw(painter, top, self._name, tint, font, middle=True)
            if chance:
                text.draw(painter, box.adjusted(7, theme.em(1.05), -3, -2), chance.short, "dim", theme.font(0.82))
