"""The words for phases and for NPCs in numbers."""

from rollkeeper.core.combatants import records
from rollkeeper.core.play import phase_commands
from rollkeeper.core.ruleset.system import Context, Events, Verb
from rollkeeper.core.ruleset.words import Words


def _phases(context: Context, words: Words) -> Events:
    mode = words.word("The way of taking turns")
    yield from phase_commands.set_phases(context, mode, words.text("The side") if words.rest else "")


def _spread(context: Context, words: Words) -> Events:
    yield from phase_commands.spread(context, words.whom(context.state) if words.rest else ())


def _accept(context: Context, words: Words) -> Events:
    yield from phase_commands.accept(context, words.whom(context.state) if words.rest else ())


def _retarget(context: Context, words: Words) -> Events:
    who = words.who(context.state, spare=1)
    yield from phase_commands.retarget(context, who, words.members(context.state))


def _npc_dice(context: Context, words: Words) -> Events:
    yield from records.set_npc_dice(context, words.word("The setting"))


VERBS = (
    Verb("phases sides|neighbours|off [SIDE]", "Lets allies act together, or one at a time.", _phases, gives_way=True),
    Verb("spread [NAME...]", "Each NPC still to act attacks whoever has been attacked least.", _spread, gives_way=True),
    Verb("accept [NAME...]", "Accepts the proposals that were read from chat.", _accept, gives_way=True),
    Verb("retarget NAME TARGET", "Aims an open attack elsewhere, with the same dice.", _retarget, gives_way=True),
    Verb("npc-dice app|game", "Has Rollkeeper roll the NPCs' dice at once, or not.", _npc_dice, gives_way=True),
)
