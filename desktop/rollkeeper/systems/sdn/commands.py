"""SDN's own commands, and the offers that put them a click away."""

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.events import Logged, RollSet
from rollkeeper.core.model.state import State
from rollkeeper.core.play import actions as turn_actions
from rollkeeper.core.ruleset.display import Field, Offer
from rollkeeper.core.ruleset.system import Context, Events, Verb
from rollkeeper.core.ruleset.words import Words, quote
from rollkeeper.systems.sdn import actions, attacks, complications, declining, rolls, tables, wounds
from rollkeeper.systems.sdn.complications import Complication

_NOTE = Field("note", "What goes wrong")
_LONGEST_LABEL = 18


def _value(words: Words, key: str) -> str:
    """The remaining words, or `key=` as the window gives it."""
    options = words.options()
    given = words.text(key) if words.rest else options.pop(key, "")
    if options:
        raise words.refuse(f"{next(iter(options))}= does not belong here.")
    return given


def _complication(context: Context, words: Words) -> Complication:
    """By its number, or else the newest."""
    is_numbered = bool(words.rest) and names.is_number(words.rest[0].removeprefix("#"))
    number = names.whole_number(words.rest.pop(0).removeprefix("#"), "The complication", 1) if is_numbered else None
    return complications.find(context.state, number)


def _spring(context: Context, words: Words) -> Events:
    yield from complications.spring(context.state, _complication(context, words), _value(words, _NOTE.key))


def _keep(context: Context, words: Words) -> Events:
    yield from complications.keep(_complication(context, words), _value(words, _NOTE.key))


def _waive(context: Context, words: Words) -> Events:
    everything = complications.pending(context.state) if words.flag("all") else []
    for each in everything or [_complication(context, words)]:
        yield from complications.waive(each)


def _decline(context: Context, words: Words) -> Events:
    yield from declining.decline(context, words.who(context.state) if words.rest else context.speaker)


def _modify(context: Context, words: Words) -> Events:
    state = context.state
    who = words.who(state, spare=1) if len(words.rest) > 1 else None
    modifier = rolls.read_modifier(_value(words, "by"))
    for exchange in state.stack:
        found = [(i, roll) for i, roll in enumerate(exchange.rolls) if rolls.is_check(roll) and who in (None, roll.who)]
        for index, roll in found:
            changed = rolls.modified(roll, modifier)
            yield RollSet(exchange.id, index, changed)
            yield Logged(f"{state.name(roll.who)} now rolls {rolls.describe(changed)}.", "note", (roll.who,))
        if found:
            return
    raise Refusal("No attack or check is open to modify. Give mod=N with the action.")


def _move(context: Context, words: Words) -> Events:
    band = _value(words, "band")
    yield from actions.move(
        context, turn_actions.actor(context), names.pick("band", band, tables.BANDS) if band else None
    )


def _damage(context: Context, words: Words) -> Events:
    combatant = context.state.combatants[words.who(context.state, spare=int(len(words.rest) > 1))]
    amount = names.whole_number(_value(words, "amount"), "The damage", 1, wounds.LARGEST_AMOUNT)
    yield from wounds.harm(context, combatant, amount)


VERBS = (
    Verb("spring [N] [NOTE...]", "Springs a complication: the newest, or number N.", _spring),
    Verb("keep [N] [NOTE...]", "Keeps a complication for later, with a private note.", _keep),
    Verb("waive [N]", "Lets a complication go unused. `waive all` lets them all go.", _waive),
    Verb("decline [NAME]", "Turns down a Villainous result, which makes it a failure.", _decline, acts=True),
    Verb("mod [NAME] N", "Sets the modifier to T of the open attack or check.", _modify),
    Verb("move [BAND]", "Spends the turn's move.", _move, acts=True),
    Verb("damage NAME N", "Damage without an attack, as from a fall or a power.", _damage),
)


def _decline_offer(state: State, who: int) -> Offer:
    name = state.name(who)
    return Offer(f"{name} declines", "cancel", f"decline {quote(name)}", "A failure, with no complication.")


def _kept_offer(state: State, complication: Complication) -> Offer:
    label = f"#{complication.number} {complication.note or state.name(complication.who)}"
    label = label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1].rstrip()}…"
    tip = f"Spring this complication now.\n{complication.title(state)}"
    return Offer(label, "bomb", f"spring {complication.number}", tip)


def offers(state: State) -> list[Offer]:
    """While dice are owed the complications stand aside, to leave room for the roll."""
    found, asking = [], state.blocking
    waiting = [] if asking else complications.pending(state)
    if asking and any(rolls.is_check(roll) and roll.owed for roll in asking.rolls):
        tip = "It takes the place of any earlier modifier."
        found.append(Offer("Modify T…", "plus_minus_variant", "mod", tip, (Field("by", "Modifier to T"),)))
    if waiting and waiting[0].status == "new":
        newest = waiting.pop(0)
        tip = f"Complication {newest.title(state)}"
        found += [
            Offer("Spring it…", "bomb", f"spring {newest.number}", tip, (_NOTE,)),
            Offer("Keep it…", "archive_outline", f"keep {newest.number}", tip, (_NOTE,)),
        ]
    hit = declining.villainous_hit(state)
    able = [hit.data["cast"][0]] if hit and attacks.brings_complication(state, hit) else []
    able += [each.who for each in declining.villainous_checks(state)]
    found += [_decline_offer(state, who) for who in dict.fromkeys(able)]
    return found + [_kept_offer(state, each) for each in sorted(waiting, key=lambda each: not each.note)]


def personal_offers(combatant: Combatant) -> list[Offer]:
    name = quote(combatant.name)
    return [
        Offer("Move…", "run", f"{name}: move", "The Dispatcher judges reach.", (Field("band", "To", tables.BANDS),)),
        Offer("Take damage…", "heart_minus", f"damage {name}", "Without an attack.", (Field("amount", "Damage"),)),
    ]
