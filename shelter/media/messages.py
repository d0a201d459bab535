"""What the app and the relay process tell each other: one JSON message a line, over the relay's standard pipes."""

from typing import Literal

from msgspec import Struct

from shelter.media.plan import RoomPlan

BEAT_GAP = 2.0
BUSY_BEAT_GAP = 0.5

Place = Literal["alone", "first", "joining"]
"""On the media port: the only relay that there may be, the first of several, or a later one."""


class Message(Struct, frozen=True, tag=True):
    pass


class Listen(Message, frozen=True):
    """The first command, and the only one of its kind."""

    host: str
    port: int
    announce: tuple[str, ...]
    spectator_kbps: int
    place: Place = "alone"


class Share(Message, frozen=True):
    """See `Relay.share`."""

    stun_url: str | None
    mapped: tuple[str, int] | None
    free_tunnel: bool


class SetPlan(Message, frozen=True):
    room: str
    plan: RoomPlan | None


class Dial(Message, frozen=True):
    """Open a connection. `peer` is new for every attempt, so a late message cannot reach the next one."""

    peer: int
    room: str
    person: str
    socket: bool = False
    """Answered with a `Ticket`, where WebRTC is answered with an `Offer`."""


class Answer(Message, frozen=True):
    peer: int
    sdp: str


class Punch(Message, frozen=True):
    """The outside address from which this browser says that its checks will come."""

    peer: int
    host: str
    port: int


class Want(Message, frozen=True):
    """The slots whose video this viewer shows, the most important first."""

    peer: int
    slots: tuple[int, ...]
    small: tuple[int, ...] = ()
    """Those among them that are drawn no larger than their sender's smaller layer."""


class Publish(Message, frozen=True):
    peer: int
    microphone: bool
    camera: bool


class HangUp(Message, frozen=True):
    peer: int


Command = Share | SetPlan | Dial | Answer | Punch | Want | Publish | HangUp


class Listening(Message, frozen=True):
    port: int
    socket_port: int = 0
    """On loopback, for the calls that come over WebSockets."""


class CannotListen(Message, frozen=True):
    errno: int | None
    reason: str


class Beat(Message, frozen=True):
    """Sent every `BEAT_GAP` seconds, so that a frozen relay can be told from a quiet one; oftener in a call."""

    elapsed: float = BEAT_GAP
    cpu_seconds: float = 0.0
    callers: int = 0


class Offer(Message, frozen=True):
    peer: int
    sdp: str


class Ticket(Message, frozen=True):
    """Admits one WebSocket, once, as this peer."""

    peer: int
    ticket: str


class Roster(Message, frozen=True):
    """The slots that are connected, and those among them with each device on."""

    peer: int
    present: tuple[int, ...]
    microphones: tuple[int, ...]
    cameras: tuple[int, ...]
    small_speaker: bool = False
    """The speaker is to send a thumbnail, since some player's share of a free tunnel holds no more."""


Shortfall = Literal["poor-link", "narrow-tunnel", "server-line", "no-room-for-video", "no-room-for-sound"]


class Shortage(Message, frozen=True):
    """Why this viewer gets less than they asked for, or None once they get it all again."""

    peer: int
    reason: Shortfall | None


Ending = Literal["lost", "refused", "elsewhere", "replaced", "full"]


class Ended(Message, frozen=True):
    """`lost` is worth redialling; `refused` is not in the plan; `elsewhere` moved to the person's other page.

    `replaced` gave way to a better route of the same page; `full` is a table that the server has no room for.
    """

    peer: int
    reason: Ending


Notice = Offer | Ticket | Roster | Shortage | Ended
Report = Listening | CannotListen | Beat | Notice
