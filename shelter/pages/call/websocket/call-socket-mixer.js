// Cuts the microphone into frames, and mixes the voices, each through a jitter buffer. It runs as an AudioWorklet.

const FRAMES_A_SECOND = 50;
// In seconds. A voice that runs dry in mid-word waits longer the next time, and then slowly less again.
const SHORTEST_DELAY = 0.04;
const LONGEST_DELAY = 0.2;
const DELAY_STEP = 0.02;
const DELAY_DECAY = 0.01;
const PAUSE = 0.3;
// A voice that stays behind its delay skips its pauses and loses a share of its pitch periods: it is faster, not higher.
const BEHIND = { by: 0.01, patience: 0.2, share: 0.1 };
const FAR_BEHIND = { by: 0.06, patience: 0, share: 0.4 };
const HOPELESS = 0.3;
// From this to half a frame is an octave, which holds a whole number of any higher voice's periods.
const SHORTEST_PERIOD = 0.005;
const PERIOD_SEARCH_RATE = 16_000;
const QUIET_PEAK = 0.02;

/** Linear interpolation from a source of samples at one rate to another. */
class Resampler {
  #phase = 0;
  #before = 0;
  #after = 0;

  /** Adds to `output`, taking `step` samples from `next` for each. */
  pull(output, step, next) {
    for (let at = 0; at < output.length; at++) {
      for (this.#phase += step; this.#phase >= 1; this.#phase--) {
        this.#before = this.#after;
        this.#after = next();
      }
      output[at] += this.#before + (this.#after - this.#before) * this.#phase;
    }
  }

  /** Gives `emit` a sample for every `step` of `input`. */
  push(input, step, emit) {
    for (const sample of input) {
      for (; this.#phase < 1; this.#phase += step) emit(this.#before + (sample - this.#before) * this.#phase);
      this.#phase--;
      this.#before = sample;
    }
  }
}

/** Fades the first pitch period into the second, so that both ends still meet their neighbours. */
function withoutOnePeriod(samples, rate) {
  const stride = Math.ceil(rate / PERIOD_SEARCH_RATE);
  let period = 0;
  let least = Infinity;
  for (let length = samples.length >> 1; length >= SHORTEST_PERIOD * rate; length -= stride) {
    let difference = 0;
    for (let at = 0; at < length; at += stride) difference += (samples[at] - samples[at + length]) ** 2;
    if (difference / length < least) [period, least] = [length, difference / length];
  }
  const kept = samples.subarray(period);
  for (let at = 0; at < period; at++) kept[at] += (samples[at] - kept[at]) * (1 - at / period);
  return kept;
}

class Voice {
  #resampler = new Resampler();
  #chunks = [];
  #at = 0;
  #rate = 1;
  #delay = SHORTEST_DELAY;
  #playing = false;
  #waited = 0;
  #dryFor = Infinity;
  #quiet = true;
  #behindFor = 0;
  #toCut = 0;

  add(samples, rate) {
    if (!this.#playing && !this.#chunks.length && !this.#quiet && this.#dryFor < PAUSE) {
      this.#delay = Math.min(LONGEST_DELAY, this.#delay + DELAY_STEP);
    }
    this.#rate = rate;
    this.#quiet = samples.every((sample) => Math.abs(sample) < QUIET_PEAK);
    const seconds = samples.length / rate;
    const excess = this.#buffered() - this.#delay;
    this.#behindFor = excess > BEHIND.by ? this.#behindFor + seconds : 0;
    const lag = [FAR_BEHIND, BEHIND].find(({ by, patience }) => excess > by && this.#behindFor > patience);
    if (lag && this.#quiet) return;
    this.#toCut = lag ? this.#toCut + lag.share * seconds : 0;
    const kept = this.#toCut > 0 ? withoutOnePeriod(samples, rate) : samples;
    this.#toCut -= seconds - kept.length / rate;
    this.#chunks.push(kept);
    if (excess < HOPELESS) return;
    this.#at = 0;
    while (this.#chunks.length > 1 && this.#buffered() > this.#delay + FAR_BEHIND.by) this.#chunks.shift();
  }

  mixInto(output, outputRate) {
    const seconds = output.length / outputRate;
    this.#delay = Math.max(SHORTEST_DELAY, this.#delay - DELAY_DECAY * seconds);
    if (this.#playing) this.#resampler.pull(output, this.#rate / outputRate, this.#next);
    else if (!this.#chunks.length) this.#dryFor += seconds;
    else this.#playing = (this.#waited += seconds) >= this.#delay || this.#buffered() > this.#delay + FAR_BEHIND.by;
  }

  #buffered() {
    return this.#chunks.reduce((sum, chunk) => sum + chunk.length, -this.#at) / this.#rate;
  }

  #next = () => {
    const chunk = this.#chunks[0];
    if (!chunk) {
      this.#playing = false;
      this.#waited = this.#dryFor = 0;
      return 0;
    }
    const sample = chunk[this.#at++];
    if (this.#at === chunk.length) {
      this.#chunks.shift();
      this.#at = 0;
    }
    return sample;
  };
}

export class Mixer {
  #voices = new Map();
  #resampler = new Resampler();
  #port;
  #rate;
  #frame;
  #filled = 0;

  /** `port` leads to the worker, which takes the microphone at `frameRate` samples a second. */
  constructor({ port, frameRate }, contextRate) {
    this.#port = port;
    this.#rate = contextRate;
    this.#frame = new Float32Array(frameRate / FRAMES_A_SECOND);
    port.onmessage = ({ data: { slot, samples, rate } }) => {
      if (!this.#voices.has(slot)) this.#voices.set(slot, new Voice());
      const frame = rate / FRAMES_A_SECOND;
      for (let at = 0; at < samples.length; at += frame) this.#voices.get(slot).add(samples.subarray(at, at + frame), rate);
    };
  }

  process(microphone, output) {
    if (microphone) this.#resampler.push(microphone, this.#rate / FRAMES_A_SECOND / this.#frame.length, this.#record);
    output.fill(0);
    for (const voice of this.#voices.values()) voice.mixInto(output, this.#rate);
  }

  #record = (sample) => {
    this.#frame[this.#filled++] = sample;
    if (this.#filled < this.#frame.length) return;
    this.#port.postMessage(this.#frame);
    this.#filled = 0;
  };
}

if (globalThis.registerProcessor) {
  registerProcessor(
    "call-mixer",
    class extends AudioWorkletProcessor {
      constructor() {
        super();
        this.port.onmessage = ({ data }) => (this.mixer = new Mixer(data, sampleRate));
      }

      process([[microphone]], [[output]]) {
        this.mixer?.process(microphone, output);
        return true;
      }
    },
  );
}
