"""What an SDN player rolls, from the same figures as in a battle."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.rolls import roll_call
from rollkeeper.core.ruleset.display import Field
from rollkeeper.core.ruleset.panel import OwnRoll, PanelRules, Settled, Tick
from rollkeeper.systems.sdn import attacks, checks, rolls, tables, wounds
from rollkeeper.systems.sdn.sheet import HEALTH, Stats, shown
from rollkeeper.systems.sdn.tables import COMBAT, MOBILITY, Damage, Result

_MODIFIERS = {f"T {tables.signed(by)}": by for by in (1, 2, -1, -2)}
_DECLINING, _INJURED = "Decline", "Injured"
_DICE, _ATTACK_DICE = Field("dice", "Both dice"), Field("dice", "Dice, damage die")
_DEFENCE, _TAKEN = Field("defence", "Their Defence"), Field("taken", "Damage taken")


def _stats(state: State, player: Combatant, ticked: frozenset[str]) -> Stats:
    stats = Stats.of(state, player)
    return replace(stats, injured=True) if _INJURED in ticked else stats


def _modifier(ticked: frozenset[str]) -> int:
    return sum(by for name, by in _MODIFIERS.items() if name in ticked)


class SdnPanel(PanelRules):
    def ticks(self, state: State, player: Combatant) -> Sequence[Tick]:
        found = [Tick(name, "A modifier from the Dispatcher, a trait or a power. Ticks add up.") for name in _MODIFIERS]
        found.append(Tick(_DECLINING, "A Villainous result counts as a failure, with no complication (SDN-6)."))
        if not player.meter(HEALTH).maximum:
            found.append(Tick(_INJURED, "With a maximum Health on your sheet, this follows by itself."))
        return found

    def in_battle(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        stats, found = _stats(state, player, ticked), []
        combat, damage = stats.score(COMBAT), stats.damage()
        if combat is not None and damage is not None:
            combat += _modifier(ticked)
            roll, note = (
                rolls.check(player.id, attacks.ATTACK, None),
                f"T is {combat} less their Defence. A hit does {damage}.",
            )
            settle = partial(_attack, player.name, combat, damage, _DECLINING in ticked)
            found += [
                OwnRoll("Attack", roll, note=note, asks=(_DEFENCE, _ATTACK_DICE), settle=settle),
                OwnRoll("Damage", Roll(0, attacks.DAMAGE, damage.sides), damage.flat, "Heroic doubles the die only."),
            ]
        note = f"Your Defence is {shown(stats.defence)}, and your move is {shown(stats.move)}."
        found.insert(1, OwnRoll("Defence", None, note=note, asks=(_TAKEN,), settle=partial(_hurt, player.name)))
        return [*found, OwnRoll("Initiative", Roll(player.id, "initiative", tables.SIDES), stats.score(MOBILITY) or 0)]

    def skills(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        stats, found = _stats(state, player, ticked), []
        why = [_INJURED] if stats.injured else []
        for name in tables.ATTRIBUTES:
            roll = rolls.check(0, roll_call.PURPOSE, stats.score(name), _modifier(ticked), why)
            settle = partial(_check, player.name, name, roll, _DECLINING in ticked)
            found.append(OwnRoll(name, roll, asks=(_DICE,), settle=settle))
        return found


def _rolled(roll: Roll, given: Mapping[str, str], damage: Damage | None = None) -> tuple[Roll, int | None]:
    roll, die = rolls.with_typed(roll, given[_DICE.key], damage)
    if roll.owed:
        raise Refusal("Type both dice, with a space between.")
    return roll, die


def _check(name: str, attribute: str, roll: Roll, declining: bool, given: Mapping[str, str]) -> Settled:
    roll, _ = _rolled(roll, given)
    result = rolls.result_of(roll)
    if declining and result is Result.VILLAINOUS:
        return Settled(f"{name} declines a Villainous result, and fails on {attribute} ({rolls.working(roll)}).", "bad")
    return Settled(checks.verdict(roll).sentence(name, attribute), result.mood if result else "plain")


def _attack(name: str, combat: int, damage: Damage, declining: bool, given: Mapping[str, str]) -> Settled:
    target = combat - names.whole_number(given[_DEFENCE.key], _DEFENCE.label, -99, 999)
    roll, die = _rolled(rolls.check(0, attacks.ATTACK, target), given, damage)
    result = tables.result_of(roll.dice, target)
    if declining and result is Result.VILLAINOUS:
        return Settled(f"{name} declines a Villainous result, and misses ({rolls.working(roll)}).", "bad")
    return Settled(attacks.sentence(name, roll, damage, die), result.mood)


def _hurt(name: str, given: Mapping[str, str]) -> Settled:
    amount = names.whole_number(given[_TAKEN.key], _TAKEN.label, 1, wounds.LARGEST_AMOUNT)
    return Settled(f"{name} takes {amount} damage.", "bad", {HEALTH: amount})
