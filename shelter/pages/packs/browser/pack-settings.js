// What concerns a pack as a whole: its name, its tags, its workbook, its link and its deletion.
import Share from "shelter_share";
import { deckOf } from "pack-rows";
import { ask } from "pack-server";
import { inThisTab } from "shelter-storage";

export const PackSettings = {
  components: { Share },
  inject: ["url", "words", "t", "attempt"],
  props: { pack: Object },
  emits: ["deleted"],
  template: `
    <div class="pack-scroll pack-form">
      <form class="form" novalidate @submit.prevent="rename">
        <label><span class="form-label">{{ t.name }}</span>
          <input :value="name" dir="auto" autocomplete="off" :maxlength="words.most.name" data-testid="pack-rename"
                 @input="write($event.target.value)">
        </label>
        <button v-if="name !== pack.name" type="submit" class="btn btn-primary" data-testid="pack-rename-save">
          {{ t.save }}
        </button>
      </form>
      <button v-if="untagged.length" type="button" class="btn" data-icon="dice" data-testid="pack-suggest"
              @click="suggest">{{ t["suggest-all"] }} · {{ untagged.length }}</button>
      <a :href="url + pack.path + '/workbook'" download class="btn" data-icon="download" data-testid="pack-download">
        {{ t.download }}
      </a>
      <h4>{{ t.sharing }}</h4>
      <p class="hint">{{ t["sharing-hint"] }}</p>
      <Share v-if="pack.link" class="share" :url="pack.link" :texts="words.share" link-id="pack-link" />
      <button type="button" class="btn" :data-icon="pack.link ? 'lock' : 'link'" data-testid="pack-share" @click="share">
        {{ pack.link ? t.unshare : t.share }}
      </button>
      <h4>{{ t.deleting }}</h4>
      <template v-if="isAsking">
        <p class="pack-problem" role="alert" data-icon="warning">{{ t["ask-delete"] }}</p>
        <div class="pack-buttons">
          <button type="button" class="btn" @click="isAsking = false">{{ t.discard }}</button>
          <button type="button" class="btn btn-danger" data-testid="confirm" @click="remove">{{ t.delete }}</button>
        </div>
      </template>
      <button v-else type="button" class="btn btn-danger" data-icon="trash" data-testid="pack-delete"
              @click="isAsking = true">{{ t["delete-pack"] }}</button>
    </div>`,
  data() {
    return { typed: inThisTab.get(`name.${this.pack.key}`), isAsking: false };
  },
  computed: {
    name() {
      return this.typed ?? this.pack.name;
    },
    untagged() {
      const takesTags = (deck) => deck in this.words.decks && deck !== "biology" && deckOf(deck, this.words).tags.length;
      return this.pack.rows.filter((row) => !row.tags && takesTags(row.deck));
    },
  },
  methods: {
    write(typed) {
      this.typed = typed;
      inThisTab.set(`name.${this.pack.key}`, typed);
    },
    rename() {
      this.attempt(async () => {
        Object.assign(this.pack, await ask(this, "POST", `${this.pack.path}/name`, this.name));
        this.write(null);
      });
    },
    suggest() {
      const edits = this.untagged.map((before) => ({ before, after: { ...before, suggested: "yes" } }));
      this.attempt(async () => `${this.t["tagged-count"]} ${(await this.pack.change({ edits })).length}`);
    },
    share() {
      const method = this.pack.link ? "DELETE" : "POST";
      this.attempt(async () => Object.assign(this.pack, await ask(this, method, `${this.pack.path}/link`)));
    },
    remove() {
      this.attempt(async () => {
        await ask(this, "DELETE", this.pack.path);
        this.$emit("deleted");
      });
    },
  },
};
