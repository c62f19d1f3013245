"""What can be wrong with a view, for someone with a small screen, no mouse or a screen reader."""

from PySide6.QtCore import QPoint, Qt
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
