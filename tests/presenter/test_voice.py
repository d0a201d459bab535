import asyncio
import os
import shutil
import signal

import psutil
import pytest

from harness.programs import find
from harness.waiting import until
from shelter.media.voice import Mode, engine_selector, engines, service, synthesis_queue, worker_client
from tests.presenter.show import lines, season
from tests.presenter.voices import decoded


async def say(voice, text, language="ru"):
    return await voice.audio(voice.issue(language, text))


def some_lines(language):
    intro, *rest = season()[2]
    return [*lines(*intro, language)[:2], *(line for moment in rest[:3] for line in lines(*moment, language))]


async def assert_speaks_in_the_time_allowed(voice, language):
    said = some_lines(language)
    recordings = [await say(voice, line.speech, language) for line in said]
    lengths, peaks = zip(*map(decoded, recordings), strict=True)
    assert min(peaks) > 0.1
    assert 0.6 < sum(lengths) / sum(line.seconds for line in said) < 1.15
    assert sum(map(len, recordings)) / sum(lengths) < 6_000, "bytes a second; uncompressed it is 44,100"


async def test_piper_speaks_english_from_the_operators_folder(start_voice, piper_folder, stand_in, tmp_path):
    voice = await start_voice(own_models=piper_folder)
    await assert_speaks_in_the_time_allowed(voice, "en")
    assert (voice.status()["en"].engine, voice.status()["en"].voice) == ("piper", "en_US-john-medium")
    assert stand_in.said == [] and not (tmp_path / "voices").exists()
    assert voice.status()["ru"].engine == "rhvoice"
    assert psutil.Process(voice.studios["en"].pid).nice() > psutil.Process().nice() or psutil.Process().nice() == 19


@pytest.mark.slow
async def test_rhvoice_speaks_russian(start_voice, tmp_path):
    find("RHVoice-test")
    voice = await start_voice()
    assert (voice.status()["ru"].engine, voice.status()["ru"].voice) == ("rhvoice", "aleksandr")
    await assert_speaks_in_the_time_allowed(voice, "ru")
    for name in ("Giorgos", "LiMing", "Олексий"):
        assert decoded(await say(voice, name))[0] > 0.5
    assert list((tmp_path / "voices").iterdir()) == []


async def test_with_no_engine_the_browser_speaks(start_voice, no_rhvoice):
    voice = await start_voice()
    assert voice.issue("ru", "Привет") is None
    assert voice.status()["ru"].engine == "browser"
    assert "holds no ru_*.onnx" in voice.status()["ru"].failure


async def test_without_piper_nothing_is_downloaded(start_voice, stand_in, monkeypatch):
    monkeypatch.setattr(engines, "find_spec", lambda _: None)
    status = (await start_voice(hub="http://127.0.0.1:1")).status()["en"]
    assert (status.engine, status.downloaded) == ("rhvoice", None)
    assert "Piper is not installed" in status.failure


@pytest.mark.parametrize("mode", [Mode.BROWSER, Mode.OFF])
async def test_the_operator_can_keep_the_server_silent(start_voice, stand_in, mode):
    voice = await start_voice(mode=mode, hub="http://127.0.0.1:1")
    voice.warm_up("ru", "Привет")
    assert voice.issue("ru", "Привет") is None and voice.studios["ru"].pid is None
    assert (voice.status()["ru"].engine, voice.status()["ru"].downloaded) == (mode, None)


async def test_only_issued_lines_are_said(start_voice, stand_in, monkeypatch):
    monkeypatch.setattr(service, "MAX_ISSUED", 2)
    voice, other = await start_voice(), await start_voice()
    assert await voice.audio(other.issue("ru", "раз")) is None
    assert voice.issue("ru", "я" * (service.MAX_TEXT + 1)) is None
    keys = [voice.issue("ru", text) for text in ("раз", "два", "три")]
    assert list(map(voice.has_issued, keys)) == [False, True, True]
    assert keys[0] != other.issue("ru", "раз")
    assert stand_in.said == []


async def test_a_table_of_listeners_costs_one_synthesis_even_if_one_leaves(start_voice, stand_in):
    voice = await start_voice()
    leaver, *listeners = [asyncio.create_task(say(voice, "раз")) for _ in range(12)]
    await asyncio.sleep(0)
    leaver.cancel()
    assert set(await asyncio.gather(*listeners)) == {await say(voice, "раз")} != {None}
    assert stand_in.said == ["раз"]


async def test_the_cache_drops_the_least_recent_line_at_its_limit(start_voice, stand_in, monkeypatch):
    monkeypatch.setattr(service, "MAX_CACHE_BYTES", 2 * len(await say(await start_voice(), "проба")))
    voice = await start_voice()
    for text in ("раз", "два", "раз", "три", "раз", "два"):
        assert await say(voice, text)
    assert stand_in.said == ["проба", "раз", "два", "три", "два"]


async def test_a_voice_is_warmed_up_once(start_voice, stand_in):
    voice = await start_voice()
    for text in ("раз", "два"):
        voice.warm_up("ru", "проба")
        await say(voice, text)
    assert sorted(stand_in.said) == ["два", "проба", "раз"]


async def test_a_stalled_engine_holds_up_nothing_and_the_newest_lines_go_first(start_voice, stand_in, monkeypatch):
    monkeypatch.setattr(synthesis_queue, "MAX_WAITING", 2)
    voice = await start_voice()
    cached = await say(voice, "готово")
    stand_in.stalled.touch()
    stuck = asyncio.create_task(say(voice, "долго"))
    await until(lambda: "долго" in stand_in.said)
    oldest, *newer = [asyncio.create_task(say(voice, text)) for text in ("раз", "два", "три")]
    assert await oldest is None
    assert await say(voice, "готово") == cached
    stand_in.stalled.unlink()
    assert all(await asyncio.gather(stuck, *newer))
    assert stand_in.said[2:] == ["три", "два"]


async def test_a_line_whose_event_has_come_interrupts_one_that_is_not_due_but_only_once(
    start_voice, stand_in, monkeypatch
):
    monkeypatch.setattr(engine_selector, "FAILURES_IN_A_ROW", 1)
    voice = await start_voice()
    stand_in.stalled.touch()
    later = asyncio.create_task(say(voice, "потом"))
    await until(lambda: stand_in.said == ["потом"])
    voice.hurry(voice.issue("ru", "раз"))
    await until(lambda: stand_in.said == ["потом", "раз"])

    stand_in.stalled_on("потом").touch()
    stand_in.stalled.unlink()
    await until(lambda: stand_in.said == ["потом", "раз", "потом"])
    voice.hurry(voice.issue("ru", "два"))
    stand_in.stalled_on("потом").unlink()
    assert await later and await say(voice, "раз") and await say(voice, "два")
    assert stand_in.said == ["потом", "раз", "потом", "два"]


async def test_urgent_lines_go_first_and_do_not_interrupt_each_other(start_voice, stand_in, monkeypatch):
    monkeypatch.setattr(synthesis_queue, "MAX_WAITING", 2)
    voice = await start_voice()
    stand_in.stalled.touch()
    voice.hurry(voice.issue("ru", "раз"))
    await until(lambda: stand_in.said)
    voice.hurry(voice.issue("ru", "два"))
    dropped, kept = [asyncio.create_task(say(voice, text)) for text in ("лишнее", "потом")]
    assert await dropped is None
    stand_in.stalled.unlink()
    assert await kept
    assert stand_in.said == ["раз", "два", "потом"]


async def test_piper_can_be_interrupted_and_then_speaks_on(piper_folder, tmp_path):
    piper, room = engines.find_piper("en", piper_folder), worker_client.WorkerClient(tmp_path)
    try:
        await room.record(worker_client.Order(piper, "Hello."))
        # It comes too late for that line, and must not fall on the next.
        room.interrupt()
        assert await room.record(worker_client.Order(piper, "Hello again."))
        endless = asyncio.create_task(room.record(worker_client.Order(piper, "And so it went on and on. " * 1000)))
        await asyncio.sleep(0)
        room.interrupt()
        with pytest.raises(worker_client.Interrupted):
            await endless
        assert decoded(await room.record(worker_client.Order(piper, "Round one.")))[1] > 0.1
    finally:
        await room.close()


async def test_a_line_that_has_waited_too_long_is_not_said(start_voice, stand_in, monkeypatch):
    monkeypatch.setattr(synthesis_queue, "STALE_AFTER", 0)
    assert await say(await start_voice(), "поздно") is None
    assert stand_in.said == []


async def test_one_language_does_not_wait_for_the_other(start_voice, stand_in, piper_folder):
    voice = await start_voice(own_models=piper_folder)
    await say(voice, "раз")
    os.kill(voice.studios["ru"].pid, signal.SIGSTOP)
    russian = asyncio.create_task(say(voice, "два"))
    assert await voice.audio(voice.issue("en", "Hello"))
    assert not russian.done()
    os.kill(voice.studios["ru"].pid, signal.SIGCONT)
    assert await russian


async def test_a_crash_costs_one_line(start_voice, stand_in):
    voice = await start_voice()
    stand_in.stalled.touch()
    lost = asyncio.create_task(say(voice, "раз"))
    await until(lambda: stand_in.said)
    os.kill(voice.studios["ru"].pid, signal.SIGKILL)
    assert await lost is None
    stand_in.stalled.unlink()
    assert await say(voice, "раз")


async def test_an_engine_that_hangs_is_replaced(start_voice, stand_in, monkeypatch):
    voice = await start_voice()
    await say(voice, "раз")
    hung = voice.studios["ru"].pid
    os.kill(hung, signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(worker_client, "LONGEST_ORDER", 0.05)
        assert await say(voice, "два") is None
    assert not psutil.pid_exists(hung)
    assert await say(voice, "два")


async def test_a_damaged_model_gives_way_to_rhvoice_and_that_to_the_browser(
    start_voice, piper_folder, stand_in, tmp_path, caplog
):
    (tmp_path / "en_US-john-medium.onnx").write_bytes(b"not a model")
    shutil.copy(piper_folder / "en_US-john-medium.onnx.json", tmp_path)
    voice = await start_voice(own_models=tmp_path)
    key = voice.issue("en", "Over to Masha")
    assert [await voice.audio(key) for _ in range(engine_selector.FAILURES_IN_A_ROW)] == [
        None
    ] * engine_selector.FAILURES_IN_A_ROW
    assert voice.status()["en"].engine == "rhvoice"
    assert await voice.audio(key)

    stand_in.broken.touch()
    for _ in range(engine_selector.FAILURES_IN_A_ROW):
        assert await say(voice, "Masha is out", "en") is None
    assert voice.issue("en", "Masha is out") is None
    assert "Speaking instead: rhvoice" in caplog.text and "Speaking instead: browser" in caplog.text
    assert "Masha" not in caplog.text


async def test_an_engine_is_tried_again_after_a_rest(start_voice, stand_in, monkeypatch):
    monkeypatch.setattr(engine_selector, "REST_SECONDS", 0.05)
    voice = await start_voice()
    stand_in.broken.touch()
    for _ in range(engine_selector.FAILURES_IN_A_ROW):
        await say(voice, "раз")
    assert "does not work" in voice.status()["ru"].failure
    stand_in.broken.unlink()
    await until(lambda: voice.status()["ru"].engine == "rhvoice")
    assert await say(voice, "раз")
    assert voice.status()["ru"].failure is None


async def test_stopping_answers_every_listener_and_ends_the_process(start_voice, stand_in):
    voice = await start_voice()
    stand_in.stalled.touch()
    listeners = [asyncio.create_task(say(voice, text)) for text in ("раз", "два")]
    await until(lambda: stand_in.said)
    worker = voice.studios["ru"].pid
    await voice.stop()
    assert await asyncio.gather(*listeners) == [None, None]
    assert await say(voice, "три") is None
    assert not psutil.pid_exists(worker)


async def test_piper_speaks_from_a_folder_named_by_a_relative_path(start_voice, piper_folder, monkeypatch):
    monkeypatch.chdir(piper_folder.parent)
    voice = await start_voice(own_models=piper_folder.relative_to(piper_folder.parent), languages=("en",))
    assert voice.status()["en"].engine == "piper"
    assert decoded(await voice.audio(voice.issue("en", "Round one.")))[1] > 0.1
