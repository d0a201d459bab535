import { connection, reachable } from "shelter-connection";
import { drafts } from "shelter-storage";

// Longer than anything the server accepts, so that it can still say why, and shorter than a socket's limit.
const LONGEST = 4000;

export default {
  props: {
    label: String,
    button: String,
    value: { type: String, default: "" },
    fieldId: String,
    buttonId: String,
    buttonClass: { type: String, default: "btn btn-primary" },
    buttonIcon: String,
    field: Object,
    draftKey: String,
  },
  emits: ["send"],
  template: `
    <form class="form" novalidate @submit.prevent="send">
      <label><span class="form-label">{{ label }}</span>
        <input v-model="text" ref="input" dir="auto" autocomplete="off" :data-testid="fieldId" v-bind="field"
               @input="keep">
      </label>
      <button type="submit" :class="buttonClass" :data-icon="buttonIcon" :data-testid="buttonId" @click="once">
        <span class="btn-text">{{ button }}</span>
      </button>
    </form>`,
  data() {
    return { text: drafts.get(this.draftKey) ?? this.value };
  },
  // Only the server takes a form away, once it is done with or its owner has signed out. A restart does not.
  beforeUnmount() {
    if (!connection.resuming) drafts.set(this.draftKey, null);
  },
  methods: {
    // The text stays until the server has answered, so a double click would send it twice.
    once(event) {
      if (event.detail > 1) event.preventDefault();
    },
    keep() {
      if (this.draftKey) drafts.set(this.draftKey, this.$refs.input.value);
    },
    // The field itself is read, since a phone's keyboard may still be composing the last word.
    send() {
      if (reachable()) this.$emit("send", this.$refs.input.value.slice(0, LONGEST));
    },
    clear(sent) {
      if (this.$refs.input.value === sent) this.text = this.$refs.input.value = "";
      this.keep();
    },
  },
};
