"""A combatant's sheet, in the battle's Edit dialog."""

from rollkeeper.core.model.data import Combatant
from rollkeeper.systems.sentius import fighter
from rollkeeper.systems.sentius.character import SentiusCharacter
from rollkeeper.systems.sentius.sheet import as_options
from rollkeeper.systems.sentius.tables import RULES
from rollkeeper.systems.sentius.views.panels import EntryPanel, ProvisionalPanel, RankPanel
from rollkeeper.systems.sentius.views.weapon_panel import WeaponPanel
from rollkeeper.widgets.layouts import column, row
from rollkeeper.widgets.system_views import HostTools, SheetForm


class SentiusSheetForm(SheetForm):
    def __init__(self, combatant: Combatant, tools: HostTools) -> None:
        super().__init__()
        entries, weapons = EntryPanel(), WeaponPanel()
        ranks = RankPanel("SKILLS", RULES.skills, may_be_unknown=True), RankPanel("ABILITIES", RULES.abilities)
        provisional = ProvisionalPanel()
        self._panels = (entries, weapons, *ranks, provisional)
        for panel in self._panels:
            panel.edited.connect(self._show)
        self._show(fighter.sheet(combatant))
        self.setLayout(
            column(entries, weapons, row(*((each, 1) for each in ranks), spacing=14), provisional, spacing=10)
        )

    def _show(self, character: SentiusCharacter, _typed: str = "") -> None:
        for panel in self._panels:
            panel.show_character(character)

    def options(self) -> dict[str, str]:
        return as_options(self._panels[0].character)
