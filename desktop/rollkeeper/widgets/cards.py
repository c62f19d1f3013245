"""A choice shown as an icon, a title and what it does."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton

from rollkeeper.widgets import icons, text, theme

_PAD = 8
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop


class IconCard(QAbstractButton):
    def __init__(self, title: str, glyph: str, body: str) -> None:
        super().__init__()
        self._title, self._glyph, self._body = title, glyph, body
        self.tag, self.is_warning = "", False
        self._heights: dict[int, int] = {}
        self.setCheckable(True)
        self.setAccessibleName(title)
        self.setAccessibleDescription(body)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def set_tag(self, tag: str, warning: str = "") -> None:
        """Shows a few words beside the title. A warning marks them, and is explained in the tooltip."""
        self.tag, self.is_warning = tag, bool(warning)
        text.set_tip(self, warning)
        self.update()

    def _body_box(self, width: int) -> QRect:
        left = theme.em(2) + 2 * _PAD
        return QRect(left, _PAD + theme.em(1.05), width - left - _PAD + 2, theme.em(20))

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:  # A layout asks about the same few widths some seventy times.
            used = QFontMetrics(theme.font(0.87)).boundingRect(self._body_box(width), _WRAPPED, self._body)
            # The least height leaves room for the icon and its tick.
            self._heights[width] = max(used.bottom() + _PAD, theme.em(3) + 2 * _PAD)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return QSize(theme.em(12), self.heightForWidth(theme.em(12)))

    def paintEvent(self, event: QPaintEvent) -> None:
        chosen, side = self.isChecked(), theme.em(2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("text" if self.hasFocus() else "gold" if chosen else "line"), 1))
            painter.setBrush(theme.colour("gold_wash" if chosen else "raised" if self.underMouse() else "panel"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)

            emblem = QRectF(_PAD, _PAD + 1, side, side)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("gold" if chosen else "well"))
            painter.drawRoundedRect(emblem, 7, 7)
            icons.draw(painter, emblem, self._glyph, "on_gold" if chosen else "gold", round(side * 0.68))
            if chosen:
                icons.draw(painter, QRectF(_PAD, emblem.bottom() + 2, side, theme.em(0.9)), "check_bold", "gold")

            body = self._body_box(self.width())
            heading = QRectF(body.left(), _PAD - 2, body.width() - 2, theme.em(1.1))
            used = text.draw(painter, heading, self._title, "text", theme.font(bold=True))
            tint = "bad" if self.is_warning else "gold"
            text.draw(painter, heading.adjusted(used + 4, 0, 0, 0), self.tag, tint, theme.font(0.87), text.RIGHT)
            painter.setFont(theme.font(0.87))
            painter.setPen(theme.colour("dim"))
            painter.drawText(body, _WRAPPED, self._body)
