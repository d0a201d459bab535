// The camera and the microphone, shared by the device check and the call, and released when neither needs them.
import { shallowReactive } from "vue";
import { recall, remember } from "call-state";

const KINDS = ["microphone", "camera"];
const CONSTRAINTS = {
  microphone: { echoCancellation: true, noiseSuppression: true, autoGainControl: true },
  camera: { width: { ideal: 640 }, height: { ideal: 360 }, frameRate: { ideal: 24 } },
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
  problem: null,
  choices: { microphone: [], camera: [] },
});

const needs = new Map();
let stale = false;
let pending = false;

export function need(user, kinds) {
  const before = needed();
  needs.set(user, kinds);
  const after = needed();
  for (const kind of KINDS) if (!after[kind]) release(kind);
  if (KINDS.some((kind) => after[kind] && !before[kind])) recapture();
  else if (!after.camera && (!after.microphone || devices.problem?.startsWith("camera"))) devices.problem = null;
}

export function choose(kind, id) {
  remember("localStorage", kind, id);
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
  const kinds = KINDS.filter((kind) => needed()[kind]);
  if (!kinds.length) return;
  if (!navigator.mediaDevices?.getUserMedia) {
    devices.problem = !window.isSecureContext ? "insecure" : insideAnApp() ? "in-app" : "unsupported";
    return;
  }
  const problem = await openWhatWorks(kinds);
  if (KINDS.some((kind) => needed()[kind] && !devices[kind])) {
    devices.problem = problem && insideAnApp() ? "in-app" : problem;
  }
  await listChoices();
}

async function openWhatWorks(kinds) {
  const fault = await open(kinds);
  if (!fault) return null;
  if (kinds.length === 1) return `${kinds[0]}-${fault}`;
  const microphoneFault = await open(["microphone"]);
  if (!microphoneFault) return `camera-${fault}`;
  if (microphoneFault === "refused" && fault === "refused") {
    const camera = await navigator.permissions?.query({ name: "camera" }).catch(() => null);
    if (camera?.state !== "granted" || (await open(["camera"]))) return "refused";
  } else {
    await open(["camera"]);
  }
  return `microphone-${microphoneFault}`;
}

async function open(kinds) {
  const asked = (kind) => kinds.includes(kind) && { ...CONSTRAINTS[kind], ...preference(kind) };
  let stream;
  try {
    stream = await navigator.mediaDevices.getUserMedia({ audio: asked("microphone"), video: asked("camera") });
  } catch (error) {
    // The chosen device may have been unplugged, and another is better than none.
    const chosen = kinds.filter((kind) => recall("localStorage", kind));
    if (error.name !== "OverconstrainedError" || !chosen.length) return FAULTS[error.name] ?? "busy";
    for (const kind of chosen) remember("localStorage", kind, "");
    return kinds.some((kind) => recall("localStorage", kind)) ? "missing" : open(kinds);
  }
  for (const track of stream.getTracks()) {
    const kind = track.kind === "audio" ? "microphone" : "camera";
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
  const id = recall("localStorage", kind);
  if (id) return { deviceId: { exact: id } };
  return kind === "camera" ? { facingMode: "user" } : {};
}

async function listChoices() {
  const all = await navigator.mediaDevices.enumerateDevices().catch(() => []);
  const of = (kind) => all.filter((each) => each.kind === kind && each.label).map((each) => ({ id: each.deviceId, label: each.label }));
  devices.choices = { microphone: of("audioinput"), camera: of("videoinput") };
}

function revive() {
  const dead = (track) => track && (track.readyState === "ended" || track.muted);
  if (!document.hidden && KINDS.some((kind) => dead(devices[kind]))) recapture();
}

function insideAnApp() {
  const telegram = "TelegramWebviewProxy" in window || "TelegramWebview" in window;
  return telegram || /Telegram|VKAndroidApp|VKClient|vkontakte|; wv\)/i.test(navigator.userAgent);
}

document.addEventListener("visibilitychange", () => setTimeout(revive, REVIVE_DELAY_MS));
navigator.mediaDevices?.addEventListener("devicechange", () => {
  if (devices.problem?.endsWith("missing")) recapture();
  else listChoices();
});
