import { Items } from "shelter-item";
import Note from "table-note";
import { table } from "table-values";

export default {
  components: { Items, Note },
  props: { noteLabel: String, noteKey: String, noteLength: Number },
  emits: ["write"],
  template: `
    <div class="contents">
      <ul v-if="table.compared" :key="table.compared.sitting" class="comparison">
        <li v-for="(row, seat) in table.compared.rows" :key="seat" class="compared" :data-compared="seat">
          <h3 dir="auto" :data-icon="row.icon">{{ row.name }}</h3>
          <Items class="traits" :items="[...table['traits.' + seat].map(inColumn), ...row.played]" />
          <Note v-if="seat !== table.seat" :ref="'note' + seat" class="note" data-testid="note" :label="noteLabel"
                :value="table.notes?.[seat] ?? ''" :draft-key="[noteKey, table.compared.sitting, seat].join('.')"
                :most="noteLength" @write="(written) => $emit('write', { seat, ...written })" />
        </li>
      </ul>
    </div>`,
  setup: () => ({ table }),
  methods: {
    inColumn([text, icon, label]) {
      return [text, icon, label, 1 + table.compared.columns.findIndex((each) => each[0] === icon && each[1] === label)];
    },
    answered(seat, text, outcome) {
      this.$refs[`note${seat}`]?.[0]?.answered(text, outcome);
    },
  },
};
