// The caption, and the queue of lines behind it.
import { audio, say, unlock } from "presenter-sound";

const TAPS = ["click", "touchend", "keydown"];

export default {
  props: { lines: Array, silent: Boolean },
  template: `
    <div class="caption" data-testid="caption" aria-live="polite" aria-atomic="true"><span>{{ caption }}</span></div>`,
  data: () => ({ caption: "" }),
  mounted() {
    this.$el.append(audio);
    this.reached = 0;
    this.current = null;
    for (const tap of TAPS) document.addEventListener(tap, unlock, true);
    unlock();
    this.advance();
  },
  unmounted() {
    for (const tap of TAPS) document.removeEventListener(tap, unlock, true);
    this.gone = true;
    this.current?.cut.abort();
  },
  watch: {
    lines() {
      if (!this.current) this.advance();
      else if (!this.lines.some((line) => line.id === this.current.id)) this.current.cut.abort();
    },
    silent() {
      if (this.silent) this.current?.hush.abort();
    },
  },
  methods: {
    async advance() {
      const [line, ...ahead] = this.gone ? [] : this.lines.filter((each) => each.id > this.reached);
      document.documentElement.toggleAttribute("data-presenting", Boolean(line?.seconds));
      this.current = line && { id: line.id, cut: new AbortController(), hush: new AbortController() };
      if (!line) return;
      this.reached = line.id;
      this.caption = line.caption;

      const { cut, hush } = this.current;
      cut.signal.addEventListener("abort", () => hush.abort());
      const read = new Promise((resolve) => {
        setTimeout(resolve, line.seconds * 1000);
        cut.signal.addEventListener("abort", resolve);
      });
      const heard = !this.silent && (await say(line, ahead, hush.signal));
      if (!heard) await read;
      this.advance();
    },
  },
};
