// The editor of one kept pack: its cards, the built-in ones and its settings, with a card's form or an import on top.
import { markRaw } from "vue";
import { BuiltInCards } from "pack-built-in";
import { CardForm } from "pack-card-form";
import { CardList } from "pack-card-list";
import { keptPack } from "pack-changes";
import { PackImport } from "pack-import";
import { CardFace, facesOf, keyOf } from "pack-rows";
import { PackSettings } from "pack-settings";
import { inEveryTab, inThisTab } from "shelter-storage";

const NOT_TYPED = new Set(["deck", "suggested", "effect"]);

function isWritten({ before, row }) {
  const names = Object.keys({ ...before, ...row }).filter((name) => before || !NOT_TYPED.has(name));
  return names.some((name) => !(name === "tags" && row.suggested) && (row[name] || "") !== (before?.[name] || ""));
}

export const KeptPack = {
  components: { BuiltInCards, CardFace, CardForm, CardList, PackImport, PackSettings },
  inject: ["url", "words", "t"],
  props: { packKey: String },
  emits: ["close"],
  template: `
    <div class="pack-kept" data-testid="pack-editor">
      <header class="spread">
        <button type="button" class="btn btn-icon btn-quiet" data-icon="back" :aria-label="t.back" data-testid="editor-back"
                @click="stepBack() || $emit('close')"></button>
        <h3 data-testid="editor-title">{{ pack.name }}</h3>
        <button v-if="pack.undoing.length" type="button" class="btn btn-quiet" data-icon="history" data-testid="editor-undo"
                @click="undo">{{ t.undo }}</button>
      </header>
      <div class="pack-layers">
        <div class="pack-layer" :inert="Boolean(draft) || isImporting">
          <div v-if="pack.rows" class="picker" role="group" :aria-label="t.editor">
            <button v-for="each in ['cards', 'built-in', 'settings']" type="button" class="btn" :aria-pressed="tab === each"
                    :data-testid="'editor-' + each" @click="show(each)">{{ t["tab-" + each] }}</button>
          </div>
          <p v-if="!pack.rows" class="pack-scroll hint" role="status">{{ error ? "" : t.reading }}</p>
          <BuiltInCards v-else-if="tab === 'built-in'" :pack="pack" />
          <PackSettings v-else-if="tab === 'settings'" :pack="pack" @deleted="deleted" />
          <div v-else class="pack-scroll pack-form">
            <section v-if="unfinished.length" class="pack-unfinished">
              <h4>{{ t.unfinished }}</h4>
              <button v-for="each in unfinished" type="button" class="pack-row" data-testid="card-unfinished"
                      @click="openForm(each)"><CardFace :row="each.row" /></button>
            </section>
            <p v-if="!pack.rows.length" class="hint">{{ t.empty }}</p>
            <CardList ref="list" :rows="pack.rows" v-slot="{ row }">
              <button type="button" class="pack-row" @click="edit(row)"><CardFace :row="row" /></button>
            </CardList>
          </div>
          <footer class="pack-footer">
            <p v-if="error" class="pack-problem" role="alert" data-icon="warning" data-testid="editor-error">{{ error }}</p>
            <p v-else class="pack-status" role="status" data-testid="editor-status">{{ status }}</p>
            <div v-if="pack.rows && tab === 'cards'" class="pack-buttons">
              <button type="button" class="btn" data-icon="upload" data-testid="editor-import"
                      @click="isImporting = true">{{ t["from-list"] }}</button>
              <button type="button" class="btn btn-primary" data-icon="plus" data-testid="editor-add"
                      @click="openForm(blank($refs.list.deck || deck))">{{ t["new-card"] }}</button>
            </div>
          </footer>
        </div>
        <CardForm v-if="draft && pack.rows" :pack="pack" :draft="draft" :decks="decks" @saved="saved"
                  @deleted="closeForm(t.deleted)" @discard="closeForm('')">
          <p class="pack-status" role="status" data-testid="card-status">{{ error || status }}</p>
        </CardForm>
        <div v-if="isImporting" class="pack-layer">
          <PackImport class="pack-scroll" :draft-key="packKey" :keep="addImport" />
        </div>
      </div>
    </div>`,
  provide() {
    return { attempt: this.attempt };
  },
  data() {
    const [pack, draft] = [keptPack(this, this.packKey), inThisTab.get(`card.${this.packKey}`)];
    return { pack, draft, unfinished: [], tab: "cards", deck: "profession", isImporting: false, status: "", error: "" };
  },
  computed: {
    decks() {
      const written = [...this.pack.rows, this.draft.row].map(({ deck }) => deck);
      return [...new Set([...Object.keys(this.words.decks), ...written, this.words.newTrait])];
    },
  },
  watch: { draft: { deep: true, handler: "keepDraft" } },
  mounted() {
    this.refresh();
    addEventListener("focus", this.refresh);
    document.addEventListener("visibilitychange", this.refresh);
    addEventListener("storage", this.findDrafts);
  },
  unmounted() {
    removeEventListener("focus", this.refresh);
    document.removeEventListener("visibilitychange", this.refresh);
    removeEventListener("storage", this.findDrafts);
  },
  methods: {
    // `work` may return what to say of it.
    async attempt(work) {
      try {
        const status = await work();
        Object.assign(this, { error: "", status: typeof status === "string" ? status : "" });
      } catch (error) {
        this.error = error.message;
      }
    },
    refresh() {
      this.findDrafts();
      if (!document.hidden) this.attempt(() => this.pack.load().then(() => this.status));
    },
    show(tab) {
      Object.assign(this, { tab, status: "", error: "" });
    },
    undo() {
      this.attempt(() => this.pack.undo().then(() => this.t.undone));
    },
    // Whether there was anything to leave short of the editor itself. A card that is left stays among the unfinished.
    stepBack() {
      const wasOnTop = Boolean(this.draft) || this.isImporting;
      Object.assign(this, { draft: null, isImporting: false });
      return wasOnTop;
    },

    findDrafts() {
      this.unfinished = inEveryTab.under(`card.${this.packKey}.`);
    },
    keepDraft() {
      const { draft, packKey } = this;
      inThisTab.set(`card.${packKey}`, draft);
      if (draft) inEveryTab.set(`card.${packKey}.${draft.id}`, isWritten(draft) && draft);
      else this.findDrafts();
    },
    blank: (deck) => ({ before: null, row: { deck, suggested: "yes" } }),
    edit(row) {
      const begun = this.unfinished.find(({ before }) => before && keyOf(before) === keyOf(row));
      this.openForm(begun ?? { before: markRaw({ ...row }), row: { ...row } });
    },
    openForm(draft, status = "") {
      Object.assign(this, { draft: { id: `${Date.now()}-${Math.random()}`, ...draft }, status, error: "" });
    },
    closeForm(status) {
      inEveryTab.set(`card.${this.packKey}.${this.draft.id}`, null);
      Object.assign(this, { draft: null, status, error: "" });
    },
    // After a new card the form stays open for the next.
    saved(row) {
      const { before, row: typed } = this.draft;
      const status = `${before ? this.t.saved : this.t.added} ${facesOf(typed, this.words)[0]}`;
      this.closeForm(status);
      if (before) return;
      this.deck = (row ?? typed).deck;
      if (row) this.$refs.list?.reveal(row);
      this.openForm(this.blank(this.deck), row ? status : this.t["already-here"]);
    },

    async addImport({ edits, switches }) {
      const added = (await this.pack.change({ edits, switches })).length;
      const repeats = added < edits.length ? ` · ${this.t["repeat-count"]} ${edits.length - added}` : "";
      Object.assign(this, { isImporting: false, error: "", status: `${this.t["added-count"]} ${added}${repeats}` });
    },
    deleted() {
      for (const { id } of this.unfinished) inEveryTab.set(`card.${this.packKey}.${id}`, null);
      this.$emit("close");
    },
  },
};
