"""How Sonder is played in a forecast."""

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.ruleset.system import ATTACK, Events
from rollkeeper.core.ruleset.tactics import Tactics
from rollkeeper.systems.sonder import actions, attacks, conditions, defending, distances, legality, sheet
from rollkeeper.systems.sonder.tables import UNIVERSAL, Ability

_BLOCK, _SWIFT, _INSPIRE = (UNIVERSAL[name] for name in ("Shield Block", "Swift Strike", "Inspiration"))


class SonderTactics(Tactics):
    about = (
        "Everyone is in reach of everyone. Each attacks with their largest legal pool, adds a Swift Strike with two "
        "weapons or dual wielded hands, and uses Shield Block when it improves their defense. One with Charisma or "
        "Performance inspires an ally whenever they can. Players attack the weakest enemy, and NPCs anyone. "
        "No other ability is used."
    )

    def _can(self, actor: Combatant, ability: Ability) -> bool:
        return not (legality.cost_refusal(actor, ability) or legality.refusal(self.context.state, actor, ability))

    def _act(self, actor: Combatant, name: str, target: Combatant, options: dict[str, str]) -> Events:
        yield from distances.forget(self.context.state, actor)  # Everyone is in reach of everyone.
        yield from actions.act(self.context, actor, name, target, options)

    def helps_allies(self, actor: Combatant) -> bool:
        return bool(sheet.loadout(actor).inspires)

    def action(self, actor: Combatant) -> Events | None:
        loadout, context = sheet.loadout(actor), self.context
        if loadout.is_unknown:
            raise Refusal(f"{actor.name} has no skills, so there is nothing to forecast. Fill in the sheet first.")
        if loadout.inspires and self._can(actor, _INSPIRE):
            others = (each for each in self.allies[actor.side] if each is not actor and not sheet.is_down(each))
            for ally in others:
                if not conditions.find(context.state, ally, conditions.INSPIRED):
                    return self._act(actor, _INSPIRE.name, ally, {})
        options = {"with": loadout.best_strike.pool.sub} if loadout.best_strike != loadout.strike() else {}
        return self._act(actor, ATTACK, self.victim(actor, self.enemies[actor.side], sheet.HP), options)

    def follow_up(self, actor: Combatant) -> Events | None:
        if not (sheet.SWIFT in actor.facts and self._can(actor, _SWIFT)):
            return None
        return self._act(actor, _SWIFT.name, self.victim(actor, self.enemies[actor.side], sheet.HP), {})

    def reaction(self, exchange: Exchange) -> Events | None:
        if exchange.kind != attacks.STRIKE or len(exchange.rolls) < 2:
            return None
        defender = self.context.state.combatants[exchange.rolls[1].who]
        loadout = sheet.loadout(defender)
        if not (loadout.shield and self._can(defender, _BLOCK)):
            return None
        is_better = loadout.defense("Athletics").stepped(defending.BLOCK).expected > loadout.best_defense.expected
        return actions.react(self.context, defender, _BLOCK.name, None, {}) if is_better else None


TACTICS = SonderTactics
