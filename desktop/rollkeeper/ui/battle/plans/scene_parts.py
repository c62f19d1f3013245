"""Lists and edits what a scene holds besides its words: NPCs, waves, checks, triggers, commands and house rules."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QMenu, QSpinBox, QWidget

from rollkeeper.app.host import presets
from rollkeeper.app.library import bestiary
from rollkeeper.app.plans import staging
from rollkeeper.app.plans.plan import Check, Npc, PlannedTrigger, Scene, Wave, keys_as_typed
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.model.state import State
from rollkeeper.core.play import roster
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs.combatant_dialogs import CombatantDialog
from rollkeeper.ui.battle.dialogs.rules_dialog import RulesDialog
from rollkeeper.ui.battle.plans.part_forms import CheckDialog, CommandDialog, WaveDialog
from rollkeeper.ui.battle.plans.trigger_form import TriggerDialog
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import Handler, button, menu_button, menu_item, number_field
from rollkeeper.widgets.layouts import STRETCH, column, row
from rollkeeper.widgets.tables import TextTable
from rollkeeper.widgets.text import Label, tooltip

_T = TypeVar("_T")
_MOST_PROBLEMS = 3


@plain_data
class _Row:
    kind: str
    text: str
    edit: Handler
    delete: Handler
    npc: Npc | None = None


class SceneParts(QWidget):
    def __init__(self, change: Callable[[Handler], None]) -> None:
        """`change` makes a change to the scene and keeps it, or raises a refusal."""
        super().__init__()
        self._change, self._rows, self._scene = change, list[_Row](), Scene()
        self._controller: BattleController
        self.table, self._problems = TextTable("In this scene", ("Kind", "Count", "What")), Label(wrap=True)
        self.table.itemActivated.connect(lambda: self._on_row(lambda chosen: chosen.edit()))
        self._tools = (
            button("Edit…", lambda: self._on_row(lambda chosen: chosen.edit()), "pencil"),
            button(
                "Remove",
                lambda: self._on_row(lambda chosen: self._change_or_say_why(chosen.delete)),
                "trash_can_outline",
            ),
        )
        tools = row(Label("IN THIS SCENE", "heading"), STRETCH, menu_button("Add", self._fill, "plus"), *self._tools)
        self.setLayout(column(tools, (self.table, 1), self._problems))

    def show_scene(self, controller: BattleController, scene: Scene) -> None:
        place = self.table.place if scene.id == self._scene.id else None
        self._controller, self._scene = controller, scene
        self._rows = list(self._listed())
        for box in self.table.findChildren(QSpinBox):
            box.blockSignals(True)  # A box that loses the keyboard as it goes would report its number again.
        self.table.show_rows((each.kind, "", each.text) for each in self._rows)
        for item, each in zip(self.table.items, self._rows, strict=True):
            item.setToolTip(2, tooltip(each.text))
            if each.npc is not None:
                count = number_field(f"How many {each.npc.name}", 1, roster.MOST_COMBATANTS, each.npc.count)
                count.setKeyboardTracking(False)
                count.setFixedWidth(theme.em(3))
                count.valueChanged.connect(partial(self._set_count, each.npc))
                self.table.setItemWidget(item, 1, count)
                item.setSizeHint(1, count.sizeHint())
        if place is not None and self._rows:
            self.table.setCurrentItem(self.table.items[min(place, len(self._rows) - 1)])
        for tool in self._tools:
            tool.setEnabled(bool(self._rows))
        found = staging.problems(controller.system, scene, saved=controller.encounter.bestiary.everything)
        self._problems.say("\n".join(names.shortened(found, _MOST_PROBLEMS)), "warning")

    def _on_row(self, act: Callable[[_Row], object]) -> None:
        if self.table.place is not None:
            act(self._rows[self.table.place])

    def _set_count(self, npc: Npc, count: int) -> None:
        """The table is made again by each change, so the keyboard is given back to the new box."""
        place = next(place for place, each in enumerate(self._rows) if each.npc is npc)
        had_keyboard = self.table.itemWidget(self.table.items[place], 1).hasFocus()
        self._change_or_say_why(lambda: setattr(npc, "count", count))
        if had_keyboard:
            self.table.itemWidget(self.table.items[place], 1).setFocus()

    def _change_or_say_why(self, edit: Handler) -> None:
        with self._controller.notices.guarding():
            self._change(edit)

    def _listed(self) -> Iterator[_Row]:
        scene = self._scene

        def npc_rows(kind: str, npcs: list[Npc]) -> Iterator[_Row]:
            for place, npc in enumerate(npcs):
                text = f"{npc.name}  {keys_as_typed(npc.keys)}"[:300]
                yield _Row(kind, text, partial(self._edit_npc, npcs, place), partial(npcs.pop, place), npc)

        for place, line in enumerate(scene.lines):
            yield _Row("Command", line, partial(self._edit_command, place), partial(scene.lines.pop, place))
        for place, check in enumerate(scene.checks):
            text = f"{check.title}  {keys_as_typed(check.keys)}"
            yield _Row("Check", text, partial(self._edit_check, place), partial(scene.checks.pop, place))
        yield from npc_rows("NPC", scene.npcs)
        for place, wave in enumerate(scene.waves):
            text = f"{wave.name}, when {wave.when or 'you bring it in'}"
            yield _Row("Wave", text, partial(self._edit_wave, place), partial(scene.waves.pop, place))
            yield from npc_rows("   with", wave.npcs)
        for place, trigger in enumerate(scene.triggers):
            text = f"{trigger.when}: {trigger.line}"
            yield _Row("Trigger", text, partial(self._edit_trigger, place), partial(scene.triggers.pop, place))
        for name, value in scene.rules.items():
            yield _Row("Rule", names.one_line(f"{name} {value}"), self._edit_rules, partial(scene.rules.pop, name))

    def _fill(self, menu: QMenu) -> None:
        scene = self._scene
        for title, npcs in [("NPC", scene.npcs), *((f"NPC in {wave.name}", wave.npcs) for wave in scene.waves)]:
            if saved := self._controller.encounter.bestiary.npcs.contents():
                choices = menu.addMenu(title.replace("&", "&&"))
                menu_item(choices, "A new one…", partial(self._edit_npc, npcs, None))
                for name, [member] in saved.items():
                    menu_item(choices, name, partial(self._add_saved, npcs, member))
            else:
                menu_item(menu, f"{title}…", partial(self._edit_npc, npcs, None))
        menu_item(menu, "Wave…", partial(self._edit_wave, None))
        menu_item(menu, "Check…", partial(self._edit_check, None))
        menu_item(menu, "Trigger…", partial(self._edit_trigger, None))
        menu_item(menu, "Opening command…", partial(self._edit_command, None))
        menu_item(menu, "House rules…", self._edit_rules)

    def _put(self, parts: list[_T], place: int | None, part: _T) -> None:
        """Puts a part in the place of another, or with no place, after the rest."""
        self._change(partial(parts.append, part) if place is None else partial(parts.__setitem__, place, part))

    def _state(self) -> State:
        return staging.scene_state(self._controller.system, self._scene, 0)

    def _edit_command(self, place: int | None) -> None:
        lines = self._scene.lines
        old = "" if place is None else lines[place]
        CommandDialog(self, self._controller, old, partial(self._put, lines, place)).open()

    def _edit_check(self, place: int | None) -> None:
        checks = self._scene.checks
        old = Check(title="") if place is None else checks[place]
        CheckDialog(self, self._controller, old, partial(self._put, checks, place)).open()

    def _edit_wave(self, place: int | None) -> None:
        waves = self._scene.waves
        old = Wave(name=f"Wave {len(waves) + 2}") if place is None else waves[place]
        dialog = WaveDialog(self, self._controller, self._state(), old, partial(self._put, waves, place))
        if place is None:
            dialog.accepted.connect(lambda: self._edit_npc(self._scene.waves[-1].npcs, None))
        dialog.open()

    def _edit_trigger(self, place: int | None) -> None:
        triggers = self._scene.triggers
        old = ("", "") if place is None else (triggers[place].when, triggers[place].line)

        def keep(when: str, line: str) -> None:
            self._put(triggers, place, PlannedTrigger.model_construct(when=when, line=line))

        TriggerDialog(self, self._controller, self._state(), keep, old).open()

    def _edit_rules(self) -> None:
        """The form works on the scratch event, and what differs from our rulings then belongs to the scene."""
        controller, scene = self._controller, self._scene
        controller.do(presets.adopt, scene.rules)

        def keep() -> None:
            now = presets.in_force(controller.state, controller.system)
            differing = [s.name for s in controller.system.switches if now[s.name] != s.default]
            self._change_or_say_why(lambda: setattr(scene, "rules", {name: now[name] for name in differing}))

        dialog = RulesDialog(self, controller)
        dialog.finished.connect(keep)
        dialog.open()

    def _member(self, npc: Npc) -> SavedCombatant:
        library = self._controller.encounter.bestiary
        return library.amended(library.blank(), {**npc.keys, "name": npc.name, "side": npc.side})

    def _with_keys(self, old: Npc, options: dict[str, str]) -> Npc:
        """Returns the NPC as a form has changed it, without the keys that make no difference."""
        keys = old.keys | options
        name, count = roster.split_count(names.one_line(keys.pop("name")))
        if not name:
            raise Refusal("An NPC needs a name.")
        side, usual = keys.pop("side"), self._keys_of(self._controller.encounter.bestiary.blank())
        keys = {key: value for key, value in keys.items() if value != usual.get(key)}
        npc = old.model_copy(
            update={"name": name, "side": side, "keys": keys, "count": old.count if count == 1 else count}
        )
        self._member(npc)  # This refuses a sheet that the rules cannot read.
        return npc

    def _keys_of(self, member: SavedCombatant) -> dict[str, str]:
        controller, marks = self._controller, member.marks
        [combatant] = bestiary.scratch_state(controller.system, member).combatants.values()
        form = controller.views.sheet_form(combatant, controller.tools)
        form.deleteLater()
        own = {"name": member.name, "side": member.side, "marker": marks.marker, "note": marks.note}
        return form.options() | own | {"hidden": "yes" if marks.hidden else "no", "mob": "yes" if marks.mob else "no"}

    def _edit_npc(self, npcs: list[Npc], place: int | None) -> None:
        old = Npc(name="") if place is None else npcs[place]
        try:
            self._member(old)
        except Refusal:  # Its keys cannot be shown in the form, and the scene's problems already say why.
            old = old.model_copy(update={"keys": {}})

        def keep(options: dict[str, str]) -> None:
            self._put(npcs, place, self._with_keys(old, options))

        CombatantDialog(self, self._controller, self._member(old), keep).open()

    def _add_saved(self, npcs: list[Npc], member: SavedCombatant) -> None:
        """The plan takes a copy, so that it is whole on another host's computer."""
        with self._controller.notices.guarding():
            self._put(npcs, None, self._with_keys(Npc(name=""), self._keys_of(member)))
