"""The rules reference: a system's own tables, and the articles in its resources/KEY/reference.toml.

Every system also has the rulings on phases, from resources/phases.toml.
"""

import tomllib
from typing import Any

from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.ruleset.display import Article
from rollkeeper.core.ruleset.system import RuleSystem

RULINGS = "Our rulings"


def _read(*path: str) -> dict[str, Any]:
    return tomllib.loads(bundled("resources", *path).read_text(encoding="utf-8"))


def articles(system: RuleSystem) -> list[Article]:
    written, phases = _read(system.key, "reference.toml"), _read("phases.toml")

    def ruling(key: str, title: str, text: str) -> Article:
        options = [
            f"House rule `{switch.name} {value}`: {meaning}"
            for switch in system.switches
            for value, meaning in switch.values.items()
            if switch.ruling == key and value != switch.default
        ]
        return Article(RULINGS, title, "\n".join([text, *options]), key)

    return [
        *(Article(**each) for each in written["articles"]),
        *system.table_articles(),
        *(ruling(key, **each) for key, each in (written["rulings"] | phases["rulings"]).items()),
    ]
