// Saying one line: the server's recording if there is one, and otherwise the browser's own speech.
import { asStream, canStream } from "presenter-stream";
import { onVolume, volume } from "presenter-volume";
import { quieter, silence } from "presenter-wave";
import { onThisNode } from "shelter-node";

// A recording that comes later than this would talk over the next speaker.
const PATIENCE_MS = 2500;
const DOWNLOAD_MS = 15000;
const KEPT_RECORDINGS = 16;
// Apple's joke voices and its oldest ones. "Albert" and "Bad News" are among the first that Safari lists.
const NOVELTY = /^com\.apple\.(speech\.synthesis\.voice|eloquence)\./;
const LATE = Symbol("late");

// One element for every line: iOS lets an element play only once it has played during a tap.
export const audio = document.createElement("audio");
const probe = Object.assign(document.createElement("audio"), { volume: 0.5 });
const isIos = () => probe.volume === 1 || (navigator.maxTouchPoints > 1 && navigator.vendor.startsWith("Apple"));
const recordings = new Map();
let unlocked = false;
let unlocking = null;

// Chromium lists its voices only some time after it is first asked.
window.speechSynthesis?.getVoices();
onVolume(() => {
  audio.volume = volume();
  audio.muted = volume() === 0;
  if (audio.muted) window.speechSynthesis?.cancel();
});

export async function unlock() {
  if (unlocked) return true;
  load(silence());
  // On iOS speech needs a first use during a tap too.
  if (navigator.userActivation?.isActive) speak(" ", localVoice(""));
  unlocking = audio.play().then(
    () => (unlocked = true),
    () => false,
  );
  return unlocking;
}

// One at a time, so that the line that is needed first is not kept waiting on the server or on a slow link.
export async function prepareInTurn(paths, hush) {
  for (const path of paths) if (!hush.aborted) await prepare(path);
}

function prepare(path) {
  if (!path || volume() === 0) return null;
  const recording = recordings.get(path) ?? download(path);
  recordings.delete(path);
  recordings.set(path, recording);
  if (recordings.size > KEPT_RECORDINGS) recordings.delete(recordings.keys().next().value);
  return recording;
}

// Resolves to whether the line was heard to its end. It never rejects, and returns soon after `hush`.
export async function say(line, ahead, hush) {
  if (!line.speech || volume() === 0) return false;
  // A page that captures a microphone may be allowed to play with no tap.
  if (!unlocked) await within(PATIENCE_MS, hush, unlocking.then((done) => done || unlock()));
  if (!unlocked || hush.aborted) return false;
  const file = await within(PATIENCE_MS, hush, prepare(line.path));
  if (file === LATE) return false;

  // Only once it sounds: on the server's own computer, work on the next lines would hold this one up.
  const prepareAhead = () => prepareInTurn(ahead, hush);
  if (!file) prepareAhead();
  const said = file ? play(file, line.pitch, hush, prepareAhead) : speak(line.speech, localVoice(line.language), line.pitch);
  // An interrupted phone may never report the end of a sound.
  const heard = await within(line.seconds * 2000 + PATIENCE_MS, hush, said);
  if (file) audio.pause();
  else window.speechSynthesis?.cancel();
  return heard === true;
}

async function download(path) {
  try {
    const response = await fetch(onThisNode((window.path_prefix ?? "") + path), { signal: AbortSignal.timeout?.(DOWNLOAD_MS) });
    if (response.ok) return await response.blob();
  } catch {
    // Offline: the same as a refusal.
  }
  recordings.delete(path);
  return null;
}

async function play(file, pitch = 1, hush, onStart) {
  try {
    const volumeIsFixed = probe.volume === 1;
    if (isIos() && (await canStream())) {
      const sound = await asStream(file, pitch, volumeIsFixed ? volume() : 1, hush);
      if (hush.aborted) return false;
      audio.srcObject = sound.stream;
      await audio.play();
      onStart();
      return sound.play();
    }
    const playable = volumeIsFixed && volume() < 1 ? await quieter(file, volume()) : file;
    if (hush.aborted) return false;
    load(playable);
    Object.assign(audio, { preservesPitch: false, webkitPreservesPitch: false, playbackRate: pitch });
    await audio.play();
  } catch (error) {
    if (error.name === "NotAllowedError") unlocked = false;
    return false;
  }
  onStart();
  return new Promise((resolve) => {
    audio.onended = () => resolve(true);
    audio.onerror = () => resolve(false);
  });
}

function load(file) {
  URL.revokeObjectURL(audio.src);
  audio.srcObject = null;
  audio.src = URL.createObjectURL(file);
  audio.volume = volume();
}

// A voice that is not local sends the text, players' names included, to the browser's maker.
function localVoice(language) {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const suitable = voices.filter((voice) => voice.localService && voice.lang.toLowerCase().startsWith(language));
  // Safari marks every voice as the default, and then the mark says nothing.
  const isChosen = (voice) => voice.default && voices.some((each) => !each.default);
  const serious = suitable.filter((voice) => !NOVELTY.test(voice.voiceURI));
  const inOwnAccent = serious.find((voice) => voice.lang === navigator.language);
  return suitable.find(isChosen) ?? inOwnAccent ?? serious[0] ?? suitable[0];
}

function speak(text, voice, pitch = 1) {
  if (!voice) return false;
  return new Promise((resolve) => {
    const utterance = new SpeechSynthesisUtterance(text);
    Object.assign(utterance, { voice, pitch, lang: voice.lang, volume: volume() });
    utterance.onend = () => resolve(true);
    utterance.onerror = () => resolve(false);
    speechSynthesis.speak(utterance);
  }).catch(() => false);
}

function within(milliseconds, hush, promise) {
  return new Promise((resolve) => {
    setTimeout(resolve, hush.aborted ? 0 : milliseconds, LATE);
    hush.addEventListener("abort", () => resolve(LATE));
    Promise.resolve(promise).then(resolve);
  });
}
