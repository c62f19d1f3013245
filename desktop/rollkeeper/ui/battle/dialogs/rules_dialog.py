"""Lets the host choose house rules, and keep presets of them."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QButtonGroup, QMenu, QRadioButton, QSpinBox, QWidget

from rollkeeper.app.host import presets
from rollkeeper.app.library import documents
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.play import roster
from rollkeeper.core.ruleset.display import Switch
from rollkeeper.storage.saved_items import SavedItems
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs.form import Form
from rollkeeper.widgets import theme, windows
from rollkeeper.widgets.controls import button, field, menu_button, menu_item, number_field
from rollkeeper.widgets.layouts import STRETCH, Item, column, row, scrolling
from rollkeeper.widgets.text import Label, literal


class RulesDialog(Form):
    def __init__(self, parent: QWidget, controller: BattleController) -> None:
        super().__init__(parent, controller, "House rules")
        self._presets = SavedItems(controller.workspace.database, "preset", controller.system.key)
        self._options: dict[tuple[str, str], QRadioButton] = {}
        self._numbers: dict[str, QSpinBox] = {}
        make = controller.views.written_rule
        self._form = make(controller.state) if make else None
        self._written, self._was_refused = "", False
        self._shown: str | None = None  # The form began from this value of the written rule.
        self._name = field("Preset name", "Name these rules, to keep them")
        self._name.returnPressed.connect(partial(self.attempt, self._keep))
        advice = "Where the published rules are silent, the first choice is our ruling. A change applies at once."
        if self._form:
            advice = "These are your guild's dice. The first band that fits applies. Done puts them into play."
        switches = column(*map(self._switch, controller.system.switches), STRETCH, spacing=10)
        keeping = row(
            (self._name, 1),
            button("Keep", partial(self.attempt, self._keep), "content_save_outline"),
            menu_button("Presets", self._fill_presets, "menu_down"),
        )
        done = [self.submit("Done", self._apply_form)] if self._form else []
        self.lay_out([Label(advice, "dim", wrap=True), (scrolling(switches, clips=False), 1), keeping], *done)
        controller.changed.connect(self._refresh)
        self._refresh()
        size = switches.sizeHint()
        windows.fit(self, max(theme.em(30), size.width() + theme.em(3)), size.height() + theme.em(9))
        if self._form:
            windows.fit(self, max(self.width(), theme.em(40)), theme.em(34))
            self._form.setFocus()

    def reject(self) -> None:
        """Closing keeps what was typed. If that cannot be read, the dialog says why, and closes the second time."""
        if self.attempt(self._apply_form) or self._was_refused:
            super().reject()
        else:
            self._was_refused = True
            self.status.say(f"{self.status.text()} Close again to leave the rules as they were.", "bad")

    def _apply_form(self) -> bool:
        if self._form is None or not self._form.is_edited or (value := self._form.value()) == self._shown:
            return True
        return self.controller.do(roster.set_rule, self._written, value)

    def _switch(self, switch: Switch) -> Item:
        title = Label(f"{switch.title} ({switch.ruling})", "strong")
        if switch.read and self._form:
            self._written = switch.name
            return self._form
        if switch.number:
            box = self._numbers[switch.name] = number_field(switch.title, 0, 9999, 0, switch.default.capitalize())
            box.setKeyboardTracking(False)
            box.valueChanged.connect(lambda number: self._set(switch.name, str(number or switch.default)))
            return row(title, box, STRETCH)
        group = QButtonGroup(self)
        for value, meaning in switch.values.items():
            option = self._options[switch.name, value] = QRadioButton(literal(meaning))
            option.clicked.connect(partial(self._set, switch.name, value))
            group.addButton(option)
        return column(title, *group.buttons(), spacing=3)

    def _refresh(self) -> None:
        for name, value in presets.in_force(self.controller.state, self.controller.system).items():
            if box := self._numbers.get(name):
                with QSignalBlocker(box):
                    box.setValue(int(value) if value.isdigit() else 0)
            elif name != self._written:
                self._options[name, value].setChecked(True)
            elif self._form and value != self._shown:
                self._shown = value
                self._form.show_value(value)

    def _set(self, name: str, value: str) -> None:
        self.attempt(lambda: self.controller.do(roster.set_rule, name, value))

    def _preset(self) -> presets.Preset:
        if not (name := names.one_line(self._name.text())[:60]):
            raise Refusal("Give the preset a name first.")
        if not self._apply_form():
            raise Refusal(self.controller.notices.text)
        state, system = self.controller.state, self.controller.system
        return presets.Preset(system=system.key, name=name, rules=presets.in_force(state, system))

    def _keep(self) -> None:
        preset = self._preset()
        self._presets.keep(preset.name, preset.rules)
        self.controller.notices.say(f"Kept as {preset.name}, under Presets.")

    def _adopt(self, name: str, rules: dict[str, str]) -> bool:
        self._name.setText(name)
        self._shown = None  # The form shows the preset even if only the form differed from it.
        is_done = self.controller.do(presets.adopt, rules)
        self._refresh()
        return is_done

    def _forget(self, name: str, rules: dict[str, str]) -> None:
        self._presets.forget(name)
        self.controller.notices.say(
            f"The preset {name} is deleted.", ("Undo", partial(self._presets.keep, name, rules))
        )

    def _save(self) -> None:
        preset = self._preset()
        self.controller.files.save(preset.name, "json", lambda path: documents.write(path, preset, indent=2))

    def _open(self) -> None:
        for path in self.controller.files.choose("Open house rules", "House rules (*.json)")[:1]:
            preset = presets.read(path, self.controller.system)
            is_taken = self._presets.contents().get(preset.name, preset.rules) != preset.rules
            name = f"{preset.name} ({path.name})" if is_taken else preset.name
            self._presets.keep(name, preset.rules)
            self._adopt(name, preset.rules)

    def _fill_presets(self, menu: QMenu) -> None:
        kept = self._presets.contents()
        for name, rules in {"Our rulings": {}, **kept}.items():
            menu_item(menu, name, partial(self.attempt, partial(self._adopt, name, rules)))
        menu.addSeparator()
        menu_item(menu, "Save these rules to a file…", partial(self.attempt, self._save), "export")
        menu_item(menu, "Open a file…", partial(self.attempt, self._open), "folder_open_outline")
        forgetting = menu.addMenu("Delete")
        forgetting.setEnabled(bool(kept))
        for name, rules in kept.items():
            menu_item(forgetting, name, partial(self.attempt, partial(self._forget, name, rules)))
