import { reachable } from "shelter-connection";

export default {
  props: { label: String, value: String, choices: Array, fieldId: String },
  emits: ["enter"],
  template: `
    <label>
      <span class="form-label">{{ label }}</span>
      <select v-if="choices" :value="shown" :data-testid="fieldId" @input="typed = $event.target.value" @change="send">
        <option v-for="[each, words] in choices" :key="each" :value="each">{{ words }}</option>
      </select>
      <input v-else :value="shown" inputmode="numeric" enterkeyhint="done" autocomplete="off" maxlength="12"
             :data-testid="fieldId" @input="typed = $event.target.value" @change="send">
    </label>`,
  data: () => ({ typed: null, sent: null }),
  computed: {
    shown() {
      return this.typed ?? this.value;
    },
  },
  methods: {
    send({ target }) {
      this.typed = this.sent = target.value;
      if (reachable()) this.$emit("enter", this.sent);
      else this.typed = null;
    },
    // What has been typed since must stay.
    answered() {
      if (this.typed === this.sent) this.typed = null;
    },
  },
};
