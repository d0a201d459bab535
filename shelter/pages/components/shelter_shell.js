import { connection, watchConnection } from "shelter-connection";
import { allowCues, playCue } from "shelter-cues";
import { watchDoubleTaps } from "shelter-double-tap";
import { showPanel, watchPanels } from "shelter-panels";
import { askToResume } from "shelter-resume";

const READING_MS = 4000;
const READING_MS_A_LETTER = 50;
const MOST_FLOATING = 12;
const NO_COOKIES = document.documentElement.hasAttribute("data-no-cookies");

export default {
  props: { texts: Object, needsCookies: Boolean, edition: String },
  template: `
    <div class="overlay">
      <div role="alert">
        <p v-if="connection.lost" :key="connection.refusedClicks" class="offline" data-icon="warning"
           data-testid="offline">{{ texts.offline }}</p>
        <div v-if="needsCookies && cookieNotice" ref="cookieNotice" class="toast">
          <p data-testid="no-cookies">{{ texts["no-cookies"] }}</p>
          <button type="button" class="btn btn-icon btn-quiet" data-icon="close" :aria-label="texts.close"
                  data-testid="close-no-cookies" @click="cookieNotice = false"></button>
        </div>
        <div v-if="message" class="toast">
          <p data-testid="message">{{ message }}</p>
          <button type="button" class="btn btn-icon btn-quiet" data-icon="close" :aria-label="texts.close"
                  @click="message = ''"></button>
        </div>
      </div>
      <div v-if="flash" :key="flash.id" class="flash" data-testid="flash" :data-cue="flash.name" aria-hidden="true"
           @animationend="flash = null"><p>{{ flash.words }}</p></div>
      <p v-for="each in floating" :key="each.id" class="reaction" data-testid="reaction" :style="{ '--at': each.at }"
         @animationend="floating = floating.filter((other) => other !== each)">
        <span>{{ each.emoji }}</span><bdi>{{ each.name }}</bdi>
      </p>
    </div>`,
  data: () => ({
    connection,
    message: "",
    floating: [],
    lastId: 0,
    flash: null,
    cookieNotice: NO_COOKIES,
  }),
  mounted() {
    watchDoubleTaps();
    watchPanels();
    allowCues();
    const title = (this.title = document.title);
    document.addEventListener("visibilitychange", () => (document.title = title));
    // Whoever presses the next button has read it.
    addEventListener("click", (event) => event.target.closest("button") && (this.message = ""), { capture: true });
    if (NO_COOKIES) addEventListener("click", this.refuseWithoutCookies, { capture: true });
    // The socket is made when the whole page has mounted, which is after us.
    this.$nextTick(() => watchConnection(() => this.say(this.texts["tap-lost"])));
    this.$nextTick(() => askToResume(this.edition, this.dropPage));
  },
  methods: {
    // An iPhone cannot vibrate and is often silenced, so a cue that asks something of the player is also shown.
    cue(name, words) {
      playCue(name);
      // A host who skips ahead to their own turn still has the menu over the table.
      if (name === "turn" && document.documentElement.dataset.open === "menu") showPanel(null);
      if (!words) return;
      this.flash = { id: this.lastId++, name, words };
      if (document.hidden) document.title = `${words} · ${this.title}`;
    },
    // This element, and the frame around it, are the same in every page.
    dropPage() {
      const { elements } = this.$root;
      for (const id of Object.keys(elements)) if (Number(id) > parseHtmlId(this.$el.id)) delete elements[id];
      this.message = "";
      this.endFlash();
    },
    endFlash() {
      this.flash = null;
      document.title = this.title;
    },
    showPanel,
    // Such a button leads to another page, where its owner would be a stranger.
    refuseWithoutCookies(event) {
      if (!event.target.closest("[data-needs-cookies]")) return;
      event.stopPropagation();
      this.cookieNotice = true;
      this.$refs.cookieNotice?.animate({ opacity: [0, 1] }, 400);
    },
    say(message) {
      this.message = message;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => (this.message = ""), READING_MS + READING_MS_A_LETTER * message.length);
    },
    floatUp(emoji, name) {
      this.floating = [...this.floating.slice(1 - MOST_FLOATING), { id: this.lastId++, emoji, name, at: Math.random() }];
    },
    setAddress(path) {
      history.replaceState(history.state, "", path);
    },
    stayAwake() {
      // The lock is lost whenever the page is hidden, and a phone that is saving power may refuse it.
      const lock = () => !document.hidden && navigator.wakeLock?.request("screen").catch(() => {});
      document.addEventListener("visibilitychange", lock);
      addEventListener("click", lock, { once: true });
      lock();
    },
  },
};
