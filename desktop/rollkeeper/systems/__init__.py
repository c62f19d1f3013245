"""The rule systems, one folder each. They are found by listing this folder and loaded on first use."""

import importlib
import pkgutil
from functools import cache

from rollkeeper.core import names
from rollkeeper.core.errors import InputError
from rollkeeper.core.system import RuleSystem

DEFAULT = "wanderer"


@cache
def available() -> tuple[str, ...]:
    found = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
    return tuple(sorted(found, key=lambda key: (key != DEFAULT, key)))


def title(key: str) -> str:
    """Without loading the system."""
    return str(importlib.import_module(f"{__name__}.{key}").TITLE)


def load(key: str) -> RuleSystem:
    if names.fold(key) not in available():
        raise InputError(names.unknown("rule system", key, available()))
    system: RuleSystem = importlib.import_module(f"{__name__}.{names.fold(key)}.system").SYSTEM
    return system
