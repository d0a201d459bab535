"""What a room needs of a connection, whichever route it takes."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Protocol

from shelter.media.messages import Roster, Shortfall
from shelter.media.relay.stream import Leg, Stream


class VideoBudget(Protocol):
    budget: float
    """The video that the viewer's link carries, in kbit/s."""

    def fit(self, costs: Sequence[int]) -> int: ...


class Participant(ABC):
    downlink: VideoBudget
    audio_legs: Sequence[Leg]
    video_legs: Sequence[Leg]
    layered = False
    """Whether this one sends its picture in two sizes."""
    takes_base_frames = False
    """Whether its legs can leave out every second frame."""

    def __init__(self, id: int, room: str, person: str, send_rtcp: Callable[[bytes], None], now: float) -> None:
        self.id = id
        self.room = room
        self.person = person
        self.dialled_at = self.heard_at = now

        self.microphone_on = self.camera_on = True
        self.audio = Stream(video=False, send_rtcp=send_rtcp)
        self.video = Stream(video=True, send_rtcp=send_rtcp)

        self.wanted: tuple[int, ...] = ()
        self.drawn_small: frozenset[int] = frozenset()
        self.roster: Roster | None = None
        self.shortfall: Shortfall | None = None
        self.tunnel_share = math.inf
        """The video that this viewer may take through a free tunnel, in kbit/s."""

    @property
    def layers(self) -> Sequence[Stream]:
        """`video` is the first."""
        return (self.video,)

    @property
    @abstractmethod
    def connected(self) -> bool: ...

    @property
    @abstractmethod
    def closed(self) -> bool: ...

    @abstractmethod
    def tick(self, now: float, elapsed: float) -> None: ...

    def stop_receiving(self, now: float) -> None:
        for leg in (*self.audio_legs, *self.video_legs):
            leg.follow(None, now)
