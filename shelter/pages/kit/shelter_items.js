import { Item } from "shelter-item";

export default {
  components: { Item },
  props: { items: Array, textId: String },
  template: `
    <TransitionGroup tag="ul" name="turn">
      <Item v-for="item in items" :key="JSON.stringify(item)" :item="item" :text-id="textId" />
    </TransitionGroup>`,
};
