"""Roll tables as the lines `dice`, `band`, `dc` and `tie`. They are typed, stored and shared in this one form."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from rollkeeper.core.common import names, notation
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.ruleset.words import Words, quote, straighten
from rollkeeper.systems.dicemaster.bands import LARGEST, OWN, Against, Amount, Band, Span, Table, Tables

MOST_ROLLS, MOST_BANDS, MOST_TIES, MOST_LINES = 30, 100, 200, 4000
LONGEST_NAME, LONGEST_SAYING = 40, 200
UNTIED = "none"
USAGES = {
    "dice": "dice ROLL DICE [against=dc|roll]",
    "band": 'band ROLL RANGE [target=AMOUNT] [self=AMOUNT] [counter=yes] [say="..."]',
    "dc": "dc N",
    "tie": "tie TRAIT ROLL",
}


def _options(words: Words, *keys: str) -> dict[str, str]:
    options = words.options()
    if strange := [key for key in options if key not in keys]:
        raise Refusal(names.unknown("key", strange[0], keys))
    return options


def _name(text: str, what: str) -> str:
    if not 1 <= len(name := names.fold(straighten(names.one_line(text)))) <= LONGEST_NAME:
        raise Refusal(f"The name of a {what} has 1 to {LONGEST_NAME} letters.")
    return name


def _defined(tables: Tables, word: str) -> Table:
    if not names.matches(word, list(tables.rolls)):
        advice = f"Define it first, as in `dice {quote(word[:LONGEST_NAME])} d20`."
        raise Refusal(f"{names.unknown('roll', word, list(tables.rolls))} {advice}")
    return tables.rolls[names.pick("roll", word, list(tables.rolls))]


def _dice(tables: Tables, words: Words) -> Tables:
    name, dice = _name(words.word("The roll's name"), "roll"), words.text("The dice notation")
    if name in ("initiative", UNTIED):
        raise Refusal(f'A roll cannot be called "{name}", which means something else here.')
    if name not in tables.rolls and len(tables.rolls) >= MOST_ROLLS:
        raise Refusal(f"There can be at most {MOST_ROLLS} rolls.")
    against: Against = ""
    if (given := _options(words, "against").get("against")) is not None:
        if names.fold(given) not in ("dc", "roll"):
            raise Refusal(f'against must be dc or roll, not "{given[:20]}".')
        against = "dc" if names.fold(given) == "dc" else "roll"
    table = Table(name, None if names.fold(dice) == OWN else notation.read(dice), against)
    return replace(tables, rolls={**tables.rolls, name: table})


def _band(tables: Tables, words: Words) -> Tables:
    table, span = _defined(tables, words.word("The roll's name")), Span.read(words.word("The range"))
    options = _options(words, "target", "self", "counter", "say")
    target, own = (Amount.read(options[key]) if key in options else None for key in ("target", "self"))
    if len(say := names.one_line(options.get("say", ""))) > LONGEST_SAYING:
        raise Refusal(f"A band can say at most {LONGEST_SAYING} letters.")
    if len(table.bands) >= MOST_BANDS:
        raise Refusal(f"A roll can have at most {MOST_BANDS} bands.")
    band = Band(span, target, own, names.yes_or_no("counter", options.get("counter", "no")), say)
    return replace(tables, rolls={**tables.rolls, table.name: replace(table, bands=(*table.bands, band))})


def _dc(tables: Tables, words: Words) -> Tables:
    return replace(tables, dc=words.number("The difficulty", -LARGEST, LARGEST))


def _tie(tables: Tables, words: Words) -> Tables:
    if len(words.rest) < 2:
        raise words.refuse("A trait and a roll are needed.")
    roll, trait = words.rest.pop(), _name(words.text("The trait"), "trait")
    if trait not in tables.ties and len(tables.ties) >= MOST_TIES:
        raise Refusal(f"At most {MOST_TIES} traits can be tied to rolls.")
    name = UNTIED if names.fold(roll) == UNTIED else _defined(tables, roll).name
    return replace(tables, ties={**tables.ties, trait: name})


CHANGES: dict[str, Callable[[Tables, Words], Tables]] = {"dice": _dice, "band": _band, "dc": _dc, "tie": _tie}


def with_line(tables: Tables, line: str) -> Tables:
    words = Words(straighten(line))
    if (word := names.fold(words.word("The first word"))) not in CHANGES:
        raise Refusal(f'A line begins with {names.listing(CHANGES, "or")}, not "{word[:20]}".')
    words.usage = USAGES[word]
    changed = CHANGES[word](tables, words)
    words.end()
    return changed


@lru_cache(maxsize=64)
def read(text: str) -> Tables:
    """Reads whole tables, or refuses with the line and the cause."""
    tables, lines = Tables(), text.splitlines()
    if len(lines) > MOST_LINES:
        raise Refusal(f"Roll tables have at most {MOST_LINES} lines, and these have {len(lines)}.")
    for number, line in enumerate(map(str.strip, lines), 1):
        try:
            if line and not line.startswith("#"):
                tables = with_line(tables, line)
        except Refusal as refusal:
            raise Refusal(f"Line {number} of the roll tables, `{line[:60]}`: {refusal}") from refusal
    return tables


def _band_line(name: str, band: Band) -> str:
    values = {"target": band.target, "self": band.own, "counter": "yes" if band.counter else "", "say": band.say}
    keys = (f"{key}={quote(str(value))}" for key, value in values.items() if value)
    return " ".join(("band", quote(name), str(band.span), *keys))


@lru_cache(maxsize=64)
def of_table(table: Table) -> str:
    against = f" against={table.against}" if table.against else ""
    head = f"dice {quote(table.name)} {dice_word(table)}{against}"
    return "\n".join([head, *(_band_line(table.name, band) for band in table.bands)])


def dice_word(table: Table) -> str:
    if table.dice is None:
        return OWN
    return str(table.dice).removeprefix("1") if table.dice.count == 1 else str(table.dice)


def write(tables: Tables) -> str:
    lines = [of_table(table) for table in tables.rolls.values()]
    if tables.dc is not None:
        lines.append(f"dc {tables.dc}")
    return "\n".join([*lines, *(f"tie {quote(trait)} {quote(roll)}" for trait, roll in tables.ties.items())])
