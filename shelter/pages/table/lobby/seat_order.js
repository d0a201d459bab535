// The seats in order. An arrow moves someone by one place, and the number to any place.
import { reachable } from "shelter-connection";

export default {
  props: { seats: Array, texts: Object },
  emits: ["move"],
  template: `
    <ul>
      <li v-for="([slot, name], place) in seats" :key="slot" data-testid="seat-in-order">
        <select :value="place" :aria-label="name + ': ' + texts.place" @change="choose($event.target, slot, place)">
          <option v-for="(_, each) in seats" :value="each">{{ each + 1 }}</option>
        </select>
        <bdi>{{ name }}</bdi>
        <button v-for="(to, way) in { up: place - 1, down: place + 1 }" type="button" class="btn btn-icon btn-quiet"
                data-icon="back" :data-testid="'seat-' + way" :data-way="way" :aria-label="name + ': ' + texts[way]"
                :disabled="!(to in seats)" @click="move(slot, to)"></button>
      </li>
    </ul>`,
  methods: {
    move(slot, place) {
      if (reachable()) this.$emit("move", [slot, place]);
    },
    // The number changes when the row moves, so a refusal leaves none wrong.
    choose(list, slot, place) {
      this.move(slot, Number(list.value));
      list.value = place;
    },
  },
};
