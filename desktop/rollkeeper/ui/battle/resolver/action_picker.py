"""Lets the host choose an action and its target with the mouse."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.play import actions, engine, exchanges
from rollkeeper.core.ruleset.display import Action, Chance
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.core.turns import whose_turn
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.resolver.target_button import TargetButton
from rollkeeper.ui.battle.resolver.target_list import ListedTarget, listed
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.controls import button, menu_button, menu_item, relabel, set_icon
from rollkeeper.widgets.fields import Fields
from rollkeeper.widgets.layouts import Flow, column, how_many_fit, row
from rollkeeper.widgets.text import Label, literal, set_tip

_ODDS_DELAY = 30  # The odds follow the rest of the window by this many milliseconds.


def _dress(made: QPushButton, action: Action, *, is_chosen: bool) -> None:
    made.setText(literal(action.name if action.uses is None else f"{action.name} · {action.uses}"))
    made.setAccessibleName(action.name)
    set_tip(made, action.refusal or action.text)
    set_icon(made, icons.icon(action.glyph, "faint" if action.refusal else "gold"))
    made.setCheckable(action.targeted or bool(action.fields))
    made.setChecked(is_chosen)
    theme.set_mood(made, "barred" if action.refusal and action.on_sheet else "")


def _can_do_more(context: Context) -> bool:
    return any(not each.reactive for each in actions.spare_actions(context))


class ActionPicker(QFrame):
    """Once a turn's action is spent it offers the next person's, so that no click goes on ending the turn."""

    declared = Signal()

    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._controller, self._chosen = controller, ATTACK
        self.one_row = 0  # Given this width, it keeps to one row of actions and few words, so the targets are in view.
        self.title, self.notes = Label(role="title", wrap=True), Label(role="small", wrap=True)
        self._prompt, self.reasons = Label(role="small", wrap=True), Label(role="small", wrap=True)
        self.choices, self.targets, self.fields = Flow(gap=4), Flow(theme.em(7.7), 4, height=theme.em(2.15)), Fields()
        self._onward = button("", lambda: self.refresh(stays=not self._stays), "swap_horizontal", "flat")
        tip = "A rarer action. One that the sheet lacks is added to it."
        self._other = menu_button("Other", self._fill_others, "menu_down", "flat", tip)
        self._go_ahead = button("Go ahead", partial(self._declare_at, None), role="primary")
        self._go_ahead.setParent(self)
        self._go_ahead.hide()
        self._options = button("Options", role="flat", tip="Modifiers for this action")
        self._options.setCheckable(True)
        self._options.toggled.connect(self.fields.setVisible)
        # The buttons are dressed anew for each turn, which costs far less than making them again.
        self._action_buttons, self._target_buttons = list[QPushButton](), list[TargetButton]()
        self._shown, self._others, self._targets = list[Action](), list[Action](), list[ListedTarget]()
        self._action: Action | None = None
        self._ahead = State()
        self._trials: Context | None = None
        self._odds_due = QTimer(self, singleShot=True, interval=_ODDS_DELAY)
        self._odds_due.setObjectName("odds")
        self._odds_due.timeout.connect(self._fill_in_odds)
        self.fields.changed.connect(self._dress_targets)
        self._stays = self._is_ahead = False
        self._actor: int | None = None
        self._speaker: int | None = None
        self.member: int | None = None
        heading = row((self.title, 1), self._onward, self._options, self._other, spacing=2)
        parts = (self.notes, self.choices, self._prompt, self.fields, self.targets, self.reasons)
        self.setLayout(column(heading, *parts, margin=10))

    def show_for(self, member: int | None) -> None:
        """In a phase, offers this member's actions until they have none left. With None, the first still to act."""
        self.member = member
        self.refresh()

    def _chosen_member(self) -> Combatant | None:
        """Returns the member who was chosen, and forgets one who can do no more in this phase."""
        state, system = self._controller.state, self._controller.system
        if state.in_phase and self.member is not None and self.member in state.acting:
            member, context = state.combatants[self.member], self._controller.encounter.context().acting_as(self.member)
            if member in whose_turn.to_act(state, system) or _can_do_more(context):
                return member
        self.member = None
        return None

    def refresh(self, chosen: str = ATTACK, *, stays: bool = True, speaker: int | None = None) -> None:
        """While whoever's turn it is has a lesser action left, it `stays` with them. A `speaker` acts out of turn."""
        controller, self._speaker = self._controller, speaker
        member = self._chosen_member() if speaker is None else None
        is_spent = speaker is None and member is None and whose_turn.is_spent(controller.state, controller.system)
        can_stay = is_spent and _can_do_more(controller.encounter.context())
        self._stays = not controller.system.turns.has_action_left(member) if member else can_stay and stays
        ahead = controller.state
        if is_spent and not self._stays:
            with suppress(Refusal):
                ahead, _ = controller.encounter.preview(actions.make_ready)
        actor = (member or whose_turn.actor(ahead, controller.system)) if speaker is None else ahead.combatants[speaker]
        self._actor, self._is_ahead = actor.id if actor else None, is_spent and not self._stays
        self.setHidden(actor is None or controller.system.combatants.is_down(actor))
        if actor is None or self.isHidden():
            return
        if speaker is not None:
            self.title.setText(f"{actor.name}, {'out of turn' if ahead.round else 'before combat'}")
        else:
            self.title.setText(f"Next: {actor.name}" if self._is_ahead else f"{actor.name}'s turn")
        relabel(self._onward, "On to the next" if self._stays else "Back")
        self._onward.setHidden(not can_stay and speaker is None)
        effects = (effect.name for effect in ahead.effects_on(actor.id))
        notes = " · ".join([*controller.system.combatants.notes(ahead, actor), *effects])
        self.notes.say("" if self.one_row else notes)
        set_tip(self.title, notes if self.one_row else "")
        pickable = (each for each in controller.system.actions.available(ahead, actor) if not each.reactive)
        known = [each for each in pickable if each.spare or not self._stays]
        action = next((each for each in known if each.name == chosen), None)
        self._chosen = chosen
        self._shown = [each for each in known if (each.on_sheet and not each.rare) or each is action]
        self._others = [each for each in known if each.rare or not each.on_sheet]
        self._dress_choices()
        if self.one_row and how_many_fit(self._action_buttons, self.one_row, 4) < len(self._shown):
            self._keep_one_row(action)
        self.choices.set_items(self._action_buttons[: len(self._shown)], keep=True)
        self._other.setHidden(not self._others)
        self._show_action(ahead, actor, action)

    def _dress_choices(self) -> None:
        while len(self._action_buttons) < len(self._shown):
            self._action_buttons.append(button("", partial(self._choose_at, len(self._action_buttons))))
        for made, each in zip(self._action_buttons, self._shown, strict=False):
            _dress(made, each, is_chosen=each.name == self._chosen)

    def _keep_one_row(self, chosen: Action | None) -> None:
        """Moves the actions that do not fit under Other, but never the chosen one."""
        if chosen in self._shown[1:]:
            self._shown.sort(key=lambda each: (each.name != ATTACK, each is not chosen))
            self._dress_choices()
        kept = max(2, how_many_fit(self._action_buttons, self.one_row, 4))
        self._others[:0] = [each for each in self._shown[kept:] if each not in self._others]
        del self._shown[kept:]

    def _show_action(self, ahead: State, actor: Combatant, action: Action | None) -> None:
        system = self._controller.system
        is_terse = self.one_row > 0 and action is not None and action.name == ATTACK
        advice = " Pick the target." if action and action.targeted else ""
        self._prompt.say(f"{action.name}: {action.text}{advice}" if action and not is_terse else "")
        asked = action.fields if action else ()
        self.fields.show_fields(asked)
        self._options.setVisible(is_terse and bool(asked) and not any(each.required for each in asked))
        if not self._options.isHidden():
            self.fields.setVisible(self._options.isChecked())
        offered = system.actions.targets(ahead, actor, action.name) if action and action.targeted else []
        targets = listed(ahead, system, self._controller.board, actor, offered)
        self._action, self._targets, self._ahead, self._trials = action, targets, ahead, None
        for place in range(len(self._target_buttons), len(targets)):
            self._target_buttons.append(made := TargetButton())
            made.clicked.connect(partial(self._declare_at, place))
            made.odds_wanted.connect(self._odds_due.start)
        self._dress_targets()
        buttons = [self._go_ahead] if action and not action.targeted else self._target_buttons[: len(targets)]
        self.targets.set_items(buttons, keep=True)
        reasons = list(dict.fromkeys(target.refusal for target in targets if target.refusal))
        self.reasons.say(" ".join(reasons[:3]) + (" Point at a name for the rest." if len(reasons) > 3 else ""))

    def _dress_targets(self) -> None:
        options = self.fields.options()
        for made, target in zip(self._target_buttons, self._targets, strict=False):
            made.show_target(
                target.name, target.health, target.refusal or "", partial(self._chance, target.who, options)
            )
        self._odds_due.start()

    def _fill_in_odds(self) -> None:
        for made in self._target_buttons[: len(self._targets)]:
            made.fill_in()

    def _chance(self, target: int, options: dict[str, str]) -> Chance | None:
        """Declares the action on a copy, so that the chance is of the very rolls that would be asked for."""
        if self._trials is None:
            # A trial changes the state for a moment, so it never runs on the battle's own.
            context = replace(self._controller.encounter.context(self._ahead.copy()), speaker=self._actor, quiet=True)
            self._trials = context.acting_as(self._actor) if self._ahead.in_phase else context
        context, first_new = self._trials, self._trials.state.next_id
        with engine.trial(context, partial(actions.act, action=self._chosen, target=target, options=options)) as legal:
            opened = next((e for e in context.state.stack if e.id >= first_new and not e.aside), None)
            return context.system.exchanges.chance(context.state, opened) if legal and opened else None

    def _fill_others(self, menu: QMenu) -> None:
        for action in self._others:
            menu_item(menu, action.name, partial(self._choose, action), action.glyph)

    def _choose_at(self, place: int) -> None:
        self._choose(self._shown[place])

    def _declare_at(self, place: int | None) -> None:
        if self._action is not None:
            self._declare(self._action, None if place is None else self._targets[place])

    def _choose(self, action: Action) -> None:
        if action.targeted or action.fields:
            self.refresh(action.name, stays=self._stays, speaker=self._speaker)
        else:
            self._declare(action, None)

    def _declare(self, action: Action, target: ListedTarget | None) -> None:
        options = self.fields.options() if action.name == self._chosen else {}
        speaker, clear_the_way = self._speaker, exchanges.move_on if self._stays else actions.make_ready
        actor, is_ahead, at_mob = self._actor, self._is_ahead, target is not None and target.is_mob

        def declare(context: Context) -> Events:
            is_member = context.state.in_phase and actor in context.state.acting and not is_ahead
            context = context.acting_as(actor) if is_member else replace(context, speaker=speaker)
            yield from clear_the_way(context)
            yield from actions.act(context, action.name, target.who if target else None, options, at_mob)

        # Picking from Other is itself the host's word that the trait is theirs.
        if self._controller.run(declare, overrule=not action.on_sheet and not (target and target.refusal)):
            self.declared.emit()
