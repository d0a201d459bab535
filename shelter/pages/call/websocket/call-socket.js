// One connection to the relay over a WebSocket on the page's own origin. It looks to the page like a WebRTC one.
// A worker and a worklet know no import map, so the files of this folder name each other by relative addresses.
import { onThisNode } from "shelter-node";
import { hasOpus } from "./call-socket-codecs.js";
import { Mixer } from "./call-socket-mixer.js";
import { KIND, OPUS_RATE, PCM_RATE } from "./call-socket-records.js";
import { CameraSender, Screen, videoSupport } from "./call-socket-video.js";

const PATH = "/call/socket";
const KEYFRAME_REQUEST_GAP_MS = 1000;
const PLAIN_HTTP_BLOCK = 2048;

export class SocketConnection {
  route = "socket";
  voices = [];
  pictures = [];
  sendsVideo = false;
  #onState;
  #context;
  #ownsContext;
  #worker = new Worker(new URL("./call-socket-worker.js", import.meta.url), { type: "module" });
  #camera = new CameraSender((record) => this.#worker.postMessage(record));
  #screens = [];
  #keyframeAskedAt = [];
  #talkers = new Set();
  #input = null;
  #microphone = null;

  constructor(onState, context = null) {
    this.#context = context ?? new AudioContext();
    this.#ownsContext = !context;
    this.#onState = onState;
    this.#worker.onmessage = ({ data }) => this.#take(data);
    this.#worker.onerror = () => onState("failed");
  }

  /** Whether the browser holds the sound back until a tap. */
  get suspended() {
    return this.#context.state !== "running";
  }

  async open(ticket, slots) {
    const [opus, video] = await Promise.all([hasOpus().catch(() => false), videoSupport()]);
    const { port1, port2 } = new MessageChannel();
    const frameRate = opus ? OPUS_RATE : PCM_RATE;
    const mixer = await this.#makeMixer({ port: port1, frameRate });
    // A MediaStream, like WebRTC's voices: an iPhone ducks any other sound while the microphone is open.
    this.voices = mixer.connect(this.#context.createMediaStreamDestination()).stream.getAudioTracks();
    this.#input = new BiquadFilterNode(this.#context, { type: "lowpass", frequency: Math.min(0.4 * frameRate, 0.45 * this.#context.sampleRate) });
    this.#input.connect(mixer);
    this.#screens = Array.from({ length: video.decodes ? slots : 0 }, () => new Screen());
    this.pictures = this.#screens.map((screen) => screen.track);
    this.sendsVideo = video.encodes;
    const url = onThisNode(location.origin.replace("http", "ws") + window.path_prefix + PATH);
    this.#worker.postMessage({ url, ticket, opus, mixer: port2 }, [port2]);
  }

  send(microphone, camera, quality) {
    this.#camera.use(this.sendsVideo ? camera : null, quality);
    if (microphone === (this.#microphone?.track ?? null)) return;
    this.#microphone?.source.disconnect();
    this.#microphone = microphone && { track: microphone, source: this.#context.createMediaStreamSource(new MediaStream([microphone])) };
    this.#microphone?.source.connect(this.#input);
  }

  /** The slots that have talked since the last call. */
  talkers() {
    const talkers = [...this.#talkers];
    this.#talkers.clear();
    return talkers;
  }

  resume() {
    this.#context.resume().catch(() => {});
  }

  close() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#camera.close();
    for (const screen of this.#screens) screen.close();
    if (this.#ownsContext) this.#context.close().catch(() => {});
  }

  async #makeMixer(settings) {
    const context = this.#context;
    if (!context.audioWorklet) {
      // Plain HTTP has no worklets, and its pages can still listen.
      const node = context.createScriptProcessor(PLAIN_HTTP_BLOCK, 1, 1);
      const mixer = new Mixer(settings, context.sampleRate);
      node.onaudioprocess = (block) => mixer.process(block.inputBuffer.getChannelData(0), block.outputBuffer.getChannelData(0));
      return node;
    }
    await context.audioWorklet.addModule(new URL("./call-socket-mixer.js", import.meta.url));
    const node = new AudioWorkletNode(context, "call-mixer", { channelCount: 1, channelCountMode: "explicit", outputChannelCount: [1] });
    node.port.postMessage(settings, [settings.port]);
    return node;
  }

  #take(news) {
    if (news.closed) this.#onState("failed");
    else if ("late" in news) this.#camera.late = news.late;
    else if ("talking" in news) this.#talkers.add(news.talking);
    else if (news.kind === KIND.hello) this.#onState("connected");
    else if (news.kind === KIND.keyframe) this.#camera.keyframeDue = true;
    else if (news.kind === KIND.picture && this.#screens[news.slot]?.show(news.body) === false) this.#askForKeyframe(news.slot);
  }

  #askForKeyframe(slot) {
    if (performance.now() - this.#keyframeAskedAt[slot] < KEYFRAME_REQUEST_GAP_MS) return;
    this.#keyframeAskedAt[slot] = performance.now();
    this.#worker.postMessage({ kind: KIND.keyframe, slot });
  }
}
