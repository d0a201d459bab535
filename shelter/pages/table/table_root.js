import { watch } from "vue";
import { showPanel } from "shelter-panels";
import { goOnTyping } from "shelter-resume";
import { table } from "table-values";

const SEEN_BY_ALL = ["lobby", "intro", "epilogue"];

// Not in the component, which a resumed page makes anew though nothing has begun.
watch(
  () => table.root?.moment,
  () => SEEN_BY_ALL.includes(table.root?.phase) && showPanel(null),
);

export default {
  props: { first: String },
  template: `
    <div :data-phase="table.root.phase" :data-moment="table.root.moment" :data-size="table.root.size"
         :data-role="table.role" :data-hand="table.root.television && table.role !== 'screen' ? '' : null"
         :data-no-call="table.root.call ? null : ''" :style="{ '--across': table.root.across }"><slot /></div>`,
  setup: () => ({ table }),
  created() {
    // A resumed page finds its predecessor's.
    for (const name of Object.keys(table)) delete table[name];
    Object.assign(table, ...JSON.parse(this.first));
  },
  mounted() {
    // A resumed page keeps its open panel.
    showPanel(document.documentElement.dataset.open);
    this.$nextTick(goOnTyping);
  },
  methods: {
    async apply(values, calls) {
      Object.assign(table, ...values);
      await this.$nextTick();
      for (const call of calls) runMethod(...call);
    },
  },
};
