// One card, new or kept. Until it is saved, `draft` is in the browser's storage, where every tab finds it.
import { CardDetails, Switch, TextField, fieldsOf } from "pack-fields";
import { TagPicker, deckOf, facesOf, tagsOf, withTags } from "pack-rows";
import { ask } from "pack-server";

const PAUSE_BEFORE_SUGGESTING_MS = 400;

export const CardForm = {
  components: { CardDetails, Switch, TagPicker, TextField },
  inject: ["url", "words", "t"],
  props: { pack: Object, draft: Object, decks: Array },
  emits: ["saved", "deleted", "discard"],
  template: `
    <form class="pack-layer" novalidate :aria-busy="busy" @submit.prevent="save">
      <div class="pack-scroll pack-form">
        <label><span class="form-label">{{ t.deck }}</span>
          <select :value="row.deck" data-testid="card-deck" @change="moveTo($event.target.value)">
            <option v-for="name in decks" :value="name">{{ deckOf(name, words).title || t["new-trait"] }}</option>
          </select>
        </label>
        <label v-if="!(row.deck in words.decks)"><span class="form-label">{{ t["trait-name"] }}</span>
          <input :value="deckOf(row.deck, words).title" dir="auto" autocomplete="off" :maxlength="words.most.trait"
                 data-testid="card-trait" @input="row.deck = $event.target.value + words.newTrait">
          <span class="hint">{{ t["trait-hint"] }}</span>
        </label>
        <label v-if="isAction"><span class="form-label">{{ t.effect }}</span>
          <select :value="effect" data-testid="card-effect" @change="row.effect = $event.target.value">
            <option v-for="(each, name) in words.effects" :value="name">{{ each.title }}</option>
          </select>
          <span class="hint">{{ words.effects[effect].text }}</span>
        </label>
        <div class="picker" role="group" :aria-label="t.language">
          <button v-for="(title, each) in words.languages" type="button" class="btn" :aria-pressed="each === language"
                  :data-icon="row[each] ? 'check' : null" :data-testid="'card-in-' + each" @click="language = each">
            {{ title }}
          </button>
        </div>
        <TextField v-bind="text('')" ref="face" :label="fields.told.length ? t.title : t.text" :most="words.most.text" />
        <TextField v-for="part in fields.told" v-bind="text(part)" :rows="isAction ? 3 : 5"
                   :label="isAction ? t['action-text'] : t.story" :most="isAction ? words.most.line : words.most.story" />
        <TagPicker v-if="among.length" :among="among" :chosen="tagsOf(row)" :suggested="Boolean(row.suggested)"
                   :label="tagsLabel" @change="draft.row = withTags(row, $event)" />
        <Switch :label="t.mature" :on="Boolean(row.mature)" data-testid="card-mature"
                @click="row.mature = row.mature ? '' : 'yes'" />
        <details v-if="fields.folded.length" class="pack-fold" data-testid="card-more">
          <summary data-icon="more"><span>{{ fields.told.length ? t.endings : t["lines-and-conditions"] }}</span></summary>
          <div class="pack-form">
            <p class="hint">{{ fields.told.length ? t["endings-hint"] : t["lines-hint"] }}</p>
            <TextField v-for="part in fields.folded" v-bind="text(part)" :key="part" :label="t['field-' + part]" :rows="3"
                       :most="fields.told.length ? words.most.story : words.most.line" />
            <CardDetails :row="row" :details="fields.details" @write="(name, value) => (row[name] = value)" />
          </div>
        </details>
      </div>
      <footer class="pack-footer">
        <p v-if="error" class="pack-problem" role="alert" data-icon="warning" data-testid="card-error">{{ error }}</p>
        <slot v-else></slot>
        <div class="pack-buttons">
          <button v-if="draft.before" type="button" class="btn btn-icon btn-danger" data-icon="trash"
                  :aria-label="t.delete" data-testid="card-delete" @click="remove"></button>
          <button type="button" class="btn" data-testid="card-discard" @click="$emit('discard')">{{ t.discard }}</button>
          <button type="submit" class="btn btn-primary" data-icon="check" data-testid="card-save">
            {{ draft.before ? t.save : t.add }}
          </button>
        </div>
      </footer>
    </form>`,
  data() {
    const languages = Object.keys(this.words.languages);
    return { language: languages.find((each) => this.draft.row[each]) ?? languages[0], busy: false, error: "" };
  },
  computed: {
    row() {
      return this.draft.row;
    },
    fields() {
      return fieldsOf(this.row.deck);
    },
    isAction() {
      return this.row.deck === "action";
    },
    effect() {
      return this.row.effect ?? Object.keys(this.words.effects)[0];
    },
    among() {
      return deckOf(this.row.deck, this.words).tags;
    },
    tagsLabel() {
      const label = this.t[`tags-${this.row.deck}`] ?? this.t.tags;
      return this.row.suggested && this.row.tags ? `${label} · ${this.t.suggested}` : label;
    },
    wording() {
      return JSON.stringify(["deck", ...this.cells(["", "story"])].map((name) => this.row[name]));
    },
  },
  watch: {
    wording() {
      clearTimeout(this.timer);
      this.timer = setTimeout(this.suggest, PAUSE_BEFORE_SUGGESTING_MS);
    },
  },
  mounted() {
    if (this.draft.before) this.$el.querySelector("[aria-pressed=true]").focus();
    else this.focus();
  },
  unmounted() {
    clearTimeout(this.timer);
  },
  methods: {
    deckOf,
    tagsOf,
    withTags,
    focus() {
      this.$refs.face?.$el.querySelector("input").focus();
    },
    cells(parts) {
      return parts.flatMap((part) => Object.keys(this.words.languages).map((each) => (part ? `${part}_${each}` : each)));
    },
    text(part) {
      const cell = part ? `${part}_${this.language}` : this.language;
      const other = this.cells([part]).flatMap((each) => (each !== cell && this.row[each]) || []);
      const onWrite = (value) => (this.row[cell] = value);
      return { name: part || "text", value: this.row[cell], other: other[0], lang: this.language, onWrite };
    },
    moveTo(deck) {
      const tags = tagsOf(this.row).filter((tag) => deckOf(deck, this.words).tags.includes(tag));
      Object.assign(this.row, { deck, tags: tags.join(" ") }, !tags.length && { suggested: "yes" });
    },

    // Without what was typed for another deck. A reworded card is a new one, and keeps no story lines of ours.
    finished() {
      const { row, fields } = this;
      const { before } = this.draft;
      const moved = row.deck !== before?.deck;
      const isSame = !moved && this.cells([""]).every((each) => !before[each] || row[each] === before[each]);
      const texts = this.cells(["", ...fields.told, ...fields.folded]);
      const kept = moved ? ["deck", "tags", "suggested", "mature", ...texts, ...fields.details] : Object.keys(row);
      const cells = Object.fromEntries(kept.filter((name) => row[name]).map((name) => [name, row[name]]));
      const keepsId = isSame && !(before.suggested && !row.suggested);
      return { ...cells, id: keepsId ? before.id : "", ...(this.isAction && { effect: this.effect }) };
    },

    async suggest() {
      const { wording, row } = this;
      if (!row.suggested || !this.among.length) return;
      const isWritten = facesOf(row, this.words).length;
      // A card that cannot be saved as it stands simply has no suggestions yet.
      const { tags } = isWritten ? await ask(this, "POST", "/tags", this.finished()).catch(() => ({})) : {};
      if (wording === this.wording && this.row.suggested) this.row.tags = tags ?? "";
    },

    async save() {
      const { wording } = this;
      const edits = await this.attempt({ before: this.draft.before, after: this.finished() });
      if (!edits) return;
      // What was typed while it was on its way is a change to the card just saved.
      if (wording !== this.wording && edits.length) this.draft.before = edits[0].after;
      else this.$emit("saved", edits[0]?.after);
      this.focus();
    },

    async remove() {
      if (await this.attempt({ before: this.draft.before })) this.$emit("deleted");
    },

    async attempt(edit) {
      if (this.busy) return null;
      Object.assign(this, { busy: true, error: "" });
      try {
        return await this.pack.change({ edits: [edit] });
      } catch (error) {
        this.error = error.message;
        // The host has now been told of the other tab's change, and may save over it.
        this.draft.before = error.said.current ?? this.draft.before;
        return null;
      } finally {
        this.busy = false;
      }
    },
  },
};
