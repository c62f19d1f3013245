"""Asks for a value that a sheet lacks when play first needs it, and then writes it into the sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.model import wording
from rollkeeper.core.model.data import Combatant, Exchange, Question
from rollkeeper.core.model.events import ExchangeSet, Logged
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit.missing_values import MissingValues
from rollkeeper.systems.sentius import weapons
from rollkeeper.systems.sentius.character import ENTRIES
from rollkeeper.systems.sentius.payloads import Paused
from rollkeeper.systems.sentius.sheet import amend_sheet, read_sheet
from rollkeeper.systems.sentius.tables import RANKS, SKILLS

KIND, WEAPON, UNARMED = "missing", "weapons", "unarmed"
Gap = tuple[int, str]  # It holds a combatant's id, and the key that `set` takes for the value.


class Unknown(Exception):
    """Stops an action before it has changed anything, so that it can be begun again with the answer."""

    def __init__(self, gaps: Sequence[Gap]) -> None:
        self.gaps = gaps


def lacks(combatant: Combatant, key: str) -> bool:
    own = read_sheet(combatant.sheet)
    return key not in own.skills if key in SKILLS else getattr(own, key) in (None, [])


def require(combatant: Combatant, *keys: str) -> None:
    if gaps := [(combatant.id, key) for key in keys if lacks(combatant, key)]:
        raise Unknown(gaps)


def _question(state: State, gap: Gap) -> Question:
    name, key = state.name(gap[0]), gap[1]
    if key == WEAPON:
        return Question(f"What does {name} attack with?", "choice", weapons.STOCK)
    if key in SKILLS:
        return Question(f"What is {name}'s rank in {key}?", "choice", RANKS)
    entry = ENTRIES[key]
    verb = "are" if key == UNARMED else "is"
    choices = tuple(map(entry.text, entry.allowed)) if entry.is_die else ()
    return Question(f"What {verb} {name}'s {entry.label}?", "choice" if choices else "number", choices)


def kind_of(each: Combatant) -> object:
    """Counts Raider 1 to Raider 4 as one kind of foe, so that one answer serves them all."""
    return each.id if each.is_player else (names.split_number(each.name)[0], each.side, each.sheet)


VALUES = MissingValues[Gap](
    key="gaps",
    gap=lambda who, key: (who, key),
    question=_question,
    fill=lambda combatant, gap, answer: amend_sheet(combatant.sheet, {gap[1]: answer}),
    lacks=lambda combatant, gap: lacks(combatant, gap[1]),
    kind=kind_of,
)


def pause(state: State, paused: Paused, *gaps: Gap) -> ExchangeSet:
    """Opens an exchange that asks for the values, and then goes on with the paused step."""
    return ExchangeSet(VALUES.ask(state, Exchange(state.next_id, KIND, data=paused.stored()), gaps))


def one_of_each_kind(combatants: Iterable[Combatant]) -> list[Combatant]:
    found: list[Combatant] = []
    for each in combatants:
        if kind_of(each) not in map(kind_of, found):
            found.append(each)
    return found


def remember(context: Context, exchange: Exchange) -> Events:
    """Writes the answers into the sheets, and says who else has taken them."""
    state, asked = context.state, VALUES.asked(exchange)
    answered = [gap for gap, question in asked if question.answer is not None]
    served = dict.fromkeys(each.id for gap in answered for each in VALUES.served(state, gap))
    # The answers are written from the last, because it is the last that serves those who were not asked.
    gaps = [gap for gap, _ in reversed(asked)]
    yield from VALUES.remember(context, replace(exchange, questions=exchange.questions[::-1], data={VALUES.key: gaps}))
    if others := tuple(who for who in served if who not in dict(answered)):
        yield Logged(f"The same goes for {wording.listing(map(state.mention, others))}.", "dice", others)
