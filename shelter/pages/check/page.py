"""The page. All its checks run in the browser, so they still have something to say when the socket is what fails."""

from shelter.pages.call.elements import DEVICE_PROBLEMS
from shelter.pages.check.trial_routes import PATH
from shelter.pages.frame import Frame
from shelter.pages.kit import Node
from shelter.pages.presenter.wiring import LINE_PATH

STEPS = {
    "secure": ("ok",),
    "socket": ("ok", "slow", "failed"),
    "camera": ("ok",),
    "microphone": ("ok", "speak", "silent"),
    "relay": ("ok", "failed", "covered", "down", "too-often"),
    "turn": ("ok", "none", "failed", "spare"),
    "sound": ("ok", "ask", "failed"),
}
OTHER_TEXTS = ("start", "again", "running", "heard", "not-heard", "replay", "all-well", "partly", "cannot-play")


async def check_page(frame: Frame) -> None:
    t = frame.t
    with frame.screen(), Node("main", "sheet article"):
        frame.top_links("/check")
        Node("h1", "", t("check-title"))
        Node("p", "", t("check-intro"))
        Checklist(frame)


class Checklist(Node, component="check_list.js", dependencies=["browser/*.js"]):
    def __init__(self, frame: Frame) -> None:
        t, url = frame.t, frame.visitor.url
        outcomes = (f"{step}-{outcome}" for step, outcomes in STEPS.items() for outcome in outcomes)
        texts = {name: t(f"check-{name}") for name in (*STEPS, *outcomes, *OTHER_TEXTS)}
        texts |= {problem: t(f"call-{problem}") for problem in DEVICE_PROBLEMS}
        key = frame.services.voice.issue(t.language, t("check-voice-line"))
        voice = key and url(LINE_PATH.format(key=key))
        super().__init__(None, "checklist", None, texts=texts, call_url=url(PATH), voice_url=voice)
