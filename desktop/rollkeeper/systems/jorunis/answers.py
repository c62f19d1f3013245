"""The host's answers for the charts, which the window keeps by their exact keys. No range is ever guessed."""

from rollkeeper.core.common import names
from rollkeeper.core.model.events import Logged
from rollkeeper.core.ruleset import kept_answers
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.jorunis import charts
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.tables import LOCATIONS, SIDES, is_on_a_limb
from rollkeeper.systems.jorunis.wounds import MOST_DICE, Injury

# The keys are stored, and are also what the host sees.
_NET, _AIM = "Net ", "Aim "

find = kept_answers.find


def attack_key(blow: Blow) -> str:
    return f"{_NET}{blow.net} on the {blow.chart} chart"


def location_key(blow: Blow) -> str:
    return f"{_AIM}{blow.aim}, roll {blow.location_die}"


def injury_key(blow: Blow) -> str:
    return f"{blow.location}, {blow.kind}, impact {blow.impact}"


def attack_row(answer: str) -> charts.AttackRow:
    if (word := names.fold(answer).strip()) in (charts.MISS, charts.HOLD):
        return charts.AttackRow(word, 0, "")
    dice = names.whole_number(word.removesuffix("d6").strip(), "The number of d6", 0, MOST_DICE)
    return charts.AttackRow(charts.HIT if dice else charts.MISS, dice, "")


def place(answer: str) -> tuple[str, str]:
    """Reads a location and any side, in either order."""
    side = next(filter(None, map(SIDES.find, answer.split())), "")
    location = LOCATIONS.pick(" ".join(word for word in answer.split() if not SIDES.find(word)))
    return location, side if is_on_a_limb(location) else ""


def written(injury: Injury) -> str:
    extra = f"IP{injury.extra_ip}" if injury.extra_ip else ""
    return f"{extra} {injury.written_codes}".strip() or "none"


def keep(context: Context, key: str, answer: str) -> Events:
    if context.live:
        yield kept_answers.change(context, key, answer)


def keep_attack(context: Context, blow: Blow, answer: str) -> Events:
    if blow.net is not None:  # A hit by the host's word has no net.
        yield from keep(context, attack_key(blow), answer)


def recalled(blow: Blow, key: str, answer: str) -> Logged:
    return Logged(f"{key}: {answer}, as you answered before.", "dice", blow.people, secret=True)


def correct(context: Context, key: str, text: str) -> Events:
    if key.startswith(_NET):
        row = attack_row(text)
        answer = f"{row.dice}d6" if row.dice else row.result
    elif key.startswith(_AIM):
        answer = " ".join(place(text)).strip()
    else:
        answer = written(Injury.read(text))
    yield kept_answers.change(context, key, answer)
    yield Logged(f"{key} is now {answer}.", secret=True)


def forget(context: Context, keys: list[str]) -> Events:
    for key in keys:
        yield kept_answers.change(context, key, None)
    yield Logged(f"Forgotten: {'; '.join(names.shortened(keys, 3))}.", secret=True)
