"""Choosing an action and its target with the mouse."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QWidget

from rollkeeper.core import actions, names, turns
from rollkeeper.core.display import Action, Target
from rollkeeper.core.errors import Refusal
from rollkeeper.core.state import State
from rollkeeper.core.system import ATTACK
from rollkeeper.ui.battle.desk import Desk
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.controls import button, menu_button, menu_item
from rollkeeper.widgets.layouts import Flow, column
from rollkeeper.widgets.text import Label


class ActionPicker(QFrame):
    """Once a turn's action is spent it offers the next person's, so that no click goes on ending the turn."""

    declared = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._desk, self._chosen = desk, ATTACK
        self.title, self.notes = Label(role="title", wrap=True), Label(role="small", wrap=True)
        self._prompt, self.reasons = Label(role="small", wrap=True), Label(role="small", wrap=True)
        self.choices, self.targets = Flow(gap=4), Flow(cell=theme.em(7.5), gap=4)
        self.setLayout(
            column(self.title, self.notes, self.choices, self._prompt, self.targets, self.reasons, margin=10)
        )

    def refresh(self, chosen: str = ATTACK) -> None:
        desk, self._chosen = self._desk, chosen
        try:
            ahead, _ = desk.encounter.preview(actions.make_ready)
        except Refusal:
            ahead = None
        self.setHidden(ahead is None or ahead.actor is None)
        if ahead is None or (actor := ahead.actor) is None:
            return
        is_next = turns.is_spent(desk.state, desk.system)
        self.title.setText(f"Next: {actor.name}" if is_next else f"{actor.name}'s turn")
        self.notes.say(" · ".join([*desk.system.notes(ahead, actor), *(e.name for e in ahead.effects_on(actor.id))]))
        known = desk.system.actions(ahead, actor)
        others = [action for action in known if not action.on_sheet]
        more = menu_button("Other", partial(self._fill_others, others), tip="One that the sheet lacks. It is added.")
        shown = [action for action in known if action.on_sheet or action.name == chosen]
        self.choices.set_items([*map(self._action_button, shown), more])

        action = next(action for action in known if action.name == chosen)
        targets = sorted(desk.system.targets(ahead, actor, chosen), key=lambda target: target.refusal is not None)
        self._prompt.setText(f"{action.name}: {action.text} Pick the target." if targets else action.refusal or "")
        self.targets.set_items([self._target_button(ahead, action, target) for target in targets])
        reasons = dict.fromkeys(target.refusal for target in targets if target.refusal)
        self.reasons.say(" ".join(list(reasons)[:3]) + (" Point at a name for the rest." if len(reasons) > 3 else ""))

    def _action_button(self, action: Action) -> QWidget:
        label = action.name if action.uses is None else f"{action.name} · {action.uses}"
        made = button(label, partial(self._choose, action), tip=action.refusal or action.text)
        made.setAccessibleName(action.name)
        made.setIcon(icons.icon(action.glyph, "faint" if action.refusal else "gold"))
        made.setCheckable(action.targeted)
        made.setChecked(action.name == self._chosen)
        theme.set_mood(made, "barred" if action.refusal and action.on_sheet else "")
        return made

    def _fill_others(self, others: list[Action], menu: QMenu) -> None:
        for action in others:
            menu_item(menu, action.name, partial(self._choose, action), action.glyph)

    def _target_button(self, ahead: State, action: Action, target: Target) -> QPushButton:
        combatant = ahead.combatants[target.who]
        health = [t for t in self._desk.system.trackers(ahead, combatant) if t.style == "health"]
        name = self.fontMetrics().elidedText(combatant.name, Qt.TextElideMode.ElideMiddle, theme.em(5))
        label = f"{name}  {names.listing(f'{t.value}/{t.maximum}' for t in health)}"
        made = button(label, partial(self._declare, action, target), tip=target.refusal or combatant.name)
        made.setAccessibleName(f"Target {combatant.name}")
        made.setAccessibleDescription(target.refusal or "")
        theme.set_mood(made, "barred" if target.refusal else "")
        return made

    def _choose(self, action: Action) -> None:
        if action.targeted:
            self.refresh(action.name)
        else:
            self._declare(action, None)

    def _declare(self, action: Action, target: Target | None) -> None:
        # Picking from Other is itself the host's word that the trait is theirs.
        overrule = not action.on_sheet and not (target and target.refusal)
        who = target.who if target else None
        if self._desk.run(lambda table: actions.act_next(table, action.name, who), overrule=overrule):
            self.declared.emit()
