"""The picture that goes with a posted recap: the longest battle's chart, and each player's best moment."""

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRegion
from PySide6.QtWidgets import QWidget

from rollkeeper.core.common import names
from rollkeeper.share.recap import Recap
from rollkeeper.ui.events import story
from rollkeeper.widgets import text, theme

_SCALE, _MOST_PLAYERS = 2, 60


def draw(recap: Recap) -> QImage:
    margin, step, width = theme.em(1), theme.em(1.5), theme.em(52)
    battle = max(recap.battles, key=lambda each: each.rounds, default=None)
    chart = story.chart(battle) if battle and battle.rounds else None
    players, left_out = recap.players[:_MOST_PLAYERS], len(recap.players) - _MOST_PLAYERS
    rows = (len(players) + 1) // 2
    height = 2 * margin + step * (3 + rows + (left_out > 0)) + (chart.height() + step if chart else 0)
    picture = QImage(width * _SCALE, height * _SCALE, QImage.Format.Format_RGB32)
    picture.setDevicePixelRatio(_SCALE)
    picture.fill(theme.colour("well"))
    box = QRectF(margin, margin, width - 2 * margin, step)
    with QPainter(picture) as painter:
        text.draw(painter, box, recap.title, "gold", theme.font(1.4, bold=True))
        text.draw(painter, box.translated(0, step), recap.about, "dim", theme.font())
        box.translate(0, 2.5 * step)
        if chart and battle:
            chart.setAccessibleName(f"{battle.title}: health by round")
            chart.setFixedWidth(round(box.width()))
            chart.setAttribute(Qt.WidgetAttribute.WA_NoSystemBackground)
            chart.render(painter, QPoint(margin, round(box.top())), QRegion(), QWidget.RenderFlag.DrawChildren)
            box.translate(0, chart.height() + step)
        for index, person in enumerate(players):
            across, down = divmod(index, rows)
            cell = QRectF(margin + across * box.width() / 2, box.top() + down * step, box.width() / 2 - margin, step)
            used = text.draw(painter, cell, person.name, "gold_bright", theme.font(bold=True))
            text.draw(painter, cell.adjusted(used + theme.em(0.35), 0, 0, 0), person.best.text, "text", theme.font())
        if left_out > 0:
            more = f"and {names.counted(left_out, 'more player')}"
            text.draw(painter, box.translated(0, rows * step), more, "dim", theme.font())
    return picture
