// The call's buttons and its banner.
import { devices, recapture } from "call-devices";
import { Icon } from "call-icons";
import * as session from "call-session";
import { call } from "call-state";
import { table } from "table-values";

const CURES = {
  autoplay: ["play", session.playSound],
  elsewhere: ["move-here", session.moveHere],
};
// A shortage that passes this soon is not worth covering the table for.
const SHORTAGE_PATIENCE_MS = 5000;
// These come and go all evening.
const TOLD_ONCE = ["poor-link", "narrow-tunnel", "server-line", "reduced", "no-video-here"];
const RETRIABLE = /refused|busy|missing/;

export default {
  components: { Icon },
  props: { texts: Object, qualities: Object },
  emits: ["signal"],
  template: `
    <div class="call-controls" role="group" :aria-label="texts.controls" :hidden="!part" :data-call="call.status"
         data-testid="call" :data-route="call.route">
      <button v-for="button in buttons" :key="button.name" type="button" class="btn btn-icon call-button"
              :data-testid="button.name" :aria-label="label(button)" :title="label(button)"
              :aria-pressed="button.pressed" :data-unheard="button.unheard ? '' : null" @click="press(button)">
        <Icon :name="button.icon" :crossed="button.unheard || (button.pressed && button.name !== 'sound-only')" />
      </button>
      <Teleport to="body">
        <div v-if="problem" class="call-banner" role="alert" data-testid="call-problem" :data-problem="problem">
          <p>{{ problem === "reduced" ? call.reduction : texts[problem] }}</p>
          <button v-if="cure" type="button" class="btn btn-primary" data-testid="call-cure" @click="cure?.[1]()">
            {{ texts[cure[0]] }}
          </button>
          <button type="button" class="btn btn-icon call-button" data-testid="call-dismiss"
                  :aria-label="texts.dismiss" @click="dismissed.push(problem)"><Icon name="close" /></button>
        </div>
      </Teleport>
    </div>`,
  data: () => ({ call, dismissed: [], lastingShortage: null }),
  computed: {
    part: () => (table.call ? { ...table.call, ...table.floor } : null),
    buttons() {
      if (!this.part) return [];
      const soundOnly = { name: "sound-only", icon: "headphones", pressed: call.soundOnly, act: session.toggleSoundOnly };
      if (call.slot === null) return [soundOnly];
      const muted = call.muted || (devices.settled && !devices.microphone);
      const dark = call.cameraOff || call.soundOnly || (devices.settled && !devices.camera);
      // The switch stays the player's own, so that they can choose to be muted when the table hears them again.
      const unheard = !call.heard.includes(call.slot);
      const mute = { name: "mute", icon: "microphone", pressed: muted, unheard, act: () => session.setMuted(!muted) };
      const camera = { name: "camera-off", icon: "camera", pressed: dark, act: () => session.setCameraOff(!dark) };
      return call.silent ? [camera, soundOnly] : [mute, camera, soundOnly];
    },
    shortage() {
      const hostIsTold = this.part?.host && call.reduction && [null, "server-line"].includes(call.shortage);
      return hostIsTold ? "reduced" : call.shortage;
    },
    problems() {
      if (!this.part) return [];
      if (call.status === "elsewhere") return ["elsewhere"];
      const held = call.autoplayBlocked || call.soundSuspended;
      const unheard = held && devices.settled && call.present.some((slot) => slot !== call.slot);
      return [unheard && "autoplay", devices.problem, call.trouble, this.lastingShortage].filter(Boolean);
    },
    problem() {
      return this.problems.find((problem) => !this.dismissed.includes(problem));
    },
    cure() {
      return CURES[this.problem] ?? (RETRIABLE.test(this.problem) ? ["retry", recapture] : null);
    },
  },
  watch: {
    part: session.follow,
    shortage(shortage) {
      clearTimeout(this.shortageTimer);
      this.shortageTimer = setTimeout(() => (this.lastingShortage = shortage), shortage ? SHORTAGE_PATIENCE_MS : 0);
    },
    problems(current) {
      this.dismissed = this.dismissed.filter((problem) => TOLD_ONCE.includes(problem) || current.includes(problem));
    },
  },
  mounted() {
    Object.assign(call, { texts: this.texts, qualities: this.qualities });
    session.open((signal) => this.$emit("signal", signal));
    session.follow(this.part);
  },
  beforeUnmount() {
    session.follow(null);
  },
  methods: {
    receive: session.receive,
    label({ name, unheard }) {
      return unheard ? `${this.texts["not-heard-you"]}. ${this.texts[name]}` : this.texts[name];
    },
    press(button) {
      if (call.status === "elsewhere") session.moveHere();
      else button.act();
    },
  },
};
