// Plays the others' voices, and tells who is talking.
import { watch } from "vue";
import { devices } from "call-devices";
import { call } from "call-state";

const TALKING_LEVEL = 0.015;
// Longer than the gap between words, so the mark does not flicker.
const TALKING_HOLD_MS = 700;

const voices = new Map();
let meter = null;

/** When each slot last talked. */
export const talkedAt = new Map();

export function attachVoice(slot, receiver) {
  // The elements are kept between connections: iOS lets only those play that a tap once started.
  const audio = voices.get(slot)?.audio ?? document.body.appendChild(document.createElement("audio"));
  audio.muted = call.silent;
  audio.srcObject = new MediaStream([receiver.track]);
  voices.set(slot, { audio, receiver, lastPacket: null });
}

export function detachVoices() {
  for (const voice of voices.values()) voice.audio.srcObject = voice.receiver = null;
}

export function playSound() {
  call.autoplayBlocked = false;
  meter?.context.resume().catch(() => {});
  for (const { audio } of voices.values()) {
    if (audio.srcObject && audio.paused) {
      audio.play().catch((error) => (call.autoplayBlocked ||= error.name === "NotAllowedError"));
    }
  }
}

export function markTalkers() {
  const now = performance.now();
  for (const [slot, voice] of voices) {
    const source = voice.receiver?.getSynchronizationSources()[0];
    if (!source || source.rtpTimestamp === voice.lastPacket) continue;
    voice.lastPacket = source.rtpTimestamp;
    if (source.audioLevel > TALKING_LEVEL) talkedAt.set(slot, now);
  }
  if (call.heard.includes(call.slot) && ownLevel() > TALKING_LEVEL) talkedAt.set(call.slot, now);
  const talking = [...talkedAt.keys()].filter((slot) => now - talkedAt.get(slot) < TALKING_HOLD_MS);
  if (String(talking) !== String(call.talking)) call.talking = talking;
}

/** The microphone's root mean square, from 0 to 1. */
export function ownLevel() {
  if (!devices.microphone) return 0;
  if (!meter) {
    const context = new AudioContext();
    const analyser = new AnalyserNode(context, { fftSize: 4096 });
    // The source is kept because a node that nothing refers to may be collected.
    const source = context.createMediaStreamSource(new MediaStream([devices.microphone]));
    source.connect(analyser);
    meter = { context, analyser, source, samples: new Float32Array(analyser.fftSize) };
  }
  meter.analyser.getFloatTimeDomainData(meter.samples);
  return Math.sqrt(meter.samples.reduce((sum, sample) => sum + sample * sample, 0) / meter.samples.length);
}

watch(
  () => devices.microphone,
  () => {
    meter?.context.close();
    meter = null;
  },
);
watch(
  () => call.silent,
  (silent) => {
    for (const { audio } of voices.values()) audio.muted = silent;
    playSound();
  },
);
// A page that is capturing may play sound unasked; any other must wait for a tap.
watch(() => devices.settled, playSound);
document.addEventListener("click", playSound, { capture: true });
