"""The rule systems, one folder each. They are found by listing this folder and loaded on first use."""

import importlib.util
import pkgutil
from functools import cache
from typing import TYPE_CHECKING

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import InputError, Refusal

if TYPE_CHECKING:
    from rollkeeper.core.model.character import Listing
    from rollkeeper.core.ruleset.odds_form import OddsForm
    from rollkeeper.core.ruleset.system import RuleSystem
    from rollkeeper.core.ruleset.tactics import Tactics

DEFAULT = "wanderer"


@cache
def available() -> tuple[str, ...]:
    found = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
    return tuple(sorted(found, key=lambda key: (key != DEFAULT, key)))


def title(key: str) -> str:
    """Returns a system's title without loading its rules."""
    return str(importlib.import_module(f"{__name__}.{key}").TITLE)


def free_form() -> str:
    """Returns the key of the system that takes any character and a guild's own dice."""
    return next(key for key in available() if hasattr(importlib.import_module(f"{__name__}.{key}"), "IS_FREE_FORM"))


def known(key: str) -> str:
    """Returns a system's key as its folder spells it, or refuses one that names no system."""
    if names.fold(key) not in available():
        raise InputError(names.unknown("rule system", key, available()))
    return names.fold(key)


def load(key: str) -> "RuleSystem":
    system: RuleSystem = importlib.import_module(f"{__name__}.{known(key)}.system").SYSTEM
    return system


@cache
def listing(key: str) -> "Listing":
    """Loads only as much of a system as the library needs."""
    found: Listing = importlib.import_module(f"{__name__}.{known(key)}.listing").LISTING
    return found


def odds_form(key: str) -> "OddsForm":
    form: OddsForm = importlib.import_module(f"{__name__}.{load(key).key}.odds_form").FORM
    return form


def tactics(key: str) -> "type[Tactics]":
    name = f"{__name__}.{load(key).key}.tactics"
    if importlib.util.find_spec(name) is None:
        raise Refusal(f"{title(key)} has no forecast: its battles need values that are not published.")
    found: type[Tactics] = importlib.import_module(name).TACTICS
    return found
