import { connection } from "shelter-connection";
import { drafts } from "shelter-storage";

const PAUSE_IN_TYPING_MS = 300;
const TRY_AGAIN_MS = 3000;

// Each write names the text that it began from, so the server can merge it with another page's. That needs the
// answer to the last write, so only one is under way at a time.
export default {
  props: { label: String, value: String, draftKey: String, most: Number },
  emits: ["write"],
  template: `
    <textarea rows="1" dir="auto" :maxlength="most" :aria-label="label" :placeholder="label"
              :data-saved="unsaved ? null : ''" @input="typed" @blur="send"></textarea>`,
  data: () => ({ unsaved: false, connection }),
  watch: {
    value() {
      if (!this.unsaved) this.show(this.value);
    },
    "connection.lost"() {
      this.sending = false;
      this.send();
    },
  },
  mounted() {
    const draft = drafts.get(this.draftKey);
    this.show(draft?.text ?? this.value);
    if (!draft) return;
    this.base = draft.base;
    this.typed();
  },
  beforeUnmount() {
    clearTimeout(this.timer);
    if (!connection.resuming) drafts.set(this.draftKey, null);
  },
  methods: {
    show(text) {
      this.base = text;
      if (this.$el.value !== text) this.$el.value = text;
    },
    typed() {
      this.unsaved = true;
      drafts.set(this.draftKey, { text: this.$el.value, base: this.base });
      this.sendAfter(PAUSE_IN_TYPING_MS);
    },
    sendAfter(milliseconds) {
      clearTimeout(this.timer);
      this.timer = setTimeout(this.send, milliseconds);
    },
    send() {
      if (!this.unsaved || this.sending || connection.lost) return;
      this.sending = true;
      this.$emit("write", { text: this.$el.value, base: this.base });
    },
    async answered(text, outcome) {
      // By then `value` is what the server has stored.
      await this.$nextTick();
      this.sending = false;
      if (outcome === "saved") this.base = text;
      if (outcome === "later") return this.sendAfter(TRY_AGAIN_MS);
      if (text !== this.$el.value) return this.typed();
      if (outcome === "refused") return;
      this.unsaved = false;
      drafts.set(this.draftKey, null);
      this.show(this.value);
    },
  },
};
