// Something to hear: the presenter's own voice where the server has one, and otherwise a chime.
import { onThisNode } from "shelter-node";
const NOTES = [523, 659, 784];
const NOTE_SECONDS = 0.25;

export async function playSample(audio, voiceUrl) {
  await audio.resume();
  const voice = voiceUrl && (await fetchVoice(audio, voiceUrl).catch(() => null));
  if (voice) {
    const source = new AudioBufferSourceNode(audio, { buffer: voice });
    source.connect(audio.destination);
    source.start();
    return;
  }
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.connect(audio.destination);
  NOTES.forEach((frequency, index) => {
    const note = new OscillatorNode(audio, { frequency });
    note.connect(volume);
    note.start(audio.currentTime + index * NOTE_SECONDS);
    note.stop(audio.currentTime + (index + 1) * NOTE_SECONDS);
  });
}

async function fetchVoice(audio, url) {
  return audio.decodeAudioData(await (await fetch(onThisNode(url))).arrayBuffer());
}
