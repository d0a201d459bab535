// Each player's result, with all their cards under it. Nobody can unfold them on a shared screen.
import { Item } from "shelter-item";

const FEW_PLAYERS = 6;
const WIDE = "(min-width: 700px)";

export const Players = {
  components: { Item },
  props: { contents: Object, shared: Boolean },
  template: `
    <section class="players">
      <h3 class="epilogue-heading">{{ contents.labels.players }}</h3>
      <div class="players-grid">
        <component :is="shared ? 'div' : 'details'" v-for="(player, seat) in contents.players" class="player"
                   data-testid="result" :open="unfolded || null" :data-result="player.result"
                   :data-traitor="player.traitor">
          <component :is="shared ? 'div' : 'summary'" class="player-head"
                     :data-icon="player.traitor ? 'traitor' : player.inside ? 'bunker' : 'door'">
            <span class="player-who">
              <bdi class="player-name">{{ player.name }}</bdi>
              <span class="hint">{{ seat === contents.own?.seat ? contents.labels.you + " · " : "" }}{{ player.standing }}</span>
            </span>
            <b class="player-result">{{ player.title }}</b>
          </component>
          <ul v-if="!shared" class="items"><Item v-for="card in player.cards" :item="card" /></ul>
        </component>
      </div>
    </section>`,
  data() {
    // A full table's open hands would put the recap many screens down a phone.
    return { unfolded: !this.shared && (this.contents.players.length <= FEW_PLAYERS || matchMedia(WIDE).matches) };
  },
};
