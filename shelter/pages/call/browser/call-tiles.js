// Which videos to ask for: those on the screen, on a phone five at most, and each in the size that it is drawn.
import { talkedAt } from "call-sound";
import { call } from "call-state";

const PHONE_VIDEOS = 5;
const PHONE = matchMedia("(pointer: coarse), (max-width: 600px)");
const TURN_MS = 3000;
// A newcomer must have talked this much more recently to take a live tile's place, since every swap costs a keyframe.
const INCUMBENCY_MS = 2000;
// How far a thumbnail may be stretched before the larger layer is worth its bits.
const STRETCH = 1.15;
const USUAL_SHAPE = 16 / 9;

const tiles = new Map();
const onScreen = new Set();
const drawnSides = new WeakMap();
const lastLive = new Map();
let steady = [];
let turn = { slot: null, since: 0 };

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting && tiles.has(target)) onScreen.add(target);
    else onScreen.delete(target);
  }
});

// A picture covers its tile, so a tall tile needs a wider one than it shows.
const sizer = new ResizeObserver((entries) => {
  for (const { target, contentRect: box } of entries) drawnSides.set(target, Math.max(box.width, box.height * USUAL_SHAPE));
});

export function watchTile(element, tile) {
  tiles.set(element, tile);
  sizer.observe(element);
  observer.observe(element);
}

export function forgetTile(element) {
  sizer.unobserve(element);
  observer.unobserve(element);
  tiles.delete(element);
  onScreen.delete(element);
}

/** Whether the smaller layer will do. A glance at a thumbnail needs only its CSS pixels; the speaker gets the screen's own. */
export function drawnSmall(slot) {
  const { speaker, thumbnail } = call.qualities;
  const widest = slot === call.speaker ? speaker[0].side / devicePixelRatio : thumbnail[0].side * STRETCH;
  return [...onScreen].every((element) => tiles.get(element).slot() !== slot || drawnSides.get(element) <= widest);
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
