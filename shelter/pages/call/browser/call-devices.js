// The camera and the microphone, shared by the device check and the call, and released when neither needs them.
import { shallowReactive } from "vue";
import { settings } from "shelter-storage";

const KINDS = ["microphone", "camera"];
const CONSTRAINTS = {
  microphone: { echoCancellation: true, noiseSuppression: true, autoGainControl: true },
  camera: { width: { ideal: 640 }, height: { ideal: 360 }, frameRate: { ideal: 20 } },
};
const FAULTS = {
  NotAllowedError: "refused",
  SecurityError: "refused",
  NotFoundError: "missing",
  OverconstrainedError: "missing",
};
const REVIVE_DELAY_MS = 1000;

export const devices = shallowReactive({
  microphone: null,
  camera: null,
  /** A phone pauses its camera in the background. */
  cameraPaused: false,
  settled: true,
  /** The one to tell first, and then each device's own. */
  problem: null,
  problems: {},
  choices: { microphone: [], camera: [] },
});

const needs = new Map();
let stale = false;
let pending = false;
let reviving = false;

export function need(user, kinds) {
  const before = needed();
  needs.set(user, kinds);
  const after = needed();
  for (const kind of KINDS) if (!after[kind]) release(kind);
  if (KINDS.some((kind) => after[kind] && !before[kind])) recapture();
  else if (!after.camera && (!after.microphone || devices.problem?.startsWith("camera"))) devices.problem = null;
}

export function choose(kind, id) {
  settings.set(`call.${kind}`, id);
  recapture();
}

export async function recapture() {
  stale = true;
  if (pending) return;
  pending = true;
  devices.settled = false;
  while (stale) {
    stale = false;
    await capture();
  }
  pending = false;
  devices.settled = true;
}

function needed() {
  return Object.fromEntries(KINDS.map((kind) => [kind, [...needs.values()].some((kinds) => kinds[kind])]));
}

function release(kind) {
  devices[kind]?.stop();
  devices[kind] = null;
}

// Both devices are asked for together every time: on iOS a second request silences the first one's tracks.
async function capture() {
  KINDS.forEach(release);
  devices.problem = null;
  devices.problems = {};
  const kinds = KINDS.filter((kind) => needed()[kind]);
  if (!kinds.length) return;
  if (!navigator.mediaDevices?.getUserMedia) {
    devices.problem = !window.isSecureContext ? "insecure" : insideAnApp() ? "in-app" : "unsupported";
    return;
  }
  const faults = await openWhatWorks(kinds);
  const failed = kinds.filter((kind) => faults[kind] && needed()[kind] && !devices[kind]);
  devices.problems = Object.fromEntries(failed.map((kind) => [kind, insideAnApp() ? "in-app" : `${kind}-${faults[kind]}`]));
  const refused = KINDS.every((kind) => devices.problems[kind] === `${kind}-refused`);
  devices.problem = refused ? "refused" : (devices.problems[failed[0]] ?? null);
  await listChoices();
}

/** A request for both fails with one fault, so each is then asked for alone to learn its own. */
async function openWhatWorks(kinds) {
  const fault = await open(kinds);
  if (!fault || kinds.length === 1) return { [kinds[0]]: fault };
  const microphone = await open(["microphone"]);
  if (!microphone) return { camera: fault };
  if (microphone === "refused" && fault === "refused") {
    // Someone who has said no twice is not asked a third time.
    const permission = await navigator.permissions?.query({ name: "camera" }).catch(() => null);
    if (permission?.state !== "granted") return { microphone, camera: fault };
  }
  return { microphone, camera: await open(["camera"]) };
}

async function open(kinds) {
  const asked = (kind) => kinds.includes(kind) && { ...CONSTRAINTS[kind], ...preference(kind) };
  let stream;
  try {
    stream = await navigator.mediaDevices.getUserMedia({ audio: asked("microphone"), video: asked("camera") });
  } catch (error) {
    // The chosen device may have been unplugged, and another is better than none.
    const chosen = kinds.filter((kind) => settings.get(`call.${kind}`));
    if (error.name !== "OverconstrainedError" || !chosen.length) return FAULTS[error.name] ?? "busy";
    for (const kind of chosen) settings.set(`call.${kind}`, "");
    return kinds.some((kind) => settings.get(`call.${kind}`)) ? "missing" : open(kinds);
  }
  for (const track of stream.getTracks()) {
    const kind = track.kind === "audio" ? "microphone" : "camera";
    devices[kind]?.stop();
    devices[kind] = track;
    track.onended = () => setTimeout(revive, REVIVE_DELAY_MS);
    if (kind === "camera") {
      devices.cameraPaused = false;
      track.onmute = track.onunmute = () => (devices.cameraPaused = track.muted);
    }
    // The call may have ended while the browser's question stood open.
    if (!needed()[kind]) release(kind);
  }
  return null;
}

function preference(kind) {
  const id = settings.get(`call.${kind}`);
  if (id) return { deviceId: { exact: id } };
  return kind === "camera" ? { facingMode: "user" } : {};
}

async function listChoices() {
  const all = await navigator.mediaDevices.enumerateDevices().catch(() => []);
  const of = (kind) => all.filter((each) => each.kind === kind && each.label).map((each) => ({ id: each.deviceId, label: each.label }));
  devices.choices = { microphone: of("audioinput"), camera: of("videoinput") };
}

async function revive() {
  const dead = (track) => track && (track.readyState === "ended" || track.muted);
  if (!document.hidden) {
    if (KINDS.some((kind) => dead(devices[kind]))) recapture();
  } else if (devices.microphone?.readyState === "ended" && !pending && !reviving) {
    // Only the microphone: a phone mutes both in the background by itself, and may refuse a hidden page its camera.
    reviving = true;
    await open(["microphone"]);
    reviving = false;
  }
}

function insideAnApp() {
  const telegram = "TelegramWebviewProxy" in window || "TelegramWebview" in window;
  return telegram || /Telegram|VKAndroidApp|VKClient|vkontakte|; wv\)/i.test(navigator.userAgent);
}

document.addEventListener("visibilitychange", () => setTimeout(revive, REVIVE_DELAY_MS));
navigator.mediaDevices?.addEventListener("devicechange", () => {
  if (devices.problem?.endsWith("missing")) recapture();
  else listChoices();
  if (document.hidden) revive();
});
