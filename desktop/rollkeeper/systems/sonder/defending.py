"""The defense roll, which the defender picks and may change until its dice come in."""

from collections.abc import Sequence

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange, Roll
from rollkeeper.core.model.events import Logged, RollSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit import open_exchanges
from rollkeeper.systems.sonder import rolls, sheet
from rollkeeper.systems.sonder.loadout import DEFENSES
from rollkeeper.systems.sonder.rolls import Step

BLOCK: Step = (1, "Shield Block")


def refusal(defender: Combatant, sub: str) -> str | None:
    legal = [pool.sub for pool in sheet.loadout(defender).defenses()]
    return None if sub in legal else f"Only the Enkindled or Faithful can defend with {sub}."


def roll(defender: Combatant, sub: str | None, steps: Sequence[Step] = ()) -> Roll:
    """Makes the defense roll. With no choice made, it takes the one with the most expected successes."""
    loadout = sheet.loadout(defender)
    options = [pool.stepped(*steps) for pool in ([loadout.defense(sub)] if sub else loadout.defenses())]
    made = max(options, key=lambda pool: round(pool.expected, 9)).roll(defender.id, "defense")
    return rolls.changed(made, circumstances=[list(step) for step in steps])


def limited(defender: Combatant, main: str, sub: str, steps: Sequence[Step] = ()) -> Roll:
    """Makes the one defense that an ability leaves."""
    made = sheet.loadout(defender).defense(sub, main).stepped(*steps).roll(defender.id, "defense")
    return rolls.changed(made, circumstances=[list(step) for step in steps], only=True)


def limit_refusal(defense: Roll, sub: str) -> str | None:
    pool = rolls.PoolData.of(defense)
    is_barred = pool.only and (pool.main, pool.sub) != (DEFENSES[sub], sub)
    return f"The only defense against this is {pool.main} + {pool.sub}." if is_barred else None


def with_steps(defender: Combatant, old: Roll, steps: Sequence[Step]) -> Roll:
    """Makes the same defense under other circumstances."""
    pool = rolls.PoolData.of(old)
    new = limited(defender, pool.main, pool.sub, steps) if pool.only else roll(defender, pool.sub, steps)
    return rolls.as_the_host_left(old, new)


def circumstances(defense: Roll) -> list[Step]:
    return [(step, why) for step, why in rolls.PoolData.of(defense).circumstances or ()]


def open_roll(state: State, defender: Combatant) -> tuple[Exchange, int] | None:
    for exchange in open_exchanges.in_play(state):
        for index, each in enumerate(exchange.rolls):
            is_own_defense = each.who == defender.id and each.pool and rolls.PoolData.of(each).circumstances is not None
            if is_own_defense and not each.dice and each.result is None:
                return exchange, index
    return None


def switched(state: State, defense: Roll, sub: str) -> Roll | None:
    """Returns the same defense made with another skill, if that is open to the defender."""
    defender = state.combatants[defense.who]
    is_too_large = sheet.loadout(defender).defense(sub).dice > rolls.LARGEST
    if refusal(defender, sub) or BLOCK in circumstances(defense) or is_too_large or rolls.PoolData.of(defense).only:
        return None
    return rolls.as_the_host_left(defense, roll(defender, sub, circumstances(defense)))


def change(context: Context, defender: Combatant, sub: str, *steps: Step) -> Events:
    if (found := open_roll(context.state, defender)) is None:
        raise Refusal(f"{defender.name} has no defense still to roll.")
    exchange, index = found
    before = circumstances(exchange.rolls[index])
    old = exchange.rolls[index]
    barred = limit_refusal(old, sub)
    yield from context.forbid(barred if rolls.PoolData.of(old).only else refusal(defender, sub))
    if BLOCK in before and sub != "Athletics":
        yield from context.forbid("Shield Block is rolled with Body + Athletics.")
    if rolls.PoolData.of(old).only and not barred:
        new = with_steps(defender, old, [*before, *steps])
    else:
        new = rolls.as_the_host_left(old, roll(defender, sub, [*before, *steps]))
    yield RollSet(exchange.id, index, new)
    yield Logged(f"{defender.mention} defends with {rolls.describe(new)}.", "action", (defender.id,))
