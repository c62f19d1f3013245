"""What all character files share, and what can be wrong with one."""

import json
from collections.abc import Callable, Iterable
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_serializer, field_validator, model_validator

from rollkeeper.core.common.values import plain_data

FORMAT = 1
NEWEST_FORMAT = 2  # Only a sheet that needs it is written in it, so that older releases open all the others.


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a whole number")
    return value


Whole = Annotated[int, Field(ge=-9999, le=9999), BeforeValidator(_not_a_flag)]


class Character(BaseModel):
    """A character file. Each system subclasses this with its sheet, and keys that we do not know are kept."""

    model_config = ConfigDict(extra="allow", defer_build=True)  # A battle seldom reads a character file.

    format: Whole = FORMAT
    system: str
    name: str = ""
    realm: str = ""
    # It holds what DiceMaster keeps and the rules do not cover. `profile.py` reads and changes it.
    profile: dict[str, Any] = Field(default_factory=dict, exclude_if=lambda value: not value)
    # It is packed, so that a search and replace in the file cannot reach it. Install tells edits by it.
    profile_as_imported: str = Field(default="", exclude_if=lambda value: not value)
    # These three are text. An older file may use their keys for anything, so read them with `own_text`.
    build_name: Any = Field(default="", exclude_if=lambda value: value == "")
    portrait: Any = Field(default="", exclude_if=lambda value: value == "")  # It is a picture as a `data:` address.
    backstory: Any = Field(default="", exclude_if=lambda value: value == "")

    is_free_form: ClassVar[bool] = False  # A free-form character is its profile, and has no other sheet.

    @model_validator(mode="before")
    @classmethod
    def _keep_other_profile(cls, data: Any) -> Any:
        """A file may use the key for a note of its own, such as a link, and must still open."""
        if not isinstance(data, dict) or isinstance(own := data.get("profile", {}), dict):
            return data
        rest = {key: value for key, value in data.items() if key != "profile"}
        if own in (None, []):
            return rest
        return data if cls.is_free_form else {**rest, "own_profile_note": own}

    @field_validator("format")
    @classmethod
    def _ignore_stated_format(cls, value: int) -> int:
        """Two sheets with the same contents are equal, whichever format their files named."""
        return FORMAT

    @field_serializer("format")
    def _write_needed_format(self, value: int) -> int:
        return self.needed_format

    @property
    def needed_format(self) -> int:
        """The oldest format whose readers would play this sheet rightly."""
        return FORMAT

    @field_validator("profile")
    @classmethod
    def _only_real_numbers(cls, value: dict[str, Any]) -> dict[str, Any]:
        try:
            json.dumps(value, allow_nan=False)
        except ValueError as error:
            raise ValueError("holds NaN or Infinity, which JSON does not allow") from error
        return value

    @property
    def label(self) -> str:
        return " ".join(self.name.split()) or "Unnamed"

    def own_text(self, key: Literal["build_name", "portrait", "backstory"]) -> str:
        value = getattr(self, key)
        return value if isinstance(value, str) else ""

    @property
    def build_label(self) -> str:
        return " ".join(self.own_text("build_name").split())

    @property
    def full_label(self) -> str:
        """Tells one build of a character from another, as in "Aria, healer". The game and battles use `label`."""
        return f"{self.label}, {self.build_label}" if self.build_label else self.label


@plain_data
class Problem:
    """A fault in a build: `illegal` breaks a rule, `missing` leaves a draft, and `warning` is worth knowing."""

    severity: Literal["illegal", "missing", "warning"]
    place: str  # It is a path into the file, such as `traits[2]` or `skills.Mind`. Positions count from 1.
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


@plain_data
class Listing:
    """Reads, checks and sums up one system's characters. It loads far sooner than the whole system does."""

    model: type[Character]
    problems: Callable[[Any], list[Problem]]
    summary: Callable[[Any], str]


def standing(problems: Iterable[Problem]) -> Literal["illegal", "draft", "ready"]:
    severities = {problem.severity for problem in problems}
    return "illegal" if "illegal" in severities else "draft" if "missing" in severities else "ready"


@plain_data
class Adopted:
    """What a system made of traits and skills from elsewhere."""

    character: Character
    slots: int  # It recognised this many.
    skills: int
    unrecognised: tuple[str, ...]
