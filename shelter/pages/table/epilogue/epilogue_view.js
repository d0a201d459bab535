import { Chapters } from "epilogue-chapters";
import { Fate } from "epilogue-fate";
import { Highlight } from "epilogue-highlight";
import { Ledger } from "epilogue-ledger";
import { Players } from "epilogue-players";
import { Recap } from "epilogue-recap";
import { showSlides } from "epilogue-slides";
import { Item } from "shelter-item";
import { tabSettings } from "shelter-storage";

const VERDICT_MS = 20_000;

export default {
  components: { Chapters, Fate, Highlight, Item, Ledger, Players, Recap },
  props: { json: String, emblem: String, atOnce: Boolean, shared: Boolean },
  emits: ["leave"],
  // The parts under the story, by class, with their icons.
  jumps: { ledger: "log", players: "compare", keepsakes: "share" },
  template: `
    <article class="epilogue" data-testid="epilogue" :data-told="told" :data-shared="shared" :data-kept="kept && ''"
             @wheel.passive="following = false" @touchmove.passive="following = false">
      <p v-if="kept" class="epilogue-kept" role="status">
        <span>{{ kept }}</span>
        <button v-if="!shared" type="button" class="btn btn-primary" data-testid="leave-epilogue"
                @click="$emit('leave')">{{ contents.labels.leave }}</button>
      </p>
      <div ref="parts" class="epilogue-parts">
        <Fate ref="fate" :contents="contents" :total="total" :told="told" :can-skip="!shared" @skip="skip" />
        <div class="epilogue-opening slide" :hidden="!told">
          <p class="epilogue-ending" data-testid="ending">{{ contents.ending }}</p>
          <section v-if="contents.own" class="own-result" data-testid="my-result"
                   :data-result="contents.players[contents.own.seat].result">
            <h3>{{ contents.own.title }}</h3>
            <p>{{ contents.own.reason }}</p>
            <ul v-if="contents.own.goal" class="items"><Item :item="contents.own.goal" /></ul>
          </section>
          <Players v-if="shared" :contents="contents" shared />
          <nav v-else class="epilogue-jumps">
            <button v-for="(icon, part) in $options.jumps" type="button" class="btn btn-quiet" :data-icon="icon"
                    :data-testid="'to-' + part" @click="jumpTo(part)">{{ contents.labels["to-" + part] }}</button>
          </nav>
        </div>
        <div class="epilogue-story" data-testid="story">
          <template v-if="contents.book">
            <Highlight v-if="!told" :book="contents.book" :index="highlight" />
            <Chapters :contents="contents" :shared="shared" :hidden="!told" />
          </template>
          <Ledger v-else :contents="contents" :shown="shown" :total="total" :told="told" />
          <slot />
        </div>
        <Ledger v-if="contents.book" :contents="contents" :shown="shown" :total="total" :told="told" />
        <Players v-if="!shared" :contents="contents" :hidden="!told" />
        <Recap v-if="told" :contents="contents" :emblem="emblem" :shared="shared" />
      </div>
    </article>`,
  data() {
    const contents = Object.freeze(JSON.parse(this.json));
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const told = this.atOnce || still || tabSettings.get("epilogue") === contents.key;
    return { contents, told, shown: told ? contents.beats.length : 0, highlight: -1, following: true, kept: null };
  },
  computed: {
    total() {
      return this.contents.beats.slice(0, this.shown).reduce((sum, beat) => sum + beat.points, 0);
    },
  },
  watch: {
    highlight() {
      this.follow(".highlight");
    },
    shown() {
      if (!this.contents.book) this.follow(".ledger");
    },
    // It becomes a scroller of its own, and the reader must not lose their place.
    async kept(_, before) {
      if (before) return;
      if (this.shared && this.told) return this.$emit("leave");
      const place = this.$refs.parts.getBoundingClientRect().top;
      await this.$nextTick();
      this.$el.scrollTop = this.$refs.parts.getBoundingClientRect().top - place;
    },
  },
  mounted() {
    this.timers = [];
    // After a reload. The presenter is mounted after us.
    if (tabSettings.get("epilogue") === this.contents.key) this.$nextTick(() => document.dispatchEvent(new Event("epilogue-known")));
    if (this.told) return this.settle();
    const { beats, timetable, book } = this.contents;
    book?.highlights.forEach(({ at }, index) => this.after(at * 1000, () => (this.highlight = index)));
    beats.forEach((_, index) => this.after(timetable[index] * 1000, () => (this.shown = index + 1)));
    this.after(timetable.at(-1) * 1000, this.finish);
  },
  unmounted() {
    this.timers.forEach(clearTimeout);
    this.stopSlides?.();
    if (!this.told && this.kept) document.dispatchEvent(new Event("epilogue-skipped"));
  },
  methods: {
    // `notice` says what the table has moved on to.
    keep(notice) {
      this.kept = notice;
    },
    after(milliseconds, step) {
      this.timers.push(setTimeout(step, milliseconds));
    },
    // On a phone the faces are above the story, and may leave it no room.
    async follow(part) {
      await this.$nextTick();
      if (this.following && !this.told) this.$el.querySelector(part).scrollIntoView({ block: "nearest", behavior: "smooth" });
    },
    jumpTo(part) {
      const target = this.$el.querySelector(`.${part}`);
      target.tabIndex = -1;
      target.scrollIntoView({ block: "start" });
      target.focus({ preventScroll: true });
    },
    async finish() {
      this.timers.forEach(clearTimeout);
      this.shown = this.contents.beats.length;
      this.told = true;
      await this.$nextTick();
      this.$el.scrollIntoView({ block: "start" });
      this.settle();
    },
    async skip() {
      document.dispatchEvent(new Event("epilogue-skipped"));
      await this.finish();
      this.$refs.fate.focus();
    },
    settle() {
      if (!this.atOnce) tabSettings.set("epilogue", this.contents.key);
      if (!this.shared) return;
      this.stopSlides = showSlides(this.$el);
      // Nobody can tap a television, so it goes to the table by itself.
      if (this.kept) this.after(VERDICT_MS, () => this.$emit("leave"));
    },
  },
};
