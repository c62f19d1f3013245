"""The complications that Villainous results bring. Each is a record, so it outlasts its battle."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Literal

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.events import Event, Logged, Recorded
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events

_PREFIX = "complication:"
_LONGEST_NOTE = 200
ATTACK = "an attack"


@plain_data
class Complication:
    """A complication as it is stored. A `new` one becomes `kept` if the turn ends with nothing said."""

    number: int
    who: int
    cause: str  # It is an attribute, or ATTACK.
    status: Literal["new", "kept", "sprung", "waived", "void"] = "new"
    note: str = ""
    secret: bool = False  # It came of a secret check.

    def title(self, state: State) -> str:
        return f"#{self.number} {state.name(self.who)}: {self.note or self.cause}"


def _stored(complication: Complication) -> Recorded:
    return Recorded(f"{_PREFIX}{complication.number}", asdict(complication))


def _everything(state: State) -> list[Complication]:
    return [Complication(**value) for key, value in state.records.items() if key.startswith(_PREFIX)]


def pending(state: State) -> list[Complication]:
    """Lists those that can still be sprung, newest first."""
    waiting = (each for each in _everything(state) if each.status in ("new", "kept"))
    return sorted(waiting, key=lambda each: -each.number)


def find(state: State, number: int | None) -> Complication:
    waiting = pending(state)
    if found := next((each for each in waiting if number in (None, each.number)), None):
        return found
    if not waiting:
        raise Refusal("No complication is pending.")
    numbers = names.listing((str(each.number) for each in reversed(waiting)), "or")
    raise Refusal(f"Complication {number} is not pending. Choose from {numbers}.")


def arise(state: State, who: int, cause: str, *, secret: bool = False) -> Events:
    number = len(_everything(state)) + 1
    yield _stored(Complication(number, who, cause, secret=secret))
    yield Logged(f"Complication {number} hangs over {state.mention(who)}.", "result", (who,), secret=True)


def _noted(complication: Complication, note: str) -> Complication:
    if len(note := names.one_line(note)) > _LONGEST_NOTE:
        raise Refusal(f"A complication's note is at most {_LONGEST_NOTE} letters, not {len(note)}.")
    return replace(complication, note=note or complication.note)


def _ending(note: str) -> str:
    return f": {note}{'' if note[-1] in '.!?…' else '.'}" if note else "."


def spring(state: State, complication: Complication, note: str) -> Events:
    sprung = replace(_noted(complication, note), status="sprung")
    yield _stored(sprung)
    yield Logged(f"A complication for {state.mention(sprung.who)}{_ending(sprung.note)}", "result", (sprung.who,))


def keep(complication: Complication, note: str) -> Events:
    kept = replace(_noted(complication, note), status="kept")
    yield _stored(kept)
    yield Logged(f"Complication {kept.number} is kept for later{_ending(kept.note)}", "note", (kept.who,), secret=True)


def waive(complication: Complication) -> Events:
    yield _stored(replace(complication, status="waived"))
    yield Logged(f"Complication {complication.number} is waived.", "note", (complication.who,), secret=True)


def void(complication: Complication) -> Events:
    yield _stored(replace(complication, status="void"))


def keep_the_new(state: State, who: int | None = None) -> Events:
    """Keeps everyone's as a turn ends, or one person's as they roll again. It is then too late to decline."""
    new = (each for each in pending(state) if each.status == "new" and who in (None, each.who))
    yield from (_stored(replace(each, status="kept")) for each in new)


def struck(context: Context, entry: Sequence[Event]) -> Events:
    """Voids one that a struck entry brought, and makes one that it sprang or waived pending again."""
    now = {each.number: each for each in _everything(context.state)}
    for event in entry:
        if isinstance(event, Recorded) and event.key.startswith(_PREFIX) and event.value is not None:
            then = Complication(**event.value)
            if then.number not in now:
                continue
            if then.status == "new":
                yield from void(now[then.number])
            elif then.status != "kept" and then.status == now[then.number].status:
                yield _stored(replace(then, status="kept"))
