"""Stands in the middle of the Battle page until a scene's fight begins, since there is room for notes."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from rollkeeper.app.plans import running
from rollkeeper.core.model.state import State
from rollkeeper.widgets.controls import button
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.text import Label


def has_no_fight(state: State) -> bool:
    """Players on two sides have a fight too."""
    sides = {each.side for each in state.combatants.values()}
    return len(sides) < 2 and not state.is_under_way and all(each.is_player for each in state.combatants.values())


class StoryCard(QFrame):
    next_scene_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._title, self._advice = Label(role="title", wrap=True), Label(wrap=True)
        self._heading, self._notes = Label("PRIVATE NOTES", "heading"), Label(role="dim", wrap=True)
        self._begin = button("Begin the first scene", self.next_scene_asked.emit, "play", "primary")
        parts = (self._title, self._advice, row(self._begin, STRETCH), self._heading, self._notes)
        self.setLayout(column(*parts, spacing=8, margin=10))
        self.hide()

    def show_plan(self, now: running.Running | None, state: State) -> None:
        if now is None or state.is_under_way:
            self.hide()
            return
        notes = now.scene.notes if now.scene else now.plan.about
        self._title.setText(now.scene.label if now.scene else now.plan.label)
        self._advice.say("" if state.combatants else "Type the players' names over the board, or paste the sign-ups.")
        self._begin.setVisible(now.scene is None)
        self._heading.setVisible(bool(notes))
        self._notes.say(notes)
        self.setVisible(bool(notes) or has_no_fight(state))
