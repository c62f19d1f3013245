"""A closer look at one combatant, and the scenes in the battle menu."""

from functools import partial

from PySide6.QtWidgets import QMenu

from rollkeeper.core.model.data import Combatant
from rollkeeper.core.ruleset.display import Face
from rollkeeper.systems.sentius import commands, conditions, fighter, moves, outcome
from rollkeeper.systems.sentius.tables import RULES
from rollkeeper.widgets import icons
from rollkeeper.widgets.controls import check_item, menu_item
from rollkeeper.widgets.dice import DiceTiles
from rollkeeper.widgets.layouts import column, frame, grid
from rollkeeper.widgets.system_views import HostTools, Inspector
from rollkeeper.widgets.text import ElidedLabel, Label

_SEAS = {"Calm": 0, f"Waves to {outcome.LOW_WAVES} ft": outcome.LOW_WAVES, "Higher waves": outcome.LOW_WAVES + 1}


class DiceLadders(Inspector):
    """Shows each shrinking die, from its full size down. Those lost are struck through."""

    def __init__(self, tools: HostTools) -> None:
        super().__init__()
        self._tools, self._name, self._about = tools, ElidedLabel(role="strong"), Label(role="small", wrap=True)
        titles = {fighter.ARMOR: "Armor", fighter.CYBERNETIC: "Cybernetic", fighter.HEALTH: "Health"}
        self._ladders = {key: (Label(title, "dim"), DiceTiles(1.0, wraps=True)) for key, title in titles.items()}
        lines = grid((part for ladder in self._ladders.values() for part in ladder), 2, [1])
        lines.setVerticalSpacing(4)
        self.setLayout(column(frame(column(self._name, self._about, lines, spacing=4, margin=10), "card")))

    def show_combatant(self, combatant: Combatant) -> None:
        state, own = self._tools.state(), fighter.sheet(combatant)
        body, ladder = fighter.body(combatant), fighter.rules(state).ladder
        rating = f"AR {'?' if own.armor_rating is None else body.armor_rating}"
        facts = [fighter.defenses_text(own, conditions.held(state, combatant)), rating]
        if body.heavy_armor:
            facts.append(f"Heavy Armor +{body.heavy_armor}")
        self._name.setText(combatant.name)
        self._about.setText(" · ".join([*facts, own.size, *(effect.name for effect in state.effects_on(combatant.id))]))
        for key, (title, tiles) in self._ladders.items():
            meter = combatant.meter(key)
            steps = range(meter.maximum, 0, -1)
            tiles.show_faces(
                [Face(f"d{ladder[n]}", n <= meter.value, "good" if n == meter.value else "plain") for n in steps]
            )
            title.setHidden(not steps)
            tiles.setHidden(not steps)


def fill_menu(menu: QMenu, tools: HostTools) -> None:
    state, scene = tools.state(), menu.addMenu(icons.icon("sail_boat"), "Ship and water")
    ship, waves = state.records.get(moves.SHIP, ("", 0))
    check_item(scene, "Not on a ship", partial(tools.run, commands.go_ashore), checked=not ship)
    for name, each in RULES.ships.items():
        seas = scene.addMenu(f"On a {name} ship ({each.size})")
        for title, feet in _SEAS.items():
            is_now = name == ship and outcome.deck_stages(name, feet) == outcome.deck_stages(name, waves)
            sail = partial(commands.put_to_sea, ship=name, waves=feet)
            check_item(seas, title, partial(tools.run, sail), checked=is_now)
    scene.addSeparator()
    for title, under in (("Everyone underwater", True), ("Everyone above water", False)):
        command = partial(commands.set_underwater, whom=list(state.combatants), under=under)
        menu_item(scene, title, partial(tools.run, command), "waves" if under else "weather_windy")
