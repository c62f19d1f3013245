"""How a rule system's combatants choose their actions in a forecast."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.ruleset.system import Context, Events


class Tactics(ABC):
    """A system names its subclass `TACTICS`, in `tactics.py`. A forecast makes one for each battle."""

    about: str  # It describes the tactics in the window and the docs.

    def __init__(self, context: Context, luck: Random) -> None:
        self.context, self._random = context, luck.random
        self.allies = self._sides()  # Each side leads to its members, standing or not.
        self.enemies: dict[str, list[Combatant]] = {}  # Each side leads to the enemies who still stand.
        self.take_stock()

    def _sides(self) -> dict[str, list[Combatant]]:
        sides: dict[str, list[Combatant]] = {}
        for combatant in self.context.state.combatants.values():
            sides.setdefault(combatant.side, []).append(combatant)
        return sides

    def meet_everyone(self) -> None:
        """Reads again who is in the battle. The forecast calls it after an arrival, a departure or a new sheet."""
        self.allies = self._sides()
        self.take_stock()

    def take_stock(self) -> None:
        """Works out the enemies again. The forecast calls it whenever someone has fallen or got up."""
        standing = [c for c in self.context.state.combatants.values() if not self.context.system.combatants.is_down(c)]
        self.enemies = {side: [c for c in standing if c.side != side] for side in self.allies}

    def victim(self, actor: Combatant, targets: Sequence[Combatant], health: str) -> Combatant:
        """Picks a target. Players finish off the weakest, and a host spreads the NPCs' blows about."""
        if not actor.is_player:
            return targets[int(self._random() * len(targets))]
        weakest = targets[0]
        for target in targets:  # This is twice as quick as `min` with a key.
            if target.meters[health].value < weakest.meters[health].value:
                weakest = target
        return weakest

    def helps_allies(self, actor: Combatant) -> bool:
        """Says whether someone should go early in a phase, so that their allies' attacks can gain by it (P-5)."""
        return False

    @abstractmethod
    def action(self, actor: Combatant) -> Events | None:
        """Chooses one action, or returns None to pass."""

    def follow_up(self, actor: Combatant) -> Events | None:
        """Chooses a lesser action, once the main ones are spent."""
        return None

    def reaction(self, exchange: Exchange) -> Events | None:
        """Chooses a reaction, before the dice of an exchange are rolled."""
        return None

    def second_thought(self, exchange: Exchange) -> Events | None:
        """Chooses a re-roll or the like once the dice are in. It is asked again until it returns None."""
        return None
