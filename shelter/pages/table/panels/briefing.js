import { Items } from "shelter-item";
import { table } from "table-values";

export default {
  components: { Items },
  props: { prefix: String, phases: Array, otherwise: String },
  template: `
    <article v-if="table.briefing && (phases?.includes(table.root.phase) ?? true)" class="briefing">
      <img class="emblem" :src="prefix + table.briefing.emblem" alt="">
      <h2>{{ table.briefing.title }}</h2>
      <p class="story">{{ table.briefing.story }}</p>
      <Items class="bunker" :items="table.bunker" />
      <Items class="house-rules" :items="table.briefing.rules" text-id="house-rule" />
    </article>
    <p v-else-if="otherwise" class="lead">{{ otherwise }}</p>`,
  setup: () => ({ table }),
};
