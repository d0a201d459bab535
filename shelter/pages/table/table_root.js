import { showPanel } from "shelter-panels";
import { table } from "table-values";

export default {
  props: { first: String },
  template: `
    <div :data-phase="table.root.phase" :data-moment="table.root.moment" :data-size="table.root.size"
         :data-role="table.role" :data-hand="table.root.television && table.role !== 'screen' ? '' : null"
         :style="{ '--across': table.root.across }"><slot /></div>`,
  setup: () => ({ table }),
  created() {
    // A resumed page finds its predecessor's.
    for (const name of Object.keys(table)) delete table[name];
    Object.assign(table, ...JSON.parse(this.first));
  },
  mounted() {
    // A resumed page keeps its open panel.
    showPanel(document.documentElement.dataset.open);
  },
  methods: {
    async apply(values, calls) {
      Object.assign(table, ...values);
      await this.$nextTick();
      for (const call of calls) runMethod(...call);
    },
  },
};
