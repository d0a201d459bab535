// All that the call's components draw. `call-session` writes it.
import { shallowReactive } from "vue";

// A reload that nobody asked for must not unmute anyone, so these three last as long as the tab.
const SWITCHES = ["muted", "cameraOff", "soundOnly"];

export const call = shallowReactive({
  status: "off", // or "connecting", "connected", "elsewhere"
  route: null, // or "udp", "tcp", "turn", "socket"
  slot: null,
  speaker: null,
  smallSpeaker: false,
  heard: [],
  nearby: [],
  silent: false,
  present: [],
  microphones: [],
  cameras: [],
  talking: [],
  videoTracks: [],
  trouble: null,
  shortage: null,
  autoplayBlocked: false,
  soundSuspended: false,
  texts: {},
  qualities: null, // the smaller and the larger layer of a `speaker` and of a `thumbnail`
  ...Object.fromEntries(SWITCHES.map((name) => [name, recall("sessionStorage", name) === "true"])),
});

export function setSwitch(name, on) {
  call[name] = on;
  remember("sessionStorage", name, on);
}

// Storage throws where cookies are restricted or the disk is full, and the call works without it.
export function recall(storage, name) {
  try {
    return window[storage].getItem(`shelter.call.${name}`);
  } catch {
    return null;
  }
}

export function remember(storage, name, value) {
  try {
    window[storage].setItem(`shelter.call.${name}`, value);
  } catch {}
}
