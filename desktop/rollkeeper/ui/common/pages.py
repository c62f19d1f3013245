"""The window's pages, by title. Each is imported on first use, so that the window opens sooner."""

import importlib
from typing import TYPE_CHECKING

from rollkeeper.widgets.shortcuts import Shortcut

if TYPE_CHECKING:
    from rollkeeper.ui.common.page import Page

CHARACTERS, BATTLE, QUICK, ODDS, EVENTS = "Characters", "Battle", "Quick roll", "Odds", "Events"
_PAGES = {
    CHARACTERS: ("account_group", "characters.page", "CharactersPage"),
    BATTLE: ("sword_cross", "battle.page", "BattlePage"),
    QUICK: ("dice_d20", "quick_roll.page", "QuickPage"),
    ODDS: ("percent", "odds.page", "OddsPage"),
    EVENTS: ("book_open_variant", "events.page", "EventsPage"),
}
TITLES, GLYPHS = list(_PAGES), [glyph for glyph, _, _ in _PAGES.values()]
SHORTCUTS = [
    Shortcut.GO_TO_CHARACTERS,
    Shortcut.GO_TO_BATTLE,
    Shortcut.GO_TO_QUICK_ROLL,
    Shortcut.GO_TO_ODDS,
    Shortcut.GO_TO_EVENTS,
]


def kind_of(title: str) -> "type[Page]":
    _, module, name = _PAGES[title]
    kind: type[Page] = getattr(importlib.import_module(f"rollkeeper.ui.{module}"), name)
    return kind


def title_of(kind: type) -> str:
    return next(title for title, (_, _, name) in _PAGES.items() if name == kind.__name__)
