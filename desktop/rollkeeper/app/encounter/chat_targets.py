"""Whom the words of a player point to. Those who are hidden are left out, so that a guess tells nothing."""

import re
from collections.abc import Container, Iterator, Sequence

from rollkeeper.core.combatants.marks import MARKERS
from rollkeeper.core.common import names
from rollkeeper.core.model.state import State

_TOKEN = re.compile(r"\{\w+\}|[^\W_]+")
_POSSESSIVE = re.compile(r"'s\b")
_ICONS = {f"{{{word}}}": marker for n, marker in enumerate(MARKERS, 1) for word in (f"rt{n}", marker)}
_ICONS |= {"{x}": "cross", "{coin}": "circle"}
_MARKER_WORDS = _ICONS | {icon.strip("{}"): marker for icon, marker in _ICONS.items()}
_PLURAL_ENDINGS = (("f", "ves"), ("fe", "ves"), ("y", "ies"), ("man", "men"), ("", "s"), ("", "es"))
_LONGEST_NAME = 6  # This counts words.


def tokens(text: str) -> list[str]:
    """Splits text into plain words and marker icons."""
    return _TOKEN.findall(_POSSESSIVE.sub("", names.unaccented(text)).replace("'", ""))


def key_of(name: str) -> str:
    return "".join(tokens(name))


def marker_in(words: Sequence[str]) -> str | None:
    return _ICONS.get(words[0]) if len(words) == 1 else None


def phrases(words: Sequence[str], known: Container[str]) -> Iterator[str]:
    """Yields the known names that stand in a text, taking the longest at each place."""
    place = 0
    while place < len(words):
        ends = range(min(len(words), place + _LONGEST_NAME), place, -1)
        end = next((end for end in ends if "".join(words[place:end]) in known), None)
        if end is not None:
            yield "".join(words[place:end])
        place = end or place + 1


def _singular_and_plural(key: str) -> list[str]:
    plurals = [key.removesuffix(one) + many for one, many in _PLURAL_ENDINGS if key.endswith(one)]
    return plurals + [key.removesuffix(many) + one for one, many in _PLURAL_ENDINGS if key.endswith(many)]


class Targets:
    def __init__(self, state: State) -> None:
        self._state = state
        self.visible = {c.id: c for c in state.combatants.values() if not state.marks_of(c.id).hidden}
        whole: dict[str, list[int]] = {}
        stems: dict[str, list[int]] = {}
        others: dict[str, list[int]] = {}
        self._marked: dict[str, list[int]] = {}
        for who, combatant in self.visible.items():
            stem, marks = names.split_number(combatant.name)[0], state.marks_of(who)
            whole.setdefault(key_of(combatant.name), []).append(who)
            if combatant.is_player:
                stems.setdefault(key_of(re.split("[ -]", combatant.name)[0]), []).append(who)
            else:
                for key in {key_of(stem), key_of(marks.mob or stem)}:
                    stems.setdefault(key, []).append(who)
                # Gnoll Warlord also answers to `warlord`, and a mob of Wolf to `wolves`.
                ends = {key_of(stem), *tokens(stem)[-1:]}
                for key in {form for end in ends for form in (end, *_singular_and_plural(end))}:
                    others.setdefault(key, []).append(who)
            if marks.marker:
                self._marked.setdefault(marks.marker, []).append(who)
        self._names = {key: found for key, found in (others | stems | whole).items() if key}
        icons = {icon: self._marked[marker] for icon, marker in _ICONS.items() if marker in self._marked}
        self._in_prose = self._names | icons

    def named(self, words: Sequence[str], *, loosely: bool) -> list[int]:
        """Lists whom these words mean. A prefix, or a handle with no number, counts only when read loosely."""
        if found := self._names.get(key := "".join(words)):
            return found
        if key in _MARKER_WORDS:
            return self._marked.get(_MARKER_WORDS[key], [])
        for marker, rest in ((words[0], words[1:]), (words[-1], words[:-1])) if len(words) > 1 else ():
            if marked := self._marked.get(_MARKER_WORDS.get(marker, "")):  # The Call writes `{rt8}Gnoll 2`.
                return [who for who in self.named(rest, loosely=loosely) if who in marked]
        if not key or key.isdigit() or len(words) > 3 or not (loosely or key[-1].isdigit()):
            return []
        fitting = names.matches(" ".join(words), [c.name for c in self.visible.values()])
        return [who for who, combatant in self.visible.items() if combatant.name in fitting]

    def mentioned(self, words: Sequence[str]) -> list[list[int]]:
        """Lists those whom prose names. A skull or the moon in a story is no marker, so only icons count."""
        found = [self._in_prose[key] for key in dict.fromkeys(phrases(words, self._in_prose))]
        # `Gnoll 2` and then `the gnoll` are one and the same.
        groups = list(dict.fromkeys(map(frozenset, found)))
        return [sorted(group) for group in groups if not any(other < group for other in groups)]

    def is_one(self, members: Sequence[int]) -> bool:
        """Says whether these are one combatant, or one mob."""
        return len({self._state.mob_key(who) for who in members}) == 1
