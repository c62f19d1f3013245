"""Finding the files that ship with Rollkeeper."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[2]


def bundled(*parts: str) -> Path:
    """Returns a path under `resources` or `profiles`, inside an installed package or else in the checkout."""
    installed = _PACKAGE / "_data"
    return (installed if installed.is_dir() else _PACKAGE.parent.parent).joinpath(*parts)
