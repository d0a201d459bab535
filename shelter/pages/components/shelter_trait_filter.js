// A choice that stays in the browser: the stylesheet reads it from `data-only`, which counts from 1.
export default {
  props: { all: String, kinds: Array },
  template: `
    <div role="group" :data-only="only">
      <button v-for="([icon, label], index) in kinds" :key="index" type="button" class="btn" :data-icon="icon" :title="label"
              :aria-pressed="only === index + 1" @click="only = only === index + 1 ? null : index + 1">
        <span class="btn-text">{{ label }}</span>
      </button>
      <p class="hint" aria-live="polite">{{ only ? kinds[only - 1][1] : all }}</p>
    </div>`,
  data: () => ({ only: null }),
  watch: {
    "kinds.length"() {
      this.only = null;
    },
  },
};
