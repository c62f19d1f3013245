import pytest

from rollkeeper import systems
from rollkeeper.app.host import sign_ups
from rollkeeper.app.library.library import Library
from rollkeeper.core.model.state import State
from rollkeeper.storage.database import Database


@pytest.fixture(scope="module")
def read():
    database = Database()
    yield lambda text, key="wanderer": sign_ups.read(text, systems.load(key), Library(database, lambda: 0), State())
    database.close()
