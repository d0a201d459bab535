import { Items } from "shelter-item";
import { table } from "table-values";

export default {
  components: { Items },
  template: `<Items v-if="table.news" class="news" :items="table.news.items" />`,
  setup: () => ({ table }),
};
