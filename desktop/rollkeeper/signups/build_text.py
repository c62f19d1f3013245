"""The traits and skills in a piece of free text, however they are separated or shortened."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from rollkeeper.core.common import names
from rollkeeper.core.model.export_sheet import ExportSheet, Skill, SkillGroup, Slot

_KIND = r"(?:traits?|skills?|build|stats|attributes|abilit(?:y|ies)|weapons?|armou?r|gear|picks|actives?|passives?)"
LABEL = rf"(?:(?:my|active|passive)\s)?{_KIND}(?:\s?\d)?"
_LABELS = re.compile(rf"(?i)\b{LABEL}\s*(?:\(\d\)\s*)?(?:[:：=]|\s[-–—]\s)")
_ONLY_LABEL = re.compile(rf"(?i){LABEL}")
_BETWEEN_ITEMS = re.compile(r"[,;/|&·•、，\t\n()\[\]]|\s\+\s|\sand\s|[.!]\s|\s[-–—]\s")
_RANKED = re.compile(r"([^\d:=]+?)\s*[:=]?\s*([+-]?\d{1,4})|([+-]?\d{1,4})\s+(\D+)")
_WORD = re.compile(r"(?:(?<![\w])-|\+)?\d+|[^\s\d:=+]+")
_MOST_WORDS = 40
_LONGEST_ITEM = 4  # Words.


@dataclass(slots=True)
class Build:
    traits: list[str] = field(default_factory=list)
    skills: list[tuple[str, int]] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)  # Talk after the build, such as "might be late".
    known: int = 0

    @property
    def unknown(self) -> int:
        return len(self.traits) + len(self.skills) - self.known

    @property
    def is_clear(self) -> bool:
        """Tells a build from a sentence that happens to hold a trait's name."""
        return self.known > self.unknown / 2

    def extend(self, other: "Build") -> None:
        self.traits += other.traits
        self.skills += other.skills
        self.asides += other.asides
        self.known += other.known

    def sheet(self, name: str, realm: str = "") -> ExportSheet:
        slots = tuple(Slot(trait, "", "", "", None) for trait in self.traits)
        skills = tuple(Skill(skill, "", "", rank) for skill, rank in self.skills)
        return ExportSheet(names.one_line(name), names.one_line(realm), slots, (SkillGroup("", skills),))


class Lexicon:
    """Knows the words that builds are made of, in one rule system or several."""

    def __init__(self, traits: Iterable[str], skills: Iterable[str]) -> None:
        self._traits = {names.squash(trait) for trait in traits}
        self._skills: dict[str, str] = {}
        whole = {names.squash(skill): skill for skill in skills}
        for key, skill in whole.items():
            for short in {key[0] + re.sub("[aeiou]", "", key[1:]), *(key[:size] for size in range(3, len(key)))}:
                self._skills[short] = "" if short in self._skills else skill  # What two share names neither.
        self._skills |= whole
        self._openings = {key[:size] for key in (*self._traits, *self._skills) for size in range(1, len(key) + 1)}

    def is_trait(self, text: str) -> bool:
        return names.squash(text) in self._traits

    def is_misspelt_trait(self, text: str) -> bool:
        return names.closest(text, self._traits, cutoff=0.8) is not None

    def skill(self, text: str) -> str:
        """Returns the skill that `Mind`, `Min` or `MND` means, or an empty string."""
        return self._skills.get(names.squash(text), "")

    def build_start(self, text: str) -> int | None:
        """Finds where the first label, trait or ranked skill is."""
        words = list(re.finditer(r"[^\s,;/|()\[\]\"]+", text))[:_MOST_WORDS]
        for index, word in enumerate(words):
            if not self._may_begin(word[0]) and not _LABELS.match(text, word.start()):
                continue
            runs = (text[word.start() : last.end()] for last in words[index : index + _LONGEST_ITEM])
            if word[0][0].isalnum() and (_LABELS.match(text, word.start()) or any(map(self._is_known, runs))):
                return word.start()
        return None

    def read(self, text: str) -> Build:
        pieces = (piece.strip(' .!*_`~"') for piece in _BETWEEN_ITEMS.split(_LABELS.sub(",", text)))
        worded = (piece for piece in pieces if names.squash(piece) and not _ONLY_LABEL.fullmatch(piece))
        items = [item for piece in worded for item in self._spaced(piece)]
        known = [index for index, item in enumerate(items) if self._is_known(item) or self._is_renamed(item)]
        build = Build(known=len(known))
        for index, item in enumerate(items):
            if len(known) > 1 and index > known[-1] and _is_talk(item) and self.build_start(item) != 0:
                build.asides.append(item)
            elif ranked := _ranked(item):
                build.skills.append((self.skill(ranked[0]) or ranked[0], ranked[1]))
            else:
                build.traits.append(item)
        return build

    def _may_begin(self, word: str) -> bool:
        """Rules out a word that begins no trait or skill. This is for speed, as most of a thread is prose."""
        return names.squash(word) in self._openings or not word.isalpha()

    def _is_known(self, item: str) -> bool:
        return self.is_trait(item) or bool((ranked := _ranked(item)) and self.skill(ranked[0]))

    def _is_renamed(self, item: str) -> bool:
        """Recognises a trait's name with the player's own title for it, before or after a colon."""
        return ":" in item and any(map(self.is_trait, item.split(":")))

    def _spaced(self, piece: str) -> list[str]:
        """Splits items that have only spaces between them. Names of several words overlap, so each cut is weighed."""
        words = _WORD.findall(piece)
        if not 1 < len(words) <= _MOST_WORDS or self._is_known(piece):
            return [piece]
        opens = [self._may_begin(word) for word in words]
        best: list[tuple[int, list[str]]] = [(0, [])]  # For each length: the words left over, and the items.
        for end in range(1, len(words) + 1):
            cuts = [(best[-1][0] + 1, [*best[-1][1], words[end - 1]])]
            for start in range(max(end - _LONGEST_ITEM, 0), end):
                if opens[start] and self._is_known(run := " ".join(words[start:end])):
                    cuts.append((best[start][0], [*best[start][1], run]))
            best.append(min(cuts, key=lambda cut: (cut[0], len(cut[1]))))
        strange, items = best[-1]
        return items if len(items) - strange > 2 * strange else [piece]


def _ranked(item: str) -> tuple[str, int] | None:
    found = _RANKED.fullmatch(item) if len(item) < 80 and any(map(str.isdigit, item)) else None
    return (found[1] or found[4], int(found[2] or found[3])) if found else None


def _is_talk(item: str) -> bool:
    words = item.split()
    is_sentence = len(words) > 2 and not words[-1][0].isupper()
    return is_sentence or bool(re.search(r"(?i)\b(?:late|thanks|thank you|thx|ty|sorry|please|maybe)\b", item))
