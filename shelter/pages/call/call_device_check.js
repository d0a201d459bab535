// A look at one's own camera and microphone before sitting down.
import { choose, devices, need, recapture } from "call-devices";
import { Icon } from "call-icons";
import { ownLevel } from "call-sound";

const METER_GAP_MS = 80;
const METER_GAIN = 5;

export default {
  components: { Icon },
  props: { texts: Object },
  template: `
    <div class="call-check">
      <button type="button" class="btn call-check-toggle" data-testid="device-check" :aria-expanded="open"
              @click="open = !open"><Icon name="camera" />{{ texts.check }}</button>
      <div v-if="open" class="call-check-panel">
        <video v-if="preview" :srcObject.prop="preview" muted playsinline autoplay data-testid="preview"
               :aria-label="texts.preview"></video>
        <meter v-if="devices.microphone" :value="level" data-testid="level" :aria-label="texts.level"></meter>
        <template v-for="kind in ['camera', 'microphone']" :key="kind">
          <label v-if="devices.choices[kind].length">
            {{ texts[kind] }}
            <select :data-testid="kind + '-choice'" :value="devices[kind]?.getSettings().deviceId"
                    @change="choose(kind, $event.target.value)">
              <option v-for="choice in devices.choices[kind]" :key="choice.id" :value="choice.id">{{ choice.label }}</option>
            </select>
          </label>
        </template>
        <template v-if="devices.problem">
          <p role="alert" data-testid="device-problem" :data-problem="devices.problem">{{ texts[devices.problem] }}</p>
          <button type="button" class="btn" @click="recapture">{{ texts.retry }}</button>
        </template>
      </div>
    </div>`,
  data: () => ({ devices, open: false, level: 0 }),
  computed: {
    preview: () => devices.camera && new MediaStream([devices.camera]),
  },
  watch: { open: "use" },
  beforeUnmount() {
    this.use(false);
  },
  methods: {
    choose,
    recapture,
    use(wanted) {
      need("check", { microphone: wanted, camera: wanted });
      clearInterval(this.meter);
      if (wanted) this.meter = setInterval(() => (this.level = Math.min(1, ownLevel() * METER_GAIN)), METER_GAP_MS);
    },
  },
};
