"""Defines what Sentius keeps in rolls and open exchanges. The fields' names are stored, so none may change."""

from dataclasses import dataclass
from typing import Any

from rollkeeper.core.model.payload import Payload
from rollkeeper.systems.sentius.weapons import Weapon


@dataclass
class CheckRoll(Payload):
    rank: str
    grit: int
    shift: int
    bonus: int
    critical: bool | None = None  # A typed word on whether the result is critical takes the place of the rule.


@dataclass
class Shot(Payload):
    """Describes one attack roll. The shots that are still to come wait in `rest`, in their stored form."""

    weapon: dict[str, Any]
    blow: dict[str, Any]
    targets: list[int]
    part: str
    cover: str
    paired: bool
    moving: bool | None
    host: dict[str, str]  # These are the modifier and the Upgrades that the host gave.
    rest: list[dict[str, Any]] | None = None

    @property
    def used(self) -> Weapon:
        return Weapon(**self.weapon)


@dataclass
class Attempt(Payload):
    action: str


@dataclass
class Run(Payload):
    stride: int


@dataclass
class Support(Payload):
    target: int
    bonus: int


@dataclass
class Morale(Payload):
    bolster: int
    die: int


@dataclass
class ArmorCheck(Payload):
    blow: dict[str, Any]
    net: int


@dataclass
class HealthCheck(Payload):
    checks: int = 1
    cause: str = ""
    subdual: bool = False


@dataclass
class Crash(Payload):
    who: int


@dataclass
class UnrankedCall(Payload):
    asked: dict[str, str]
    whom: list[int]


@dataclass
class Paused(Payload):
    """Names the step that goes on once a missing value is given. Each step fills in only the fields that it needs."""

    step: str = ""
    who: int = 0
    action: str | None = None
    target: int | None = None
    options: dict[str, str] | None = None
    overrule: bool | None = None
    blow: dict[str, Any] | None = None
    harm: dict[str, int] | None = None
    cause: str | None = None
    subdual: bool | None = None
