"""The offer, and the numbers that it fixes for every connection.

Every browser gets the same shape: a microphone and a camera to send, then sound and picture for each slot. So nobody
renegotiates when a person joins, leaves or changes slot, and a packet's payload type is the same on every leg.
"""

import re
from collections.abc import Sequence

from shelter.media.plan import SLOTS
from shelter.media.qualities import VOICE_BITRATE, VOICE_PACKET_MS

OPUS, VP8, RTX = 111, 96, 97
AUDIO_RATE, VIDEO_RATE = 48_000, 90_000
AUDIO_LEVEL_ID, TRANSPORT_SEQUENCE_ID, LAYER_ID, REPAIRED_LAYER_ID = 1, 3, 4, 5
SMALLER, LARGER = "s", "l"
RELAY_SSRC = 1

_AUDIO = (
    f"a=extmap:{AUDIO_LEVEL_ID} urn:ietf:params:rtp-hdrext:ssrc-audio-level",
    f"a=rtpmap:{OPUS} opus/{AUDIO_RATE}/2",
    f"a=fmtp:{OPUS} useinbandfec=1;usedtx=1;maxaveragebitrate={VOICE_BITRATE}",
    f"a=ptime:{VOICE_PACKET_MS}",
    f"a=rtcp-fb:{OPUS} nack",
)
_VIDEO = (
    f"a=extmap:{TRANSPORT_SEQUENCE_ID} http://www.ietf.org/id/draft-holmer-rmcat-transport-wide-cc-extensions-01",
    f"a=rtpmap:{VP8} VP8/{VIDEO_RATE}",
    # A thumbnail never fills a link, so the browser's estimate would stay at its default, too low for a speaker.
    # And one viewer's keyframe would be made in both layers.
    f"a=fmtp:{VP8} x-google-start-bitrate=800;x-google-per-layer-pli=1",
    f"a=rtcp-fb:{VP8} nack",
    f"a=rtcp-fb:{VP8} nack pli",
    f"a=rtcp-fb:{VP8} transport-cc",
    f"a=rtpmap:{RTX} rtx/{VIDEO_RATE}",
    f"a=fmtp:{RTX} apt={VP8}",
)
# A browser that answers sends the layers that the offer names (RFC 8853), or one picture if it cannot.
_LAYERS = (
    f"a=extmap:{LAYER_ID} urn:ietf:params:rtp-hdrext:sdes:rtp-stream-id",
    f"a=extmap:{REPAIRED_LAYER_ID} urn:ietf:params:rtp-hdrext:sdes:repaired-rtp-stream-id",
    *(f"a=rid:{SMALLER} recv", f"a=rid:{LARGER} recv", f"a=simulcast:recv {SMALLER};{LARGER}"),
)
_FINGERPRINT = re.compile(r"^a=fingerprint:(sha-256|sha-384|sha-512) ([0-9a-f:]{95,191})\r?$", re.I | re.M)


def audio_ssrc(slot: int) -> int:
    return 1000 + slot


def video_ssrc(slot: int) -> int:
    return 2000 + slot


def repair_ssrc(slot: int) -> int:
    return 3000 + slot


def candidates(addresses: Sequence[tuple[str, int]], reflexive: tuple[str, int] | None, *, tcp: bool) -> list[str]:
    """Browsers choose by these priorities: any UDP, then TCP, and their own TURN candidates rank below both."""
    ways = [("udp", 126, address, "host") for address in addresses]
    if reflexive and reflexive not in addresses:
        ways.append(("udp", 100, reflexive, "srflx raddr 0.0.0.0 rport 0"))
    if tcp:
        ways += [("tcp", 50, address, "host tcptype passive") for address in addresses]
    return [
        f"a=candidate:{rank + 1} 1 {protocol} {preference << 24 | 0xFFFFFF - 256 * rank} {host} {port} typ {kind}"
        for rank, (protocol, preference, (host, port), kind) in enumerate(ways)
    ]


def offer(username: str, password: str, fingerprint: str, candidates: Sequence[str]) -> str:
    sections = [
        _section("audio", "a", "recvonly", *candidates, "a=end-of-candidates"),
        _section("video", "v", "recvonly", *_LAYERS),
    ]
    for slot in range(SLOTS):
        # A shared stream id and cname are what make a browser keep a slot's sound and picture in step.
        name = f"slot{slot}"
        audio, video, repair = audio_ssrc(slot), video_ssrc(slot), repair_ssrc(slot)
        sections += [
            _section("audio", f"a{slot}", "sendonly", f"a=msid:{name} a{slot}", f"a=ssrc:{audio} cname:{name}"),
            _section(
                *("video", f"v{slot}", "sendonly", f"a=msid:{name} v{slot}", f"a=ssrc-group:FID {video} {repair}"),
                *(f"a=ssrc:{video} cname:{name}", f"a=ssrc:{repair} cname:{name}"),
            ),
        ]
    mids = " ".join(f"a{slot} v{slot}" for slot in ("", *range(SLOTS)))
    session = (
        *("v=0", "o=- 1 1 IN IP4 0.0.0.0", "s=-", "t=0 0", f"a=group:BUNDLE {mids}", "a=msid-semantic:WMS *"),
        *("a=ice-lite", f"a=ice-ufrag:{username}", f"a=ice-pwd:{password}", f"a=fingerprint:sha-256 {fingerprint}"),
    )
    return "\r\n".join((*session, *sections, ""))


def fingerprint(answer: str) -> tuple[str, str] | None:
    """The algorithm and digest of the browser's certificate: all that is taken from an answer."""
    found = _FINGERPRINT.search(answer)
    return (found[1], found[2]) if found else None


def _section(kind: str, mid: str, direction: str, *lines: str) -> str:
    formats, codec = (f"{OPUS}", _AUDIO) if kind == "audio" else (f"{VP8} {RTX}", _VIDEO)
    head = (f"m={kind} 9 UDP/TLS/RTP/SAVPF {formats}", "c=IN IP4 0.0.0.0", f"a=mid:{mid}", f"a={direction}")
    return "\r\n".join((*head, "a=setup:actpass", "a=rtcp-mux", "a=rtcp-rsize", *codec, *lines))
