// One WebRTC connection to the relay, from its offer until it is closed. A lost one is replaced, never repaired.

export const TALKING_LEVEL = 0.015;

const DEFAULT_SIDE = 640;
// A browser mixes every slot that it has negotiated, taken or not, so the rest wait until a table needs them.
const SLOTS_AT_A_TIME = 12;
const OWN_SECTIONS = 2;
const TCP_CANDIDATES = /^a=candidate:\S+ 1 tcp .*\r\n/gm;
const UDP_CANDIDATE = /^candidate:\S+ 1 udp \d+ ([\d.]+) (\d+) typ (host|srflx)/i;

export class Connection {
  /** "udp", "tcp" or "turn", as of the last `findRoute`. */
  route = null;
  voices = [];
  pictures = [];
  sendsVideo = true;
  suspended = false;
  #peer;
  #offer;
  #queue = Promise.resolve();
  #receivers = [];
  #lastPackets = [];

  /** `onAddress` is told where this browser's checks may come from, so that a relay behind NAT can let them in. */
  constructor({ turnServers, stunUrl }, onState, onAddress) {
    const iceServers = stunUrl ? [...turnServers, { urls: stunUrl }] : turnServers;
    this.#peer = new RTCPeerConnection({ iceServers, bundlePolicy: "max-bundle" });
    this.#peer.onconnectionstatechange = () => onState(this.#peer.connectionState);
    this.#peer.onicecandidate = ({ candidate }) => {
      const found = stunUrl && candidate?.candidate.match(UDP_CANDIDATE);
      if (found) onAddress(found[1], Number(found[2]));
    };
  }

  /** The relay has answered, though the handshake may not be over. */
  get hasPath() {
    return ["connected", "completed"].includes(this.#peer.iceConnectionState);
  }

  /** The offer's sections are our microphone and camera, then the sound and picture of each slot. */
  answer(sdp) {
    this.#offer = sdp;
    return this.#inTurn(() => this.#negotiate(SLOTS_AT_A_TIME));
  }

  /** True if that added voices and pictures. The relay needs no new answer, since it takes only the certificate. */
  makeRoomFor(slot) {
    return this.#inTurn(async () => {
      if (slot < this.voices.length) return false;
      return Boolean(await this.#negotiate(SLOTS_AT_A_TIME * Math.ceil((slot + 1) / SLOTS_AT_A_TIME)));
    });
  }

  send(microphone, camera, larger, smaller) {
    return this.#inTurn(async () => {
      const [audio, video] = this.#peer.getTransceivers().map((each) => each.sender);
      if (audio.track !== microphone) await audio.replaceTrack(microphone);
      if (camera) await video.setParameters(shape(video.getParameters(), camera, [smaller, larger]));
      if (video.track !== camera) await video.replaceTrack(camera);
    });
  }

  /** The slots that have talked since the last call. */
  talkers() {
    return [...this.#receivers.keys()].filter((slot) => {
      const source = this.#receivers[slot].getSynchronizationSources()[0];
      if (!source || source.rtpTimestamp === this.#lastPackets[slot]) return false;
      this.#lastPackets[slot] = source.rtpTimestamp;
      return source.audioLevel > TALKING_LEVEL;
    });
  }

  async findRoute() {
    this.route = (await routeOf(this.#peer).catch(() => null)) ?? this.route;
  }

  resume() {}

  close() {
    this.#peer.close();
  }

  async #negotiate(slots) {
    await this.#peer.setRemoteDescription({ type: "offer", sdp: withSlots(this.#offer, slots) });
    const [microphone, camera, ...others] = this.#peer.getTransceivers();
    microphone.direction = camera.direction = "sendonly";
    await this.#peer.setLocalDescription(await this.#peer.createAnswer());
    const receivers = (kind) => others.map((each) => each.receiver).filter((each) => each.track.kind === kind);
    this.#receivers = receivers("audio");
    this.voices = this.#receivers.map((each) => each.track);
    this.pictures = receivers("video").map((each) => each.track);
    return this.#peer.localDescription.sdp;
  }

  // `setParameters` refuses to overlap with another call. A step that fails on a closed connection is of no interest.
  #inTurn(step) {
    this.#queue = this.#queue.then(step).catch((error) => {
      if (this.#peer.signalingState !== "closed") console.warn("The call's connection:", error);
    });
    return this.#queue;
  }
}

export function withoutTcp(sdp) {
  return sdp.replace(TCP_CANDIDATES, "");
}

/** The offer, cut down to its first slots. Their number serves as its version, which must grow when they do. */
export function withSlots(sdp, slots) {
  const [session, ...sections] = sdp.split(/^(?=m=)/m);
  const kept = sections.slice(0, OWN_SECTIONS + 2 * slots);
  const mids = kept.map((section) => section.match(/^a=mid:(\S+)/m)[1]).join(" ");
  return session.replace(/^(a=group:BUNDLE) .*/m, `$1 ${mids}`).replace(/^(o=\S+ \d+) \d+/m, `$1 ${slots}`) + kept.join("");
}

export async function routeOf(peer) {
  const statistics = await peer.getStats();
  const entries = [...statistics.values()];
  // Firefox marks the pair itself.
  const chosen = entries.find((each) => each.selectedCandidatePairId)?.selectedCandidatePairId;
  const own = statistics.get(entries.find((each) => each.id === chosen || each.selected)?.localCandidateId);
  if (!own) return null;
  return own.candidateType === "relay" || own.relayProtocol ? "turn" : own.protocol;
}

/** A browser that answered with one encoding sends the larger layer alone. */
function shape(parameters, camera, layers) {
  const { width = DEFAULT_SIDE, height = 0 } = camera.getSettings();
  const { encodings } = parameters;
  layers.slice(-encodings.length).forEach(({ side, maxBitrate, maxFramerate }, index) => {
    const scaleResolutionDownBy = Math.max(1, Math.max(width, height) / side);
    Object.assign(encodings[index], { maxBitrate, maxFramerate, scaleResolutionDownBy });
    // Two temporal layers cost fewer bits than Chromium's usual three. Firefox makes two unasked.
    if (encodings.length > 1) encodings[index].scalabilityMode = "L1T2";
  });
  // Otherwise what the encoder learned as a thumbnail keeps a new speaker small for many seconds.
  parameters.degradationPreference = "maintain-resolution";
  return parameters;
}
