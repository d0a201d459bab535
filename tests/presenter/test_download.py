import logging
import re

import pytest

from harness.waiting import until
from shelter.media.voice import download
from tests.presenter.hub import Hub
from tests.presenter.voices import decoded

MODEL = "en_US-john-medium.onnx"


@pytest.fixture
def hub():
    hub = Hub()
    yield hub
    hub.close()


async def settled(voice):
    await until(lambda: voice.status()["en"].downloaded is None)
    return voice.status()["en"]


async def test_the_voice_arrives_in_the_background_and_takes_over(start_voice, hub, piper_folder, stand_in, caplog):
    caplog.set_level(logging.INFO)
    hub.model, hub.config = (piper_folder / MODEL).read_bytes(), (piper_folder / f"{MODEL}.json").read_bytes()
    hub.second_half.clear()
    voice = await start_voice(hub=hub.address, languages=("en",))
    await until(lambda: voice.status()["en"].downloaded > 0.4)
    assert re.search(r": 4\d%", caplog.text) and "100%" not in caplog.text
    assert voice.status()["en"].engine == "rhvoice"
    assert await voice.audio(voice.issue("en", "Round one."))

    hub.second_half.set()
    status = await settled(voice)
    assert (status.engine, status.failure) == ("piper", None)
    assert decoded(await voice.audio(voice.issue("en", "Round one.")))[1] > 0.1
    assert stand_in.said == ["Round one."]
    assert "100%" in caplog.text and "is ready" in caplog.text


@pytest.mark.parametrize("kind", [None, "mirror"])
async def test_each_language_is_downloaded_once(start_voice, hub, tmp_path, kind):
    hub.fault = kind
    voice = await start_voice(hub=hub.address)
    await until(lambda: all(each.downloaded is None for each in voice.status().values()))
    assert (tmp_path / "voices" / MODEL).read_bytes() == hub.model
    assert "/rhasspy/piper-voices/resolve/main/ru/ru_RU/dmitri/medium/ru_RU-dmitri-medium.onnx" in hub.asked
    again = await start_voice(hub=hub.address)
    assert [(each.engine, each.downloaded) for each in again.status().values()] == [("piper", None)] * 2


async def test_the_hub_is_asked_for_the_files_alone_and_told_nothing_of_the_operator(start_voice, hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_the_operators_own")
    assert (await settled(await start_voice(hub=hub.address, languages=("en",)))).engine == "piper"
    assert {path.rpartition("/")[2] for path in hub.asked} == {f"{MODEL}.json", MODEL, "storage"}
    assert [each for each in hub.headers if "Authorization" in each or "agent/" in each["User-Agent"]] == []


@pytest.mark.parametrize(
    ("fault", "reason"),
    [("missing", "answered 404"), ("cut", "the connection to"), ("sign-in", "the connection to"), ("huge", "larger")],
)
async def test_a_failed_download_leaves_no_model_and_the_next_start_tries_again(
    start_voice, hub, no_rhvoice, tmp_path, caplog, monkeypatch, fault, reason
):
    with monkeypatch.context() as patch:
        hub.fault = fault
        if fault == "huge":
            patch.setattr(download, "MAX_BYTES", 1_000)
        status = await settled(await start_voice(hub=hub.address, languages=("en",)))
    assert status.engine == "browser"
    assert reason in status.failure and status.failure in caplog.text
    assert {path.suffix for path in (tmp_path / "voices").iterdir()} <= {".json"}

    hub.fault = None
    assert (await settled(await start_voice(hub=hub.address, languages=("en",)))).engine == "piper"


async def test_a_folder_that_cannot_be_made_is_reported(start_voice, hub, stand_in, tmp_path):
    (tmp_path / "voices").write_text("a file in the way")
    assert "cannot be written" in (await settled(await start_voice(hub=hub.address, languages=("en",)))).failure


async def test_stopping_midway_leaves_no_half_of_a_model(start_voice, hub, tmp_path):
    hub.second_half.clear()
    voice = await start_voice(hub=hub.address, languages=("en",))
    await until(lambda: hub.asked[-1:] == ["/storage"])
    await voice.stop()
    hub.second_half.set()
    assert (await settled(voice)).failure is None
    assert [path.name for path in (tmp_path / "voices").iterdir()] == [f"{MODEL}.json"]
