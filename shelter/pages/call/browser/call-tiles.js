// Which videos to ask for: those on the screen, and on a phone five at most.
import { talkedAt } from "call-sound";
import { call } from "call-state";

const PHONE_VIDEOS = 5;
const PHONE = matchMedia("(pointer: coarse), (max-width: 600px)");
const TURN_MS = 3000;
// A newcomer must have talked this much more recently to take a live tile's place, since every swap costs a keyframe.
const INCUMBENCY_MS = 2000;

const tiles = new Map();
const onScreen = new Set();
const lastLive = new Map();
let steady = [];
let turn = { slot: null, since: 0 };

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting && tiles.has(target)) onScreen.add(target);
    else onScreen.delete(target);
  }
});

export function watchTile(element, tile) {
  tiles.set(element, tile);
  observer.observe(element);
}

export function forgetTile(element) {
  observer.unobserve(element);
  tiles.delete(element);
  onScreen.delete(element);
}

/** The slots to receive, the most important first. */
export function wantedSlots() {
  if (document.hidden) return [];
  const visible = [...onScreen].map((element) => tiles.get(element));
  for (const tile of visible) tile.play();
  if (call.soundOnly) return [];
  const now = performance.now();
  const rank = (slot) => (talkedAt.get(slot) ?? 0) + (steady.includes(slot) ? INCUMBENCY_MS : 0);
  const slots = call.cameras
    .filter((slot) => slot !== call.slot && visible.some((tile) => tile.slot() === slot))
    .sort((a, b) => (b === call.speaker) - (a === call.speaker) || rank(b) - rank(a));
  if (!PHONE.matches || slots.length <= PHONE_VIDEOS) return (steady = slots);

  // A video keeps its last frame when its packets stop, so the fifth place goes round and leaves a still on each tile.
  steady = slots.slice(0, PHONE_VIDEOS - 1);
  const rest = slots.slice(PHONE_VIDEOS - 1);
  const blank = (slot) => visible.some((tile) => tile.slot() === slot && !tile.pictured());
  const done = now - turn.since > TURN_MS || (!blank(turn.slot) && rest.some(blank));
  if (done || !rest.includes(turn.slot)) {
    rest.sort((a, b) => (lastLive.get(a) ?? 0) - (lastLive.get(b) ?? 0));
    turn = { slot: rest[0], since: now };
  }
  const wanted = [...steady, turn.slot];
  for (const slot of wanted) lastLive.set(slot, now);
  return wanted;
}
