"""Lets the battle's own forms work on a plan, whose rules may not be those of the event in play."""

from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.app.library.bestiary import Bestiary
from rollkeeper.app.plans import rehearsal
from rollkeeper.storage.database import Database
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.common.page import Page


class ScratchController(BattleController):
    def __init__(self, page: Page, system: str) -> None:
        super().__init__(page)
        self._database = Database()
        self._encounter = rehearsal.scratch_encounter(self._database, system, self.workspace.environment)
        self._encounter.bestiary = Bestiary(self.workspace.database, self._encounter.system)
        self.destroyed.connect(self._database.close)

    @property
    def encounter(self) -> Encounter:
        return self._encounter
