// The caption, and the queue of lines behind it.
import { audio, prepareInTurn, say, unlock } from "presenter-sound";
import { table } from "table-values";

const TAPS = ["click", "touchend", "keydown"];
const LINES_AHEAD = 2;

export default {
  // `opening` is said in place of the table's lines up to the number `after`, until those are dropped.
  props: { silent: Boolean, opening: String, after: Number },
  template: `
    <div class="caption" data-testid="caption" aria-live="polite" aria-atomic="true"><span>{{ caption }}</span></div>`,
  data: () => ({ caption: "" }),
  computed: {
    lines() {
      const later = table.lines.filter((line) => line.id > this.after);
      return later.length && later.length === table.lines.length ? later : [...JSON.parse(this.opening), ...later];
    },
    likely: () => table.likely,
    verdict() {
      const latest = Math.max(...this.lines.map((line) => line.at ?? 0));
      return this.lines.find((line) => line.at && line.at === latest);
    },
  },
  mounted() {
    this.$el.append(audio);
    this.reached = 0;
    this.said = new Set();
    this.current = null;
    this.since = performance.now();
    for (const tap of TAPS) document.addEventListener(tap, unlock, true);
    document.addEventListener("epilogue-skipped", this.skipToVerdict);
    document.addEventListener("epilogue-known", this.passOverStory);
    unlock();
    this.advance();
  },
  unmounted() {
    for (const tap of TAPS) document.removeEventListener(tap, unlock, true);
    document.removeEventListener("epilogue-skipped", this.skipToVerdict);
    document.removeEventListener("epilogue-known", this.passOverStory);
    this.gone = true;
    this.current?.cut.abort();
  },
  watch: {
    lines(lines, before) {
      if (lines[0]?.id !== before[0]?.id) this.since = performance.now();
      if (!this.current) this.advance();
      else if (!this.lines.some((line) => line.id === this.current.id)) this.current.cut.abort();
    },
    silent() {
      if (this.silent) this.current?.hush.abort();
    },
  },
  methods: {
    async advance() {
      const [line, ...ahead] = this.gone ? [] : this.lines.filter(this.isDue);
      document.documentElement.toggleAttribute("data-presenting", Boolean(line?.seconds));
      this.current = line && { id: line.id, cut: new AbortController(), hush: new AbortController() };
      if (!line) return;
      const { cut, hush } = this.current;
      cut.signal.addEventListener("abort", () => hush.abort());
      if (line.at) await pause(this.since + line.at * 1000 - performance.now(), cut.signal);
      if (cut.signal.aborted) return this.advance();
      this.reached = line.id;
      this.caption = line.caption;

      const read = pause(line.seconds * 1000, cut.signal);
      const wanted = [...ahead.slice(0, LINES_AHEAD).map((each) => each.path), ...this.likely];
      const heard = !this.silent && (await say(line, wanted, hush.signal));
      // A page that may not play sound yet is likely to have been tapped by the next announcement.
      if (!heard && !this.silent) prepareInTurn(this.likely, hush.signal);
      if (!heard) await read;
      if (!cut.signal.aborted) this.said.add(line.id);
      const next = this.lines.find(this.isDue);
      if (next?.hail && !cut.signal.aborted) this.reached = next.id;
      this.advance();
    },
    isDue(line) {
      return line.id > this.reached && !this.said.has(line.unless) && !(line.unless <= this.after);
    },
    skipToVerdict() {
      if (!this.verdict || this.reached >= this.verdict.id) return;
      this.reached = this.verdict.id - 1;
      this.since = -Infinity;
      this.current?.cut.abort();
    },
    passOverStory() {
      if (!this.verdict) return;
      this.reached = this.lines.at(-1).id;
      this.caption = this.verdict.caption;
      this.current?.cut.abort();
    },
  },
};

function pause(milliseconds, cut) {
  return new Promise((resolve) => {
    setTimeout(resolve, Math.max(0, milliseconds));
    cut.addEventListener("abort", resolve);
  });
}
