"""A combatant's sheet under the resolver, and the complications in the battle menu."""

from functools import partial

from PySide6.QtWidgets import QMenu

from rollkeeper.core.commands.line import run_line
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant
from rollkeeper.systems.sdn import complications, tables
from rollkeeper.systems.sdn.character import LEVEL
from rollkeeper.systems.sdn.sheet import Stats, shown
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import menu_item
from rollkeeper.widgets.layouts import STRETCH, Flow, column, frame, value_tile
from rollkeeper.widgets.system_views import HostTools, Inspector
from rollkeeper.widgets.text import ElidedLabel, Label

_LONGEST_TEXT, _LONGEST_ITEM = 300, 60


class SdnInspector(Inspector):
    def __init__(self, tools: HostTools) -> None:
        super().__init__()
        self._tools = tools
        self._title, self._abilities = ElidedLabel(role="strong"), Label(role="small", wrap=True)
        self._values = {name: Label(role="title") for name in (*tables.ATTRIBUTES, "Defence")}
        scores = Flow(theme.em(3.4), 2, items=(value_tile(value, name) for name, value in self._values.items()))
        self.setLayout(column(frame(column(self._title, scores, self._abilities, margin=10), "card"), STRETCH))

    def show_combatant(self, combatant: Combatant) -> None:
        stats = Stats.of(self._tools.state(), combatant)
        injured = " · Injured, so halved" if stats.injured else ""
        mood = "bad" if stats.injured else ""
        self._title.setText(f"{combatant.name} · level {shown(combatant.sheet.get(LEVEL))}{injured}")
        for name, label in self._values.items():
            label.say(shown(stats.score(name) if name in tables.ATTRIBUTES else stats.defence), mood)
            label.setAccessibleName(f"{name} {label.text()}")
        described = ((each["name"], names.one_line(each["text"])[:_LONGEST_TEXT]) for each in stats.abilities)
        self._abilities.say("\n".join(": ".join(filter(None, parts)) for parts in described))


def fill_menu(menu: QMenu, tools: HostTools) -> None:
    def enter(line: str) -> None:
        tools.run(lambda context: run_line(context, line))

    state = tools.state()
    waiting = complications.pending(state)
    for verb, glyph in (("spring", "bomb"), ("waive", "close")):
        listed = menu.addMenu(f"{verb.title()} a complication")
        listed.setEnabled(bool(waiting))
        for each in waiting:
            menu_item(listed, each.title(state)[:_LONGEST_ITEM], partial(enter, f"{verb} {each.number}"), glyph)
    menu_item(listed, "All of them", partial(enter, "waive all"), "close")
