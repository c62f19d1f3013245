"""The theme's colours, for the window and for exported pages alike."""

import tomllib
from functools import cache

from rollkeeper.core.common.bundled import bundled

THEMES = {"dark": "Dark", "light": "Light", "contrast": "High contrast"}
DEFAULT = "dark"


@cache
def colours(theme: str = DEFAULT) -> dict[str, str]:
    themes: dict[str, dict[str, str]] = tomllib.loads(bundled("resources", "theme.toml").read_text(encoding="utf-8"))
    return themes[DEFAULT] | themes.get(theme, {})
