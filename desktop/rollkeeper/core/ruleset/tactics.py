"""How a rule system's combatants choose their actions in a forecast."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.ruleset.system import Context, Events


class Tactics(ABC):
    """How a forecast plays. A system has its own as `TACTICS` in a `tactics` module. One is made for each battle."""

    about: str  # For the window and the docs.

    def __init__(self, context: Context, luck: Random) -> None:
        self.context, self._random = context, luck.random
        self.allies: dict[str, list[Combatant]] = {}  # By side, the downed included.
        for combatant in context.state.combatants.values():
            self.allies.setdefault(combatant.side, []).append(combatant)
        self.enemies: dict[str, list[Combatant]] = {}  # Those standing.
        self.take_stock()

    def take_stock(self) -> None:
        """Called whenever someone has fallen or got up."""
        standing = [c for c in self.context.state.combatants.values() if not self.context.system.combatants.is_down(c)]
        self.enemies = {side: [c for c in standing if c.side != side] for side in self.allies}

    def victim(self, actor: Combatant, targets: Sequence[Combatant], health: str) -> Combatant:
        """Players finish off the weakest. A host spreads the NPCs' blows about."""
        if not actor.is_player:
            return targets[int(self._random() * len(targets))]
        weakest = targets[0]
        for target in targets:
            if target.meters[health].value < weakest.meters[health].value:
                weakest = target
        return weakest

    @abstractmethod
    def action(self, actor: Combatant) -> Events | None:
        """One action, or None to pass."""

    def follow_up(self, actor: Combatant) -> Events | None:
        """A lesser action, once the main ones are spent."""
        return None

    def reaction(self, exchange: Exchange) -> Events | None:
        """Before the dice of an exchange are rolled."""
        return None

    def second_thought(self, exchange: Exchange) -> Events | None:
        """Once its dice are in, and again after each."""
        return None
