// The picture in one tile. The connection lives elsewhere, so this may be mounted and remounted at will.
import { markRaw } from "vue";
import { devices } from "call-devices";
import { Icon } from "call-icons";
import { call } from "call-state";
import { forgetTile, watchTile } from "call-tiles";

export default {
  components: { Icon },
  props: { position: Number },
  template: `
    <div class="call-camera" :data-slot="position" :data-talking="call.talking.includes(position) ? '' : null"
         :data-pictured="pictured ? '' : null" :data-mine="mine ? '' : null">
      <video ref="video" muted playsinline autoplay disablepictureinpicture aria-hidden="true"
             @loadeddata="pictured = true"></video>
      <span v-if="badge" class="call-badge" role="img" :data-badge="badge" :aria-label="badgeText"
            :title="badgeText"><Icon :name="badge === 'muted' ? 'microphone' : 'speaker'" crossed /></span>
    </div>`,
  data: () => ({ call, pictured: false }),
  computed: {
    mine() {
      return this.position === call.slot;
    },
    track() {
      if (this.mine) return devices.camera;
      const shown = !call.soundOnly && call.cameras.includes(this.position);
      return shown ? (call.videoTracks[this.position] ?? null) : null;
    },
    badge() {
      if (!call.present.includes(this.position) || call.nearby.includes(this.position)) return null;
      if (!call.heard.includes(this.position)) return "not-heard";
      return call.microphones.includes(this.position) ? null : "muted";
    },
    badgeText() {
      return call.texts[this.mine && this.badge === "not-heard" ? "not-heard-you" : this.badge];
    },
  },
  watch: { track: "show" },
  mounted() {
    this.$refs.video.defaultMuted = true;
    this.show();
    watchTile(this.$el, markRaw({ slot: () => this.position, pictured: () => this.pictured, play: this.play }));
  },
  beforeUnmount() {
    forgetTile(this.$el);
    this.$refs.video.srcObject = null;
  },
  methods: {
    show() {
      this.pictured = false;
      this.$refs.video.srcObject = this.track && new MediaStream([this.track]);
      this.play();
    },
    // A video pauses when it is moved in the page, and on iOS when it scrolls out of sight.
    play() {
      if (this.track && this.$refs.video.paused) this.$refs.video.play().catch(() => {});
    },
  },
};
