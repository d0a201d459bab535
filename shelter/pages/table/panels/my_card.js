import { Items } from "shelter-item";
import { table } from "table-values";

export default {
  components: { Items },
  inheritAttrs: false,
  template: `
    <Items class="hand secrets" text-id="learned" :items="table.card.learned" />
    <Items class="hand" text-id="my-trait" :items="table.card.traits" />
    <Items class="hand secrets" text-id="my-plan" :items="table.card.plans" />`,
  setup: () => ({ table }),
};
