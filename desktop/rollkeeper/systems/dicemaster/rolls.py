"""How dice are asked for and added up, and what becomes of the bonus on a line from DiceMaster."""

from dataclasses import dataclass, replace
from typing import Any

from rollkeeper.core.common.notation import Notation
from rollkeeper.core.model.data import ChatDie, Roll
from rollkeeper.core.model.events import Declared, Logged, RollSet
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.play import declarations
from rollkeeper.core.ruleset import defaults
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.dicemaster import tables

# A table's dice are rolled in these kinds of exchange. The phase table shows a kind as it is spelt.
TABLE_ROLL, COUNTER = TABLE_KINDS = "roll", "counterattack"


@dataclass
class Added(Payload):
    modifier: int = 0  # It is part of the dice, as in 1d20+2.
    skill: int = 0
    extra: int = 0
    table: str | None = None  # The dice of an amount name the roll that called for them.

    @property
    def whole(self) -> int:
        return self.modifier + self.skill + self.extra


def make(who: int, purpose: str, dice: Notation, added: Added | None = None, why: tuple[str, ...] = ()) -> Roll:
    data = replace(added or Added(), modifier=dice.bonus).stored()
    return Roll(who, purpose, dice.sides, dice.count, why=why, data=data, tally="kept" if dice.count == 1 else "sum")


def as_notation(roll: Roll) -> Notation:
    return Notation(roll.count, roll.sides, Added.of(roll).whole)


def total(roll: Roll) -> int:
    return (roll.kept or 0) + Added.of(roll).whole


def working(roll: Roll) -> str:
    bonus = Added.of(roll).whole
    return f"{roll.kept} {'+' if bonus > 0 else '−'} {abs(bonus)} = {total(roll)}" if bonus else str(roll.kept)


def describe(roll: Roll) -> str:
    dice, space, keeping = defaults.describe_dice(roll).partition(" ")
    bonus = Added.of(roll).whole
    return f"{dice}{f'{bonus:+}' if bonus else ''}{space}{keeping}"


def chat_command(roll: Roll) -> str | None:
    """Several dice are quicker with the add-on's command than with /roll. The panel's rolls have no data."""
    return as_notation(roll).command if roll.tally == "sum" and roll.data and not roll.dice else None


def report(roll: Roll) -> dict[str, Any]:
    added = Added.of(roll)
    found = {"dice": roll.count, "sides": roll.sides, "bonus": added.whole}
    return found if added.table is None else {**found, "for": added.table, "amount": roll.purpose}


def luck(roll: Roll) -> tuple[float, float] | None:
    """Scales a table's roll to a d20, so that people with different dice can be compared."""
    if roll.kept is None or roll.mode != "normal" or not roll.data or Added.of(roll).table is not None:
        return None
    return 1 + 19 * (roll.kept - roll.count) / (roll.count * (roll.sides - 1)), 10.5


def take_bonus(context: Context, exchange_id: int, index: int, die: ChatDie) -> Events:
    """Counts the bonus that DiceMaster showed in chat in place of the sheet's (DM-3)."""
    state = context.state
    exchange = state.exchanges[exchange_id]
    if exchange.kind not in TABLE_KINDS or die.bonus is None or not tables.is_default(state.rules, tables.BONUS):
        return
    roll = exchange.rolls[index]
    added = Added.of(roll)
    # Bare dice say nothing about the skill that the host has named.
    if die.bonus == added.whole or (not die.skill and die.bonus in (0, added.modifier)):
        return
    extra = die.bonus - added.modifier - added.skill
    changed = replace(replace(added, extra=extra).into(roll), why=(f"{die.skill[:40] or 'the bonus'} from chat",))
    yield RollSet(exchange_id, index, changed)
    text = f"DiceMaster's {die.bonus:+} counts for {state.mention(roll.who)}, in place of {added.whole:+}."
    yield Logged(text, "dice", (roll.who,))
    # The bonus stays with the dice if the action is aimed at someone else.
    if (behind := declarations.behind(state, exchange)) and behind[0] == roll.who and index == 0:
        noted = replace(behind[1], options={**behind[1].options, "bonus": str(extra)})
        yield Declared(roll.who, tuple(noted if d is behind[1] else d for d in state.declarations[roll.who]))
