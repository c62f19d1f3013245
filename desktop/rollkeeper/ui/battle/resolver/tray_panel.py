"""Shows pasted rolls that nobody owed, so that they can be assigned or dropped."""

from functools import partial

from PySide6.QtWidgets import QFrame, QMenu, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.model.data import PARTY, ChatDie
from rollkeeper.core.play import roster, tray
from rollkeeper.core.rolls import dice
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import Handler, button, menu_button, menu_item, relabel
from rollkeeper.widgets.layouts import STRETCH, column, frame, refill, row
from rollkeeper.widgets.text import ElidedLabel, Label, literal, set_tip

_SHOWN = 3


class TrayPanel(QFrame):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        theme.set_mood(self, "warning")
        self._controller, self._expanded = controller, False
        self.title = Label(role="strong")
        self._more = button("", self._toggle, role="flat")
        self._enrol = button("", lambda: controller.do(self._add_players, self._strangers()), "plus", "flat")
        tip = "Gives them to whoever owes them"
        self._use = button("Use all", lambda: controller.do(tray.pick_up, self._ids()), tip=tip)
        drop = button("Drop all", lambda: controller.do(tray.drop, self._ids()), role="flat")
        self._lines = column(spacing=2)
        heading = row(self.title, STRETCH, self._use, self._enrol, self._more, drop, spacing=0)
        self.setLayout(column(heading, self._lines, margin=8, spacing=2))

    def refresh(self) -> None:
        waiting = sorted(self._controller.state.tray, key=lambda die: die.stale)
        self.setHidden(not waiting)
        self._expanded = self._expanded and len(waiting) > _SHOWN
        self.title.say(f"{names.counted(len(waiting), 'roll')} in the tray", "warning")
        relabel(self._more, "Show fewer" if self._expanded else "Show all")
        self._more.setHidden(len(waiting) <= _SHOWN)
        self._use.setVisible(tray.can_use(self._controller.encounter.context(), set(self._ids())))
        strangers = self._strangers()
        relabel(self._enrol, f"Add {len(strangers)} players")
        self._enrol.setHidden(len(strangers) < 2)
        refill(self._lines, [self._line(die) for die in (waiting if self._expanded else waiting[:_SHOWN])])

    def _ids(self) -> list[int]:
        return [die.id for die in self._controller.state.tray]

    def _toggle(self) -> None:
        self._expanded = not self._expanded
        self.refresh()

    def _is_stranger(self, roller: str) -> bool:
        rollers = self._controller.encounter.rollers
        return not tray.candidates(self._controller.state, rollers, roller) and names.fold(roller) not in rollers.hosts

    def _strangers(self) -> list[str]:
        rollers = (die.roller for die in self._controller.state.tray if not die.doubt)
        return list({names.fold(roller): roller for roller in rollers if self._is_stranger(roller)}.values())

    def _add_players(self, context: Context, rollers: list[str]) -> Events:
        for roller in rollers:
            character = self._controller.workspace.library.named(roller, context.system.key)
            yield from roster.add(context, roller, PARTY, character=character)

    def _line(self, die: ChatDie) -> QWidget:
        controller = self._controller
        why = tray.why_waiting(controller.encounter.context(), die)
        size = "" if die.pool else f" ({die.low}–{die.high})"
        added = "" if die.bonus is None else f" {die.bonus:+} {die.skill}"
        what = ElidedLabel(f"{die.roller}: {die.shown}{size}{added}")
        line = row((column(what, ElidedLabel(why, "small"), spacing=0), 1), spacing=4)
        if suggestion := self._suggestion(die):
            line.addWidget(button(*suggestion))
        line.addWidget(menu_button("Assign", partial(self._fill, die), "menu_down"))
        line.addWidget(button("", partial(controller.do, tray.drop, [die.id]), "close", "flat", "Drop this roll"))
        made = frame(line)
        set_tip(made, why)
        return made

    def _suggestion(self, die: ChatDie) -> tuple[str, Handler] | None:
        controller, context = self._controller, self._controller.encounter.context()
        if (owner := tray.reroller(context, die)) and (offer := controller.system.dice.reroll_offer(owner)):
            return offer.label, partial(controller.do, tray.take_as_reroll, die.id, owner.id)
        if die.doubt or not self._is_stranger(die.roller):
            return None
        if len(alike := tray.likely(controller.state, die.roller)) == 1:
            return f"Is {alike[0].name[:16]}", partial(controller.remember_roller, die.roller, name=alike[0].name)
        return "Rolls for NPCs", partial(controller.remember_roller, die.roller, host=True)

    def _fill(self, die: ChatDie, menu: QMenu) -> None:
        controller, state, roller = self._controller, self._controller.state, die.roller
        own = {c.id for c in tray.candidates(state, controller.encounter.rollers, roller)}
        owed = dict.fromkeys(roll.who for _, _, roll in state.owed_rolls())
        for who in sorted(owed, key=lambda who: who not in own):
            title = f"Use for {state.name(who)}'s {dice.owed_by(state, who)[2].purpose}"
            menu_item(menu, title, partial(controller.do, tray.assign, die.id, who))
        if not owed:
            menu.addAction("Nobody owes a die now").setEnabled(False)
        menu.addSeparator()
        menu_item(menu, f"{roller} rolls for the NPCs", partial(controller.remember_roller, roller, host=True))
        known_as = menu.addMenu(literal(f"{roller} is"))
        for combatant in state.lineup():
            menu_item(known_as, combatant.name, partial(controller.remember_roller, roller, name=combatant.name))
        if self._is_stranger(roller):
            menu_item(menu, f"Add {roller} to the party", partial(controller.do, self._add_players, [roller]))
