import { reachable } from "shelter-connection";

export default {
  props: { label: String, detail: String, onPress: null },
  emits: ["press"],
  template: `
    <button type="button" @click="press">
      <span class="btn-text"><span class="btn-label">{{ label }}</span>
      <span v-if="detail" class="btn-detail">{{ detail }}</span></span>
    </button>`,
  methods: {
    press() {
      if (!this.onPress || !reachable()) return;
      this.$emit("press", this.$el.closest("[data-moment]")?.dataset.moment ?? "");
      // On a slow link the answer takes a while, and the thumb wants one now.
      this.$el.animate([{ opacity: 0.5 }, { opacity: 1 }], 400);
    },
  },
};
