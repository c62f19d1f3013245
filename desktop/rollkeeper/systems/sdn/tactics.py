"""How SDN is played in a forecast."""

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.ruleset.system import ATTACK, Events
from rollkeeper.core.ruleset.tactics import Tactics
from rollkeeper.systems.sdn import actions, attacks, tables
from rollkeeper.systems.sdn.sheet import HEALTH


class SdnTactics(Tactics):
    about = (
        "Every action is an attack on an enemy who can be hit, and every Villainous result is accepted. Players "
        "attack the weakest, and NPCs anyone. Of traits and powers, only the numbers on the sheet count, and "
        "complications change nothing."
    )

    def action(self, actor: Combatant) -> Events | None:
        def can_be_hit(enemy: Combatant) -> bool:
            if (target := attacks.base_target(self.context.state, actor, enemy)) is None or HEALTH not in enemy.meters:
                raise Refusal(f"A forecast needs {actor.name}'s Combat, and {enemy.name}'s Defence and Health.")
            return tables.can_succeed(target)

        targets = list(filter(can_be_hit, self.enemies[actor.side]))
        return actions.act(self.context, actor, ATTACK, self.victim(actor, targets, HEALTH), {}) if targets else None


TACTICS = SdnTactics
