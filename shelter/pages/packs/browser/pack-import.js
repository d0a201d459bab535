// Brings in a paste or files: they are read, the host answers what is unclear, and `keep` is given the cards.
import { markRaw } from "vue";
import { PackReport } from "pack-report";
import { keyOf, withTags } from "pack-rows";
import { ask } from "pack-server";
import { inThisTab } from "shelter-storage";

const blank = () => ({ lines: "", deck: "", name: "", answers: {}, applied: {}, tags: {}, fileNames: "", isRead: false });
// So that the answers go with what was shown, even if the file is saved again in between.
const copied = async (file) => new File([await file.arrayBuffer()], file.name);

export const PackImport = {
  components: { PackReport },
  inject: ["url", "words", "t"],
  props: { draftKey: String, named: Boolean, keep: Function },
  template: `
    <div class="pack-form" :aria-busy="busy">
      <h3 ref="title" tabindex="-1" data-testid="pack-summary">
        {{ report ? report.summary : named ? t.new : t["from-list"] }}
      </h3>
      <template v-if="report">
        <PackReport :report="report" :rows="rows" :answers="draft.answers"
                    @answer="(key, answer) => (draft.answers[key] = answer)" @tags="(key, tags) => (draft.tags[key] = tags)" />
        <p v-if="isUnsettled && !hasNewAnswers" class="pack-problem" data-icon="warning" data-testid="pack-left-out">
          {{ t["some-left-out"] }}
        </p>
        <label v-if="named"><span class="form-label">{{ t.name }}</span>
          <input :value="draft.name" dir="auto" autocomplete="off" :maxlength="words.most.name" data-testid="pack-name"
                 @input="draft.name = $event.target.value">
        </label>
        <div class="pack-buttons pack-decision">
          <button type="button" class="btn" data-icon="back" data-testid="pack-back" @click="back">{{ t.back }}</button>
          <button v-if="hasNewAnswers" type="button" class="btn btn-primary" data-testid="pack-apply" @click="read(answers)">
            {{ t.apply }}
          </button>
          <button v-else-if="rows.length || report.off.length" type="button" class="btn btn-primary" data-icon="check"
                  data-testid="pack-keep" @click="save">{{ named ? t.keep : t.add }}</button>
        </div>
      </template>
      <template v-else>
        <slot></slot>
        <label><span class="form-label">{{ t.lines }}</span>
          <textarea :value="draft.lines" rows="4" dir="auto" :placeholder="t['lines-example']" data-testid="pack-lines"
                    @input="draft.lines = $event.target.value"></textarea>
        </label>
        <label v-if="draft.lines"><span class="form-label">{{ t.deck }}</span>
          <select v-model="draft.deck" data-testid="pack-lines-deck">
            <option value="">{{ t["deck-in-text"] }}</option>
            <template v-for="(deck, name) in words.decks">
              <option v-if="name !== 'action'" :value="name">{{ deck.title }}</option>
            </template>
          </select>
        </label>
        <div class="pack-buttons">
          <button type="button" class="btn" data-icon="upload" data-testid="pack-upload" @click="$refs.file.click()">
            {{ t.upload }}
          </button>
          <button type="button" class="btn" :class="{ 'btn-primary': draft.lines }" data-icon="eye"
                  data-testid="pack-check" @click="choose([])">{{ t.check }}</button>
        </div>
        <p class="hint">{{ draft.fileNames ? t["files-again"] + " " + draft.fileNames : t["files-hint"] }}</p>
        <input type="file" ref="file" :accept="words.accepted" multiple hidden data-testid="pack-file" @change="chooseFiles">
      </template>
      <p v-if="busy" class="hint" role="status">{{ t.reading }}</p>
      <p v-if="error" ref="error" class="pack-problem" role="alert" data-icon="warning"
         data-testid="pack-error">{{ error }}</p>
      <div v-if="!report" class="pack-starters">
        <span class="form-label">{{ t.starters }}</span>
        <a v-for="(title, each) in words.starters" :href="url + '/' + each + '.xlsx'" download class="btn btn-quiet"
           data-icon="download" :data-testid="'pack-starter-' + each">{{ title }}</a>
      </div>
    </div>`,
  data() {
    const draft = { ...blank(), ...inThisTab.get(`import.${this.draftKey}`) };
    return { draft, files: [], report: null, busy: false, error: "" };
  },
  mounted() {
    if (this.draft.isRead && !this.draft.fileNames) this.read();
  },
  watch: {
    // A reload, a change of language and a game's start all take this form off the page.
    draft: {
      deep: true,
      handler(draft) {
        inThisTab.set(`import.${this.draftKey}`, draft);
      },
    },
  },
  computed: {
    rows() {
      const { tags } = this.draft;
      return this.report.rows.map((row) => (tags[keyOf(row)] ? markRaw(withTags(row, tags[keyOf(row)])) : row));
    },
    answers() {
      return Object.fromEntries(Object.entries(this.draft.answers).filter(([, answer]) => answer !== null));
    },
    hasNewAnswers() {
      return JSON.stringify(this.answers) !== JSON.stringify(this.draft.applied);
    },
    isUnsettled() {
      return this.report.faults.length || this.report.questions.some(({ answer }) => answer === null);
    },
  },
  methods: {
    async chooseFiles({ target }) {
      const chosen = [...target.files];
      try {
        if (chosen.reduce((sum, { size }) => sum + size, 0) > this.words.most.bytes) await this.refuse(this.t["too-large"]);
        else if (chosen.length) await this.choose(await Promise.all(chosen.map(copied)));
      } catch {
        await this.refuse(this.t["not-opened"]);
      }
      // Otherwise choosing the same file again, once it is mended, would do nothing.
      target.value = "";
    },

    choose(files) {
      const fileNames = files.map(({ name }) => name).join(", ");
      if (fileNames !== this.draft.fileNames) {
        Object.assign(this.draft, { fileNames, answers: {}, applied: {}, tags: {}, name: "" });
      }
      const name = files.length === 1 ? files[0].name.replace(/\.\w+$/, "") : this.t["default-name"];
      this.draft.name ||= name.slice(0, this.words.most.name);
      this.files = files;
      return this.read();
    },

    read(answers = this.draft.applied) {
      return this.attempt(async () => {
        const { files, draft } = this;
        const pasted = files.length ? {} : { lines: draft.lines, deck: draft.deck || null };
        const contents = JSON.stringify({ files: files.map(({ name, size }) => [name, size]), answers, ...pasted });
        const report = await ask(this, "POST", "/read", new Blob([contents, "\n", ...files]));
        this.report = markRaw(report);
        Object.assign(draft, { isRead: true, applied: answers });
        // Our guesses are filled in, and take effect only when the host applies the answers.
        for (const { key, guess } of report.questions) if (guess && !(key in draft.answers)) draft.answers[key] = guess;
      });
    },

    save() {
      return this.attempt(async () => {
        const switches = Object.fromEntries(this.report.off.map((key) => [key, false]));
        await this.keep({ name: this.draft.name, edits: this.rows.map((after) => ({ after })), switches });
        const unread = this.files.length ? { lines: this.draft.lines, deck: this.draft.deck } : {};
        Object.assign(this, { draft: { ...blank(), ...unread }, files: [], report: null });
        // The watcher is too late where keeping takes this form off the page.
        inThisTab.set(`import.${this.draftKey}`, this.draft);
      });
    },

    back() {
      Object.assign(this, { report: null, error: "" });
      this.draft.isRead = false;
      return this.showTop();
    },

    async attempt(work) {
      if (this.busy) return;
      Object.assign(this, { busy: true, error: "" });
      try {
        await work();
        await this.showTop();
      } catch (error) {
        await this.refuse(error.message);
      }
      this.busy = false;
    },

    async refuse(error) {
      this.error = error;
      await this.$nextTick();
      this.$refs.error?.scrollIntoView({ block: "nearest" });
    },

    async showTop() {
      await this.$nextTick();
      this.$refs.title?.focus({ preventScroll: true });
      this.$refs.title?.scrollIntoView({ block: "nearest" });
    },
  },
};
