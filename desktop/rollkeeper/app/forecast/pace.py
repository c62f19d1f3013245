"""How long a turn takes at this host's table."""

from rollkeeper.app.host import recapping
from rollkeeper.app.workspace import Workspace
from rollkeeper.storage.journal import Journal

_EVENTS, _ENOUGH_TURNS, _QUICKEST = 5, 10, 5


def measured(workspace: Workspace) -> tuple[float, int] | None:
    """The mean seconds a turn in the latest events, and over how many. Rehearsals are too quick to count."""
    seconds, turns = 0.0, 0
    for event in workspace.events()[:_EVENTS]:
        people = recapping.recap(Journal(workspace.database, event.id)).people
        spent, taken = sum(person.seconds for person in people), sum(person.turns for person in people)
        if spent > _QUICKEST * taken:
            seconds, turns = seconds + spent, turns + taken
    return (seconds / turns, turns) if turns >= _ENOUGH_TURNS else None
