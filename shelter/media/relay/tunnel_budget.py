"""Holds one table's WebSockets to their share of a free tunnel, which `media/upload_budget.py` decides."""

import math
from collections.abc import Sequence

from shelter.media.messages import Steps
from shelter.media.relay.participant import Participant
from shelter.media.relay.room import SPEAKER_KBPS, THUMBNAIL_KBPS

USUAL_SOUND_KBPS = 80


class TunnelBudget:
    """Shares plan the rate by what media usually takes, and a token bucket holds it when media takes more."""

    def __init__(self) -> None:
        self.kbps = math.inf
        """Both ways."""
        self._allowance = math.inf
        """In bytes, and a second's worth at most."""

    @property
    def carries_sound(self) -> bool:
        return self._allowance > 0

    @property
    def carries_video(self) -> bool:
        """The bucket's lower half is kept for sound."""
        return self._allowance >= self.kbps * 125 / 2

    def spend(self, size: int) -> None:
        self._allowance = max(self._allowance - size, -self.kbps * 125)

    def refill(self, elapsed: float) -> None:
        self._allowance = min(self._allowance + self.kbps * 125 * elapsed, self.kbps * 125)

    def demand(self, peers: Sequence[Participant], *, has_speaker: bool) -> Steps:
        viewers = sum(bool(peer.wanted) for peer in peers)
        taken = _taken(peers)
        least = taken + THUMBNAIL_KBPS * viewers
        speaker = least + (SPEAKER_KBPS - THUMBNAIL_KBPS) * viewers * has_speaker
        others = max((len(peer.wanted) - 1 for peer in peers), default=0)
        return taken, least, speaker, speaker + THUMBNAIL_KBPS * max(0, others) * viewers

    def share_among(self, peers: Sequence[Participant]) -> bool:
        """Everyone's sound and camera come first, and viewers split the rest. True if the room must be routed again."""
        share = self.kbps
        if share < math.inf:
            share = max(0, share - _taken(peers)) // max(1, sum(bool(peer.wanted) for peer in peers))
        changed = any(peer.tunnel_share != share for peer in peers)
        for peer in peers:
            peer.tunnel_share = share
        return changed


def _taken(peers: Sequence[Participant]) -> int:
    return sum(USUAL_SOUND_KBPS + THUMBNAIL_KBPS * peer.camera_on for peer in peers)
