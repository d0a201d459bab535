import pytest

from tests.serving.process import ON_LOOPBACK, SMALL_APP, ServerProcess


@pytest.fixture
def spawn(tmp_path):
    started = []

    def spawn(*command, **options):
        started.append(ServerProcess(command, tmp_path / f"process-{len(started)}.log", **options))
        return started[-1]

    yield spawn
    for process in started:
        process.kill()


@pytest.fixture
def launch(spawn, tmp_path):
    """Starts a server on loopback. A flag given here replaces the usual one."""

    def launch(*flags, **options):
        return spawn(*SMALL_APP, *ON_LOOPBACK, "--data-dir", tmp_path / "data", *flags, **options)

    return launch
