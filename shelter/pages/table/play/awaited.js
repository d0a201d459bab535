import { table } from "table-values";

export default {
  template: `
    <div v-if="table.awaited" class="awaited" data-testid="awaited">
      <strong>{{ table.awaited.progress }}</strong>
      <p v-if="table.awaited.last_few">{{ table.awaited.last_few }}</p>
    </div>`,
  setup: () => ({ table }),
};
