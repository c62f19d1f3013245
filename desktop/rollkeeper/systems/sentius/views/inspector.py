"""Sentius's parts of the battle: the sheet form, a closer look at one fighter, and the menu's scenes."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QMenu

from rollkeeper.core.model.data import Combatant
from rollkeeper.core.ruleset.display import Face
from rollkeeper.systems.sentius import commands, conditions, fighter, moves, outcome
from rollkeeper.systems.sentius.character import SentiusCharacter
from rollkeeper.systems.sentius.sheet import as_options
from rollkeeper.systems.sentius.tables import RULES
from rollkeeper.systems.sentius.views.panels import EntryPanel, RankPanel
from rollkeeper.systems.sentius.views.weapon_panel import WeaponPanel
from rollkeeper.widgets import icons
from rollkeeper.widgets.controls import check_item, menu_item
from rollkeeper.widgets.dice import DiceTiles
from rollkeeper.widgets.layouts import column, frame, row
from rollkeeper.widgets.system_views import HostTools, Inspector, SheetForm
from rollkeeper.widgets.text import ElidedLabel, Label

_SEAS = {"Calm": 0, f"Waves to {outcome.LOW_WAVES} ft": outcome.LOW_WAVES, "Higher waves": outcome.LOW_WAVES + 1}


class SentiusSheetForm(SheetForm):
    def __init__(self, combatant: Combatant, tools: HostTools) -> None:
        super().__init__()
        entries, weapons = EntryPanel(), WeaponPanel()
        ranks = RankPanel("SKILLS", RULES.skills, may_be_unknown=True), RankPanel("ABILITIES", RULES.abilities)
        self._panels = (entries, weapons, *ranks)
        for panel in self._panels:
            panel.edited.connect(self._show)
        self._show(fighter.sheet(combatant))
        self.setLayout(column(entries, weapons, row(*((each, 1) for each in ranks), spacing=14), spacing=10))

    def _show(self, character: SentiusCharacter, _typed: str = "") -> None:
        self._character = character
        for panel in self._panels:
            panel.show_character(character)

    def options(self) -> dict[str, str]:
        return as_options(self._character)


class DiceLadders(Inspector):
    """Each shrinking die, from its full size down. Those lost are struck through."""

    def __init__(self, tools: HostTools) -> None:
        super().__init__()
        self._tools, self._name, self._about = tools, ElidedLabel(role="strong"), Label(role="small", wrap=True)
        titles = {fighter.ARMOR: "Armor", fighter.CYBERNETIC: "Cybernetic", fighter.HEALTH: "Health"}
        self._ladders = {key: (Label(title, "dim"), DiceTiles(1.0, wraps=True)) for key, title in titles.items()}
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.setVerticalSpacing(4)
        for line, (title, tiles) in enumerate(self._ladders.values()):
            grid.addWidget(title, line, 0)
            grid.addWidget(tiles, line, 1)
        self.setLayout(column(frame(column(self._name, self._about, grid, spacing=4, margin=10), "card")))

    def show_combatant(self, combatant: Combatant) -> None:
        state, own = self._tools.state(), fighter.sheet(combatant)
        body, ladder = fighter.body(combatant), fighter.rules(state).ladder
        rating = f"AR {'?' if own.armor_rating is None else body.armor_rating}"
        facts = [fighter.defenses_text(own, conditions.held(state, combatant)), rating]
        facts += [f"Heavy Armor +{body.heavy_armor}"] * bool(body.heavy_armor)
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
            check_item(
                seas, title, partial(tools.run, partial(commands.put_to_sea, ship=name, waves=feet)), checked=is_now
            )
    scene.addSeparator()
    for title, under in (("Everyone underwater", True), ("Everyone above water", False)):
        command = partial(commands.set_underwater, whom=list(state.combatants), under=under)
        menu_item(scene, title, partial(tools.run, command), "waves" if under else "weather_windy")
