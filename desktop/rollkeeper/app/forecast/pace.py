"""How long a turn takes in this host's events."""

from rollkeeper.app.host import recapping
from rollkeeper.app.workspace import Workspace
from rollkeeper.storage.journal import Journal

_EVENTS, _ENOUGH_TURNS, _QUICKEST = 5, 10, 5


def measured(workspace: Workspace) -> tuple[float, int] | None:
    """Returns the mean seconds a turn in the latest events, and how many turns. Quick rehearsals are left out."""
    seconds, turns = 0.0, 0
    for event in workspace.events()[:_EVENTS]:
        people = recapping.recap(Journal(workspace.database, event.id)).people
        spent, taken = sum(person.seconds for person in people), sum(person.turns for person in people)
        if spent > _QUICKEST * taken:
            seconds, turns = seconds + spent, turns + taken
    return (seconds / turns, turns) if turns >= _ENOUGH_TURNS else None
