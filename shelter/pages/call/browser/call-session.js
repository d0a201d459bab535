// Keeps this page in the call, and tells the relay what the page sends and shows.
import { watch } from "vue";
import { devices, need, recapture } from "call-devices";
import { Routes } from "call-routes";
import { listenTo, markTalkers, playSound } from "call-sound";
import { call, setSwitch } from "call-state";
import { drawnSmall, wantedSlots } from "call-tiles";

export { playSound, start as moveHere };

const TICK_MS = 200;
const UNREACHABLE_AFTER_MS = 15_000;
const NOBODY = { present: [], microphones: [], cameras: [], small_speaker: false };

let signal = () => {};
let routes = null;
let connection = null;
let ticker = null;
let connectedAt = 0;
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
  if (message.type === "Ended" && message.reason === "elsewhere" && routes) stop("elsewhere");
  else routes?.receive(message);
  tellRelay();
}

function active() {
  return call.status === "connecting" || call.status === "connected";
}

function start() {
  stop("connecting");
  // A tab that reloads in the background leaves the call where it is.
  routes = new Routes(signal, followRoutes, !document.hidden);
  connectedAt = performance.now();
  ticker = setInterval(tick, TICK_MS);
  tick();
}

function stop(status) {
  clearInterval(ticker);
  routes?.close();
  routes = null;
  Object.assign(call, { status, trouble: null, talking: [] });
}

function tick() {
  markTalkers();
  const now = performance.now();
  if (connection || routes.full || !window.socket?.connected) connectedAt = now;
  if (routes.full) call.trouble = "server-full";
  else if (!connection) call.trouble = now - connectedAt > UNREACHABLE_AFTER_MS ? "unreachable" : null;
  else call.trouble = connection.pictures.length || call.soundOnly ? null : "no-video-here";
  if (!window.socket?.connected) told = {};
  tellRelay();
  routes.tick();
}

function followRoutes() {
  if (!routes) return;
  const link = routes.current;
  const { present, microphones, cameras, small_speaker: smallSpeaker } = link?.roster ?? NOBODY;
  Object.assign(call, { present, microphones, cameras, smallSpeaker, shortage: link?.shortage ?? null });
  call.status = link?.state === "connected" ? "connected" : "connecting";
  call.reduction = link?.reduction ?? null;
  call.route = link?.connection.route ?? null;
  link?.connection.makeRoomFor?.(Math.max(0, ...present)).then((added) => added && takeTracks());
  if (connection === (link?.connection ?? null)) return;
  connection = link?.connection ?? null;
  takeTracks();
  sendDevices();
}

function takeTracks() {
  call.videoTracks = connection?.pictures ?? [];
  told = {};
  listenTo(connection);
}

function sendDevices() {
  if (devices.microphone) devices.microphone.enabled = !(active() && call.muted);
  const { microphone, camera } = needs();
  const role = call.slot === call.speaker && !call.smallSpeaker ? "speaker" : "thumbnail";
  const [smaller, larger] = call.qualities?.[role] ?? [];
  connection?.send(microphone ? devices.microphone : null, camera ? devices.camera : null, larger, smaller);
}

function needs() {
  const seated = active() && call.slot !== null;
  return { microphone: seated && !call.silent, camera: seated && !call.cameraOff && !call.soundOnly };
}

function tellRelay() {
  if (!active() || !window.socket?.connected) return;
  const slots = wantedSlots().filter((slot) => !connection || slot < connection.pictures.length);
  const small = slots.filter(drawnSmall).sort();
  // The order changes whenever someone talks, and matters only to a link that cannot carry them all.
  tellOnce({ type: "Want", slots, small }, `${call.shortage ? slots : [...slots].sort()}/${small}`);
  const microphone = Boolean(devices.microphone) && !call.muted;
  const camera = Boolean(devices.camera) && needs().camera && !devices.cameraPaused && connection?.sendsVideo !== false;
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
watch(() => [devices.camera, call.slot, call.speaker, call.smallSpeaker, call.cameraOff, call.soundOnly], sendDevices);
document.addEventListener("visibilitychange", () => active() && playSound());
// Closing says goodbye to the relay. A page that comes back from the browser's cache then redials.
window.addEventListener("pagehide", () => routes?.close());
window.addEventListener("online", () => routes?.retrySoon());
