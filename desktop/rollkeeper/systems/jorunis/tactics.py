"""How Codex Jorunis is played in a forecast. A value that no sheet or chart holds is named, and never guessed."""

from random import Random

from rollkeeper.core.combatants import effects
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.rolls import dice
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.core.ruleset.tactics import Tactics
from rollkeeper.core.turns import initiative, phases
from rollkeeper.systems.jorunis import actions, answers, fighter, limbs, turns
from rollkeeper.systems.jorunis import blow as steps
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.gear import Weapon
from rollkeeper.systems.jorunis.tables import SIDES

_CHART_KEYS = {steps.CHART: answers.attack_key, steps.LOCATION: answers.location_key, steps.INJURY: answers.injury_key}


class JorunisTactics(Tactics):
    about = (
        "Everyone picks an opponent at random and stays with them, aims at the body with the weapon in hand, and makes "
        "their usual defence. Tactical Advantage is taken on those who still stand. Picking up a dropped weapon takes "
        "the round's attack. A limb's side is random. No modifiers, manoeuvres, holds or counterstrikes are used."
    )

    def __init__(self, context: Context, luck: Random) -> None:
        super().__init__(context, luck)
        state = context.state
        unknown = [each.name for each in state.combatants.values() if each.sheet["initiative"] is None]
        if unknown and not initiative.has_started(state) and phases.in_force(state) != phases.SIDES:
            whom = names.listing(names.shortened(unknown, 5))
            raise Refusal(f"A forecast needs the Initiative of {whom}. Fill that in on the sheet first.")

    def action(self, actor: Combatant) -> Events | None:
        state, own, enemies = self.context.state, Fighter(actor), self.enemies[actor.side]
        by_id = {each.id: each for each in enemies}
        target = by_id.get(actor.facts.get(fighter.ADVANTAGE, 0))
        has_attack = actor.meter(fighter.ATTACK).value > 0
        if target is None and enemies and (has_attack or fighter.SECOND_BLOW in actor.facts):
            target = by_id.get(actor.facts.get(turns.OPPONENT, 0)) or enemies[int(self._random() * len(enemies))]
        if target is None:
            return None
        if weapon := next((each for each in (own.ready, *own.weapons) if self._can_wound(own, each)), None):
            options = {} if weapon == own.ready else {"with": weapon.label}
            return actions.declare(self.context, actor, ATTACK, target, options)
        if has_attack and fighter.condition(state, actor.id, fighter.DISARMED):
            return self._pick_up(actor)
        blow = next(each for each in actions.BLOWS if not limbs.action_refusal(state, own, each))
        return actions.declare(self.context, actor, blow, target, {}) if has_attack else None

    def _can_wound(self, own: Fighter, weapon: Weapon) -> bool:
        state = self.context.state
        return not (weapon.effect or own.lacks(state, weapon) or limbs.attack_refusal(state, own, ATTACK, weapon))

    def _pick_up(self, actor: Combatant) -> Events:
        yield from actions.declare(self.context, actor, actions.OTHER, None, {})
        while dropped := fighter.condition(self.context.state, actor.id, fighter.DISARMED):
            yield from effects.end(self.context.state, dropped)

    def reaction(self, exchange: Exchange) -> Events | None:
        if exchange.complete:
            return None
        if exchange.kind in _CHART_KEYS:
            key = _CHART_KEYS[exchange.kind](Blow.of(exchange))
            raise Refusal(f'A forecast needs the result for "{key}". Load it under Your charts, in the battle menu.')
        if exchange.kind == steps.SIDE:  # This is the host's choice, and no value of a sheet or chart (JOR-4).
            return dice.answer(self.context, SIDES.all[int(self._random() * 2)], exchange.id)
        return None


TACTICS = JorunisTactics
