"""The panel's counters. As in DiceMaster, a left click spends and a right click restores."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from rollkeeper.app.library.panel_character import PanelCharacter
from rollkeeper.app.library.panel_profile import CHARGES, MANA, PROGRESS, duration
from rollkeeper.core.common import names
from rollkeeper.core.model.export_sheet import Slot
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.widgets import icons, pips, text, theme
from rollkeeper.widgets.writing.tooltip import slot_tooltip

_ADVICE = "Click, or -, to spend one. Right-click, or +, to get it back."


class _Counter(QAbstractButton):
    changed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.tracker: Tracker | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: self.changed.emit(-1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self.changed.emit(1)
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ("-", "+", "="):
            self.changed.emit(-1 if event.text() == "-" else 1)
        else:
            super().keyPressEvent(event)

    def _paint_plate(self, painter: QPainter, box: QRectF, edge: str) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("text" if self.hasFocus() else edge), 1))
        painter.setBrush(theme.colour("raised" if self.underMouse() else "well"))
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)


class Bar(_Counter):
    def show_tracker(self, tracker: Tracker) -> None:
        self.tracker = tracker
        self.setAccessibleName(tracker.label)
        self.setAccessibleDescription(tracker.reading)
        text.set_tip(self, f"{tracker.label}: {tracker.reading}\n{_ADVICE}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(8), theme.em(1.7))

    def paintEvent(self, event: QPaintEvent) -> None:
        if (tracker := self.tracker) is None:
            return
        box = QRectF(self.rect())
        with QPainter(self) as painter:
            self._paint_plate(painter, box, "line")
            is_level = tracker.meter in (MANA, CHARGES, PROGRESS) and tracker.style != "orbs"
            if (tracker.style == "health" or is_level) and tracker.value:
                fill = QColor(theme.colour("orb" if is_level else "health"))
                fill.setAlpha(90)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(fill)
                filled = (box.width() - 4) * tracker.value / tracker.maximum
                painter.drawRoundedRect(QRectF(2, 2, filled, box.height() - 4), 5, 5)
            inner = box.adjusted(8, 0, -8, 0)
            room = theme.em(0.62) if tracker.style == "orbs" else text.width(tracker.reading, theme.font(bold=True))
            used = text.draw(painter, inner.adjusted(0, 0, -room - 6, 0), tracker.label, "text", theme.font())
            if tracker.style == "orbs":
                left = max(inner.right() - theme.em(0.62) * tracker.maximum, inner.left() + used + 6)
                inner.setLeft(left)
                pips.draw_orbs(painter, inner, tracker.value, tracker.maximum)
            else:
                text.draw(painter, inner, tracker.reading, "text", theme.font(bold=True), text.RIGHT)


class TraitButton(_Counter):
    _slot = Slot("", "", "", "", None)
    _is_played = _is_ready = False
    _count = cooldown = ""

    def show_trait(self, playing: PanelCharacter, index: int) -> None:
        slot, cost, price = playing.slots[index], playing.costs[index], playing.price_of(index)
        self._slot, self.tracker, self.cooldown = slot, playing.uses_of(slot), playing.cooldown_left(index)
        self._is_played, self._is_ready, uses = playing.is_played(index), not playing.why_not(index), self.tracker
        self._count = str(uses.value) if uses else f"−{cost.price}" if price else ""
        lasts = names.counted(cost.turns, "turn") if cost.turns else duration(cost.seconds)
        parts = (
            f"{uses.value} of {names.counted(uses.maximum, 'use')} left" if uses else "",
            price and f"Costs {price}",
            f"Ready in {self.cooldown}" if self.cooldown else lasts and f"Cooldown of {lasts}",
        )
        about = ". ".join(filter(None, parts))
        self.setAccessibleName(slot.name)
        self.setAccessibleDescription(about)
        self.setToolTip(slot_tooltip(slot, f"{about}. {_ADVICE}" if about else ""))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(3), theme.em(3.8))

    def paintEvent(self, event: QPaintEvent) -> None:
        count, side = self._count, theme.em(2.7)
        plate = QRectF((self.width() - side) / 2, 0, side, side)
        tint = "dim" if not self._is_played else "gold" if self._is_ready else "faint"
        with QPainter(self) as painter:
            self._paint_plate(painter, plate, "gold" if tint == "gold" else "line")
            middle = plate.translated(0, -3 if count else 0)
            if self.cooldown:
                text.draw(painter, middle, self.cooldown, "text", theme.font(0.7, bold=True), text.CENTRE)
            else:
                icons.draw(painter, middle, self._slot.glyph, tint, round(side * 0.58))
            if count:
                corner = QRectF(plate.left(), plate.bottom() - theme.em(1), side - 4, theme.em(1))
                ink = "text" if self._is_ready else "bad"
                text.draw(painter, corner, count, ink, theme.font(bold=True), text.RIGHT)
            caption = QRectF(0, side + 1, self.width(), theme.em(1))
            text.draw(painter, caption, self._slot.name, "dim", theme.font(0.8), text.CENTRE)
