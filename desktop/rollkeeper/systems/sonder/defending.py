"""The defense roll, which the defender picks and may change until its dice come in."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Exchange, Roll
from rollkeeper.core.model.events import Logged, RollSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.sonder import rolls, sheet
from rollkeeper.systems.sonder.rolls import Step

BLOCK: Step = (1, "Shield Block")


def refusal(defender: Combatant, sub: str) -> str | None:
    legal = [pool.sub for pool in sheet.loadout(defender).defenses()]
    return None if sub in legal else f"Only the Enkindled or Faithful can defend with {sub}."


def roll(defender: Combatant, sub: str | None, steps: Sequence[Step] = ()) -> Roll:
    """With no choice made, the defense with the most expected successes."""
    loadout = sheet.loadout(defender)
    options = [pool.stepped(*steps) for pool in ([loadout.defense(sub)] if sub else loadout.defenses())]
    made = max(options, key=lambda pool: round(pool.expected, 9)).roll(defender.id, "defense")
    return replace(made, data={**made.data, "circumstances": [list(step) for step in steps]})


def circumstances(defense: Roll) -> list[Step]:
    return [(step, why) for step, why in defense.data["circumstances"]]


def open_roll(state: State, defender: Combatant) -> tuple[Exchange, int] | None:
    exchange = state.blocking
    for index, each in enumerate(exchange.rolls if exchange else ()):
        if (
            exchange
            and each.who == defender.id
            and "circumstances" in each.data
            and not each.dice
            and each.result is None
        ):
            return exchange, index
    return None


def switched(state: State, defense: Roll, sub: str) -> Roll | None:
    """The same defense made with another skill, if that is open to the defender."""
    defender = state.combatants[defense.who]
    if (
        refusal(defender, sub)
        or BLOCK in circumstances(defense)
        or sheet.loadout(defender).defense(sub).dice > rolls.LARGEST
    ):
        return None
    return rolls.as_the_host_left(defense, roll(defender, sub, circumstances(defense)))


def change(context: Context, defender: Combatant, sub: str, *steps: Step) -> Events:
    if (found := open_roll(context.state, defender)) is None:
        raise Refusal(f"{defender.name} has no defense still to roll.")
    exchange, index = found
    before = circumstances(exchange.rolls[index])
    yield from context.forbid(refusal(defender, sub))
    if BLOCK in before and sub != "Athletics":
        yield from context.forbid("Shield Block is rolled with Body + Athletics.")
    new = rolls.as_the_host_left(exchange.rolls[index], roll(defender, sub, [*before, *steps]))
    yield RollSet(exchange.id, index, new)
    yield Logged(f"{defender.name} defends with {rolls.describe(new)}.", "action", (defender.id,))
