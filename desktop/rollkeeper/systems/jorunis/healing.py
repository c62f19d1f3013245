"""The host's commands for wounds, healing and XP. Each takes its values as words, or as keys from the window."""

from dataclasses import dataclass
from typing import Any

from rollkeeper.core.combatants import health, meters
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Exchange, Question
from rollkeeper.core.model.events import ExchangeSet, Logged
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.model.state import State
from rollkeeper.core.play import exchanges
from rollkeeper.core.ruleset.system import Context, Events, Verb
from rollkeeper.core.ruleset.words import Words
from rollkeeper.core.turns import whose_turn
from rollkeeper.systems.jorunis import fighter, injuries, wounds
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.gear import LARGEST
from rollkeeper.systems.jorunis.tables import LOCATIONS, SIDES, SINGULAR, is_on_a_limb
from rollkeeper.systems.jorunis.wounds import Injury, Wound

REST = "rest"
_FIGURES = {"ip": "IP", "bleed": "Bleeding", "rate": "The Healing Rate", "points": "Healing Points"}


@dataclass
class _Rest(Payload):
    days: int
    whom: list[int]
    asked: list[list[Any]]  # Each question is about one combatant's id and the key of a wound.


def keys(words: Words, *allowed: str) -> dict[str, str]:
    options = words.options()
    if strange := [key for key in options if key not in allowed]:
        raise words.refuse(names.unknown("key", strange[0], allowed))
    return options


def named(context: Context, words: Words, spare: int = 0) -> Fighter:
    return Fighter.at(context.state, words.who(context.state, spare))


def _count(text: str, what: str) -> int:
    return names.whole_number(text, what, 0, LARGEST)


def _wound(context: Context, words: Words) -> Events:
    own, given = named(context, words), keys(words, "location", "side", "ip", "effects", "serious")
    if words.rest and (side := SIDES.find(words.rest[0])):
        given["side"], words.rest = side, words.rest[1:]
    if "location" not in given:
        spelt = [words.word("The location")]
        while words.rest and not names.is_number(words.rest[0]):
            spelt.append(words.word("The location"))
        given["location"] = " ".join(spelt)
    location, side = LOCATIONS.pick(given["location"]), SIDES.pick(given["side"]) if "side" in given else ""
    if is_on_a_limb(location) and not side:
        raise words.refuse(f"Say which side: left or right {location.lower()}.")
    ip = _count(given["ip"] if "ip" in given else words.word("The IP"), "IP")
    injury = Injury.read(words.text("The effects") if words.rest else given.get("effects", ""))
    blow = Blow(context.state.next_id, None, own.id, f"{own.name} is wounded", location=location, side=side, ip=ip)
    yield from injuries.wound(context, blow, injury, serious=names.yes_or_no("serious", given.get("serious", "no")))


def _which(own: Fighter, word: str) -> str:
    """Finds a wound's key by its number in the list, or by its place."""
    if not own.wounds:
        raise Refusal(f"{own.name} has no wounds.")
    listed = list(own.wounds)
    if not word and len(listed) == 1:
        return listed[0]
    if names.is_number(number := word.partition(".")[0]):
        return listed[names.whole_number(number, "The wound's number", 1, len(listed)) - 1]
    found = [key for key, w in own.wounds.items() if names.matches(word, [w.place, w.location, SINGULAR[w.location]])]
    if len(found) == 1:
        return found[0]
    raise Refusal(f"Say which wound, by its number: {names.listing(numbered(own), 'or')}.")


def numbered(own: Fighter) -> list[str]:
    return [f"{number}. {wound.place}" for number, wound in enumerate(own.wounds.values(), 1)]


def _treat(context: Context, words: Words) -> Events:
    own, given = named(context, words), keys(words, "wound", "heal", "serious", "severed", *_FIGURES)
    key = _which(own, words.text("The wound") if words.rest else given.pop("wound", ""))
    if not given:
        raise words.refuse("Say what changes: rate=, points=, heal=, ip=, bleed=, serious= or severed=.")
    changes: dict[str, object] = {name: _count(given[name], what) for name, what in _FIGURES.items() if name in given}
    changes |= {flag: names.yes_or_no(flag, given[flag]) for flag in ("serious", "severed") if flag in given}
    changed = own.wounds[key].model_copy(update=changes)
    new = changed.eased(_count(given["heal"], "The IP to heal")) if "heal" in given else changed
    yield from own.change_wounds({key: new})
    text = f"{own.mention}'s wound is now {new}." if new else f"{own.mention}'s wound has healed: {changed.place}."
    yield Logged(text, "note", (own.id,))
    if new and new.bleed and not own.combatant.meter(fighter.BLOOD).maximum:
        blow = Blow(context.state.next_id, None, own.id, f"{own.name} bleeds", location=new.location)
        yield from injuries.start_effects(context, blow)


def _staunch(context: Context, words: Words) -> Events:
    own = named(context, words)
    if not own.bleeding:
        raise Refusal(f"{own.name} is not bleeding.")
    open_ones = {key: wound for key, wound in own.wounds.items() if wound.bleed}
    yield from own.change_wounds({key: wound.model_copy(update={"bleed": 0}) for key, wound in open_ones.items()})
    yield Logged(f"{own.mention}'s bleeding is stopped.", "note", (own.id,))


def _wake(context: Context, words: Words) -> Events:
    own = named(context, words)
    if not own.is_down:
        raise Refusal(f"{own.name} is not down.")
    yield from context.forbid(f"{own.name} is dead." if own.is_dead else None)
    yield from own.forget(fighter.FAINTED, fighter.DEAD)
    yield from meters.change(own.combatant, fighter.BLOOD, int(own.is_dead))
    yield Logged(f"{own.mention} comes round.", "note", (own.id,))


def _fell(context: Context, words: Words) -> Events:
    own = named(context, words)
    fact = words.choice("state", (fighter.FAINTED, fighter.DEAD)) if words.rest else fighter.FAINTED
    if own.is_dead or fact in own.combatant.facts:
        raise Refusal(f"{own.name} is down already.")
    yield from own.set_flag(fact)
    yield health.told(context, own.combatant)


def _fight_refusal(context: Context, what: str) -> str | None:
    if context.state.is_under_way and whose_turn.winner(context.state, context.system) is None:
        return f"{what} only once all fighting is over. `battle wounded` ends the fight and keeps the wounds."
    return None


def _rest(context: Context, words: Words) -> Events:
    state, given = context.state, keys(words, "days")
    days = words.word("The days") if words.rest and names.is_number(words.rest[0]) else given.get("days", "1")
    count = names.whole_number(days, "The days", 1, LARGEST)
    whom = words.whom(state) if words.rest else [each.id for each in state.lineup() if each.is_player]
    resting = [own for own in (Fighter.at(state, who) for who in whom) if own.wounds and not own.is_dead]
    if not resting:
        raise Refusal("None of them has a wound to heal.")
    yield from exchanges.move_on(context)
    yield from context.forbid(_fight_refusal(context, "Rest comes"))
    for own in resting:
        yield from context.forbid(f"{own.name} is still bleeding. `staunch` stops it." if own.bleeding else None)
    waiting = [(own, key, wound) for own in resting for key, wound in own.wounds.items() if wound.awaits_points]
    data = _Rest(count, [own.id for own in resting], [[own.id, key] for own, key, _ in waiting]).stored()
    if not waiting:
        yield from pass_days(context, Exchange(0, REST, data=data))
        return
    questions = tuple(
        Question(f"{own.name}, {wound.place.lower()}, Healing Rate {wound.rate}: how many Healing Points?", "number")
        for own, _, wound in waiting
    )
    yield ExchangeSet(Exchange(state.next_id, REST, questions=questions, data=data))
    yield Logged("A day of rest sets the Healing Points of each treated wound.", "action")


def _points(exchange: Exchange) -> dict[tuple[int, str], int]:
    answered = zip(_Rest.of(exchange).asked, exchange.questions, strict=True)
    return {(who, key): _count(q.answer, "Healing Points") for (who, key), q in answered if q.answer is not None}


def review(state: State, exchange: Exchange) -> Exchange | None:
    _points(exchange)  # This refuses a bad answer as it is given.
    return exchange if all(who in state.combatants for who in _Rest.of(exchange).whom) else None


def pass_days(context: Context, exchange: Exchange) -> Events:
    points, days = _points(exchange), _Rest.of(exchange).days
    for own in [Fighter.at(context.state, who) for who in _Rest.of(exchange).whom]:
        before = {
            key: wound.model_copy(update={"points": points.get((own.id, key), wound.points)})
            for key, wound in own.wounds.items()
        }
        after = {key: wound.rested(days) for key, wound in before.items()}
        yield from own.change_wounds(after)
        news = "".join(f" {wound.place}: {_progress(wound, after[key])}." for key, wound in before.items())
        yield Logged(f"{own.mention} rests for {names.counted(days, 'day')}.{news}", "result", (own.id,))


def _progress(old: Wound, new: Wound | None) -> str:
    if new is None:
        return "healed"
    return f"{old.ip} IP, untreated" if old.rate is None and old.points is None else f"{old.ip} to {new.ip} IP"


def _flesh_wound(context: Context, words: Words) -> Events:
    own = named(context, words)
    serious = {key: wound for key, wound in own.wounds.items() if wound.serious}
    reason = wounds.flesh_wound_refusal(own.name, own.xp, serious.values())
    if not serious:
        raise Refusal(reason)
    yield from context.forbid(f"{own.name} is dead." if own.is_dead else None)
    yield from context.forbid(_fight_refusal(context, "The Flesh Wound rule applies"))
    yield from context.forbid(reason)
    paid = min(own.xp, wounds.FLESH_WOUND_XP)
    yield from own.change_xp(-paid)
    yield from own.change_wounds(dict.fromkeys(serious))  # JOR-12
    cleared = names.listing(wound.place.lower() for wound in serious.values())
    yield Logged(f"{own.mention} spends {paid} XP: only a flesh wound after all ({cleared}).", "result", (own.id,))


def _xp(context: Context, words: Words) -> Events:
    given = keys(words, "award")
    if not (given or len(words.rest) > 1):
        raise words.refuse("A name and a number are needed.")
    by = names.whole_number(given["award"] if given else words.rest.pop(), "The XP", -LARGEST, LARGEST)
    for own in [Fighter.at(context.state, who) for who in words.whom(context.state)]:
        had = own.xp
        yield from own.change_xp(by)
        text = f"{own.mention} {'loses' if by < 0 else 'earns'} {abs(own.xp - had)} XP, and has {own.xp}."
        yield Logged(text, "note", (own.id,))


VERBS = (
    Verb("wound NAME LOCATION IP", "A wound from any cause: `wound Aria left hand 6 E3 B1`.", _wound),
    Verb("treat NAME WOUND key=value...", "Keys: rate=, points=, heal=, ip=, bleed=, serious=, severed=.", _treat),
    Verb("staunch NAME", "Stops all their bleeding.", _staunch),
    Verb("wake NAME", "Brings round someone who has fainted.", _wake),
    Verb("fell NAME fainted|dead", "The host's word that someone is out of the fight.", _fell),
    Verb("rest [DAYS] [NAME...]", "Days of rest, by default one for the party. Treated wounds heal.", _rest),
    Verb("fleshwound NAME", "Spends 3 XP to clear every serious wound, once the fighting is over.", _flesh_wound),
    Verb("xp NAME... N", "Awards XP, or with -N takes it away.", _xp),
)
