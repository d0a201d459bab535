"""What the app and the relay process tell each other: one JSON message a line, over the relay's standard pipes."""

from typing import Literal

from msgspec import Struct, field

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


class Limit(Struct, frozen=True):
    """What bounds all calls together: the server's line as measured, or the operator's ceiling."""

    cause: Literal["line", "ceiling"]
    mbps: float


class Allow(Message, frozen=True):
    """A room's share of the upload and of a free tunnel, in kbit/s. None is no bound."""

    room: str
    kbps: int | None = None
    tunnel_kbps: int | None = None
    limit: Limit | None = None
    padding: float = 0
    """To be sent besides, as a probe of the line."""
    forgive: bool = False
    """Viewers are to forget that their links have just narrowed, since it was the server's."""


Command = Share | SetPlan | Allow | Dial | Answer | Punch | Want | Publish | HangUp


class Listening(Message, frozen=True):
    port: int
    socket_port: int = 0
    """On loopback, for the calls that come over WebSockets."""


class CannotListen(Message, frozen=True):
    errno: int | None
    reason: str


Steps = tuple[float, float, float, float]
"""The kbit/s of voices; with the speaker's smallest picture; with the one that is wanted; and with thumbnails."""


class Link(Struct, frozen=True, array_like=True):
    """One viewer's, since the last report."""

    network: str
    """The same for viewers who share a line. Empty on the server's own network."""
    queue: float
    """The shortest, in seconds."""
    loss: float


class Usage(Struct, frozen=True):
    """One room's, since the last report, in kbit/s."""

    steps: Steps = (0, 0, 0, 0)
    tunnel_steps: Steps = (0, 0, 0, 0)
    callers: int = 0
    sent: float = 0
    delivered: float = 0
    links: tuple[Link, ...] = ()
    reduced: bool = False
    padding: float = 0
    """Of what was sent."""


class Beat(Message, frozen=True):
    """Sent every `BEAT_GAP` seconds, so that a frozen relay can be told from a quiet one; oftener in a call."""

    elapsed: float = BEAT_GAP
    cpu_seconds: float = 0.0
    rooms: dict[str, Usage] = field(default_factory=dict)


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


class Reduced(Message, frozen=True):
    """What makes this table's pictures smaller or fewer, or None once nothing does."""

    peer: int
    limit: Limit | None


Ending = Literal["lost", "refused", "elsewhere", "replaced", "full"]


class Ended(Message, frozen=True):
    """`lost` is worth redialling; `refused` is not in the plan; `elsewhere` moved to the person's other page.

    `replaced` gave way to a better route of the same page; `full` is a table that the server has no room for.
    """

    peer: int
    reason: Ending


Notice = Offer | Ticket | Roster | Shortage | Reduced | Ended
Report = Listening | CannotListen | Beat | Notice
