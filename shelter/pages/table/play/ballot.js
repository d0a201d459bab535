import { Items } from "shelter-item";
import { table } from "table-values";

// Who got how many votes, and from whom. Each row is [name, total, voters].
const Tally = {
  props: { rows: Array, oneByOne: Boolean },
  template: `
    <ul :style="{ '--votes': oneByOne ? votes : 0 }">
      <li v-for="([name, total, voters], place) in rows" :key="name">
        <b class="tally-total">{{ total }}</b><bdi class="tally-name">{{ name }}</bdi>
        <bdi v-for="(voter, index) in voters" :key="voter" class="tally-vote"
             :style="{ '--turn': oneByOne ? turn(place, index) : 0 }">{{ voter }}</bdi>
      </li>
    </ul>`,
  computed: {
    votes() {
      return (this.rows ?? []).reduce((sum, row) => sum + row[2].length, 0);
    },
  },
  methods: {
    // Everyone's first vote lands, then everyone's second, so the leader shows last.
    turn(place, index) {
      return this.rows.reduce((sum, row, other) => sum + Math.min(row[2].length, index + (other < place)), 0);
    },
  },
};

export default {
  components: { Items, Tally },
  template: `
    <section v-if="table.ballot" :key="table.ballot.key" class="ballot" data-testid="ballot">
      <h2>{{ table.ballot.title }}</h2>
      <Tally class="tally" :rows="table.ballot.rows" :one-by-one="Boolean(table.ballot.outcome)" />
      <Items v-if="table.ballot.outcome" class="outcome" :items="table.ballot.outcome" />
    </section>`,
  setup: () => ({ table }),
};
