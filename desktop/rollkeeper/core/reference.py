"""The rules reference: a system's own tables, and the articles in its resources/KEY/reference.toml."""

import tomllib
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rollkeeper.core import names
from rollkeeper.core.bundled import bundled

if TYPE_CHECKING:
    from rollkeeper.core.system import RuleSystem

RULINGS = "Our rulings"


@dataclass(frozen=True, slots=True)
class Article:
    section: str
    title: str
    text: str
    ruling: str = ""  # Its id, if this is ours and not the system's.
    glyph: str = ""

    def holds(self, query: str) -> bool:
        whole = names.unaccented(f"{self.section} {self.title} {self.text} {self.ruling}")
        return all(word in whole for word in names.unaccented(query).split())


def articles(system: "RuleSystem") -> list[Article]:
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
