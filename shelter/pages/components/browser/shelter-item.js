// One line of a list, from the tuple that Python's `Item` sends. A line with a hint shows it when tapped.
export const Item = {
  props: { item: Array, textId: String },
  template: `
    <li :data-icon="item[1]" :data-kind="item[3]">
      <component :is="item[4] ? 'button' : 'span'" class="item-body" :type="item[4] ? 'button' : null"
                 :aria-expanded="item[4] ? explained : null" @click="explained = !explained">
        <span v-if="item[2]" class="item-label">{{ item[2] }}</span>
        <span class="item-text" :data-testid="textId">{{ item[0] }}</span>
        <span v-if="item[4] && explained" class="item-hint">{{ item[4] }}</span>
      </component>
    </li>`,
  data: () => ({ explained: false }),
};

const TURN_MS = 600;

// A list whose new lines turn over. Vue's TransitionGroup would do that too, but it measures every line at each update.
export const Items = {
  components: { Item },
  props: { items: Array, textId: String },
  template: `
    <ul class="items">
      <Item v-for="(item, index) in items" :key="keys[index]" :item="item" :text-id="textId" @vue:mounted="turnOver" />
    </ul>`,
  computed: {
    // Two lines may be alike, as two action cards can be.
    keys() {
      const seen = {};
      return this.items.map((item) => JSON.stringify(item)).map((text) => text + (seen[text] = (seen[text] ?? 0) + 1));
    },
  },
  mounted() {
    this.isShown = true;
  },
  methods: {
    turnOver({ el }) {
      if (!this.isShown) return;
      el.classList.add("turning");
      setTimeout(() => el.classList.remove("turning"), TURN_MS);
    },
  },
};
