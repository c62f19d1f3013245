"""What the Battle page does with plans: it opens the editor, runs or rehearses one, and goes from scene to scene."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from rollkeeper.app.library.bestiary import Bestiary
from rollkeeper.app.plans import library, rehearsal, running, staging
from rollkeeper.app.plans.plan import Check, Plan
from rollkeeper.core.common import names
from rollkeeper.core.model.events import Logged
from rollkeeper.core.rolls import roll_call
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.storage.database import Database
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs.group_dialogs import copy_roll_call
from rollkeeper.ui.common import pages
from rollkeeper.ui.common.page import Page
from rollkeeper.widgets.controls import action
from rollkeeper.widgets.shortcuts import Shortcut

if TYPE_CHECKING:
    from rollkeeper.ui.battle.plans.editor import PlanEditor


class PlanActions(QObject):
    scene_began = Signal()

    def __init__(self, page: Page, controller: BattleController) -> None:
        super().__init__(page)
        self._page, self._controller, self._workspace = page, controller, controller.workspace
        self._scratch: Database | None = None
        self._bookmarks: list[list[int]] = []
        self.plans = action(page, "Event plans…", self.open_editor, Shortcut.PLANS, "script_text_outline")
        self.trigger = action(page, "Add a trigger…", self._add_trigger, Shortcut.TRIGGER, "flash")
        self.next_scene = action(page, "Next scene", self._next_scene, Shortcut.NEXT_SCENE, "page_next_outline")
        controller.changed.connect(self._notice_the_end_of_a_rehearsal)

    @property
    def is_rehearsal(self) -> bool:
        return self._controller.encounter.id == rehearsal.SCRATCH_ID

    def open_editor(self) -> "PlanEditor":
        from rollkeeper.ui.battle.plans.editor import PlanEditor

        editor = next((each for each in self._page.findChildren(PlanEditor) if each.isVisible()), None)
        if editor is None:
            now = running.running(self._controller.state)
            editor = PlanEditor(self._page, self._key_of(now) if now else "", now.index if now else 0)
            editor.run_asked.connect(partial(self._leave_editor, editor, is_rehearsal=False))
            editor.rehearsal_asked.connect(partial(self._leave_editor, editor, is_rehearsal=True))
            editor.rejected.connect(self._take_in_edits)
        editor.show()
        editor.activateWindow()
        return editor

    def open_sample(self) -> None:
        editor = self.open_editor()
        editor.add(library.sample())
        editor.notices.say("Rehearse plays it with stand-ins and keeps nothing. Run this plan is for the night itself.")

    def _key_of(self, now: running.Running) -> str:
        """A plan that came with a co-host's event joins this library, so that it can be edited here."""
        plans = library.Plans(self._workspace.database)
        if now.key not in plans.everything():
            with self._controller.notices.guarding():
                plans.keep(now.key, now.plan)
        return now.key

    def _with_edits(self, context: Context) -> Events:
        now = running.running(context.state)
        if now and (edited := library.Plans(self._workspace.database).everything().get(now.key)):
            yield from running.update(context, edited)

    def _take_in_edits(self) -> None:
        self._controller.run(self._with_edits)

    def finish(self) -> None:
        """A real evening ends with its recap. A rehearsal has none."""
        if self.is_rehearsal:
            self.end_rehearsal()
        else:
            self._page.main.visit(pages.EVENTS)

    def _leave_editor(self, editor: "PlanEditor", *, is_rehearsal: bool) -> None:
        with editor.notices.guarding():
            key, plan, index = editor.keep(), editor.plan, editor.index
            self._page.main.go_to(type(self._page))
            self._end_rehearsal()
            if is_rehearsal:
                self._rehearse(key, plan, index)
            else:
                self._run(key, plan)
            editor.accept()
        self._controller.announce()

    def _run(self, key: str, plan: Plan) -> None:
        """Uses the open event if only players have joined it so far, and otherwise begins a new one."""
        state, before = self._controller.state, self._controller.encounter.id
        now = running.running(state)
        has_npcs = any(not each.is_player for each in state.combatants.values())
        if has_npcs or state.is_under_way or (now and now.scene) or self._controller.system.key != plan.system:
            self._workspace.new_encounter(plan.system)
        encounter = self._workspace.encounter
        encounter.do(partial(running.adopt, key=key, plan=plan))
        if not encounter.journal.heading()[0]:
            encounter.journal.set_title(plan.label)
        advice = "Add the players, and then begin the first scene."
        if encounter.id != before and state.combatants:
            back = partial(self._go_back, before)
            self._controller.notices.say(f"{advice} The event before is kept, under Events.", ("Go back to it", back))
        else:
            self._controller.notices.say(advice)

    def _go_back(self, encounter_id: int) -> None:
        self._controller.switch(partial(self._workspace.open_encounter, encounter_id))
        self._take_in_edits()

    def _rehearse(self, key: str, plan: Plan, index: int) -> None:
        real, settings = self._workspace.encounter, self._workspace.settings
        self._scratch, self._bookmarks = Database(), [settings.last_result.get(), settings.last_status.get()]
        encounter = rehearsal.scratch_encounter(self._scratch, plan.system, self._workspace.environment)
        encounter.bestiary = Bestiary(self._workspace.database, encounter.system)
        known = staging.players_of(real.state) if real.system.key == plan.system else []
        rehearsal.begin(encounter, key, plan, index, known)
        settings.narrated.of(encounter.id).set([])
        self._workspace.settings.narration_channel.of(encounter.id).set({})
        self._workspace.encounter = encounter  # The settings still name the real event, so a restart opens that.
        self._controller.notices.say("This is a rehearsal, and your event is untouched. `auto` rolls for the players.")

    def end_rehearsal(self) -> None:
        self._controller.switch(self._end_rehearsal, "The rehearsal is over, and this is your event as you left it.")

    def _end_rehearsal(self) -> None:
        if self.is_rehearsal:
            self._workspace.open_encounter(self._workspace.settings.encounter.get())
            self._notice_the_end_of_a_rehearsal()

    def _notice_the_end_of_a_rehearsal(self) -> None:
        """Opening any other event ends it too. Result and Changes then go on from where they were before it."""
        if self._scratch is not None and not self.is_rehearsal:
            self._scratch.close()
            self._scratch, settings = None, self._workspace.settings
            with self._controller.notices.guarding():
                for setting, bookmark in zip(
                    (settings.last_result, settings.last_status), self._bookmarks, strict=True
                ):
                    setting.set(bookmark)

    def _next_scene(self) -> None:
        self.go_to(None)

    def go_to(self, index: int | None) -> None:
        """Begins the scene at `index`, or with None the next one."""

        def begin(context: Context) -> Events:
            if index is None:
                yield from self._with_edits(context)
                yield from running.next_scene(context)
            else:
                yield from running.go_to(context, index)

        if self._controller.run(begin):
            self._tell_of_the_scene(self._controller.encounter.log[-1].lines)
            self.scene_began.emit()

    def _tell_of_the_scene(self, lines: tuple[Logged, ...]) -> None:
        notices, now = self._controller.notices, running.running(self._controller.state)
        if skipped := [line.text for line in lines if line.tone == "overrule" and line.secret]:
            notices.warn(" ".join(names.shortened(skipped, 3)))
        elif now and now.scene:
            notices.say(f"Scene {now.index + 1} begins: {now.scene.label}.", ("Undo", self._controller.undo))

    def call(self, check: Check) -> None:
        """Asks for the rolls, and leaves the call for them on the clipboard."""
        controller = self._controller
        if controller.do(running.call_check, check) and (asking := roll_call.open_call(controller.state)):
            copy_roll_call(controller, asking.id, reminder=False)

    def _add_trigger(self) -> None:
        from rollkeeper.ui.battle.plans.trigger_form import TriggerDialog

        controller = self._controller

        def arm(when: str, line: str) -> bool:
            return controller.do(running.arm, when, line)

        TriggerDialog(self._page, controller, controller.state, arm).open()
