"""Every view of the smoke test's tour, on a small screen with the largest text."""

from contextlib import closing

import pytest

from rollkeeper.systems.wanderer.views.trait_dialog import TraitDialog
from rollkeeper.ui import smoke_test
from rollkeeper.widgets import theme
from tests.conftest import environment
from tests.ui.shell import looks

WIDTH, HEIGHT = 1280, 690  # This is less a title bar.
# The keyboard does what these do in another way: the arrow keys in a number, the large editor, or a shortcut.
SKIPPED_BY_TAB = ("Lower ", "Raise ", "Colour", "Insert: ", "Secret", "New battle", "Messages")


@pytest.fixture
def largest(qapp, monkeypatch):
    monkeypatch.setattr(smoke_test, "FULL_SIZE", (WIDTH, HEIGHT))
    theme.apply(qapp, "contrast", 150)
    yield
    theme.apply(qapp)


def faults_of(window):
    least = window.minimumSize()
    return {
        "too large": [least.toTuple()] if least.width() > WIDTH or least.height() > HEIGHT else [],
        "out of reach": looks.out_of_reach(window),
        "unnamed": looks.unnamed(window),
        "missed by Tab": [name for name in looks.missed_by_tab(window) if not name.startswith(SKIPPED_BY_TAB)],
        "keeping Tab": looks.keeping_tab(window),
    }


def test_every_view_fits_and_its_controls_have_names_and_take_the_keyboard(largest):
    faults, seen = [], set()
    with closing(smoke_test.views(environment())) as views:
        for name, window in views:
            seen.add(name)
            faults += [(name, kind, found) for kind, found in faults_of(window).items() if found]
    assert faults == []
    assert seen >= {"phase", "plan-editor", "sign-ups", "compare", "campaigns", "dicemaster-roll-tables"}


def test_a_boss_ability_with_several_effects_fits(largest, user):
    TraitDialog(user.window, print).open()
    user.choose("Aimed at", "Aimed at every enemy")
    user.click("Add an effect", "Add an effect", "Add an effect")
    assert not any(faults_of(user.front).values())


def test_the_help_is_no_taller_than_the_screen(largest, user):
    user.press("F1")
    assert user.front is not user.window
    assert user.front.height() < user.front.screen().availableSize().height()
