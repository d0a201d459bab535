"""The process that synthesises: one thread, at low priority, until its input closes."""

import io
import json
import os
import re
import signal
import subprocess
import sys
import wave
from array import array
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from shelter.media.voice.studio import HEADER_BYTES, Order, Reply

if TYPE_CHECKING:
    from piper import PiperVoice

NICENESS = 10
BIT_RATE = 40_000
RHVOICE_PATIENCE = 20
VARIETY = 0.35
"""Piper's randomness of tone and of rhythm. At the voices' own, about twice this, it swallows consonants."""
QUIET = 200
"""Samples below this, of 32,768, are silence."""
LEAD_IN, TAIL = 0.05, 0.2
"""Seconds of silence left around a sentence. The tail is the pause before the next one."""


class Sound(NamedTuple):
    """Mono, 16 bits."""

    samples: bytes
    rate: int


def main() -> None:
    folder = Path(sys.argv[1])
    # Ctrl-C reaches the whole process group, and it is the server that decides when this one ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    # Whatever a library prints must not land among the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    for line in sys.stdin.buffer:
        reply = msgspec.msgpack.encode(fulfil(msgspec.json.decode(line, type=Order), folder))
        replies.write(len(reply).to_bytes(HEADER_BYTES) + reply)
        replies.flush()


def fulfil(order: Order, folder: Path) -> Reply:
    try:
        sound = by_piper(order) if order.engine.name == "piper" else by_rhvoice(order, folder)
        return Reply(as_mp3(trimmed(sound)))
    except Exception as error:
        return Reply(error=f"{type(error).__name__}: {error}"[:300])


def by_piper(order: Order) -> Sound:
    from piper import SynthesisConfig

    voice, manner = load_piper(order.engine.path), SynthesisConfig(noise_scale=VARIETY, noise_w_scale=VARIETY)
    # Piper runs the words on either side of a colon together.
    sentences = voice.synthesize(re.sub(": (.)", lambda after: f". {after[1].upper()}", order.text), manner)
    return Sound(b"".join(sentence.audio_int16_bytes for sentence in sentences), voice.config.sample_rate)


@cache
def load_piper(model: str) -> "PiperVoice":
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    onnxruntime.disable_telemetry_events()
    # PiperVoice.load would take every core.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return PiperVoice(
        session=onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"]),
        config=PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
    )


def by_rhvoice(order: Order, folder: Path) -> Sound:
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as scratch:
        path = Path(scratch) / "line.wav"
        subprocess.run(
            [order.engine.path, "--profile", order.engine.voice, "--output", path],
            # RHVoice knows its stresses, and breaks a word at a stress mark.
            input=order.text.replace("\u0301", "").encode(),
            check=True,
            timeout=RHVOICE_PATIENCE,
        )
        with wave.open(str(path)) as file:
            return Sound(file.readframes(file.getnframes()), file.getframerate())


def trimmed(sound: Sound) -> Sound:
    samples = array("h", sound.samples)
    first = next((index for index, sample in enumerate(samples) if abs(sample) > QUIET), 0)
    last = next((index for index in reversed(range(len(samples))) if abs(samples[index]) > QUIET), 0)
    start, end = max(0, first - int(LEAD_IN * sound.rate)), last + int(TAIL * sound.rate)
    return Sound(samples[start:end].tobytes().ljust(2 * (end - start), b"\0"), sound.rate)


def as_mp3(sound: Sound) -> bytes:
    import av

    frame = av.AudioFrame(format="s16", layout="mono", samples=len(sound.samples) // 2, align=1)
    frame.planes[0].update(sound.samples)
    frame.sample_rate = sound.rate
    file = io.BytesIO()
    with av.open(file, "w", format="mp3") as container:
        stream = container.add_stream("mp3", rate=sound.rate, layout="mono", bit_rate=BIT_RATE)
        container.mux(stream.encode(frame) + stream.encode(None))
    return file.getvalue()


if __name__ == "__main__":
    main()
