"""The add-on's markup, as it can be shown on white paper."""

from dataclasses import replace

from rollkeeper.core.model.markup import Reading, Run, as_stored

# Rollkeeper ships none of the game's art, so a sign or a word stands for each picture.
_SYMBOLS = {"health": "♥", "armour": " Armour", "mana": " Mana", "bullet": "▸", "image": "▣", "rule": "\n" + "―" * 14}
_COLOURS = {"green": "#00ff00", "red": "#ff2020", "secret": "#ff7eff"}
_LIGHTEST = 105  # This is the lightness, out of 255, that can still be read on white.


def _darkened(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    scale = min(1, _LIGHTEST / max(1, 0.3 * red + 0.59 * green + 0.11 * blue))
    return "#" + bytes(round(part * scale) for part in (red, green, blue)).hex()


def runs_on_paper(typed: str) -> list[Run]:
    """Each run has text, and as its colour `#rrggbb`, nothing, or `white`, which the page shows as bold."""
    runs = []
    for run in Reading(as_stored(typed.strip())).runs:
        colour = _COLOURS.get(run.colour, run.colour)
        text = _SYMBOLS.get(run.symbol, run.symbol or run.text)
        runs.append(replace(run, text=text, colour=_darkened(colour) if colour.startswith("#") else colour))
    return runs
