"""Splitting a line into words, and reading names and numbers from them."""

import re
from collections.abc import Callable, Sequence

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.state import State

LONGEST_LINE = 2000
_CURLY_QUOTES = str.maketrans("“”„", '"""')  # Word processors put these in.
_WORD = re.compile(r'(?:([^\s"=]+)=)?((?:"(?:[^"]|"")*"|[^\s"])+|(?<==))')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def straighten(line: str) -> str:
    return line.translate(_CURLY_QUOTES).strip()


def unquote(text: str) -> str:
    return _QUOTED.sub(lambda match: match[1].replace('""', '"'), text)


def quote(text: str) -> str:
    return text if re.fullmatch(r'[^\s"=:]+', text) else '"' + text.replace('"', '""') + '"'


class Words:
    """The words of a line still to be read, and its `key=value` options."""

    def __init__(self, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise Refusal(f"That line is too long for a command: the most is {LONGEST_LINE} letters.")
        if line.count('"') % 2:
            raise Refusal("A double quote is opened and never closed.")
        self.rest: list[str] = []
        self.usage, self._line = "", line
        self.choose: Callable[[Sequence[int]], int] = min
        self._options: dict[str, str] = {}
        for key, text in _WORD.findall(line):
            if names.fold(key) in self._options:
                raise Refusal(f"{key}= is given twice.")
            if key:
                self._options[names.fold(key)] = unquote(text)
            elif text:
                self.rest.append(unquote(text))

    def refuse(self, reason: str) -> Refusal:
        return Refusal(f"{reason} The form is `{self.usage}`." if self.usage else reason)

    def word(self, what: str) -> str:
        if not self.rest:
            raise self.refuse(f"{what} is missing.")
        return self.rest.pop(0)

    def flag(self, word: str) -> bool:
        found = bool(self.rest) and names.fold(self.rest[0]) == word
        if found:
            self.rest.pop(0)
        return found

    def text(self, what: str) -> str:
        """Reads all the remaining words as one text."""
        text, self.rest = " ".join([self.word(what), *self.rest]), []
        return text

    def as_typed(self) -> str:
        """Reads all that follows the line's first word, with its quotes and `=` signs as they were typed."""
        self.rest, self._options = [], {}
        return "".join(self._line.split(maxsplit=1)[1:])

    def number(self, what: str, low: int = -9999, high: int = 9999) -> int:
        return names.whole_number(self.word(what), what, low, high)

    def dice(self, *, pool: bool = False) -> list[int]:
        """Reads all the remaining words as dice, of which there must be at least one."""
        if not (found := names.read_dice(self.text("A die"), pool=pool)):
            raise self.refuse("A die is missing.")
        return found

    def choice(self, what: str, choices: Sequence[str], spare: int = 0, giving_way: Sequence[str] = ()) -> str:
        """Reads one of `choices`, which may run over several words unquoted, and leaves `spare` words after it."""
        if not self.rest:
            raise self.refuse(f"The {what} is missing.")
        for size in range(min(len(self.rest) - spare, 6), 1, -1):
            joined = names.fold(" ".join(self.rest[:size]))
            if whole := [choice for choice in choices if names.fold(choice) == joined]:
                del self.rest[:size]
                return whole[0]
        return names.pick(what, self.rest.pop(0), choices, giving_way)

    def members(self, state: State, spare: int = 0) -> list[int]:
        """Reads a name, and returns the one who has it or all the members of the mob that has it."""
        by_name = {combatant.name: [combatant.id] for combatant in state.combatants.values()}
        for who, marks in state.marks.items():
            if marks.mob and who in state.combatants and marks.mob not in by_name:
                by_name[marks.mob] = state.mob(who)
        found = [by_name[name] for name in names.matches(self.rest[0], list(by_name))] if self.rest else []
        if len(found) > 1 and len({state.mob_key(members[0]) for members in found}) == 1:
            self.rest[0] = state.marks_of(found[0][0]).mob  # A prefix of a mob's name fits each member's too.
        return by_name[self.choice("combatant", list(by_name), spare)]

    def who(self, state: State, spare: int = 0) -> int:
        """Reads a name. That of a mob stands for the member that `choose` picks."""
        return self.choose(self.members(state, spare))

    def whom(self, state: State) -> list[int]:
        """Reads all the remaining words as combatants. A side, a mob, `npcs` or `all` stands for those in it."""
        lineup, found = state.lineup(), list[int]()
        groups = {c.side: [other.id for other in lineup if other.side == c.side] for c in lineup}
        groups |= {"all": [c.id for c in lineup], "npcs": [c.id for c in lineup if not c.is_player]}
        spelt = {names.fold(c.name.split()[0]) for c in lineup}
        while self.rest or not found:
            word = names.fold(self.rest[0]) if self.rest else ""
            if groups.get(word) and word not in spelt:
                found += groups[names.fold(self.rest.pop(0))]
            else:
                found += self.members(state)
        return list(dict.fromkeys(found))

    def first_word_only(self, state: State) -> int:
        """Reads a name of one word, where the number after it is known to be a die."""
        return self.who(state, spare=len(self.rest) - 1)

    def options(self) -> dict[str, str]:
        options, self._options = self._options, {}
        return options

    def end(self) -> None:
        if self.rest:
            raise self.refuse(f'"{self.rest[0][:30]}" is one word too many.')
        if self._options:
            raise self.refuse(f"{next(iter(self._options))}= does not belong here.")
