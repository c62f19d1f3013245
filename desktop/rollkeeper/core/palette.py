"""The theme's colours, for the window and for exported pages alike."""

import tomllib
from functools import cache

from rollkeeper.core.bundled import bundled


@cache
def colours() -> dict[str, str]:
    return tomllib.loads(bundled("resources", "theme.toml").read_text(encoding="utf-8"))
