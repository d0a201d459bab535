// Keeps this page in the call: dials, redials, and tells the relay what the page sends and shows.
import { watch } from "vue";
import { Connection } from "call-connection";
import { devices, need, recapture } from "call-devices";
import { attachVoice, detachVoices, markTalkers, playSound } from "call-sound";
import { call, setSwitch } from "call-state";
import { wantedSlots } from "call-tiles";

export { playSound, start as moveHere };

const TICK_MS = 200;
const REPLY_PATIENCE_MS = 6000;
const CONNECT_PATIENCE_MS = [10_000, 15_000, 25_000];
const HICCUP_PATIENCE_MS = 2000;
const REDIAL_DELAYS_MS = [0, 1000, 2000, 5000];
const FAILURES_WORTH_TELLING = 2;

let signal = () => {};
let connection = null;
let ticker = null;
let redialAt = Infinity;
let failures = 0;
let awaitingReply = false;
let takeOver = false;
let told = {};

export function open(send) {
  signal = send;
}

export function follow(part) {
  Object.assign(call, part ?? { slot: null, speaker: null, heard: [], nearby: [], silent: false });
  if (!part) stop("off");
  else if (call.status === "off") start();
}

export function setMuted(muted) {
  setSwitch("muted", muted);
  if (!muted && !devices.microphone) recapture();
}

export function setCameraOff(off) {
  const failed = !call.cameraOff && !call.soundOnly;
  setSwitch("cameraOff", off);
  if (!off) setSwitch("soundOnly", false);
  if (!off && failed) recapture();
}

export function toggleSoundOnly() {
  setSwitch("soundOnly", !call.soundOnly);
}

export function receive(message) {
  if (!active()) return;
  awaitingReply = false;
  if (message.type === "Dialling") redialAt = after(CONNECT_PATIENCE_MS);
  else if (message.type === "Offer") answer(message);
  else if (message.type === "Shortage") call.shortage = message.reason;
  else if (message.type === "Roster") {
    const { present, microphones, cameras } = message;
    Object.assign(call, { present, microphones, cameras });
    tellRelay();
  } else if (message.type === "Ended" && message.reason === "elsewhere") stop("elsewhere");
  else if (message.type === "Ended") {
    disconnect();
    redialAt = after(REDIAL_DELAYS_MS);
  }
}

function active() {
  return call.status === "connecting" || call.status === "connected";
}

function after(delays) {
  return performance.now() + delays[Math.min(failures, delays.length - 1)];
}

function start() {
  call.status = "connecting";
  if (!window.RTCPeerConnection) {
    call.trouble = "unsupported";
    return;
  }
  // A tab that reloads in the background leaves the call where it is.
  takeOver = !document.hidden;
  redialAt = failures = 0;
  awaitingReply = false;
  clearInterval(ticker);
  ticker = setInterval(tick, TICK_MS);
  tick();
}

function stop(status) {
  clearInterval(ticker);
  disconnect();
  Object.assign(call, { status, trouble: null, talking: [] });
}

function disconnect() {
  connection?.close();
  connection = null;
  detachVoices();
  Object.assign(call, { present: [], microphones: [], cameras: [], videoTracks: [], shortage: null });
  if (active()) call.status = "connecting";
}

function tick() {
  markTalkers();
  if (!window.socket?.connected) {
    // Signals sent now would arrive in a heap later, and those sent just before may be lost.
    told = {};
    awaitingReply = false;
    return;
  }
  tellRelay();
  if (performance.now() >= redialAt) dial();
}

function dial() {
  if (awaitingReply) {
    // After a change of address the page's socket is dead too, and would take many seconds to notice.
    awaitingReply = false;
    window.socket.io.engine.close();
    return;
  }
  if (failures >= FAILURES_WORTH_TELLING) call.trouble = "unreachable";
  failures += 1;
  awaitingReply = true;
  redialAt = performance.now() + REPLY_PATIENCE_MS;
  signal({ type: "Dial", take_over: takeOver });
}

async function answer({ peer, sdp, iceServers }) {
  disconnect();
  takeOver = false;
  told = {};
  redialAt = after(CONNECT_PATIENCE_MS);
  const mine = (connection = new Connection(iceServers, noteState));
  const answered = await mine.answer(sdp);
  if (mine !== connection || !answered) return;
  signal({ type: "Answer", peer, sdp: answered.sdp });
  answered.voices.forEach((receiver, slot) => attachVoice(slot, receiver));
  call.videoTracks = answered.pictures.map((receiver) => receiver.track);
  playSound();
  sendDevices();
}

function noteState(state) {
  if (state === "connected") {
    failures = 0;
    redialAt = awaitingReply ? redialAt : Infinity;
    Object.assign(call, { status: "connected", trouble: null });
  } else if (state === "disconnected" || state === "failed") {
    call.status = "connecting";
    redialAt = state === "failed" ? after(REDIAL_DELAYS_MS) : performance.now() + HICCUP_PATIENCE_MS;
  }
}

function sendDevices() {
  if (devices.microphone) devices.microphone.enabled = !(active() && call.muted);
  const { microphone, camera } = needs();
  const speaking = call.slot === call.speaker;
  connection?.send(microphone ? devices.microphone : null, camera ? devices.camera : null, speaking);
}

function needs() {
  const seated = active() && call.slot !== null;
  return { microphone: seated && !call.silent, camera: seated && !call.cameraOff && !call.soundOnly };
}

function tellRelay() {
  if (!active() || !window.socket?.connected) return;
  const slots = wantedSlots();
  // The order changes whenever someone talks, and matters only to a link that cannot carry them all.
  tellOnce({ type: "Want", slots }, String(call.shortage ? slots : [...slots].sort()));
  const microphone = Boolean(devices.microphone) && !call.muted;
  const camera = Boolean(devices.camera) && needs().camera && !devices.cameraPaused;
  tellOnce({ type: "Publish", microphone, camera }, String([microphone, camera]));
}

function tellOnce(message, gist) {
  if (told[message.type] === gist) return;
  told[message.type] = gist;
  signal(message);
}

watch(needs, (kinds) => need("call", kinds));
// At once, so that a muted person's new microphone is never live for even a moment.
watch(() => [devices.microphone, call.muted], sendDevices, { flush: "sync" });
watch(() => [devices.camera, call.slot, call.speaker, call.cameraOff, call.soundOnly], sendDevices);
document.addEventListener("visibilitychange", () => active() && playSound());
window.addEventListener("pagehide", () => {
  // Closing says goodbye to the relay. A page that comes back from the browser's cache then redials.
  disconnect();
  redialAt = 0;
});
