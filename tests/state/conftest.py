import sqlite3

import pytest
from sqlalchemy import Engine, event

from tests.state.hall import Hall
from tests.state.manual_time import ManualTime

ALWAYS_ON_BOTH = ("test_store", "test_people", "test_devices", "test_history")


def pytest_generate_tests(metafunc):
    """Every test of a hall runs on PostgreSQL too: the store's own always, and the rest among the slow ones."""
    if "hall" in metafunc.fixturenames and not metafunc.definition.get_closest_marker("sqlite_only"):
        marks = () if metafunc.definition.path.stem in ALWAYS_ON_BOTH else pytest.mark.slow
        metafunc.parametrize("hall", ["sqlite", pytest.param("postgresql", marks=marks)], indirect=True)


@pytest.fixture
async def hall(tmp_path, request):
    on_postgres = getattr(request, "param", None) == "postgresql"
    hall = Hall(tmp_path, ManualTime(), request.getfixturevalue("database_url") if on_postgres else None)
    yield hall
    await hall.close()


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(request):
    """Flushing guards against a power cut, which no test makes, and its cost differs a hundredfold between disks."""

    def skip_flushes(connection, _record, _proxy):
        if isinstance(connection, sqlite3.Connection):
            connection.execute("PRAGMA synchronous = OFF")

    if "flushing" in request.node.name:
        yield
        return
    event.listen(Engine, "checkout", skip_flushes)
    yield
    event.remove(Engine, "checkout", skip_flushes)
