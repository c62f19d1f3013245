"""Finding hidden names in text that does not say whom it speaks of: the host's own words, and old lines of the log."""

import re
from collections.abc import Container

from rollkeeper.core.common import names
from rollkeeper.core.model.state import State

UNSEEN = "someone unseen"


def capitalised(text: str) -> str:
    """Gives `someone unseen` a capital letter where it begins a sentence."""
    return re.sub(rf"(^|[.!?] ){UNSEEN}", lambda found: found[1] + UNSEEN.capitalize(), text)


class HiddenNames:
    def __init__(self, state: State, hidden: frozenset[int]) -> None:
        called = [*state.former_names, *state.departed.items(), *((c.id, c.name) for c in state.combatants.values())]
        self._hidden_names = [(who, name.lower()) for who, name in called if who in hidden]
        self._shown_names = {c.name.lower() for c in state.combatants.values() if c.id not in hidden}
        # Every name is matched, longest first, so that hiding Wolf leaves Wolf 2 whole.
        longest_first = sorted({name for _, name in called}, key=len, reverse=True) if hidden else []
        name = rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"
        item = rf"({name})(?: \([^()]*\)| -?\d+)?"  # An item reads like `Gnoll (2/3)` or `Aria 11`.
        self._name, self._item = re.compile(rf"(?:\bthe )?({name})", re.IGNORECASE), re.compile(item)
        self._list = re.compile(rf"{item}(?:(?:, | and ){item})+")

    def removed_from(self, text: str, about: Container[int] = ()) -> str:
        """Returns the text without them. `about` tells someone hidden from a namesake who is not."""
        unseen = {name for who, name in self._hidden_names if who in about or name not in self._shown_names}
        if not unseen:
            return text

        def without_the_unseen(found: re.Match[str]) -> str:
            seen = [item[0] for item in self._item.finditer(found[0]) if item[1].lower() not in unseen]
            is_subject = found.start() == 0 or text[: found.start()].endswith(". ")
            if len(seen) < 1 + is_subject:  # A plural verb follows a subject.
                return found[0]
            return names.listing(seen, most=len(seen)) if " and " in found[0] else ", ".join(seen)

        shown = self._list.sub(without_the_unseen, text)
        return self._name.sub(lambda found: UNSEEN if found[1].lower() in unseen else found[0], shown)
