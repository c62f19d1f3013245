"""How a guild's dice are played in a forecast."""

from rollkeeper.core.model.data import Combatant
from rollkeeper.core.ruleset.system import ATTACK, Events
from rollkeeper.core.ruleset.tactics import Tactics
from rollkeeper.systems.dicemaster import actions, tables, traits
from rollkeeper.systems.dicemaster.sheet import HP


class TableTactics(Tactics):
    about = (
        "A player with a fallen ally makes the heal roll for them, if there is one and no trait stands in its place. "
        "Every other action is an attack: players attack the weakest, and NPCs anyone. Traits and skills are not used."
    )

    def action(self, actor: Combatant) -> Events | None:
        heal = tables.in_force(self.context.state.rules).rolls.get("heal")
        if heal and heal.only_heals and actor.is_player:
            fallen = next((ally for ally in self.allies[actor.side] if not ally.meters[HP].value), None)
            if fallen and all(trait.name.casefold() != heal.name for trait in traits.on_sheet(actor.sheet)):
                return actions.act(self.context, actor, heal.title, fallen, {})
        enemies = self.enemies[actor.side]
        return actions.act(self.context, actor, ATTACK, self.victim(actor, enemies, HP), {}) if enemies else None


TACTICS = TableTactics
