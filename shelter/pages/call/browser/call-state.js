// All that the call's components draw. `call-session` writes it.
import { shallowReactive } from "vue";
import { tabSettings } from "shelter-storage";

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
  reduction: null, // why the server sends this table less video, in words for its host
  autoplayBlocked: false,
  soundSuspended: false,
  texts: {},
  qualities: null, // the smaller and the larger layer of a `speaker` and of a `thumbnail`
  ...Object.fromEntries(SWITCHES.map((name) => [name, tabSettings.get(`call.${name}`) === "true"])),
});

export function setSwitch(name, on) {
  call[name] = on;
  tabSettings.set(`call.${name}`, on);
}
