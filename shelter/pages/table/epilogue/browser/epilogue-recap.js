// The awards, the forecasts' scores and the pictures to keep. A shared screen lists the votes instead.
import { chartPicture } from "epilogue-chart";
import { ownPicture, recapPicture } from "epilogue-picture";
import { Item } from "shelter-item";

const Keepsake = {
  props: { draw: Function, name: String, caption: String, alt: String, file: String, labels: Object },
  template: `
    <figure class="keepsake" :data-picture="name">
      <figcaption>{{ caption }}</figcaption>
      <img v-if="url" :data-testid="name" :src="url" :alt="alt">
      <div v-if="url" class="keepsake-buttons">
        <button v-if="canShare" type="button" class="btn btn-primary" data-icon="share" :data-testid="'share-' + name"
                @click="share">{{ labels.share }}</button>
        <a class="btn" :class="{ 'btn-primary': !canShare }" data-icon="download" :data-testid="'save-' + name"
           :href="url" :download="file">{{ labels.save }}</a>
      </div>
    </figure>`,
  data: () => ({ url: null, canShare: false }),
  // The file is made beforehand, because a share sheet opens only within a moment of the tap.
  async mounted() {
    const picture = await this.draw();
    if (!picture || this.gone) return;
    this.files = [new File([picture], this.file, { type: picture.type })];
    this.url = URL.createObjectURL(picture);
    this.canShare = navigator.canShare?.({ files: this.files }) ?? false;
  },
  unmounted() {
    this.gone = true;
    if (this.url) URL.revokeObjectURL(this.url);
  },
  methods: {
    share() {
      // Closing the sheet rejects the promise, and is no error.
      navigator.share({ files: this.files }).catch(() => {});
    },
  },
};

export const Recap = {
  components: { Item, Keepsake },
  props: { contents: Object, emblem: String, shared: Boolean },
  template: `
    <section class="recap">
      <div v-if="contents.honours.length || contents.forecasts.length" class="recap-notes slide">
        <template v-if="contents.honours.length">
          <h3 class="epilogue-heading">{{ labels.awards }}</h3>
          <ul class="items honours">
            <Item v-for="{ text, icon, label } in contents.honours" :item="[text, icon, label]" data-testid="award" />
          </ul>
        </template>
        <template v-if="contents.forecasts.length">
          <h3 class="epilogue-heading">{{ labels.forecasts }}</h3>
          <ul class="items"><Item v-for="item in contents.forecasts" :item="item" data-testid="forecast" /></ul>
        </template>
      </div>
      <h3 v-if="!shared" class="epilogue-heading">{{ labels.recap }}</h3>
      <div class="keepsakes slide">
        <Keepsake v-if="!shared" name="recap" :draw="drawRecap" :caption="labels['table-picture']"
                  :alt="labels.picture" :file="labels.file" :labels="labels" />
        <Keepsake v-if="contents.own" name="own-picture" :draw="drawOwn" :caption="labels['own-picture']"
                  :alt="labels['own-picture']" :file="labels['own-file']" :labels="labels" />
        <Keepsake v-if="!shared" name="votes" :draw="drawChart" :caption="labels.chart" :alt="labels.chart"
                  :file="labels['chart-file']" :labels="labels" />
        <table v-else class="vote-grid" data-testid="votes">
          <caption class="epilogue-heading">{{ labels.chart }}</caption>
          <tr v-for="(_, voter) in contents.chart">
            <th scope="row"><bdi>{{ contents.players[voter]?.name ?? labels.audience }}</bdi></th>
            <td>{{ targetsOf(voter) }}</td>
          </tr>
        </table>
      </div>
      <ul class="unseen" data-testid="chart" :aria-label="labels.chart">
        <li v-for="row in contents.chartInWords">{{ row }}</li>
      </ul>
    </section>`,
  computed: {
    labels() {
      return this.contents.labels;
    },
  },
  methods: {
    drawRecap() {
      return recapPicture(this.contents, this.emblem);
    },
    drawOwn() {
      return ownPicture(this.contents, this.emblem);
    },
    drawChart() {
      return chartPicture(this.contents);
    },
    targetsOf(voter) {
      const { chart, players } = this.contents;
      const votes = chart[voter].map((count, target) => ({ count, name: players[target].name }));
      const cast = votes.filter(({ count }) => count).sort((one, other) => other.count - one.count);
      return cast.map(({ name, count }) => (count > 1 ? `${name}\u00a0×${count}` : name)).join(", ") || "—";
    },
  },
};
