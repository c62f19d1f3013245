"""The scene in play, for the host's eyes: its narration, notes, checks, waves, and the triggers that are armed."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QWidget

from rollkeeper.app.plans import running
from rollkeeper.core.common import names
from rollkeeper.core.play import triggers, waves
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.plans.narration_box import NarrationBox
from rollkeeper.ui.battle.plans.plan_actions import PlanActions
from rollkeeper.ui.common.page import Page
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.controls import Handler, action_button, button, check_item, menu_button, menu_item, relabel
from rollkeeper.widgets.layouts import STRETCH, column, frame, refill, row, scrolling
from rollkeeper.widgets.text import ElidedLabel, Label, set_tip
from rollkeeper.widgets.wrapping_button import WrappingButton


class ScenePanel(QFrame):
    """It is hidden while there is no plan, no narration to post and no trigger."""

    def __init__(self, page: Page, controller: BattleController) -> None:
        super().__init__()
        self.setProperty("role", "clear")
        self._controller, self.plans = controller, PlanActions(page, controller)
        self.now: running.Running | None = None
        self._is_strip, self._is_opened = False, False
        self._shown: object = None
        self._scene_shown: tuple[int, str] | None = None
        self.narration, self._title = NarrationBox(page, controller), ElidedLabel(role="strong")
        self._next = action_button(self.plans.next_scene, "Next scene", "")
        self._end = button("End rehearsal", self.plans.end_rehearsal, "drama_masks")
        self._menu = menu_button("", self.fill, "dots_vertical", "flat", "Scene menu")
        self._list = column(spacing=2)
        self._details = scrolling(column(self._list, STRETCH))
        self._top, self._foot = row((self._title, 1), self._menu, spacing=4), row(spacing=4)
        self._body = column(self._top, (self._details, 1), self._foot, spacing=4)
        self.setLayout(self._body)
        self.set_strip(False)
        controller.changed.connect(self.refresh)
        self.narration.moved_on.connect(self.refresh)
        self.hide()

    def set_strip(self, strip: bool) -> None:
        """In the strip it is one row, and its menu holds the rest."""
        self._is_strip = strip
        self._details.setMinimumHeight(theme.em(7 if strip else 3))
        self.narration.set_strip(strip)
        if strip:
            for place, widget in enumerate((self.narration, self._next), 1):
                self._top.insertWidget(place, widget)
        else:
            self._body.insertWidget(1, self.narration)
            self._foot.insertWidget(0, self._next, 1)
        self._foot.addWidget(self._end, 1)

    def set_narrow(self, narrow: bool) -> None:
        self._end.setText("" if narrow else self._end.accessibleName())
        set_tip(self._end, self._end.accessibleName() if narrow else "")
        self.narration.is_narrow = narrow
        self.narration.refresh()

    def refresh(self) -> None:
        controller, state = self._controller, self._controller.state
        now = self.now = running.running(state)
        scene, armed = now.scene if now else None, triggers.armed(state)
        if (reached := (controller.encounter.id, scene.id if scene else "")) != self._scene_shown:
            self._scene_shown = reached
            self._details.verticalScrollBar().setValue(0)
        self.narration.scene = scene
        self.narration.refresh()
        self.plans.next_scene.setEnabled(bool(now and now.upcoming))
        self.setVisible(bool(now or armed or self.narration.waiting or self.plans.is_rehearsal))
        if self.isHidden():
            return
        self._next.setVisible(bool(now and now.upcoming))
        relabel(self._next, "Next scene" if scene else "First scene")
        self._end.setVisible(self.plans.is_rehearsal and not self._is_strip)
        self._show_title(len(armed))
        has_details = bool(scene or armed) and (self._is_opened or not self._is_strip)
        self._details.setVisible(has_details)
        self._details.setMaximumHeight(theme.em(60 if scene and not self._is_strip else 7))
        grows = QSizePolicy.Policy.Expanding if scene and not self._is_strip else QSizePolicy.Policy.Maximum
        self.setSizePolicy(QSizePolicy.Policy.Preferred, grows)
        if (
            shown := (now, [each.condition(state) for each in armed], armed, waves.waiting(state), state.is_under_way)
        ) != self._shown:
            self._shown = shown
            refill(self._list, list(self._detail_widgets()))

    def _show_title(self, armed: int) -> None:
        now, lead = self.now, "Rehearsal · " if self.plans.is_rehearsal else ""
        if now is None:
            self._title.set_wordings(lead + (f"{names.counted(armed, 'trigger')} armed" if armed else "Narration"))
        elif now.scene is None:
            self._title.set_wordings(lead + now.plan.label)
        else:
            number, title = now.index + 1, now.scene.label
            self._title.set_wordings(
                f"{lead}Scene {number} of {len(now.plan.scenes)}: {title}", f"{lead}{number}. {title}"
            )
        set_tip(self._title, self._title.text())

    def _offers(self) -> Iterator[tuple[str, Handler, str, str]]:
        """Yields the title, handler, glyph and tip of each check to call and each wave to bring in."""
        if self.now and self.now.scene:
            for check in self.now.scene.checks:
                is_called = check.title in self.now.called
                title = f"{check.title} (again)" if is_called else check.title
                yield title, partial(self.plans.call, check), "check" if is_called else "dice_d20", check.line
        for name in waves.waiting(self._controller.state):
            bring = partial(self._controller.do, waves.bring, name)
            yield f"Bring in {name}", bring, "account_multiple_plus", "Brings the wave in now, without its trigger."

    def _detail_widgets(self) -> Iterator[QWidget]:
        now, state = self.now, self._controller.state
        for title, handler, glyph, tip in self._offers():
            yield WrappingButton(title, handler, glyph, tip)
        if (armed := triggers.armed(state)) and now:
            yield Label(f"ARMED ({len(armed)})", "heading")
        for number, trigger in enumerate(armed, 1):
            text = ElidedLabel(f"{trigger.condition(state)}: {trigger.line}", "small")
            set_tip(text, text.text())
            disarm = partial(self._controller.do, triggers.disarm, number)
            cross = button("", disarm, "close", "flat", f"Disarm trigger {number}")
            cross.setStyleSheet("padding: 0")
            cross.setFixedSize(theme.em(1.4), theme.em(1) + 2)
            yield frame(row((text, 1), cross, spacing=0))
        if now and now.scene and now.scene.notes and state.is_under_way:
            yield Label("PRIVATE NOTES", "heading")
            yield Label(now.scene.notes, "small", wrap=True)

    def _toggle_details(self) -> None:
        self._is_opened = not self._is_opened
        self.refresh()

    def fill(self, menu: QMenu) -> None:
        now, plans = self.now, self.plans
        for title, handler, glyph, _ in self._offers():
            menu_item(menu, title, handler, glyph)
        if self._is_strip:
            check_item(menu, "Show notes and triggers", self._toggle_details, checked=self._is_opened)
        if self.narration.lines:
            self.narration.fill(menu.addMenu(icons.icon("script_text_outline"), "Narration"))
        menu.addSeparator()
        if now:
            menu.addAction(plans.next_scene)
            scenes = menu.addMenu("Go to a scene")
            for index, scene in enumerate(now.plan.scenes):
                go = partial(plans.go_to, index)
                check_item(scenes, f"{index + 1}. {scene.label}", go, checked=index == now.index)
        menu.addActions([plans.trigger, plans.plans])
        if plans.is_rehearsal:
            menu_item(menu, "End the rehearsal", plans.end_rehearsal, "drama_masks")
        elif now:
            menu_item(menu, "Go on without the plan", partial(self._controller.do, running.put_away))
