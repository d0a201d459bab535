import Camera from "call-camera";
import { Items } from "shelter-item";
import { table } from "table-values";

const Tile = {
  components: { Camera, Items },
  props: { position: Number, tile: Object, traits: Array, said: Array, acted: Array, you: Array, opens: Boolean },
  template: `
    <li class="tile" :data-testid="tile.state === 'moderator' ? 'moderator-tile' : 'seat'"
        :data-slot="position" :data-state="tile.state" :data-name="tile.name">
      <div class="picture" :data-initial="tile.initial">
        <Camera :position="position" />
        <Items class="badges" :items="badges" />
        <Items class="bubble" :items="bubble" text-id="said" />
        <button v-if="opens" type="button" class="tile-name" :data-opens="traits ? 'compare' : 'menu'"
                :data-shows="shows"><bdi>{{ tile.name }}</bdi></button>
        <div v-else class="tile-name"><bdi>{{ tile.name }}</bdi></div>
      </div>
      <Items class="traits" :items="traits" text-id="open-trait" />
    </li>`,
  computed: {
    badges() {
      const outdated = [this.you && "offline", this.acted && "keeps-vote"];
      const standing = this.tile.badges.filter((badge) => !outdated.includes(badge[3]));
      return [this.you, ...standing, this.acted, ...this.tile.effects].filter(Boolean);
    },
    // In a small tile it may cover the name, so it is signed.
    bubble() {
      return this.said?.map(([text], index) => [text, null, index || this.tile.state === "speaking" ? null : this.tile.name]);
    },
    shows() {
      return this.traits ? `[data-compared="${this.tile.seat}"]` : `.people, [data-listed="${this.position}"]`;
    },
  },
};

export default {
  components: { Tile },
  // The shared screen has no `you`, and nothing to open.
  props: { you: Array },
  template: `
    <ul>
      <Tile v-for="(slot, seat) in table.slots" :key="slot" :position="slot" :tile="table['tile.' + slot]"
            :traits="table['traits.' + seat]" :said="table.bubbles?.[slot]" :you="seat === table.seat ? you : null"
            :acted="table.acted?.seats.includes(seat) ? table.acted.badge : null" :opens="Boolean(you)" />
    </ul>`,
  setup: () => ({ table }),
};
