"""How much of a link to keep for sound, and whose voices to keep when it holds only a few."""

import math
from collections.abc import Collection, Mapping

from shelter.media.qualities import SOUND_KBPS, VOICE_KBPS
from shelter.media.relay.stream import Stream

# Room made for many voices at once is kept this long, so that pictures do not come and go with every laugh.
HOLD = 10.0
# Below this a microphone sends only the trickle that marks silence.
TALKING_KBPS = 10
# In decibels: how much louder a voice must be to displace one that is being heard.
INCUMBENCY = 6


class SoundReserve:
    def __init__(self) -> None:
        self.kbps = SOUND_KBPS
        """For each listener."""
        self._needed_at = -math.inf

    def follow(self, heard_kbps: float, now: float) -> bool:
        """True if the reserve has changed."""
        needed, before = max(SOUND_KBPS, VOICE_KBPS * round(heard_kbps / VOICE_KBPS)), self.kbps
        if needed >= before or now - self._needed_at > HOLD:
            self.kbps, self._needed_at = needed, now
        return self.kbps != before


def drowned(voices: Mapping[int, Stream], at_once: float, speaker: int | None, playing: Collection[int]) -> list[int]:
    """The slots to leave out. The silent cost nothing and stay, so that their first word is not lost."""
    talking = [slot for slot, voice in voices.items() if voice.kbps > TALKING_KBPS]
    if len(talking) <= at_once:
        return []
    talking.sort(
        key=lambda slot: (slot == speaker, voices[slot].loudness + INCUMBENCY * (slot in playing)), reverse=True
    )
    return talking[int(at_once) :]
