"""The page. All its checks run in the browser, so they still have something to say when the socket is what fails."""

from shelter.pages.call.elements import DEVICE_PROBLEMS
from shelter.pages.components import Node
from shelter.pages.context import PageContext
from shelter.pages.presenter.voice_routes import LINE_PATH
from shelter.pages.site.check.trial_routes import PATH

STEPS = {
    "secure": ("ok",),
    "socket": ("ok", "slow", "failed"),
    "camera": ("ok",),
    "microphone": ("ok", "speak", "silent"),
    "relay": ("ok", "tcp", "covered", "socket", "failed", "down", "too-often"),
    "turn": ("ok", "none", "failed", "spare"),
    "sound": ("ok", "ask", "failed"),
}
OTHER_TEXTS = ("start", "again", "running", "heard", "not-heard", "replay", "all-well", "partly", "cannot-play")


async def check_page(page: PageContext) -> None:
    t = page.t
    with page.article("/check", t("check-title")):
        Node("p", "", t("check-intro"))
        Checklist(page)


class Checklist(Node, component="check_list.js", dependencies=["browser/*.js"]):
    def __init__(self, page: PageContext) -> None:
        t, url = page.t, page.visitor.url
        outcomes = (f"{step}-{outcome}" for step, outcomes in STEPS.items() for outcome in outcomes)
        texts = {name: t(f"check-{name}") for name in (*STEPS, *outcomes, *OTHER_TEXTS)}
        texts |= {problem: t(f"call-{problem}") for problem in DEVICE_PROBLEMS}
        key = page.services.voice.issue(t.language, t("check-voice-line"))
        voice = key and url(LINE_PATH.format(key=key))
        super().__init__(None, "checklist", None, texts=texts, call_url=url(PATH), voice_url=voice)
