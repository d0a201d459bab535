import Button from "shelter-button";
import { table } from "table-values";

export default {
  components: { Button },
  emits: ["press"],
  template: `
    <section :data-urgent="table.step.urgent">
      <div class="prompt" role="status">
        <p class="prompt-text" data-testid="prompt">{{ table.step.prompt }}</p>
        <p class="prompt-hint">{{ table.step.shows_progress ? table.progress : table.step.hint }}</p>
      </div>
      <div v-for="group in ['options', 'buttons']" :key="group" :class="group">
        <Button v-for="[number, label, testid, icon, detail, style] in table[group]" :key="number" :class="['btn', style]"
                :label="label" :detail="detail" :data-icon="icon" :data-testid="testid"
                @press="(moment) => $emit('press', { number, moment })" />
      </div>
      <slot />
    </section>`,
  setup: () => ({ table }),
};
