"""A small window for one character, laid out like DiceMaster's panel."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QMenu

from rollkeeper.app.host import presets
from rollkeeper.app.library import panel_profile
from rollkeeper.app.library.panel_character import PanelCharacter
from rollkeeper.app.workspace import Workspace
from rollkeeper.core.common import names
from rollkeeper.core.common.notation import Notation
from rollkeeper.storage.saved_items import SavedItems
from rollkeeper.ui.common import printing
from rollkeeper.ui.common.detached_window import DetachedWindow
from rollkeeper.ui.common.page import FileDialogs
from rollkeeper.ui.common.reference_window import ReferenceWindow
from rollkeeper.ui.panel.counters import Bar, TraitButton
from rollkeeper.ui.panel.roll_card import RollCard
from rollkeeper.widgets import theme, windows
from rollkeeper.widgets.controls import (
    DropDown,
    action,
    action_button,
    button,
    check_item,
    field,
    menu_button,
    menu_item,
)
from rollkeeper.widgets.layouts import STRETCH, Flow, column, frame, row, scrolling
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.text import ElidedLabel, Label
from rollkeeper.wow import dice_commands

SLOTS = 5


class PanelWindow(DetachedWindow):
    def __init__(self, workspace: Workspace, key: int) -> None:
        super().__init__(workspace, "panel", "Rollkeeper panel", (theme.em(21), theme.em(35)))
        self._character_key, self.notices = key, Notices()
        self._files = FileDialogs(self, workspace, self.notices)
        self._clock = workspace.environment.clock
        self.playing = PanelCharacter(workspace.database, key, workspace.library.characters[key], self._clock)
        self._name, self._bars = ElidedLabel(role="title"), Flow(cell=theme.em(8), gap=4)
        self.bars: dict[str, Bar] = {}
        self.traits = [TraitButton() for _ in range(SLOTS)]
        for index, trait in enumerate(self.traits):
            trait.changed.connect(partial(self._use, index))
        self.card = RollCard(self.playing, self.notices)
        self.card.ticked.connect(self._tick)
        self.card.used_up.connect(self._untick)
        self.card.hurt.connect(lambda changes: self._change(partial(self.playing.change, changes)))
        self._dice = field("Dice box", "1d20+3", "")
        self._dice.returnPressed.connect(self._copy_dice)
        self._skill_dice: dict[str, Notation] = {}
        self._skills = DropDown("Your own skills")
        self._skills.activated.connect(self._roll_skill)
        self._next_turn = button("Next turn", self._pass_turn, "skip_next", tip="Takes a turn off each cooldown")
        self._countdown = QTimer(self, interval=1000)
        self._countdown.timeout.connect(self._show_traits)
        self._pin = button("", self._apply_pin, "pin_outline", "flat", "Stay on top")
        self._pin.setCheckable(True)
        self._pin.setChecked(workspace.settings.panel_on_top.get())
        refill = action(self, "New battle", self._new_battle, Shortcut.NEW_BATTLE, "restart")
        self._rules = action(self, "Rules reference", self._show_rules, Shortcut.RULES, "book_open_variant")
        refill_button = action_button(refill, "New battle")
        refill_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # A stray Space must not refill all. It has a shortcut.
        self._down = Label(role="strong", wrap=True)
        menu = menu_button("", self._fill_menu, "menu", "flat", "Panel menu")
        heading = row((self._name, 1), refill_button, self._pin, menu, spacing=2)
        dice_box = row(
            (self._dice, 1),
            button("Copy /dice", self._copy_dice, "content_copy"),
            button("", self._roll, "dice_d20", tip="Roll here, where nobody else sees it"),
            spacing=4,
        )
        # Only the card scrolls: a counter that moved under the pointer would be spent by mistake.
        scroll = scrolling(column(self.card, STRETCH))
        counters = (self._bars, row(*self.traits, spacing=2), self._next_turn)
        body = column(heading, *counters, self._down, (scroll, 1), self._skills, dice_box, margin=8)
        bar = scroll.verticalScrollBar()
        self.card.answered.connect(lambda: QTimer.singleShot(20, self, lambda: bar.setValue(bar.maximum())))
        self.setLayout(column((frame(body), 1), self.notices, spacing=0))
        windows.stay_on_top(self, on=self._pin.isChecked())
        self._show_profile()
        self._refresh()
        self.card.take_keyboard()

    def _show_profile(self) -> None:
        character = self.playing.character
        if "dice" in character.profile and (box := panel_profile.dice_box(character)):
            self._dice.setText(str(box))
        # A free-form character's skills are on the card, where the rules' skills are.
        self._skill_dice = {} if character.is_free_form else panel_profile.skill_dice(character)
        titles = {name: f"{name}: {dice}" for name, dice in self._skill_dice.items() if name}
        self._skills.set_choices({"": "A skill of your own…", **titles}, "")
        self._skills.setHidden(not titles)
        self._next_turn.setHidden(not any(cost.turns for cost in self.playing.costs))

    def _refresh(self) -> None:
        playing = self.playing
        self._name.setText(playing.character.full_label)
        combatants, player = playing.system.combatants, playing.player
        self._down.say(f"{player.name} is {combatants.down_word(player)}." if combatants.is_down(player) else "", "bad")
        uses = [playing.uses_of(slot) for slot in playing.slots[:SLOTS]]
        counted = {tracker.meter: tracker for tracker in playing.trackers if tracker not in uses}
        if list(counted) != list(self.bars):
            self.bars = {key: Bar() for key in counted}
            for key, bar in self.bars.items():
                bar.changed.connect(partial(self._adjust, key))
            self._bars.set_items(list(self.bars.values()))
        for key, tracker in counted.items():
            self.bars[key].show_tracker(tracker)
            self.bars[key].setEnabled(key in playing.meters)  # The others only follow from the sheet.
        self._show_traits()
        self.card.show_playing(playing)

    def _show_traits(self) -> None:
        playing = self.playing
        for index, trait in enumerate(self.traits):
            trait.setHidden(index >= len(playing.slots))
            if index < len(playing.slots):
                trait.show_trait(playing, index)
        if any(cost.seconds and trait.cooldown for cost, trait in zip(playing.costs, self.traits, strict=False)):
            self._countdown.start()
        else:
            self._countdown.stop()

    def _change(self, change: Callable[[], object]) -> None:
        self.notices.say("")
        with self.notices.guarding():
            change()
        self._refresh()

    def _adjust(self, meter: str, by: int) -> None:
        self._change(partial(self.playing.change, {meter: by}))

    def _use(self, index: int, by: int) -> None:
        slot, dice = self.playing.slots[index], self.playing.costs[index].dice
        if not self.playing.is_played(index):
            self.notices.say(slot.rule or f"{slot.name} {'is passive' if slot.uses is None else 'costs nothing'}.")
            return
        self._change(partial(self.playing.use, index, taking_back=by > 0))
        if self.notices.is_warning:
            return
        if slot.tick in (tick.name for tick in self.playing.ticks if tick.by_own_use):
            self._tick(slot.tick, by < 0)
        if dice and by < 0:
            self._dice.setText(str(dice))
            self.notices.say(f"{slot.name} rolls {dice}.", ("Copy", self._copy_dice))

    def _roll_skill(self) -> None:
        if self._skills.value:
            self._dice.setText(str(self._skill_dice[self._skills.value]))
            self._copy_dice()

    def _pass_turn(self) -> None:
        def pass_turn() -> None:
            undo = self.playing.next_turn()
            self.notices.say("A turn has passed.", ("Undo", partial(self._change, undo)))

        self._change(pass_turn)

    def _tick(self, name: str, on: bool) -> None:
        self._change(partial(self.playing.tick, name, on=on))
        if on:
            self.card.begin(next(tick.for_roll for tick in self.playing.ticks if tick.name == name))

    def _untick(self, ticks: list[str]) -> None:
        for name in ticks:
            self._change(partial(self.playing.tick, name, on=False))
        if not self.notices.is_warning:
            self.notices.say(f"That roll is over, so {names.listing(ticks)} no longer counts.")

    def _new_battle(self) -> None:
        def refill() -> None:
            undo = self.playing.new_battle()
            self.notices.say("All is refilled.", ("Undo", partial(self._change, undo)))

        self._change(refill)

    def _copy_dice(self) -> None:
        with self.notices.guarding():
            self.notices.copy([dice_commands.read(self._dice.text() or "d20").command])

    def _roll(self) -> None:
        with self.notices.guarding():
            dice = dice_commands.read(self._dice.text() or "d20")
            faces = [self.workspace.environment.roll_die(dice.sides) for _ in range(dice.count)]
            self.notices.say(f"{dice}: {names.listing(map(str, faces), most=10)}, for {sum(faces) + dice.bonus}.")

    def _show_rules(self) -> None:
        ReferenceWindow(self.workspace, self.playing.system.key).show()

    def _apply_pin(self) -> None:
        windows.stay_on_top(self, on=self._pin.isChecked())
        with self.notices.guarding():
            self.workspace.settings.panel_on_top.set(self._pin.isChecked())

    def _adopt_file(self) -> None:
        for path in self._files.choose("Open house rules", "House rules (*.json)")[:1]:
            self.playing.set_rules(presets.read(path, self.playing.system).rules)

    def _fill_menu(self, menu: QMenu) -> None:
        playing = self.playing
        menu.addAction(self._rules)
        printing.fill_menu(menu.addMenu("Character sheet"), self._files, playing.character)
        house = menu.addMenu("House rules")
        saved = SavedItems(self.workspace.database, "preset", playing.system.key).contents()
        for name, rules in {"Our rulings": {}, **saved}.items():
            adopt = partial(self._change, partial(playing.set_rules, rules))
            check_item(house, name, adopt, checked=rules == playing.state.rules)
        menu_item(house, "From your host's file…", partial(self._change, self._adopt_file), "folder_open_outline")

    def changeEvent(self, event: QEvent) -> None:
        """Reads the character again, since its build may have changed while another window was in front."""
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            character = self.workspace.library.characters.get(self._character_key, self.playing.character)
            if character is not self.playing.character:
                self.playing = PanelCharacter(self.workspace.database, self._character_key, character, self._clock)
                self._show_profile()
                self._refresh()
        super().changeEvent(event)
