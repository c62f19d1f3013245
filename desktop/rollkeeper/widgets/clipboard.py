"""Copying text, and knowing our own copies again. Qt cannot say who owns the clipboard on macOS."""

from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPlainTextEdit, QTextEdit

_LAST_COPY = "last copy"


def copy(text: str) -> None:
    QApplication.clipboard().setProperty(_LAST_COPY, text)
    QApplication.clipboard().setText(text)


def is_ours(text: str) -> bool:
    """Says whether a button copied this text, or the user did from a selection in one of our windows."""
    match QApplication.focusWidget():
        case QTextEdit() | QPlainTextEdit() as box:
            selected = box.textCursor().selectedText()
        case QLineEdit() | QLabel() as line:
            selected = line.selectedText()
        case _:
            selected = ""
    return text == QApplication.clipboard().property(_LAST_COPY) or text.split() == selected.split()
