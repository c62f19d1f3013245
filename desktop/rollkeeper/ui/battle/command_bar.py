"""Takes typed commands. As the host types, the notice line shows what Enter will do."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent

from rollkeeper.core.commands import verbs
from rollkeeper.core.commands.completion import Completion, complete
from rollkeeper.core.commands.line import is_blank
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.play import exchanges, phase_commands
from rollkeeper.core.projections.phase_table import PhaseTable
from rollkeeper.core.ruleset.system import Command
from rollkeeper.core.ruleset.words import quote
from rollkeeper.core.turns import whose_turn
from rollkeeper.ui.battle.common.controller import BattleController, gist
from rollkeeper.ui.battle.common.paste_field import PasteField
from rollkeeper.widgets import icons, text, theme
from rollkeeper.widgets.controls import Handler, key_name

_MOST_SUGGESTIONS = 8
_MISSPELT = re.compile(r'"([^"]+)"[^"]*Did you mean "([^"]+)"\?')


class CommandBar(PasteField):
    def __init__(self, controller: BattleController) -> None:
        super().__init__(controller, takes_tab=True)
        self.setProperty("role", "command")
        self.setAccessibleName("Command bar")
        self.setFont(theme.font(1.15))
        self.addAction(icons.icon("chevron_right", "gold"), self.ActionPosition.LeadingPosition)
        self._history: list[str] = []
        self._recalled = 0
        self._completion, self._cycled = Completion(0, ()), -1
        self.textEdited.connect(self._suggest)
        self.returnPressed.connect(self._submit)
        self.tab_pressed.connect(self._complete)
        controller.overruled.connect(self.clear)
        controller.changed.connect(self.show_example)

    def show_example(self) -> None:
        state, board = self.controller.state, self.controller.board
        acting = board.next if whose_turn.is_spent(state, self.controller.system) else board.turn
        foe = next((row for row in board.rows if acting and row.side != acting.side and not row.is_down), None)
        numbers, sample = self.controller.system.dice.typed_numbers
        if board.winner and not state.exchanges:
            example = 'A command, such as "battle" for the next fight'
        elif self.controller.phase is not None and not exchanges.ready(state):
            example = self._example_in_phase(self.controller.phase)
        elif exchanges.ready(state):
            example = "Enter resolves it"
        elif state.blocking and not any(roll.owed for roll in state.blocking.rolls):
            example = "The answer"
        elif state.blocking:
            example = f'The {numbers}, as in "{sample}"'
        elif state.order:
            example = f'Target and {numbers}, as in "{foe.handle if foe and foe.handle else "g2"} {sample}"'
        elif board.rows:
            step = "start now" if state.exchanges else "start"
            example = f'A command, such as "{step}"'
        else:
            example = 'The players, as in "Aria, Brén", or a command'
        self.setPlaceholderText(f"{example}. {key_name('Ctrl+V')} takes chat.")

    def _example_in_phase(self, table: PhaseTable) -> str:
        state, rows = self.controller.state, {row.who: row for row in self.controller.board.rows}
        numbers, sample = self.controller.system.dice.typed_numbers
        selected = state.exchanges.get(self.controller.selected_exchange or 0)
        awaited = next((rows.get(line.who) for line in table.lines if line.status in ("awaited", "refused")), None)
        owing = next((rows.get(roll.who) for _, _, roll in state.owed_rolls()), None)
        if table.proposals:
            return f"Enter accepts {names.counted(table.proposals, 'proposal')}"
        if selected is not None:
            return f"The {numbers} for the selected line" if any(r.owed for r in selected.rolls) else "The answer"
        if table.can_spread:
            return 'Type "spread", and each NPC picks a target'
        if awaited is not None:
            foe = next((row for row in rows.values() if row.side != awaited.side and not row.is_down), None)
            example = f"{awaited.handle or awaited.name}: {foe.handle if foe and foe.handle else 'g2'} {sample}"
            return f'Who, target and {numbers}, as in "{example}"'
        if owing is not None:
            return f'A die, as in "roll {owing.handle or quote(owing.name)} {sample.split()[-1]}"'
        return "The answer" if any(line.asks for line in table.lines) else "All are in: copy Result, then End"

    def _adding(self, line: str) -> Command | None:
        """While nobody is here, a line of names adds them. A misspelt command is not taken for a name."""
        if self.controller.state.combatants or ":" in line or not line.lstrip(' "“')[:1].isalpha():
            return None
        first, commands = line.split()[0], verbs.reserved(self.controller.system)
        is_misspelt = first.islower() and "," not in line and names.closest(first, sorted(commands), 0.75)
        if names.fold(first) in commands or is_misspelt:
            return None
        return partial(self.controller.add_names, text=line, side=None)

    def _suggest(self) -> None:
        self._completion, self._cycled = complete(self.controller.encounter.context(), self.text()), -1
        self._preview()

    def _preview(self) -> None:
        line, encounter = self.text(), self.controller.encounter
        if is_blank(line) or line.strip().casefold() in ("undo", "redo"):
            self.controller.notices.hint(verbs.OUTER.get(line.strip().casefold(), ""))
            return
        try:
            _, lines = encounter.preview(self._adding(line) or self.controller.command_for(line))
            hint = f"Enter: {gist(lines)}"
        except Refusal as refusal:
            unfinished = self._rest_of_word() or line.endswith(" ")
            options = "   ".join(self._completion.words[:_MOST_SUGGESTIONS])
            help_text = f"Tab: {options}" if options else self._completion.usage
            hint = help_text if unfinished and help_text else str(refusal)
        self.controller.notices.say(hint, self._correction(hint, runs=False), "hint")

    def _correction(self, message: str, *, runs: bool) -> tuple[str, Handler] | None:
        """Turns a refusal's "Did you mean" into a button that mends the line."""
        if (found := _MISSPELT.search(message)) is None:
            return None
        wrong = re.escape(found[1])
        mended, count = re.subn(rf'"{wrong}"|(?<!\w){wrong}(?!\w)', lambda _: quote(found[2]), self.text(), count=1)

        def mend() -> None:
            self.setFocus()
            self.setText(mended)
            self._suggest()
            if runs:
                self._submit()

        return (f"Use {found[2]}", mend) if count else None

    def _rest_of_word(self) -> str:
        """Returns the rest of the likeliest word."""
        begun, words = self.text()[self._completion.start :].lstrip('"'), self._completion.words
        return words[0].strip('"')[len(begun) :] if words and begun and self._cycled < 0 else ""

    def _complete(self) -> None:
        """Each Tab puts in the next word that fits."""
        if words := self._completion.words:
            self._cycled = (self._cycled + 1) % len(words)
            self.setText(f"{self.text()[: self._completion.start]}{words[self._cycled]} ")
            if len(words) == 1:
                self._suggest()
            else:
                self._preview()

    def _submit(self) -> None:
        line = self.text().strip()
        adding = self._adding(line)
        if not line and self.controller.phase is not None and self.controller.phase.proposals:
            self.controller.do(phase_commands.accept)
        elif not line and exchanges.ready(self.controller.state, partly=True):
            self.controller.enter("resolve")
        elif line and (self.controller.run(adding) if adding else self.controller.enter(line)):
            self._history.append(line)
            self._recalled = len(self._history)
            self._completion = Completion(0, ())
            self.clear()
        elif line:
            notices = self.controller.notices
            self.selectAll()  # Typing replaces a refused line, and an arrow key keeps it.
            if correction := self._correction(notices.text, runs=True):
                notices.warn(notices.text, correction)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            step = -1 if event.key() == Qt.Key.Key_Up else 1
            self._recalled = max(0, min(self._recalled + step, len(self._history)))
            self.setText([*self._history, ""][self._recalled])
            self._suggest()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus() and self.cursorPosition() == len(self.text()) and (rest := self._rest_of_word()):
            with QPainter(self) as painter:
                box = self.rect().adjusted(self.cursorRect().center().x() + 1, 0, 0, 0)
                text.draw(painter, box, rest, "faint", self.font())
