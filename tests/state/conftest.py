import pytest
from sqlalchemy import Engine, event

from tests.state.hall import Hall
from tests.state.manual_time import ManualTime


@pytest.fixture
async def hall(tmp_path):
    hall = Hall(tmp_path, ManualTime())
    yield hall
    await hall.close()


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(request):
    """Flushing guards against a power cut, which no test makes, and its cost differs a hundredfold between disks."""

    def skip_flushes(connection, _record, _proxy):
        connection.execute("PRAGMA synchronous = OFF")

    if "flushing" in request.node.name:
        yield
        return
    event.listen(Engine, "checkout", skip_flushes)
    yield
    event.remove(Engine, "checkout", skip_flushes)
