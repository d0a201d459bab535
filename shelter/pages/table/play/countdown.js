import { table } from "table-values";

const URGENT_SECONDS = 10;

export default {
  template: `
    <div role="timer" translate="no" :hidden="!reading" :data-urgent="urgent ? '' : null" :data-held="held ? '' : null"
         :style="{ '--left': reading ? Math.min(1, left / reading.length) : 0 }">{{ text }}</div>`,
  data: () => ({ left: 0, held: false }),
  computed: {
    reading: () => table.clock,
    text() {
      const seconds = Math.ceil(this.left);
      return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    },
    urgent() {
      return !this.held && this.left <= URGENT_SECONDS;
    },
  },
  watch: {
    reading: {
      immediate: true,
      handler() {
        this.readAt = performance.now();
        this.tick();
      },
    },
  },
  beforeUnmount() {
    clearTimeout(this.timer);
  },
  methods: {
    tick() {
      clearTimeout(this.timer);
      if (!this.reading) return;
      const { left, wait, running } = this.reading;
      const elapsed = running ? (performance.now() - this.readAt) / 1000 - wait : 0;
      this.held = !running || elapsed < 0;
      this.left = Math.max(0, left - Math.max(0, elapsed));
      if (running && this.left > 0) this.timer = setTimeout(this.tick, 1000 * (elapsed < 0 ? -elapsed : this.left % 1) + 10);
    },
  },
};
