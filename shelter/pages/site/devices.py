"""A person's devices, each of which can be signed out."""

from functools import partial

from shelter.pages.components import Button, Node
from shelter.pages.context import PageContext
from shelter.pages.site.browser_names import browser_name
from shelter.pages.site.history.delete_data import Question
from shelter.state.devices import Device, digest_of
from shelter.state.people import Person
from shelter.state.timing import DAY


async def devices_page(page: PageContext) -> None:
    t, person = page.t, await page.person()
    if person is None:
        page.show_message(t("devices-signed-out"))
        return
    lender = await page.services.people.lender_of(page.visitor.device)
    with page.article("/devices", t("devices")):
        Node("p", "", t("devices-text", name=person.name))
        if lender:
            Node("p", "", t("devices-lender", name=lender.name), testid="lender")
        devices = DeviceList(page, person)
        Node("p", "hint", t("devices-how-to-add"))
    await devices.load()


class DeviceList:
    def __init__(self, page: PageContext, person: Person) -> None:
        self._page, self._person, self._here = page, person, digest_of(page.visitor.device)
        self._list = Node("ul", "devices")
        self._question = Node("div", "contents")

    async def load(self) -> None:
        devices = await self._page.services.people.devices(self._person.id)
        devices.sort(key=lambda device: device.digest != self._here)
        names = [await browser_name(each.user_agent) or self._page.t("device-unknown") for each in devices]
        if self._list.is_deleted:
            return
        self._question.clear()
        self._list.clear()
        with self._list:
            for device, name in zip(devices, names, strict=True):
                self._row(device, name)

    def _row(self, device: Device, name: str) -> None:
        t, days = self._page.t, max(0, int((self._page.services.time.now() - device.seen_at) // DAY))
        with Node("li", "card", testid="device"):
            with Node("div"):
                Node("h3", "", name)
                Node("p", "hint", t("this-device") if device.digest == self._here else t("device-seen", days=days))
            Button(t("sign-out"), partial(self._ask, device, name), data_icon="door", testid="sign-out")

    async def _ask(self, device: Device, name: str, _moment: str) -> None:
        t = self._page.t
        with self._page.refusals():
            is_last = len(await self._page.services.people.devices(self._person.id)) == 1
            question = t("sign-out-here") if device.digest == self._here else t("sign-out-there", device=name)
            self._question.clear()
            with self._question, Question(aria_label=question):
                Node("h3", "", question)
                Node("p", "", t("sign-out-last" if is_last else "sign-out-text"), testid="consequence")
                with Node("div", "buttons"):
                    Button(t("cancel"), self._cancel, testid="cancel")
                    Button(t("sign-out"), partial(self._sign_out, device), "btn btn-danger", testid="confirm")

    async def _cancel(self, _moment: str) -> None:
        self._question.clear()

    async def _sign_out(self, device: Device, _moment: str) -> None:
        with self._page.refusals():
            await self._page.services.people.sign_out(self._person.id, device.digest)
            await self.load()
