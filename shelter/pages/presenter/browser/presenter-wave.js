// Sound files made in the page.
const RATE = 22050;

export const silence = () => wave(new Float32Array(RATE / 20), 0);

// iOS ignores `audio.volume`, and mutes Web Audio with the ringer switch, so there the file itself is made quieter.
export async function quieter(file, volume) {
  const sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await file.arrayBuffer());
  return wave(sound.getChannelData(0), volume);
}

function wave(samples, volume) {
  const data = Int16Array.from(samples, (sample) => Math.max(-1, Math.min(1, sample * volume)) * 0x7fff);
  const [pcm, channels, bytesPerSample] = [1, 1, 2];
  const format = [
    Uint16Array.of(pcm, channels),
    Uint32Array.of(RATE, RATE * bytesPerSample),
    Uint16Array.of(bytesPerSample, 8 * bytesPerSample),
  ];
  return new Blob([chunk("RIFF", ["WAVE", chunk("fmt ", format), chunk("data", [data])])], { type: "audio/wav" });
}

function chunk(name, parts) {
  const body = new Blob(parts);
  return new Blob([name, Uint32Array.of(body.size), body]);
}
