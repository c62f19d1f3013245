"""The lines that build the roll tables."""

from functools import partial

from rollkeeper.core.common import names
from rollkeeper.core.model.events import Logged, RuleSet
from rollkeeper.core.ruleset.system import Context, Events, Verb
from rollkeeper.core.ruleset.words import Words
from rollkeeper.systems.dicemaster import odds, table_lines, tables, traits

_HELP = {
    "dice": "Defines a roll, with no bands yet. DICE is like d20 or 2d6+1, or `own` for the roller's dice box.",
    "band": "Says what happens in a range such as 6..17, 18.. or ..5. The first band that fits applies.",
    "dc": "Sets the difficulty from now on. A target's own `dc` comes first.",
    "tie": "Has a trait make a roll when it is used. `none` unties it.",
}


def _change(word: str, context: Context, words: Words) -> Events:
    state, before = context.state, tables.in_force(context.state.rules)
    if word == "tie" and len(words.rest) > 1:
        held = {trait.name for each in state.combatants.values() for trait in traits.on_sheet(each.sheet)}
        if len(meant := names.matches(" ".join(words.rest[:-1]), sorted(held))) == 1:
            words.rest[:-1] = meant
    after = table_lines.CHANGES[word](before, words)
    old, new = table_lines.write(before), table_lines.write(after)
    yield RuleSet(tables.TABLES.name, new)
    known = set(old.splitlines())
    added = [line for line in new.splitlines() if line not in known]
    told = {warning for table in before.rolls.values() for warning in odds.warnings(table)}
    warnings = [each for table in after.rolls.values() for each in odds.warnings(table) if each not in told]
    text = f"Roll tables: {'; '.join(added)}." if added else "The roll tables are set."
    yield Logged(" ".join([text, *(f"Warning: {each}" for each in warnings)]))


# None of these gives way to a name. No released script has them, and `dc 12` must not attack a Dark Cultist.
VERBS = tuple(Verb(usage, _HELP[word], partial(_change, word)) for word, usage in table_lines.USAGES.items())
