"""What a browser is asked to send, and what that takes on a viewer's link."""

import math

from msgspec import Struct

# IP, UDP and RTP headers, one extension and SRTP's tag.
HEADER_BYTES = 64
PACKET_BYTES = 1150

# Headers took as much as the voice itself in packets of 20 ms. Another 20 would save a ninth, and be heard as delay.
VOICE_BITRATE, VOICE_PACKET_MS = 24_000, 40
VOICE_KBPS = round(VOICE_BITRATE / 1000 + HEADER_BYTES * 8 / VOICE_PACKET_MS)
USUAL_VOICES = 3
SOUND_KBPS = USUAL_VOICES * VOICE_KBPS

# Of a layer's bits, those in every second frame, which can be decoded without the others.
BASE_FRAMES_SHARE = 0.6


class Quality(Struct, frozen=True, rename="camel"):
    side: int
    """The longer one, in pixels."""
    max_bitrate: int
    max_framerate: int

    @property
    def kbps(self) -> int:
        """With headers."""
        packets = self.max_framerate * math.ceil(self.max_bitrate / 8 / self.max_framerate / PACKET_BYTES)
        return round((self.max_bitrate + packets * HEADER_BYTES * 8) / 1000)


# The smaller layer, then the larger, which is all that a sender without layers sends.
# Chromium and Safari make no more than two of a 640×360 camera.
SPEAKER = (Quality(320, 110_000, 20), Quality(640, 380_000, 20))
THUMBNAIL = (Quality(192, 30_000, 10), Quality(256, 70_000, 10))
