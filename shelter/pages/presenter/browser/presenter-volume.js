// The listener's volume, from 0 to 1, remembered by the browser and shared by its tabs.
import { settings } from "shelter-storage";

const listeners = new Set();
let level = stored();

export const volume = () => level;

export function setVolume(value) {
  settings.set("volume", String(value));
  change(value);
}

export function onVolume(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

addEventListener("storage", (event) => event.key === "shelter.volume" && change(stored()));

function change(value) {
  level = value;
  for (const listener of listeners) listener();
}

function stored() {
  const value = parseFloat(settings.get("volume"));
  return value >= 0 && value <= 1 ? value : 1;
}
