// Sound to records and back: Opus by WebCodecs, or G.711's μ-law where the browser has none.
import { KIND, OPUS_RATE, PCM_RATE, bytesOf } from "./call-socket-records.js";

const DECODING = { codec: "opus", sampleRate: OPUS_RATE, numberOfChannels: 1 };
const ENCODING = { ...DECODING, bitrate: 24_000, opus: { application: "voip", frameDuration: 20_000, complexity: 5 } };
const FRAME_MICROSECONDS = 20_000;
const MAX_WAITING_PACKETS = 25;
const LONGEST_PACKET_MS = 120;
const VARIABLE_LENGTHS = 0x80;
const MULAW_BIAS = 132;

export async function hasOpus() {
  if (!self.AudioEncoder || !self.AudioDecoder) return false;
  const answers = await Promise.all([AudioEncoder.isConfigSupported(ENCODING), AudioDecoder.isConfigSupported(DECODING)]);
  return answers.every((answer) => answer.supported);
}

/** `send` takes a record, and `play` a slot's samples with their rate. A codec that fails is made again. */
export class Opus {
  kind = KIND.opus;
  #send;
  #play;
  #encoder = null;
  #encoding = [];
  #frames = 0;
  #decoders = new Map();

  constructor(send, play) {
    this.#send = send;
    this.#play = play;
  }

  encode(samples, fields) {
    if (this.#encoder?.state !== "configured") {
      this.#encoding = [];
      const output = (chunk) => this.#send({ kind: KIND.opus, ...this.#encoding.shift(), body: bytesOf(chunk) });
      this.#encoder = new AudioEncoder({ output, error() {} });
      this.#encoder.configure(ENCODING);
    }
    this.#encoding.push(fields);
    const shape = { format: "f32-planar", sampleRate: OPUS_RATE, numberOfChannels: 1, numberOfFrames: samples.length };
    const sound = new AudioData({ ...shape, timestamp: FRAME_MICROSECONDS * this.#frames++, data: samples });
    this.#encoder.encode(sound);
    sound.close();
  }

  decode({ slot, body }) {
    if (this.#decoders.get(slot)?.decoder.state !== "configured") {
      const decoder = new AudioDecoder({ output: (sound) => this.#output(slot, sound), error() {} });
      decoder.configure(DECODING);
      this.#decoders.set(slot, { decoder, waiting: [], timestamp: 0 });
    }
    const { waiting } = this.#decoders.get(slot);
    if (waiting.push(body) > MAX_WAITING_PACKETS) waiting.shift();
    this.#feed(slot);
  }

  // Chromium's decoder takes one packet at a time, on another thread. On a busy device each trip takes longer than a
  // packet lasts, and it would fall seconds behind, so those that had to wait go in as one.
  #feed(slot) {
    const voice = this.#decoders.get(slot);
    if (!voice.waiting.length || voice.decoder.decodeQueueSize || voice.decoder.state !== "configured") return;
    const data = takeJoined(voice.waiting);
    voice.decoder.decode(new EncodedAudioChunk({ type: "key", timestamp: (voice.timestamp += FRAME_MICROSECONDS), data }));
  }

  #output(slot, sound) {
    const samples = new Float32Array(sound.numberOfFrames);
    sound.copyTo(samples, { planeIndex: 0, format: "f32-planar" });
    this.#play(slot, samples, sound.sampleRate);
    sound.close();
    this.#feed(slot);
  }
}

/** Takes the first packets that can be one (RFC 6716, 3.2.5): a frame each, of one kind, and 120 ms in all. */
export function takeJoined(packets) {
  const [kind] = packets[0];
  const config = kind >> 3;
  const frameMs = config < 12 ? [10, 20, 40, 60][config & 3] : config < 16 ? [10, 20][config & 1] : 2.5 * 2 ** (config & 3);
  let count = 1;
  while (kind % 4 === 0 && packets[count]?.[0] === kind && (count + 1) * frameMs <= LONGEST_PACKET_MS) count++;
  if (count === 1) return packets.shift();
  const frames = packets.splice(0, count).map((packet) => [...packet.subarray(1)]);
  const lengths = frames.slice(0, -1).flatMap(({ length }) => (length < 252 ? [length] : [252 + (length & 3), (length - 252) >> 2]));
  return Uint8Array.from([kind | 3, VARIABLE_LENGTHS | count, ...lengths, ...frames.flat()]);
}

export class Pcm {
  kind = KIND.pcm;
  #send;
  #play;

  constructor(send, play) {
    this.#send = send;
    this.#play = play;
  }

  encode(samples, fields) {
    this.#send({ kind: KIND.pcm, ...fields, body: Uint8Array.from(samples, compress) });
  }

  decode({ slot, body }) {
    this.#play(slot, Float32Array.from(body, expand), PCM_RATE);
  }
}

function compress(sample) {
  const magnitude = Math.min(0x7fff, Math.abs(sample) * 0x8000 + MULAW_BIAS);
  const exponent = 24 - Math.clz32(magnitude);
  return ~((sample < 0 ? 0x80 : 0) | (exponent << 4) | ((magnitude >> (exponent + 3)) & 15));
}

function expand(byte) {
  const magnitude = ((((~byte & 15) << 3) + MULAW_BIAS) << ((~byte >> 4) & 7)) - MULAW_BIAS;
  return (byte & 0x80 ? magnitude : -magnitude) / 0x8000;
}
