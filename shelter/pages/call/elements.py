"""The Python halves of the call's components. What they share in the browser is under `browser/`."""

import time

import msgspec
from nicegui import ui
from nicegui.events import GenericEventArguments

from shelter.i18n.translator import Translator
from shelter.media import messages
from shelter.media.client import Relay
from shelter.media.plan import SLOTS, RoomPlan
from shelter.media.qualities import SPEAKER, THUMBNAIL
from shelter.media.turn import ice_servers
from shelter.pages.call.signals import Dial, Signals

DEVICE_PROBLEMS = (
    *("insecure", "in-app", "unsupported", "refused"),
    *("camera-refused", "camera-busy", "camera-missing"),
    *("microphone-refused", "microphone-busy", "microphone-missing"),
)
CALL_TEXTS = (
    *DEVICE_PROBLEMS,
    *("autoplay", "unreachable", "elsewhere", "poor-link", "no-room-for-video", "no-room-for-sound"),
    *("narrow-tunnel", "server-line", "server-full", "no-video-here"),
    *("controls", "mute", "camera-off", "sound-only", "muted", "not-heard", "not-heard-you"),
    *("retry", "play", "move-here", "dismiss"),
)
QUALITIES = msgspec.to_builtins({"speaker": SPEAKER, "thumbnail": THUMBNAIL})
CHECK_TEXTS = (*DEVICE_PROBLEMS, "check", "camera", "microphone", "level", "preview", "retry")


class Call(ui.element, component="call_controls.js", dependencies=["browser/*.js", "websocket/*.js"]):
    """One page's part in the call, with its buttons and its messages. Create it once the person is at the table."""

    def __init__(self, relay: Relay, room: str, person: str, t: Translator) -> None:
        super().__init__()
        self._relay = relay
        self._person = person
        self._t = t
        self._line = relay.line(room, person, self._pass_notice)
        self._signals = Signals(self._line)
        self.props["texts"] = _texts(t, CALL_TEXTS)
        self.props["qualities"] = QUALITIES
        self.part: dict[str, object] | None = None
        """For `table.call` in the browser."""
        self.on("signal", self._take_signal)

    def follow(self, plan: RoomPlan | None, *, silent: bool = False, host: bool = False) -> None:
        """Play the part that `plan` gives this person. None turns the call off and releases the devices.

        A `silent` page neither plays nor captures sound, for a device that shares a room with one that does.
        The `host` is told why pictures are reduced.
        """
        part: dict[str, object] | None = None
        if plan and plan.admits(self._person):
            part = {"slot": plan.slot_of(self._person), "silent": silent, "host": host}
        if part != self.part:
            self.part = part
            if part is None:
                self._line.hang_up()

    def _take_signal(self, event: GenericEventArguments) -> None:
        if isinstance(self._signals.take(event.args), Dial):
            # The page tells a dead socket from a slow relay by this reply.
            self.run_method("receive", {"type": "Dialling"})

    def _pass_notice(self, notice: messages.Notice) -> None:
        message = msgspec.to_builtins(notice)
        if isinstance(notice, messages.Offer):
            message["turnServers"] = ice_servers(self._relay.config, time.time())
            message["stunUrl"] = self._relay.stun_url
        elif isinstance(notice, messages.Ticket):
            message["slots"] = SLOTS
        elif isinstance(notice, messages.Reduced) and (limit := notice.limit):
            message["text"] = self._t(f"call-reduced-{limit.cause}", mbps=limit.mbps)
        self.run_method("receive", message)

    def _handle_delete(self) -> None:
        self._line.hang_up()
        # The line refers back to this element, which would otherwise wait for a full garbage collection.
        del self._line, self._signals
        super()._handle_delete()


class DeviceCheck(ui.element, component="call_device_check.js"):
    """A preview, a level meter and the choice of devices, folded until tapped. `Call` uses what was chosen."""

    def __init__(self, t: Translator) -> None:
        super().__init__()
        self.props["texts"] = _texts(t, CHECK_TEXTS)


def _texts(t: Translator, names: tuple[str, ...]) -> dict[str, str]:
    return {name: t(f"call-{name}") for name in names}
