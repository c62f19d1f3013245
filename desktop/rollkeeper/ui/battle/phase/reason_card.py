"""Says why the selected line is only proposed, or was refused, and offers what to do about it."""

from PySide6.QtWidgets import QFrame

from rollkeeper.app.host import announcements
from rollkeeper.core.play import declarations, phase_commands
from rollkeeper.core.projections.phase_table import Line
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets.controls import button
from rollkeeper.widgets.layouts import row
from rollkeeper.widgets.text import Label


class ReasonCard(QFrame):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._controller, self._who = controller, 0
        self._reason = Label(wrap=True)
        self._tell = button("Tell them", self._copy, "content_copy", tip="Copies a line for chat, with the reason")
        self._accept = button("Accept this", lambda: controller.do(phase_commands.accept, [self._who]), "check")
        dismiss = button("Dismiss", self._dismiss, role="flat", tip="They are awaited again")
        self.setLayout(row((self._reason, 1), self._tell, self._accept, dismiss, margin=8))
        self.hide()

    def show_line(self, line: Line | None) -> None:
        self.setVisible(line is not None and line.status in ("proposed", "refused"))
        if line is not None:
            self._who, is_refused = line.who, line.status == "refused"
            self._reason.say(line.detail or f"This is proposed for {line.name}.", "bad" if is_refused else "")
            self._tell.setVisible(is_refused)
            self._accept.setHidden(is_refused)

    def _copy(self) -> None:
        if line := announcements.refusal_line(self._controller.state, self._who):
            self._controller.copier.copy([line])

    def _dismiss(self) -> None:
        self._controller.run(lambda context: declarations.note(context.state, self._who, None))
