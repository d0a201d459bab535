"""From a change at a table to the first sound of its line, in a Russian and an English page at once."""

import asyncio
import os
import socket
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn
from playwright.async_api import Browser, Page, async_playwright

from shelter.address import PublicAddress
from shelter.media.client import Relay
from shelter.media.config import RelayConfig
from shelter.packs import builtin_pack
from shelter.pages.presenter.lines import lines_for
from shelter.pages.services import Services
from shelter.pages.wording import LANGUAGES, wording
from shelter.settings import read_settings
from shelter.state.draft import Change
from shelter.state.hosting import AddBot, BackToLobby, Pause, SkipPhase, Start
from shelter.state.table import News, Table

HOST = "127.0.0.1"
NAMES = {"ru": "Маша", "en": "Alice"}
BOTS = ("Борис", "Вера", "David", "Emma")
LISTEN_FOR = 1.0
"""Seconds from a line's start to the next event, which so finds the voice at work on the lines that follow."""
QUIET_BROWSER = ("--disable-background-networking", "--disable-component-update", "--mute-audio")
FIRST_START = "([since, caption]) => starts.find((each) => each.at >= since && each.caption === caption)?.at"


async def measure_delays(voices: Path, events: int, chromium: str | None) -> dict[str, list[float]]:
    delays = defaultdict(list)
    async with serving(voices) as services, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET_BROWSER)
        table, pages = await seated(browser, services)
        spoken = {language: each for language, each in services.voice.status().items() if each.voice}
        heard: list[News] = []
        table.listen(heard.append)
        for number in range(events):
            change = await next_event(table, seed=str(number))
            heard.clear()
            since = time.time()
            await table.submit(table.state.host, change)
            news, view = next(each for each in heard if each.new_phase), table.view(None)
            for language, status in spoken.items():
                first = lines_for(view, news, wording(language))[0]
                start = await pages[language].wait_for_function(FIRST_START, arg=[since, first.caption], polling=200)
                delays[f"{status.engine}/{language}/{status.voice}"].append(await start.json_value() - since)
            await asyncio.sleep(LISTEN_FOR)
        await browser.close()
    return delays


async def next_event(table: Table, seed: str) -> Change:
    """The host skips from phase to phase of a paused game, so that no bot cuts a line short."""
    if table.state.running_game:
        await table.submit(table.state.host, Pause(True))
        return SkipPhase()
    return BackToLobby() if table.state.game else Start(builtin_pack(), seed)


async def seated(browser: Browser, services: Services) -> tuple[Table, dict[str, Page]]:
    pages: dict[str, Page] = {}
    link = services.address.base
    for language in LANGUAGES:
        page = await browser.new_page(locale=language)
        await page.add_init_script(path=Path(__file__).with_suffix(".js"))
        await page.goto(link)
        await page.get_by_test_id("name").fill(NAMES[language])
        await page.get_by_test_id("enter").click()
        if not pages:
            await page.get_by_test_id("create-table").click()
        # A tap lets the page play sound.
        await page.get_by_test_id("caption").click()
        pages[language], link = page, page.url
    (table,) = services.tables
    for _ in BOTS:
        await table.submit(table.state.host, AddBot(BOTS))
    # Friends take longer to gather than the voices take to load.
    await asyncio.sleep(5)
    return table, pages


@asynccontextmanager
async def serving(voices: Path) -> AsyncIterator[Services]:
    with TemporaryDirectory() as folder, socket.create_server((HOST, 0)) as listener:
        os.environ["NICEGUI_STORAGE_PATH"] = folder
        from shelter.app import create_app

        settings = read_settings(["--host", HOST, "--data-dir", folder, "--voice-dir", str(voices)], {})
        relay = Relay(RelayConfig(HOST, 0, (HOST,)))
        await relay.start()
        app = create_app(settings, PublicAddress(f"http://{HOST}:{listener.getsockname()[1]}"), relay)
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1))
        running = asyncio.create_task(server.serve([listener]))
        try:
            yield app.state.services
        finally:
            server.should_exit = True
            await running
            await relay.stop()
