import os

import pytest

from shelter.media.voice import Voice, VoiceConfig, synthesis_queue
from tests.presenter.voices import StandIn, english_piper

NOWHERE = "http://127.0.0.1:1"


@pytest.fixture(scope="session")
def piper_folder():
    return english_piper()


@pytest.fixture
def no_rhvoice(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    stand_in = StandIn(tmp_path / "rhvoice")
    monkeypatch.setenv("PATH", f"{stand_in.programs}{os.pathsep}{os.environ['PATH']}")
    yield stand_in
    stand_in.stalled.unlink(missing_ok=True)


@pytest.fixture
async def start_voice(tmp_path, monkeypatch):
    """With no hub named, the operator's folder is an empty one, so that nothing is downloaded."""
    voices = []
    # On a busy machine, a line may wait out the worker's start.
    monkeypatch.setattr(synthesis_queue, "STALE_AFTER", 600)

    async def start(**config):
        config = config if "hub" in config else {"own_models": tmp_path / "empty", "hub": NOWHERE} | config
        voices.append(voice := Voice(VoiceConfig(folder=tmp_path / "voices", **config)))
        await voice.start()
        return voice

    yield start
    for voice in voices:
        await voice.stop()
