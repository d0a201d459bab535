"""The browser's sound on the WebSocket route, on a simulated clock, in the Node.js that Playwright brings."""

import array
import json
import random
import shutil
import subprocess
from pathlib import Path

import av
import playwright
import pytest

from shelter.pages import call

NODE = Path(playwright.__file__).with_name("driver") / "node"
JOIN = """
const { takeJoined } = await import(process.argv[1]);
const packets = JSON.parse(process.argv[2]).map((packet) => Uint8Array.from(packet));
const joined = [];
while (packets.length) joined.push([...takeJoined(packets)]);
console.log(JSON.stringify(joined));
"""


@pytest.fixture
def node(tmp_path):
    shutil.copytree(Path(call.__file__).with_name("websocket"), tmp_path, dirs_exist_ok=True)
    (tmp_path / "package.json").write_text('{"type": "module"}')

    def run(script, module, argument):
        command = (NODE, *script, (tmp_path / module).as_uri(), json.dumps(argument))
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)

    return run


@pytest.mark.parametrize("packet_seconds", [0.02, 0.04])
def test_a_voice_with_no_pauses_catches_up_after_a_stall_at_its_own_pitch_and_without_a_click(node, packet_seconds):
    link = {"packetSeconds": packet_seconds, "stallSeconds": 0.25}
    heard = node([Path(__file__).with_name("jitter_buffer.mjs")], "call-socket-mixer.js", link)
    delay_at = {(number + 1) / 2: delay for number, delay in enumerate(heard["delays"])}
    assert delay_at[1.5] < 0.05
    assert delay_at[3] < 0.13 < delay_at[2.5]
    assert delay_at[4] < 0.07
    assert heard["pitch"] == pytest.approx(1, abs=0.02)
    assert heard["roughness"] < 1.1


@pytest.mark.parametrize(("bit_rate", "frame_ms"), [(12_000, 20), (24_000, 20), (128_000, 20), (12_000, 40)])
def test_packets_joined_for_a_slow_decoder_sound_the_same(node, bit_rate, frame_ms):
    encoder = av.CodecContext.create("libopus", "w")
    encoder.format, encoder.layout, encoder.sample_rate, encoder.bit_rate = "s16", "mono", 48_000, bit_rate
    encoder.options = {"application": "voip", "frame_duration": str(frame_ms)}
    noise = av.AudioFrame("s16", "mono", 24_000)
    noise.sample_rate = 48_000
    noise.planes[0].update(array.array("h", random.Random(1).choices(range(-4000, 4000), k=24_000)).tobytes())
    packets = [list(bytes(packet)) for packet in encoder.encode(noise)]

    def decoded(packets):
        decoder = av.CodecContext.create("libopus", "r")
        decoder.layout = "mono"
        frames = (frame for packet in packets for frame in decoder.decode(av.Packet(bytes(packet))))
        return b"".join(bytes(frame.planes[0])[: frame.samples * frame.format.bytes] for frame in frames)

    joined = node(["--input-type=module", "-e", JOIN], "call-socket-codecs.js", packets)
    assert len(joined) <= len(packets) / 2
    assert decoded(joined) == decoded(packets)
