"""What can be wrong with a view, for someone with a small screen, no mouse or a screen reader."""

from itertools import combinations

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QKeySequenceEdit,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QTextEdit,
    QWidget,
)

from tests.ui.driver import settle

FIELDS = QLineEdit | QComboBox | QAbstractSpinBox | QKeySequenceEdit
TEXTS = QPlainTextEdit | QTextEdit


def controls(window):
    """Leaves out the parts that Qt puts inside a field or a table."""
    return [
        each
        for each in window.findChildren(QWidget)
        if each.isVisible()
        and each.window() is window
        and isinstance(each, QAbstractButton | QAbstractItemView | FIELDS | TEXTS)
        and not isinstance(each, QHeaderView)
        and not isinstance(each.parent(), FIELDS | QAbstractItemView)
    ]


def name_of(control):
    return control.accessibleName() or (control.text() if isinstance(control, QAbstractButton) else "")


def out_of_reach(window):
    """Controls that stick out of the window, or out of the side of what scrolls them."""
    found = []
    for control in controls(window):
        holder = control.parentWidget()
        while holder is not window and not isinstance(holder, QScrollArea):
            holder = holder.parentWidget()
        corner = control.mapTo(holder, QPoint(control.width() - 1, control.height() - 1))
        is_off_the_side = corner.x() > holder.width() or holder.mapTo(window, corner).x() > window.width()
        if is_off_the_side or (holder is window and corner.y() > holder.height()):
            found.append(name_of(control) or type(control).__name__)
    return found


def unnamed(window):
    return [
        f"{type(each).__name__} in {type(each.parent()).__name__}" for each in controls(window) if not name_of(each)
    ]


def missed_by_tab(window):
    """Tab stops once in a group of buttons, and the arrow keys lead to the rest."""

    def is_reached(control):
        group = control.group() if isinstance(control, QAbstractButton) else None
        return any(each.focusPolicy() & Qt.FocusPolicy.TabFocus for each in (group.buttons() if group else [control]))

    return [name_of(each) for each in controls(window) if not is_reached(each)]


def keeping_tab(window):
    """Controls that Tab enters and never leaves."""
    return [
        name_of(each)
        for each in controls(window)
        if (isinstance(each, TEXTS) and not each.isReadOnly() and not each.tabChangesFocus())
        or (isinstance(each, QAbstractItemView) and each.tabKeyNavigation())
    ]


def tab_stops(part):
    """The controls of a part of a window, as Tab visits them in one round from the window's first control."""
    window, visited = part.window(), []
    window.activateWindow()
    settle()
    able = (each for each in controls(window) if each.focusPolicy() & Qt.FocusPolicy.TabFocus and each.isEnabled())
    boxes = {e: QRect(e.mapTo(window, QPoint()), e.size()) for e in able if not e.visibleRegion().isEmpty()}
    top_line = min(box.center().y() for box in boxes.values())
    min((each for each in boxes if boxes[each].top() <= top_line), key=lambda each: boxes[each].left()).setFocus()
    while (focused := window.focusWidget()) not in visited:
        visited.append(focused)
        QTest.keyClick(focused, Qt.Key.Key_Tab)
    return [each for each in visited if part.isAncestorOf(each)]


def _stands_before(one, other):
    """Compares the parts that hold the two, so that it does not matter how far either is scrolled."""
    while not one.parentWidget().isAncestorOf(other):
        one = one.parentWidget()
    while other.parentWidget() is not one.parentWidget():
        other = other.parentWidget()
    a, b = one.geometry(), other.geometry()
    is_on_its_line = a.top() <= b.center().y() <= a.bottom() or b.top() <= a.center().y() <= b.bottom()
    is_in_its_column = a.left() <= b.right() and b.left() <= a.right()
    return (is_on_its_line and a.right() < b.left()) or (is_in_its_column and a.bottom() < b.top())


def tabbed_backwards(stops):
    """Pairs in which Tab comes later to the control that is to the left of the other, or above it."""
    return [(name_of(one), name_of(later)) for one, later in combinations(stops, 2) if _stands_before(later, one)]
