"""What an event plan holds. The field names are stored, in the library, in events and in `.rkplan` files."""

import secrets
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from rollkeeper.app.library import documents
from rollkeeper.core.play.roster import LONGEST_NAME, MOST_COMBATANTS
from rollkeeper.core.play.triggers import MOST_TRIGGERS
from rollkeeper.core.ruleset.words import LONGEST_LINE, quote

MOST_SCENES = 100
MOST_PARTS = 50  # A scene holds this many checks, kinds of NPC, waves or opening lines.
LONGEST_PROSE = 100_000

Name = Annotated[str, Field(max_length=LONGEST_NAME)]
Line = Annotated[str, Field(max_length=LONGEST_LINE)]
Prose = Annotated[str, Field(max_length=LONGEST_PROSE)]


def keys_as_typed(keys: dict[str, str]) -> str:
    return " ".join(f"{key}={quote(value)}" for key, value in keys.items())


class Part(BaseModel):
    # A misspelt key would lose its text. Most launches have no plan, so the models are built on first use.
    model_config = ConfigDict(coerce_numbers_to_str=True, extra="forbid", defer_build=True)


class Npc(Part):
    name: Name
    count: int = Field(default=1, ge=1, le=MOST_COMBATANTS)
    side: Name = "foes"
    keys: dict[Name, Prose] = Field(default_factory=dict)  # These are the keys of `add`, such as `hp`.

    @property
    def label(self) -> str:
        return self.name if self.count == 1 else f"{self.name} x{self.count}"


class Wave(Part):
    name: Name
    when: Line = ""  # It is a condition of `when`. Without one, the host brings the wave in.
    narration: Prose = ""
    npcs: list[Npc] = Field(default_factory=list, max_length=MOST_PARTS)


class PlannedTrigger(Part):
    when: Line
    line: Line


class Check(Part):
    """A roll call of the whole party, which the host begins when the story reaches it."""

    title: Name
    keys: dict[Name, Line] = Field(default_factory=dict)  # These are the keys of `call`, such as `fail`.

    @property
    def line(self) -> str:
        return f"call {keys_as_typed(self.keys)}"


class Scene(Part):
    id: Name = Field(default_factory=lambda: secrets.token_hex(4))  # A running event follows it through reordering.
    title: Name = ""
    narration: Prose = ""
    channel: Literal["raid", "warning", "emote"] = "raid"
    notes: Prose = ""
    rested: bool = True  # Otherwise the party begins with the wounds of the scene before.
    rules: dict[Name, Prose] = Field(default_factory=dict)  # These house rules hold until the scene ends.
    lines: list[Line] = Field(default_factory=list, max_length=MOST_PARTS)  # They run once the NPCs are there.
    checks: list[Check] = Field(default_factory=list, max_length=MOST_PARTS)
    npcs: list[Npc] = Field(default_factory=list, max_length=MOST_PARTS)
    waves: list[Wave] = Field(default_factory=list, max_length=MOST_PARTS)
    triggers: list[PlannedTrigger] = Field(default_factory=list, max_length=MOST_TRIGGERS)

    @property
    def label(self) -> str:
        return self.title.strip() or "Untitled scene"

    @property
    def every_npc(self) -> list[Npc]:
        return [*self.npcs, *(npc for wave in self.waves for npc in wave.npcs)]

    @property
    def has_fight(self) -> bool:
        return bool(self.every_npc)


class Plan(documents.Document):
    kind: str = "plan"
    title: Name = ""
    about: Prose = ""
    scenes: list[Scene] = Field(min_length=1, max_length=MOST_SCENES)

    @property
    def label(self) -> str:
        return self.title.strip() or "Untitled plan"

    @model_validator(mode="after")
    def _give_each_scene_its_own_id(self) -> Self:
        """A scene that was copied in a text editor has the id of another."""
        seen = set()
        for scene in self.scenes:
            if not scene.id or scene.id in seen:
                scene.id = Scene().id
            seen.add(scene.id)
        return self
