"""What the engine does for a part that a rule system leaves out. A system may call these from its own parts too."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NoReturn

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Exchange, Mode, Roll
from rollkeeper.core.model.events import Event
from rollkeeper.core.model.state import State


def no_events(*given: object) -> Iterator[Event]:
    return iter(())


def nothing(*given: object) -> None:
    return None


def not_an_attack(*given: object) -> NoReturn:
    raise Refusal("This is not an attack, so nobody can be hit or missed.")


def while_all_present(state: State, exchange: Exchange) -> Exchange | None:
    """Keeps an exchange open for as long as everyone who rolls in it is in the battle."""
    return exchange if all(roll.who in state.combatants for roll in exchange.rolls) else None


def keep_one_die(roll: Roll, mode: Mode) -> Roll | None:
    """Makes a roll with one die, or with two of which one is kept. Other kinds of roll cannot be changed so."""
    if roll.tally != "kept":
        return None
    count = 1 if mode == "normal" else 2
    dice = roll.dice if roll.result is None else (roll.result,)
    return replace(roll, mode=mode, count=count, dice=dice[:count], result=None)


def describe_dice(roll: Roll) -> str:
    dice = " + ".join(f"d{size}" for size in roll.sizes) or f"{roll.count if roll.count > 1 else ''}d{roll.sides}"
    return dice + {"normal": "", "advantage": " keep highest", "disadvantage": " keep lowest"}[roll.mode]
