"""What a real browser says about its own call, and a camera that is as hard to compress as a real one."""

import json
import random
import time
from pathlib import Path

import av

from shelter.media.plan import SLOTS
from shelter.media.relay import sdp

SCRIPT = Path(__file__).with_suffix(".js")
PATIENCE = 60
PATIENCE_MS = PATIENCE * 1000
CAMERA_FPS = 20
# The fake microphone beeps once a second. A slot that is muted still sends packets, but no energy.
AUDIBLE_ENERGY = 0.01


class Statistics:
    def __init__(self, text):
        read = json.loads(text)
        self.dials, self.devices, self.playing = read["dials"], read["devices"], read["playing"]
        self.entries = {entry["id"]: entry for entry in read["entries"]}

    def find(self, type, **fields):
        wanted = {"type": type, **fields}.items()
        return next((entry for entry in self.entries.values() if entry.items() >= wanted), {})

    def audio(self, slot):
        return self.find("inbound-rtp", ssrc=sdp.audio_ssrc(slot))

    def video(self, slot):
        return self.find("inbound-rtp", ssrc=sdp.video_ssrc(slot))

    @property
    def camera(self):
        """Its larger layer, or its only one."""
        return self.layer(sdp.LARGER) or self.find("outbound-rtp", kind="video")

    def layer(self, name):
        return self.find("outbound-rtp", rid=name)

    @property
    def own_candidate(self):
        pair = self.entries.get(self.find("transport").get("selectedCandidatePairId"), {})
        return self.entries.get(pair.get("localCandidateId"), {})


class Progress:
    """What a browser has received since this was made. A new connection counts from zero."""

    def __init__(self, page):
        self.page = page
        self.before = self.now = statistics(page)

    def refresh(self):
        self.now = statistics(self.page)
        return self

    def frames(self, slot):
        return self.growth("video", slot, "framesDecoded")

    def growth(self, kind, slot, field):
        before = getattr(self.before, kind)(slot).get(field, 0) if self.before.dials == self.now.dials else 0
        return getattr(self.now, kind)(slot).get(field, 0) - before

    @property
    def seen(self):
        return {slot for slot in range(SLOTS) if self.frames(slot) >= 3}

    @property
    def heard(self):
        return {slot for slot in range(SLOTS) if self.growth("audio", slot, "totalAudioEnergy") > AUDIBLE_ENERGY}

    def until(self, condition, patience=PATIENCE):
        until(lambda: condition(self.refresh()), patience, lambda: f"sees {self.seen} and hears {self.heard}")
        return self


def statistics(page):
    return Statistics(page.evaluate("callStatistics()"))


def until(condition, patience=PATIENCE, describe=str):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting: {describe()}"
        time.sleep(0.2)
    return result


def settles_on(page, *, sound, video):
    """Wait for a stretch in which the page gets exactly this. `sound` must not be empty: it is the clock."""

    def stretch():
        got = Progress(page).until(lambda got: all(got.growth("audio", slot, "packetsReceived") > 30 for slot in sound))
        outcome[:] = got.heard, {slot for slot in range(SLOTS) if got.growth("video", slot, "packetsReceived") > 0}
        return outcome == [set(sound), set(video)]

    outcome = []
    until(stretch, describe=lambda: f"hears and sees {outcome}")


def write_camera_file(path):
    """Two seconds of shimmering blotches for `--use-file-for-fake-video-capture`.

    Chromium's own fake camera is so plain that it takes a third of the speaker's bit rate.
    """
    dice = random.Random(1)
    blotches = [dice.randrange(60, 180) for _ in range(64 * 36)]
    with path.open("wb") as film:
        film.write(f"YUV4MPEG2 W640 H360 F{CAMERA_FPS}:1 Ip A1:1 C420jpeg\n".encode())
        for _ in range(2 * CAMERA_FPS):
            small = av.VideoFrame(64, 36, "gray")
            small.planes[0].update(bytes(level + dice.randrange(8) for level in blotches))
            luma = bytes(small.reformat(640, 360, interpolation="BICUBIC").planes[0])
            film.write(b"FRAME\n" + luma + b"\x80" * (640 * 360 // 2))
    return path
