"""How Wanderer is played in a forecast. Traits are judged by their effects, so a host's own are used too."""

from collections.abc import Sequence
from functools import cache
from random import Random

from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.ruleset.tactics import Tactics
from rollkeeper.systems.wanderer import actions, attacks, commands, odds, resisting, sheet, targeting
from rollkeeper.systems.wanderer.outcome import SIDES, outcome_of, row_for
from rollkeeper.systems.wanderer.tables import PLAIN_ATTACK, Trait

_CROWD = 4  # Rally or Enfeeble costs a turn, and gives each ally about a third of one.


def _is_low(combatant: Combatant) -> bool:
    hp = combatant.meters[sheet.HP]
    return 0 < 2 * hp.value <= hp.maximum


def _preference(trait: Trait) -> int:
    """Ranks an active trait. The lowest is tried first."""
    if trait.does("heal"):
        return 0 if trait.target == "downed-ally" else 2 if trait.targeted else 1
    if trait.does("attack") or trait.does("stun"):
        return 5 if trait.targeted else 4
    return 3


@cache
def _worth_rerolling(attack: int, defense: int, attack_width: int, defense_width: int, kind: str) -> int | None:
    """Returns the index of the losing roll, if a new die is more likely to help than not."""
    is_sweep = kind == attacks.SWEEP
    if outcome_of(row_for(attack, defense, attack_width, defense_width)).hits:
        helps = odds.improving(defense, attack, defense_width, attack_width, attacking=False, chains=not is_sweep)
        return 1 if helps > 0.5 else None
    helps = odds.improving(attack, defense, attack_width, defense_width, attacking=True)
    return 0 if ((SIDES - attack) / SIDES if is_sweep else helps) > 0.5 else None


class WandererTactics(Tactics):
    about = (
        "Each takes the first of these that is open to them: revive an ally; heal all when two are hurt; heal one "
        "at half HP or less; Rally or Enfeeble with four allies standing; Stealth, or Taunt for a friend, at 1 HP; "
        "Debilitate a lone enemy with four allies standing; Attack All on two or more; Assault; a plain attack. "
        "Players attack the weakest enemy, and NPCs anyone. Inspiration is spent on a miss, or on being hit, "
        "when a new die is more likely to help than not. A host's own summons, stun or stronger attack is used "
        "whenever it is ready."
    )

    def __init__(self, context: Context, luck: Random) -> None:
        super().__init__(context, luck)
        self._read_sheets()

    def meet_everyone(self) -> None:
        super().meet_everyone()
        self._read_sheets()

    def _read_sheets(self) -> None:
        state = self.context.state
        everyone = state.combatants.values()
        self._unspent = {c.id: sorted(sheet.build(state, c).actives.values(), key=_preference) for c in everyone}
        self._widths = {c.id: sheet.build(state, c).critical_width for c in everyone}
        self._inspired = {c.id for c in everyone if c.meter(sheet.INSPIRATION).value}

    def helps_allies(self, actor: Combatant) -> bool:
        unspent = self._unspent[actor.id]
        return bool(unspent) and "attack" not in unspent[0].kinds

    def action(self, actor: Combatant) -> Events | None:
        for trait in self._unspent[actor.id]:
            if not actor.meter(sheet.uses_of(trait.name)).value:
                self._unspent[actor.id] = [each for each in self._unspent[actor.id] if each is not trait]
            elif (trait.cooldown or trait.wind_up) and actions.hindrance(self.context.state, actor, trait):
                continue
            elif (choices := self._worth_it(actor, trait)) and (target := self._target(actor, trait, choices)):
                state = self.context.state
                reached = [target] if trait.targeted else list(targeting.legal(state, actor, trait, state.lineup()))
                return actions.take(self.context, actor, trait, targeting.within_limit(trait, [], reached))
        target = self._target(actor, PLAIN_ATTACK, self.enemies[actor.side])
        return actions.take(self.context, actor, PLAIN_ATTACK, [target]) if target else None

    def _target(self, actor: Combatant, trait: Trait, choices: Sequence[Combatant]) -> Combatant | None:
        state = self.context.state
        if trait.target == "self":
            return actor
        first = self.victim(actor, choices, sheet.HP)
        if (trait.hostile and not state.effects) or targeting.refusal(state, actor, trait, first) is None:
            return first
        legal = list(targeting.legal(state, actor, trait, choices))
        return self.victim(actor, legal, sheet.HP) if legal else None

    def _worth_it(self, actor: Combatant, trait: Trait) -> Sequence[Combatant]:
        """Lists those on whom the trait would be well used just now."""
        allies, enemies, kinds = self.allies[actor.side], self.enemies[actor.side], trait.kinds
        if "summon" in kinds or "stun" in kinds or trait.damage > 1:
            return enemies if trait.hostile else allies
        if "attack" in kinds:
            return enemies if trait.targeted or len(enemies) > 1 else ()
        if "heal" in kinds:
            if trait.target == "downed-ally":
                return [each for each in allies if not each.meters[sheet.HP].value]
            if trait.target != "allies":
                return list(filter(_is_low, allies if trait.targeted else [actor]))
            hurt = [each for each in allies if 0 < each.meters[sheet.HP].value < each.meters[sheet.HP].maximum]
            return hurt if len(hurt) > 1 else ()
        if any(effect.name == trait.name for effect in self.context.state.effects.values()):
            return ()
        standing = [each for each in allies if each.meters[sheet.HP].value]
        if "hide" in kinds:
            return [actor] if actor.meters[sheet.HP].value == 1 and len(standing) > 1 else ()
        if "taunt" in kinds:
            is_needed = not _is_low(actor) and any(
                each.meters[sheet.HP].value == 1 for each in standing if each is not actor
            )
            return [actor] if is_needed else ()
        if len(standing) < _CROWD or (trait.target == "enemy" and len(enemies) > 1):
            return ()
        return enemies if trait.hostile else standing

    def second_thought(self, exchange: Exchange) -> Events | None:
        if not self._inspired:
            return None
        if len(exchange.rolls) != 2 or exchange.kind not in attacks.KINDS:
            return self._resist_again(exchange) if exchange.kind == resisting.KIND else None
        attack, defense = exchange.rolls
        if attack.who not in self._inspired and defense.who not in self._inspired:
            return None
        widths = self._widths
        index = _worth_rerolling(attack.kept, defense.kept, widths[attack.who], widths[defense.who], exchange.kind)
        if index is None or (roll := exchange.rolls[index]).who not in self._inspired or roll.locked:
            return None
        return self._inspire(roll.who)

    def _resist_again(self, exchange: Exchange) -> Events | None:
        for roll in exchange.rolls:
            asked = resisting.Resistance.of(roll)
            is_likely = asked.difficulty - asked.rank <= SIDES // 2
            if is_likely and roll.who in self._inspired and not resisting.resists(roll):
                return self._inspire(roll.who)
        return None

    def _inspire(self, who: int) -> Events:
        loser = self.context.state.combatants[who]
        if loser.meters[sheet.INSPIRATION].value == 1:
            self._inspired.remove(loser.id)
        return commands.reroll(self.context, loser, self.context.roll_die(SIDES))


TACTICS = WandererTactics
