import pytest

from harness.postgres import Postgres
from harness.programs import extend_path, missing_program
from shelter.state.postgres import PostgresStore

WITH_BROWSERS = ("tests/e2e/", "tests/network/")


def pytest_configure():
    extend_path()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        server.migrated = server.new_database()
        PostgresStore(server.migrated).close()
        yield server


@pytest.fixture
def database_url(postgres):
    """A database of this test's own, with the schema and no rows."""
    url = postgres.new_database(like=postgres.migrated)
    yield url
    postgres.drop(url)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    """A test that lacks one of the optional programs is skipped with its name."""
    try:
        return (yield)
    except FileNotFoundError as error:
        if name := missing_program(error):
            pytest.skip(f"{name} is not installed; scripts/test offers it")
        raise


pytest_runtest_call = pytest_runtest_setup


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Two browser tests at once would starve each other's video on a small machine."""
    for item in items:
        has_browser = item.nodeid.startswith(WITH_BROWSERS) or item.get_closest_marker("slow")
        item.add_marker(pytest.mark.xdist_group("browsers" if has_browser else "rest"))
