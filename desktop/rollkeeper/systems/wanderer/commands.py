"""The `inspire` command, which spends Inspiration on a re-roll (W-7)."""

from rollkeeper.core.model.data import Combatant
from rollkeeper.core.rolls import rerolls
from rollkeeper.core.ruleset.display import Reroll
from rollkeeper.core.ruleset.system import Context, Events, Verb
from rollkeeper.core.ruleset.words import Words
from rollkeeper.systems.wanderer import sheet


def reroll_offer(combatant: Combatant) -> Reroll | None:
    meter = combatant.meter(sheet.INSPIRATION)
    return Reroll("Inspiration", meter.value) if meter.maximum else None


def reroll(context: Context, combatant: Combatant, die: int | None) -> Events:
    return rerolls.reroll(context, combatant.id, die, sheet.INSPIRATION, "Inspiration")


def _inspire(context: Context, words: Words) -> Events:
    who = words.who(context.state, spare=1)
    die = words.number("The new die") if words.rest or not context.live else None
    yield from reroll(context, context.state.combatants[who], die)


VERBS = (Verb("inspire NAME DIE", "Spends Inspiration on the roll just made; DIE is the new result.", _inspire),)
