import pytest

from harness.postgres import sql
from shelter.state import nodes
from tests.state.hall import Hall
from tests.state.manual_time import ManualTime


@pytest.fixture
async def node(tmp_path, database_url, monkeypatch):
    """Makes a node without pages. It renews its lease only when told to, and keeps it until `expire`."""
    monkeypatch.setattr(nodes, "LEASE_SECONDS", 3_600)
    time, made = ManualTime(), []

    async def make(url=database_url, **table_options):
        (folder := tmp_path / f"node{len(made) + 1}").mkdir()
        made.append(hall := Hall(folder, time, url, **table_options))
        await hall.store.listen()
        await hall.nodes.renew()
        return hall

    yield make
    for hall in made:
        await hall.close()


@pytest.fixture
def expire(database_url):
    return lambda hall: sql(database_url, "UPDATE node SET expires_at = expires_at - 3601 WHERE id = %s", hall.nodes.id)
