"""Choosing an action and its target with the mouse."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QWidget

from rollkeeper.core import actions, exchanges, names, turns
from rollkeeper.core.display import Action, Target
from rollkeeper.core.errors import Refusal
from rollkeeper.core.model import Combatant
from rollkeeper.core.state import State
from rollkeeper.core.system import ATTACK
from rollkeeper.core.table import Events, Table
from rollkeeper.ui.battle.desk import Desk
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.controls import button, menu_button, menu_item, relabel
from rollkeeper.widgets.fields import Fields
from rollkeeper.widgets.layouts import Flow, column, row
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
        self.choices, self.targets, self.fields = Flow(gap=4), Flow(cell=theme.em(7.5), gap=4), Fields()
        self._onward = button("", self._look_elsewhere, "swap_horizontal", "flat")
        self._stays = False
        self._speaker: int | None = None
        heading = row((self.title, 1), self._onward)
        parts = (self.notes, self.choices, self._prompt, self.fields, self.targets, self.reasons)
        self.setLayout(column(heading, *parts, margin=10))

    def refresh(self, chosen: str = ATTACK, *, stays: bool | None = None, speaker: int | None = None) -> None:
        """While whoever's turn it is has a lesser action left, it `stays` with them. A `speaker` acts out of turn."""
        desk, self._speaker = self._desk, speaker
        is_spent = speaker is None and turns.is_spent(desk.state, desk.system)
        can_stay = is_spent and any(not each.reactive for each in actions.spare_actions(desk.encounter.table()))
        self._stays = can_stay and stays is not False
        ahead = desk.state
        if is_spent and not self._stays:
            with suppress(Refusal):
                ahead, _ = desk.encounter.preview(actions.make_ready)
        actor = ahead.actor if speaker is None else ahead.combatants[speaker]
        self.setHidden(actor is None or desk.system.is_down(actor))
        if actor is None or self.isHidden():
            return
        if speaker is not None:
            self.title.setText(f"{actor.name}, {'out of turn' if ahead.round else 'before combat'}")
        else:
            self.title.setText(f"Next: {actor.name}" if is_spent and not self._stays else f"{actor.name}'s turn")
        relabel(self._onward, "On to the next" if self._stays else "Back")
        self._onward.setHidden(not can_stay and speaker is None)
        self.notes.say(" · ".join([*desk.system.notes(ahead, actor), *(e.name for e in ahead.effects_on(actor.id))]))
        pickable = (each for each in desk.system.actions(ahead, actor) if not each.reactive)
        known = [each for each in pickable if each.spare or not self._stays]
        action = next((each for each in known if each.name == chosen), None)
        self._chosen = chosen
        buttons = [self._action_button(each) for each in known if each.on_sheet or each is action]
        if others := [each for each in known if not each.on_sheet]:
            buttons.append(
                menu_button("Other", partial(self._fill_others, others), tip="One that the sheet lacks. It is added.")
            )
        self.choices.set_items(buttons)
        self._show_action(ahead, actor, action)

    def _look_elsewhere(self) -> None:
        self.refresh(stays=not self._stays)

    def _show_action(self, ahead: State, actor: Combatant, action: Action | None) -> None:
        self._prompt.say(f"{action.name}: {action.text}{' Pick the target.' * action.targeted}" if action else "")
        self.fields.show_fields(action.fields if action else ())
        targets = self._desk.system.targets(ahead, actor, action.name) if action and action.targeted else []
        targets.sort(key=lambda target: target.refusal is not None)
        buttons = [self._target_button(ahead, action, target) for target in targets if action]
        if action and not action.targeted:
            buttons.append(button("Go ahead", partial(self._declare, action, None), role="primary"))
        self.targets.set_items(buttons)
        reasons = dict.fromkeys(target.refusal for target in targets if target.refusal)
        self.reasons.say(" ".join(list(reasons)[:3]) + (" Point at a name for the rest." if len(reasons) > 3 else ""))

    def _action_button(self, action: Action) -> QWidget:
        label = action.name if action.uses is None else f"{action.name} · {action.uses}"
        made = button(label, partial(self._choose, action), tip=action.refusal or action.text)
        made.setAccessibleName(action.name)
        made.setIcon(icons.icon(action.glyph, "faint" if action.refusal else "gold"))
        made.setCheckable(action.targeted or bool(action.fields))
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
        label = f"{name}  {names.listing(t.reading for t in health)}"
        made = button(label, partial(self._declare, action, target), tip=target.refusal or combatant.name)
        made.setAccessibleName(f"Target {combatant.name}")
        made.setAccessibleDescription(target.refusal or "")
        theme.set_mood(made, "barred" if target.refusal else "")
        return made

    def _choose(self, action: Action) -> None:
        if action.targeted or action.fields:
            self.refresh(action.name, stays=self._stays, speaker=self._speaker)
        else:
            self._declare(action, None)

    def _declare(self, action: Action, target: Target | None) -> None:
        # Picking from Other is itself the host's word that the trait is theirs.
        overrule = not action.on_sheet and not (target and target.refusal)
        who = target.who if target else None
        options = self.fields.options() if action.name == self._chosen else {}
        clear_the_way = exchanges.move_on if self._stays else actions.make_ready

        speaker = self._speaker

        def declare(table: Table) -> Events:
            table = replace(table, speaker=speaker)
            yield from clear_the_way(table)
            yield from actions.act(table, action.name, who, options)

        if self._desk.run(declare, overrule=overrule):
            self.declared.emit()
