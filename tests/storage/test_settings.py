import pytest

from rollkeeper.storage.database import Database
from rollkeeper.storage.settings import Settings

# These are the keys of the release, by the name of each setting.
RELEASED = {
    "theme": ("theme", "light"),
    "text_size": ("text size", 150),
    "shortcuts": ("shortcuts", {"Undo|Ctrl+Z": "F3"}),
    "page": ("page", "Battle"),
    "strip": ("strip", True),
    "system": ("system", "sdn"),
    "encounter": ("encounter", 3),
    "character": ("character", 2),
    "hosts": ("hosts", ["maren"]),
    "aliases": ("aliases", {"ari": "Aria"}),
    "last_folder": ("folder", "Documents"),
    "game_folder": ("game folder", "Games"),
    "tidy_uses": ("tidy uses", True),
    "auto_copy": ("auto-copy", True),
    "watch_clipboard": ("watch the clipboard", True),
    "last_status": ("status-told", [3, 40]),
    "turn_seconds": ("turn-seconds", 90),
    "panel_on_top": ("panel-on-top", True),
    "geometry": ("place:full", "AdnQ"),
    "avatar": ("avatar:2", "SAMPLE|Aria - Moon Guard"),
    "steps_done": ("ticks:2", ["0a1b"]),
    "panel": ("playing:2", {"spent": {"hp": 2}, "ticked": ["Lucky"], "rules": {}}),
}


@pytest.fixture
def database():
    yield (made := Database())
    made.close()


@pytest.mark.parametrize("name", RELEASED)
def test_what_the_release_stored_is_read(database, name):
    key, value = RELEASED[name]
    database.set_setting(key, value)
    setting, owner = getattr(Settings(database), name), key.partition(":")[2]
    assert (setting.of(owner) if owner else setting).get() == value


@pytest.mark.parametrize(
    ("name", "bad"),
    [
        ("theme", "neon"),
        ("theme", ["dark"]),
        ("text_size", 0),
        ("character", True),
        ("hosts", ["maren", ["nested"]]),
        ("shortcuts", {"Undo|Ctrl+Z": 3}),
        ("panel", {"spent": {"hp": "two"}}),
        ("panel", None),
    ],
)
def test_a_bad_value_gives_the_default(database, name, bad):
    setting = getattr(Settings(database), name)
    database.set_setting(setting.key, bad)
    assert setting.get() == setting.default
