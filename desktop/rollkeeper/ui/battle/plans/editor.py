"""The window in which plans are written. Every change is kept at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QMenu, QPlainTextEdit

from rollkeeper import systems
from rollkeeper.app.plans import library
from rollkeeper.app.plans.plan import Plan, Scene
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.share import narration
from rollkeeper.ui.battle.plans.part_forms import name_field
from rollkeeper.ui.battle.plans.scene_parts import SceneParts
from rollkeeper.ui.battle.plans.scratch_controller import ScratchController
from rollkeeper.ui.common.page import FileDialogs, Page
from rollkeeper.ui.odds.evening_forecast import EveningForecast
from rollkeeper.widgets import theme, windows
from rollkeeper.widgets.controls import Handler, action, action_button, button, check_box, menu_button, menu_item
from rollkeeper.widgets.forms import drop_down, named, show_text, text_box
from rollkeeper.widgets.layouts import STRETCH, column, frame, heading_row, row
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.shortcuts import Shortcut
from rollkeeper.widgets.text import Label
from rollkeeper.widgets.windows import Dialog


class PlanEditor(Dialog):
    changed = Signal()  # The plan on show has been changed, other than in its words, or another is on show.
    run_asked = Signal()
    rehearsal_asked = Signal()

    def __init__(self, page: Page, key: str = "", scene: int = 0) -> None:
        super().__init__(page, "Event plans")
        self._page, self._plans, self.notices = page, library.Plans(page.workspace.database), Notices()
        self._files = FileDialogs(self, page.workspace, self.notices)
        self._controllers: dict[str, ScratchController] = {}
        self._history: list[tuple[str, Plan]] = []
        self.key, self.plan = "", self._blank(page.system)
        self._kept = self.plan.model_copy(deep=True)
        self._undo = action(self, "Undo the last change to the scenes", self._take_back, Shortcut.UNDO, "undo")
        self._title, self._about = name_field("Title of the plan", "Title of the plan"), text_box("About the plan", 9)
        self._scenes, self._scene_title = QListWidget(), name_field("Title of the scene", "The bridge")
        self._scenes.setAccessibleName("Scenes")
        self._scenes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        hint = "Paste or write any length of prose. It is split between sentences into chat lines."
        self._narration = QPlainTextEdit(placeholderText=hint, tabChangesFocus=True)
        self._narration.setAccessibleName("Narration")
        self._notes = text_box("Private notes", 9, placeholder="Only you and a co-host see these.")
        self._channel = drop_down("Channel", {key: each[0] for key, each in narration.CHANNELS.items()}, "raid")
        self._rested = check_box("The party begins it rested", tip="Otherwise they keep the last scene's wounds.")
        self._length, self.parts = Label(role="small"), SceneParts(self.change)
        self._lay_out()
        for line in (self._title, self._scene_title):
            line.textChanged.connect(self._take_words)
        for box in (self._about, self._narration, self._notes):
            box.textChanged.connect(self._take_words)
        self._channel.activated.connect(self._take_words)
        self._rested.clicked.connect(self._take_words)
        self._scenes.currentRowChanged.connect(self._show_scene)
        kept = self._plans.everything()
        key = key if key in kept else next(iter(kept), "")
        self._show(key, kept.get(key, self.plan), scene)

    def _lay_out(self) -> None:
        rehearse = button("Rehearse", self.rehearsal_asked.emit, "drama_masks", tip="Try this scene. Nothing is kept.")
        run = button("Run this plan", self.run_asked.emit, "play", "primary")
        plans = menu_button("Plans", self._fill_plans, "menu_down", tip="Choose, begin, share or delete a plan")
        forecast = button("Forecast", self.open_forecast, "crystal_ball", tip="How long each scene will take")
        self.tools = row(plans, (self._title, 1), action_button(self._undo), forecast, rehearse, run)
        scene_tools = row(
            button("", self._add_scene, "plus", tip="Add a scene"),
            button("", partial(self._move_scene, -1), "arrow_up", tip="Move the scene up"),
            button("", partial(self._move_scene, 1), "arrow_down", tip="Move the scene down"),
            button("", self._delete_scene, "trash_can_outline", tip="Delete the scene"),
            spacing=4,
        )
        scenes = frame(column(Label("SCENES", "heading"), (self._scenes, 1), scene_tools, named(self._about)))
        scenes.setFixedWidth(theme.em(12))
        words = column(
            row((named(self._scene_title), 1), named(self._channel)),
            heading_row("NARRATION", self._length),
            (self._narration, 1),
            named(self._notes),
        )
        fight = column((self.parts, 1), row(self._rested, STRETCH))
        body = column(self.tools, (row(scenes, (words, 1), (fight, 1), spacing=14), 1), spacing=10, margin=12)
        self.setLayout(column((body, 1), self.notices, spacing=0))
        windows.fit(self, theme.em(76), theme.em(42))

    @staticmethod
    def _blank(system: str) -> Plan:
        return Plan(system=system, scenes=[Scene()])

    @property
    def index(self) -> int:
        return max(0, self._scenes.currentRow())

    @property
    def scene(self) -> Scene:
        return self.plan.scenes[self.index]

    def _show(self, key: str, plan: Plan, index: int = 0) -> None:
        self.key, self.plan, self._kept = key, plan, plan.model_copy(deep=True)
        self.setWindowTitle(f"Event plans: {systems.title(plan.system)}")
        show_text(self._title, plan.title)
        show_text(self._about, plan.about)
        with QSignalBlocker(self._scenes):
            self._scenes.clear()
            self._scenes.addItems([f"{number}. {each.label}" for number, each in enumerate(plan.scenes, 1)])
            self._scenes.setCurrentRow(max(0, min(index, len(plan.scenes) - 1)))
        self._undo.setEnabled(bool(self._history))
        self._show_scene()
        self.changed.emit()

    def _show_scene(self) -> None:
        scene, system = self.scene, self.plan.system
        show_text(self._scene_title, scene.title)
        show_text(self._narration, scene.narration)
        show_text(self._notes, scene.notes)
        self._channel.setCurrentIndex(self._channel.findData(scene.channel))
        self._rested.setChecked(scene.rested)
        self._count_lines()
        if system not in self._controllers:
            controller = self._controllers[system] = ScratchController(self._page, system)
            controller.setParent(self)
            controller.notices, controller.files = self.notices, self._files
        self.parts.show_scene(self._controllers[system], scene)

    def _count_lines(self) -> None:
        self._length.setText(names.counted(len(narration.chat_lines(self.scene.narration)), "chat line"))

    def keep(self) -> str:
        """Keeps the plan and returns its key. A new plan has none until it is first changed or run."""
        if self.key:
            self._plans.keep(self.key, self.plan)
        else:
            self.key = self._plans.add(self.plan)
        self._kept = self.plan.model_copy(deep=True)
        return self.key

    def _take_words(self) -> None:
        """Text that cannot be kept stays in its box, so that the host can shorten it or move it."""
        self.plan.title, self.plan.about = self._title.text(), self._about.toPlainText()
        words = {"title": self._scene_title.text(), "narration": self._narration.toPlainText()}
        rest = {"notes": self._notes.toPlainText(), "channel": self._channel.value, "rested": self._rested.isChecked()}
        for name, value in {**words, **rest}.items():
            setattr(self.scene, name, value)
        self._scenes.item(self.index).setText(f"{self.index + 1}. {self.scene.label}")
        with self.notices.guarding():
            self.keep()
            self.notices.say("")
            self._count_lines()

    def change(self, edit: Handler, index: int | None = None) -> None:
        """Makes a change to `plan` that Undo can take back, and then shows the scene at `index`."""
        before, index = self.plan.model_copy(deep=True), self.index if index is None else index
        edit()
        try:
            self.keep()
        except RollkeeperError:
            self._show(self.key, before, self.index)
            raise
        if before != self.plan:
            self._history.append((self.key, before))
        self._show(self.key, self.plan, index)

    @contextmanager
    def _doing(self, message: str = "") -> Iterator[None]:
        with self.notices.guarding():
            yield
            self.notices.say(message, ("Undo", self._take_back) if message else None)

    def _take_back(self) -> None:
        """Brings back the scenes and their parts. Words that were written since then stay."""
        key, plan = self._history.pop()
        if now := self._plans.everything().get(key):
            plan.title, plan.about, written = now.title, now.about, {scene.id: scene for scene in now.scenes}
            for scene in plan.scenes:
                for name in ("title", "narration", "notes", "channel", "rested"):
                    setattr(scene, name, getattr(written.get(scene.id, scene), name))
            ids = {scene.id for scene in plan.scenes}
            plan.scenes += [each for each in now.scenes if each.id not in ids and (each.narration or each.notes)]
        with self._doing():
            self._plans.keep(key, plan)
            self._show(key, plan, self.index)

    def open_forecast(self) -> EveningForecast:
        def keep(scaled: Plan) -> None:
            self.change(lambda: setattr(self.plan, "scenes", scaled.scenes))

        forecast = EveningForecast(self, self._page.workspace, self.plan, keep)
        forecast.open()
        return forecast

    def _add_scene(self) -> None:
        with self._doing():
            self.change(lambda: self.plan.scenes.insert(self.index + 1, Scene()), self.index + 1)
        self._scene_title.setFocus()

    def _move_scene(self, by: int) -> None:
        scenes, place = self.plan.scenes, self.index + by
        if 0 <= place < len(scenes):
            with self._doing():
                self.change(lambda: scenes.insert(place, scenes.pop(self.index)), place)

    def _delete_scene(self) -> None:
        others = [scene for scene in self.plan.scenes if scene is not self.scene]
        with self._doing(f"{self.scene.label} is deleted."):
            self.change(lambda: setattr(self.plan, "scenes", others or [Scene()]))

    def add(self, plan: Plan) -> None:
        with self._doing():
            self._show(self._plans.add(plan), plan)

    def _begin(self, system: str) -> None:
        self._show("", self._blank(system))
        self._title.setFocus()

    def _duplicate(self) -> None:
        self.add(self.plan.model_copy(update={"title": f"{self.plan.label[:50]}, a copy"}, deep=True))

    def _open_file(self) -> None:
        for path in self._files.choose("Open a plan", f"Event plans (*.{library.SUFFIX})")[:1]:
            with self.notices.guarding():
                self.add(library.read(path))

    def _save_file(self) -> None:
        self._files.save(self.plan.label, library.SUFFIX, lambda path: library.write(path, self._kept))

    def _delete(self) -> None:
        with self._doing(f"{self.plan.label} is deleted."):
            self._plans.forget(self.key)
            self._history.append((self.key, self._kept))
            self._show(*next(iter(self._plans.everything().items()), ("", self._blank(self.plan.system))))

    def _fill_plans(self, menu: QMenu) -> None:
        for key, plan in self._plans.everything().items():
            menu_item(menu, plan.label, partial(self._show, key, plan), "check" if key == self.key else "")
        menu.addSeparator()
        new = menu.addMenu("New plan")
        for system in systems.available():
            menu_item(new, systems.title(system), partial(self._begin, system))
        menu_item(menu, "The sample evening", lambda: self.add(library.sample()), "script_text_outline")
        menu_item(menu, "Open a file…", self._open_file, "folder_open_outline")
        menu.addSeparator()
        menu_item(menu, "Save to a file, to share…", self._save_file, "export")
        menu_item(menu, "Duplicate", self._duplicate, "content_duplicate")
        menu_item(menu, "Delete", self._delete, "trash_can_outline").setEnabled(bool(self.key))
