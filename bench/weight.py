"""A friend's first visit to a full table, on a slow phone: what is downloaded, and how soon it can be used.

A phone-sized Chromium with an empty cache and its CPU slowed four times opens the invitation over HTTPS, gives a name
and waits for the lobby. The links are slow 4G (1.6 Mbit/s, and 150 ms added to each request) and Chromium's preset of
that name (1.44 Mbit/s, 563 ms). Times are medians of the visits. The weight is that of the heaviest, as sent and with
headers; the socket's messages are counted uncompressed, and the call and the presenter's sound are left out.
"""

import argparse
import asyncio
import json
import os
import shutil
import statistics
import time
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from playwright.async_api import Browser, Page, async_playwright, expect

from arguments import positive
from harness.crowd.server import Server
from shelter.rules.options import MAX_PLAYERS

# Bytes a second down and up, and milliseconds added to each request.
LINKS = {
    "slow 4G": (1_600_000 / 8, 750_000 / 8, 150.0),
    # It stands for the same link, and makes every request pay for a new connection.
    "the DevTools preset": (1_440_000 / 8, 675_000 / 8, 562.5),
}
CPU_SLOWDOWN = 4
FLAGS = ["--disable-gpu", "--ignore-certificate-errors", "--use-fake-device-for-media-stream"]


@dataclass
class TableSession:
    bytes_by_url: Counter[str] = field(default_factory=Counter)
    usable: float = 0.0
    """Seconds from opening the link until the name can be typed and sent."""
    seated: float = 0.0
    """Seconds from sending it until all the tiles are there."""


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=positive, default=5)
    parser.add_argument("--files", action="store_true", help="list every download")
    args = parser.parse_args()
    async with Server() as server, async_playwright() as playwright:
        chromium = os.environ.get("SHELTER_CHROMIUM") or shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        table = await full_table(browser, server.url)
        for name, link in LINKS.items():
            visits = [await first_visit(browser, table, link) for _ in range(args.runs)]
            heaviest = max((visit.bytes_by_url for visit in visits), key=Counter.total)
            figures = {
                "link": name,
                "kB": round(heaviest.total() / 1000),
                "other_hosts": sum(urlsplit(url).netloc != urlsplit(table).netloc for url in heaviest),
                "usable_s": round(statistics.median(visit.usable for visit in visits), 2),
                "seated_s": round(statistics.median(visit.seated for visit in visits), 2),
            }
            print(json.dumps(figures))
        for url, size in heaviest.most_common() if args.files else ():
            print(f"{size / 1000:7.1f} kB  {urlsplit(url).path}")


async def full_table(browser: Browser, home: str) -> str:
    """A host and bots, who give their seats to visitors."""
    page = await browser.new_page(reduced_motion="reduce")
    await page.goto(home)
    await give_name(page)
    await page.get_by_test_id("create-table").click()
    for seats in range(1, MAX_PLAYERS):
        await expect(page.get_by_test_id("seat")).to_have_count(seats, timeout=30_000)
        await page.wait_for_function("window.did_handshake")
        await page.get_by_test_id("add-bot").click()
    await expect(page.get_by_test_id("seat")).to_have_count(MAX_PLAYERS)
    url = page.url
    await page.close()
    return url


async def first_visit(browser: Browser, table: str, link: tuple[float, float, float]) -> TableSession:
    visit = TableSession()
    urls: dict[str, str] = {}
    page = await browser.new_page(viewport={"width": 360, "height": 740}, is_mobile=True, locale="ru-RU")
    devtools = await page.context.new_cdp_session(page)

    def count(request: str, size: int) -> None:
        if not urls[request].startswith(("data:", "blob:")):
            visit.bytes_by_url[urls[request]] += size

    devtools.on("Network.requestWillBeSent", lambda sent: urls.update({sent["requestId"]: sent["request"]["url"]}))
    devtools.on("Network.webSocketCreated", lambda socket: urls.update({socket["requestId"]: socket["url"]}))
    devtools.on("Network.loadingFinished", lambda done: count(done["requestId"], int(done["encodedDataLength"])))
    devtools.on(
        "Network.webSocketFrameReceived",
        lambda frame: count(frame["requestId"], len(frame["response"]["payloadData"].encode())),
    )
    down, up, latency = link
    await devtools.send("Network.enable")
    await devtools.send(
        "Network.emulateNetworkConditions",
        {"offline": False, "downloadThroughput": down, "uploadThroughput": up, "latency": latency},
    )
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})

    opened = time.monotonic()
    await page.goto(table, wait_until="commit")
    await page.wait_for_function("window.did_handshake && document.querySelector('[data-testid=name]')")
    visit.usable = time.monotonic() - opened
    await give_name(page)
    sent = time.monotonic()
    await page.wait_for_function(f"document.querySelectorAll('[data-testid=seat]').length === {MAX_PLAYERS}")
    visit.seated = time.monotonic() - sent
    await page.wait_for_load_state("networkidle")
    await page.close()
    return visit


async def give_name(page: Page) -> None:
    await page.wait_for_function("window.did_handshake")
    await page.get_by_test_id("name").fill("Аня")
    await page.get_by_test_id("enter").click()


if __name__ == "__main__":
    asyncio.run(main())
