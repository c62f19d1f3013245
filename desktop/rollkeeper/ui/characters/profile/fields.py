"""How a field is described, and where in a profile it is being edited."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from rollkeeper.core.model import profile
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.core.model.markup import Markup
from rollkeeper.core.model.profile import Place, Profile, as_text
from rollkeeper.wow import dicemaster

Record = Mapping[Any, Any]
Control = Literal[
    "line", "text", "script", "icon", "number", "percent", "flag", "choice", "colour", "names",
    "set", "conditions", "modifiers", "copy",
]  # fmt: skip


@dataclass(frozen=True)
class Subject:
    """The profile being edited, with what its character's rules have settled."""

    own: Profile
    author: str = ""
    ruled: Mapping[Place, Any] = field(default_factory=dict)
    ruled_skills: tuple[str, ...] = ()

    @classmethod
    def of(cls, character: Character, sheet: ExportSheet | None) -> "Subject":
        """A free-form character has no `sheet`."""
        if sheet is None:
            return cls(character.profile, character.name.strip())
        ruled: dict[Place, Any] = {(key,): value for key, value in dicemaster.bar_fields(sheet).items()}
        ruled |= {("charges", key): value for key, value in dicemaster.charge_fields(sheet).items()}
        for number, slot in enumerate(sheet.slots[: profile.TRAIT_SLOTS], 1):
            trait = dicemaster.trait_table(slot)
            ruled |= {("traits", number, key): trait[key] for key in ("name", "desc", "usage", "icon")}
        skills = tuple(skill.name for group in sheet.skill_groups for skill in group.skills)
        return cls(character.profile, character.name.strip(), ruled, skills)

    @cached_property
    def shown(self) -> Profile:
        """Gives the profile as the game will have it, with the rules' values in place."""
        whole = self.own
        for path, value in self.ruled.items():
            whole = profile.changed(whole, path, value)
        return whole

    @cached_property
    def bonuses(self) -> dict[int, int]:
        return profile.skill_bonuses(self.own)

    @cached_property
    def skill_names(self) -> list[str]:
        own = (as_text(skill.get("name")) for skill in profile.skills(self.own).values())
        return list(dict.fromkeys(filter(None, (*self.ruled_skills, *own))))

    def record(self, path: Place) -> Record:
        return profile.fields(profile.get(self.shown, *path))

    def by_guid(self, part: str) -> dict[str, dict[str, Any]]:
        """Lists the items, skills or currencies that can be referred to. Stacks of one item count once."""
        found: dict[str, dict[str, Any]] = {}
        for entry in (profile.skills(self.own) if part == "skills" else profile.entries(self.own, part)).values():
            if guid := as_text(entry.get("guid")):
                found.setdefault(guid, entry)
        return found


@dataclass(frozen=True, eq=False)
class Field:
    key: str  # Dots lead into a table, as in `fontSize.h1`. An empty key is the entry itself.
    title: str
    control: Control = "line"
    default: Any = None  # A new entry is given it, and it is shown where nothing is stored.
    width: int = 2  # A line of the form has six.
    letters: int = 0
    markup: Markup = "plain"
    height: float = 4
    limits: tuple[int, int] | Callable[[Record], tuple[int, int]] = (0, 9999)
    unset: tuple[str, Any] | None = None  # It is the title and the stored value of a field that is not given.
    choices: Mapping[Any, str] | Callable[[Subject], Mapping[Any, str]] = field(default_factory=dict)
    source: str = ""  # A copy is taken from this part of the profile.
    when: Callable[[Record], object] | None = None
    tip: str = ""

    @property
    def path(self) -> Place:
        return tuple(self.key.split(".")) if self.key else ()

    def value(self, own: Profile, at: Place) -> Any:
        found = profile.get(own, *at, *self.path)
        return self.default if found is None else found

    def titles(self, subject: Subject) -> Mapping[Any, str]:
        return self.choices(subject) if callable(self.choices) else self.choices


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of entry, such as a skill or a buff. Each has one form."""

    title: str
    glyph: str
    fields: tuple[Field, ...] = ()
    about: str = ""

    def blank(self, **more: Any) -> Profile:
        """Items and effects have no defaults in the add-on, so a new one is given every field."""
        made: Profile = {}
        for each in self.fields:
            made = profile.changed(made, each.path, each.default)
        return made | more
