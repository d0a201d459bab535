// Nobody can scroll a television, and a pack's cards may be of any length, so the size of the text is found by trial.
// The stylesheet multiplies by `--fit` the least size that can be read from a sofa.
// Each step is a size and the ways of saving room that go with it. Below 1 is still better than cutting a card off.
const STEPS = [
  ...[1.5, 1.3, 1.15, 1].map((size) => [size, ""]),
  [1, "narrow"],
  [1, "narrow low"],
  ...[1, 0.9, 0.8, 0.7].map((size) => [size, "narrow low run-on"]),
];
const PLAIN = [[1, ""]];
const OUTSIDE_THE_ROUNDS = ["lobby", "intro", "epilogue"];

function overflows(box) {
  const tooWide = (each) => each.scrollWidth > each.clientWidth + 1;
  return box.scrollHeight > box.clientHeight + 1 || [box, ...box.querySelectorAll(".traits")].some(tooWide);
}

function fit(box, steps) {
  // What passes must not count: a bubble over the tiles, a vote that is landing, a card that is turning over.
  box.toggleAttribute("data-measuring", true);
  for (const [size, savings] of steps) {
    box.style.setProperty("--fit", size);
    box.dataset.saves = savings;
    if (!overflows(box)) break;
  }
  box.toggleAttribute("data-measuring", false);
}

// Those who are out share a strip below the others, so the grid has a track for each pair of a column and one of them.
function arrange(seats) {
  const out = seats.querySelectorAll('[data-state="out"]').length;
  const living = Math.max(1, seats.children.length - out);
  const columns = Math.ceil(living / Math.floor(Math.sqrt(living)));
  const strip = Math.max(out, 4);
  const counts = { columns, strip, rows: Math.ceil(living / columns) };
  for (const [name, count] of Object.entries(counts)) seats.style.setProperty(`--${name}`, count);
}

function needsSpotlight(table) {
  const speaker = table.querySelector('[data-state="speaking"]');
  if (speaker?.querySelector("[data-pictured]")) return table.dataset.size !== "least";
  return Boolean(speaker?.querySelector(".bubble li"));
}

export default {
  template: `<div hidden></div>`,
  mounted() {
    // Android TV lays a page out at 960×540, which our stylesheet would take for a phone on its side.
    if (screen.width === 960 && screen.height === 540) document.querySelector("meta[name=viewport]").content = "width=1920";
    this.table = this.$el.closest(".table");
    this.changes = new MutationObserver((records) => records.some(matters) && this.refitSoon());
    this.changes.observe(this.table, { subtree: true, childList: true, attributeFilter: ["data-state", "data-phase", "data-pictured"] });
    this.resizes = new ResizeObserver(this.refitSoon);
    this.resizes.observe(this.table.querySelector(".seats"));
    document.fonts.addEventListener("loadingdone", this.refitSoon);
    this.refit();
  },
  beforeUnmount() {
    this.changes.disconnect();
    this.resizes.disconnect();
    document.fonts.removeEventListener("loadingdone", this.refitSoon);
    cancelAnimationFrame(this.frame);
  },
  methods: {
    refitSoon() {
      cancelAnimationFrame(this.frame);
      this.frame = requestAnimationFrame(this.refit);
    },
    refit() {
      const [seats, scene, facts] = [".seats", ".scene", ".screen-facts"].map((part) => this.table.querySelector(part));
      const { phase } = this.table.dataset;
      const inRounds = this.table.toggleAttribute("data-rounds", !OUTSIDE_THE_ROUNDS.includes(phase));
      this.table.toggleAttribute("data-spotlight", inRounds && needsSpotlight(this.table));
      arrange(seats);
      fit(seats, inRounds ? STEPS : PLAIN);
      // The epilogue fits itself.
      fit(scene, phase === "epilogue" ? PLAIN : STEPS.filter(([size]) => size <= 1 || !inRounds));
      // What the bunker's list cannot hold at this size, it leaves out whole.
      fit(facts, STEPS.filter(([size]) => size >= 1 && size < 1.3));
    },
  },
};

function matters({ target }) {
  return !target.closest(".countdown, .epilogue");
}
