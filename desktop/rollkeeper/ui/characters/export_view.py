"""Getting a character into DiceMaster: one recommended route, and the others a click away."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from rollkeeper.app.game import exports
from rollkeeper.app.game.game import Avatar, Route
from rollkeeper.app.library import character_file
from rollkeeper.core.common import files
from rollkeeper.core.model import profile
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.share import long_text
from rollkeeper.ui.characters.install_view import InstallView
from rollkeeper.ui.characters.link_view import LinkView
from rollkeeper.ui.characters.scripts_view import ScriptsView
from rollkeeper.ui.characters.step_list import StepList
from rollkeeper.ui.characters.tooltip_preview import TooltipPreview
from rollkeeper.ui.common.game_picker import AvatarPicker, FolderPicker
from rollkeeper.ui.common.page import Page
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.controls import Choices, button
from rollkeeper.widgets.layouts import STRETCH, column, frame, row
from rollkeeper.widgets.problems import ProblemLabel
from rollkeeper.widgets.stepwise import Stepwise
from rollkeeper.widgets.text import ElidedLabel, Label
from rollkeeper.wow import checklist, codes, dicemaster, markup, profile_steps, run_lines, scripts
from rollkeeper.wow.steps import Section

ROUTES: dict[Route, tuple[str, str]] = {
    "install": ("Install", "download"),
    "link": ("Rollkeeper Link", "link_variant"),
    "run": ("/run lines", "console_line"),
    "codes": ("Import codes", "code_braces"),
    "by-hand": ("By hand", "format_list_checks"),
}


class ExportView(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._settings, self._game = page, page.workspace.settings, page.workspace.game
        self._key, self._character = 0, Character(system="")
        self._chosen: Route | None = None  # While it is None, the recommended route is shown.
        self._route: Route = "run"
        self._shown: tuple[int, Route] | None = None

        self.routes = Choices([title for title, _ in ROUTES.values()], glyphs=[glyph for _, glyph in ROUTES.values()])
        self.routes.chosen.connect(lambda index: self._choose(list(ROUTES)[index]))
        self._advice, self._problems = Label(role="small", wrap=True), ProblemLabel()
        self._tidy = QCheckBox("Show no count on a trait with over 3 uses, in place of <Unknown Usage>")
        self._tidy.setChecked(self._settings.tidy_uses.get())
        self._tidy.toggled.connect(self._set_tidy)
        self._folder, self._avatar = FolderPicker(self._game), AvatarPicker(self._game)
        self._folder.changed.connect(self._look_again)
        self._avatar.picked.connect(self._remember_avatar)
        self._target = frame(column(self._folder, self._avatar))

        self._steps, self._install, self._link = StepList(page.notices), InstallView(page), LinkView(page)
        self._save_button = button("Save as a text file", self._save, "content_save_outline")
        self._steps.toolbar.addWidget(self._save_button)
        self._steps.ticked.connect(self._tick)
        self._install.changed.connect(self._look_again)
        self._install.other_route_asked.connect(lambda: self._choose(None))
        self._link.changed.connect(self._look_again)
        self._reading = Stepwise(page.notices)
        self._stack, self._waiting = QStackedWidget(), frame(column(self._reading, STRETCH))
        for view in (self._steps, self._install, self._link, self._waiting):
            self._stack.addWidget(view)

        self.scripts = ScriptsView()
        self.scripts.toggled.connect(lambda: self._choose(self._route))

        copy = page.notices.copy
        self._whole = button("Copy all for Discord", lambda: copy(long_text.messages(self._character)), role="flat")
        self._whole.setToolTip("A share code holds little. These messages hold the whole character.")
        ending = row(
            (ElidedLabel("Last, tell your host:", "dim"), 1),
            self._whole,
            button("Copy the share code", lambda: copy([exports.share_code(self._character)]), role="flat"),
            button("Copy my sign-up line", lambda: copy([exports.sign_up_line(self._character)]), "account_check"),
        )
        self._ending, self._preview = frame(ending), TooltipPreview()
        self._preview.setMinimumWidth(theme.em(12))
        self._preview.setMaximumWidth(theme.em(16))
        heading = (row(self.routes, STRETCH), self._advice, self._problems, self._tidy, self._target, self.scripts)
        self.setLayout(row((column(*heading, (self._stack, 1), self._ending), 2), (self._preview, 1), spacing=10))

    def show_character(self, key: int, character: Character) -> None:
        if key != self._key:
            self._chosen = None
        self._key, self._character = key, character
        self._show()

    def _look_again(self) -> None:
        self._game.look()
        self._choose(self._route)

    def _choose(self, route: Route | None) -> None:
        self._chosen = route
        self._show()

    def _show(self) -> None:
        sheet, tidy = exports.sheet_of(self._character), self._tidy.isChecked()
        avatar = self._game.avatar_for(self._key, self._character)
        recommended, why = self._game.recommend(avatar)
        route = self._route = self._chosen or recommended
        for (each, (_, glyph)), choice in zip(ROUTES.items(), self.routes.buttons, strict=True):
            choice.setIcon(icons.icon("star", "gold") if each == recommended else icons.icon(glyph))
            if each == route:
                choice.setChecked(True)
        self._advice.setText(f"Recommended: {ROUTES[recommended][0]}. {why}")
        problems = [p.message for p in character_file.problems(self._character) if p.severity != "warning"]
        warnings = ["This build is not finished.", *problems] if problems else []
        if route not in ("codes", "by-hand"):  # Those two give the warning among their steps.
            warnings.append(dicemaster.resource_warning(sheet))
        self._problems.say(" ".join(warnings).strip(), "warning")
        self._tidy.setHidden(route == "by-hand" or not codes.usage_note(sheet))
        self._preview.show_previews(_previews(sheet, tidy))

        self._whole.setVisible(sheet.is_free_form or bool(sheet.profile))
        # Install shows the scripts itself, as it can tell which the save holds. No script is typed by hand.
        is_pasted = route not in ("install", "by-hand")
        unticked = "Unticked, they are left out, even of a trait or item that has them in the game."
        self.scripts.show_scripts(scripts.carried(sheet) if is_pasted else [], unticked)
        if is_pasted and not self.scripts.is_agreed:
            sheet = scripts.left_out(sheet)
        self._target.setHidden(route not in ("install", "link"))
        if route in ("install", "link") and self._game.has_unread_saves:
            self._folder.refresh()
            self._avatar.hide()
            self._stack.setCurrentWidget(self._waiting)
            if not self._reading.is_running:
                self._reading.start("Reading DiceMaster's save", self._game.reading_saves, lambda _: self._show())
        elif route in ("install", "link"):
            self._folder.refresh()
            self._avatar.refresh(avatar)
            view = self._install if route == "install" else self._link
            view.show_sheet(avatar, sheet, tidy=tidy)
            self._stack.setCurrentWidget(view)
        else:
            self._steps.show_steps(_sections(route, sheet, tidy), self._done())
            self._stack.setCurrentWidget(self._steps)
        if self._shown != (self._key, route):
            self._shown = self._key, route
            self._steps.scroll_to_top()

    def _remember_avatar(self, avatar: Avatar) -> None:
        with self._page.notices.guarding():
            self._game.remember_avatar(self._key, avatar)
        self._choose(self._route)

    def _set_tidy(self, tidy: bool) -> None:
        with self._page.notices.guarding():
            self._settings.tidy_uses.set(tidy)
        self._show()

    def _done(self) -> set[str]:
        return set(self._settings.steps_done.of(self._key).get())

    def _tick(self, step: str, done: bool) -> None:
        self._chosen = self._route  # Part-way through a route, a new recommendation must not take it away.
        ticks = self._done() | {step} if done else self._done() - {step}
        with self._page.notices.guarding():
            self._settings.steps_done.of(self._key).set(sorted(ticks))

    def _save(self) -> None:
        text = exports.as_text(
            self._character, self._route, tidy=self._tidy.isChecked(), with_scripts=self.scripts.is_agreed
        )
        label = f"{self._character.label} for DiceMaster"
        self._page.files.save(label, "txt", lambda path: files.write_bytes(path, text.encode()))


def _previews(sheet: ExportSheet, tidy: bool) -> list[markup.Preview]:
    """A slot knows only uses, so a free-form trait's cost is read from the profile."""
    previews = [markup.preview(slot, tidy=tidy) for slot in sheet.slots]
    for index, trait in enumerate(profile.used_traits(sheet.profile).values() if sheet.is_free_form else ()):
        if profile.as_text(trait["usage"]).startswith(("MANA", "CHARGE")):
            previews[index] = replace(previews[index], usage=profile_steps.row_text(trait["usage"]))
    return previews


def _sections(route: Route, sheet: ExportSheet, tidy: bool) -> list[Section]:
    if route == "run":
        return run_lines.sections(sheet, tidy=tidy)
    return exports.code_sections(sheet, tidy=tidy) if route == "codes" else checklist.sections(sheet)
