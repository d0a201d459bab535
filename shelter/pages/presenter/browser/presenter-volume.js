// The listener's volume, from 0 to 1, remembered by the browser and shared by its tabs.
const KEY = "shelter.volume";
const listeners = new Set();
let level = stored();

export const volume = () => level;

export function setVolume(value) {
  try {
    localStorage.setItem(KEY, value);
  } catch {
    // With storage forbidden, the choice lasts as long as the page.
  }
  change(value);
}

export function onVolume(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

addEventListener("storage", (event) => event.key === KEY && change(stored()));

function change(value) {
  level = value;
  for (const listener of listeners) listener();
}

function stored() {
  try {
    const value = parseFloat(localStorage.getItem(KEY));
    return value >= 0 && value <= 1 ? value : 1;
  } catch {
    return 1;
  }
}
