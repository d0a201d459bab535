// The listener's volume.
import { onVolume, setVolume, volume } from "presenter-volume";

export default {
  props: { label: String },
  template: `
    <label class="volume">
      <span>{{ label }}</span>
      <input type="range" min="0" max="100" step="5" data-testid="volume" :value="percent"
             :aria-valuetext="percent + '%'" @input="setVolume($event.target.value / 100)">
    </label>`,
  data: () => ({ percent: Math.round(volume() * 100) }),
  mounted() {
    this.stopFollowing = onVolume(() => (this.percent = Math.round(volume() * 100)));
  },
  unmounted() {
    this.stopFollowing();
  },
  methods: { setVolume },
};
