"""Taking rolls from a log that is followed as it is written."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.app.encounter import pasting
from rollkeeper.core.model.events import TraySet
from rollkeeper.core.play import tray
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.wow.chat_line import ChatRoll

UNASKED = "It answered nothing that was owed when it was rolled."


def take(context: Context, rolls: Sequence[ChatRoll]) -> Events:
    """Gives the rolls to whoever owes them now. The rest wait for the host, as no later request may take one."""
    state, first_new = context.state, context.state.next_id
    yield from pasting.paste_rolls(context, rolls)
    # A stranger's roll is left as it is, so that the host can still say who they are.
    known = {die.id for die in state.tray if die.id >= first_new and not die.doubt and tray.owners(context, die)}
    if known:
        yield TraySet(tuple(replace(die, doubt=UNASKED) if die.id in known else die for die in state.tray))
