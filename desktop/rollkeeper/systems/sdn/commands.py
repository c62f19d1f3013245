"""SDN's own commands."""

from dataclasses import replace

from rollkeeper.core.combatants import meters
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.events import Logged, RollSet
from rollkeeper.core.play import actions as turn_actions
from rollkeeper.core.ruleset.system import Context, Events, Verb
from rollkeeper.core.ruleset.words import Words
from rollkeeper.systems.sdn import actions, complications, declining, rolls, sheet, tables, wounds
from rollkeeper.systems.sdn.complications import Complication


def _value(words: Words, key: str) -> str:
    """Reads the remaining words, or `key=` as the window gives it."""
    options = words.options()
    given = words.text(key) if words.rest else options.pop(key, "")
    if options:
        raise words.refuse(f"{next(iter(options))}= does not belong here.")
    return given


def _complication(context: Context, words: Words) -> Complication:
    """Finds the complication whose number is given, or else the newest."""
    is_numbered = bool(words.rest) and names.is_number(words.rest[0].removeprefix("#"))
    number = names.whole_number(words.rest.pop(0).removeprefix("#"), "The complication", 1) if is_numbered else None
    return complications.find(context.state, number)


def _spring(context: Context, words: Words) -> Events:
    yield from complications.spring(context.state, _complication(context, words), _value(words, "note"))


def _keep(context: Context, words: Words) -> Events:
    yield from complications.keep(_complication(context, words), _value(words, "note"))


def _waive(context: Context, words: Words) -> Events:
    everything = complications.pending(context.state) if words.flag("all") else []
    for each in everything or [_complication(context, words)]:
        yield from complications.waive(each)


def _decline(context: Context, words: Words) -> Events:
    yield from declining.decline(context, words.who(context.state) if words.rest else context.speaker or context.member)


def _modify(context: Context, words: Words) -> Events:
    state = context.state
    who = words.who(state, spare=1) if len(words.rest) > 1 else None
    modifier = rolls.read_modifier(_value(words, "by"))
    for exchange in state.stack:
        found = [(i, roll) for i, roll in enumerate(exchange.rolls) if rolls.is_check(roll) and who in (None, roll.who)]
        for index, roll in found:
            changed = replace(rolls.Check.of(roll), modifier=modifier).into(roll)
            yield RollSet(exchange.id, index, changed)
            yield Logged(f"{state.mention(roll.who)} now rolls {rolls.describe(changed)}.", "note", (roll.who,))
        if found:
            return
    raise Refusal("No attack or check is open to modify. Give mod=N with the action.")


def _move(context: Context, words: Words) -> Events:
    """Spends the move. There is no map, so the Dispatcher judges what it reaches (SDN-11)."""
    state, given, actor = context.state, _value(words, "band"), turn_actions.actor(context)
    band = names.pick("band", given, tables.BANDS) if given else None
    farthest = sheet.Stats.of(state, actor).move
    yield from context.forbid(actions.down_refusal(actor))
    if band and farthest and tables.BANDS.index(band) > tables.BANDS.index(farthest):
        yield from context.forbid(f"{actor.name} can move as far as {farthest}, not {band}.")
    if actor.id in state.acting:
        yield from context.forbid(None if actor.meter(sheet.MOVE).value else f"{actor.name} has moved this turn.")
        yield from meters.change(actor, sheet.MOVE, -1)
    how_far = f" to {band} range" if band else f" up to {farthest} range" if farthest else ""
    yield Logged(f"{actor.mention} moves{how_far}.", "action", (actor.id,))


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
