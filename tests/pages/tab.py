"""A browser's tab with no browser: it reads a page's elements and presses them over the real socket."""

import asyncio

from harness.crowd import screen
from harness.crowd.browser import Browser
from shelter.i18n.translator import translator

PATIENCE = 30
LOST_LINK = 4000
en = translator("en")


class Tab(Browser):
    async def see(self, condition):
        await asyncio.wait_for(self.sees(condition), PATIENCE)

    async def find(self, testid):
        await self.see(lambda _: self.document.first(testid))
        return self.document.first(testid)

    async def tap(self, testid, text=None, *, times=1):
        element = await self.find(testid)
        for _ in range(times):
            await self.press(element, screen.moment(self) if text is None else text)

    async def follow(self):
        await self.see(lambda _: self.sent_to)
        await self.open(self.sent_to)

    async def sign_in(self, name):
        await self.open("/")
        await self.tap("enter", name)
        await self.find("create-table")
        return self

    async def host(self, name="Ann"):
        await self.sign_in(name)
        await self.tap("create-table")
        await self.follow()
        return self

    async def join(self, path, name):
        await self.open(path)
        await self.tap("enter", name)
        await self.find("table")
        return self

    async def move_link(self):
        await self.open_menu()
        await self.tap("transfer")
        await self.see(lambda _: self._link())
        return self._link()

    async def says(self, message):
        assert (await self.find("problem")).text == en(message)
        assert self.document.first("table") is None

    async def remove(self):
        await self.see(lambda _: any(not each.props.get("detail") for each in self.document.all("person")))
        for testid in ("person", "remove", "confirm"):
            await self.tap(testid)

    async def status(self, path):
        async with self._http.get(path) as response:
            return response.status, response.url.path, await response.text()

    def _link(self):
        links = (each.props["url"] for each in self.document if each.props.get("link-id") == "transfer-link")
        return next(("/move/" + link.rpartition("/")[2] for link in links), None)
