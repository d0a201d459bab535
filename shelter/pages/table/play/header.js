import { table } from "table-values";

export default {
  props: { prefix: String, about: String },
  template: `
    <header>
      <button v-if="about" type="button" class="top-emblem" data-opens="about" :aria-label="about"
              data-testid="open-about"><img alt="" :src="prefix + table.header.emblem"></button>
      <div v-else class="top-emblem"><img alt="" :src="prefix + table.header.emblem"></div>
      <div class="top-words">
        <h1 data-testid="headline" :data-icon="table.header.icon">{{ table.header.title }}</h1>
        <p data-testid="standing">{{ table.header.standing }}</p>
      </div>
      <slot />
    </header>`,
  setup: () => ({ table }),
};
