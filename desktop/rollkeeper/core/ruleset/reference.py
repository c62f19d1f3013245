"""The rules reference: a system's own tables, and the articles in its resources/KEY/reference.toml."""

import tomllib

from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.ruleset.display import Article
from rollkeeper.core.ruleset.system import RuleSystem

RULINGS = "Our rulings"


def articles(system: RuleSystem) -> list[Article]:
    written = tomllib.loads(bundled("resources", system.key, "reference.toml").read_text(encoding="utf-8"))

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
        *(ruling(key, **each) for key, each in written["rulings"].items()),
    ]
