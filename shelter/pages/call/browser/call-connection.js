// One connection to the relay, from its offer until it is closed. A lost one is replaced, never repaired.

// The game says who speaks, so each browser sends one quality, and the relay has nothing to choose between.
const SPEAKER = { side: 640, maxBitrate: 600_000, maxFramerate: 24 };
const THUMBNAIL = { side: 256, maxBitrate: 80_000, maxFramerate: 12 };

export class Connection {
  #peer;
  #queue = Promise.resolve();

  constructor(iceServers, onState) {
    this.#peer = new RTCPeerConnection({ iceServers, bundlePolicy: "max-bundle" });
    this.#peer.onconnectionstatechange = () => onState(this.#peer.connectionState);
  }

  /** The offer's sections are our microphone and camera, then the sound and picture of each slot. */
  answer(sdp) {
    return this.#inTurn(async () => {
      await this.#peer.setRemoteDescription({ type: "offer", sdp });
      const [microphone, camera, ...slots] = this.#peer.getTransceivers();
      microphone.direction = camera.direction = "sendonly";
      await this.#peer.setLocalDescription(await this.#peer.createAnswer());
      const receivers = (kind) => slots.map((each) => each.receiver).filter((each) => each.track.kind === kind);
      return { sdp: this.#peer.localDescription.sdp, voices: receivers("audio"), pictures: receivers("video") };
    });
  }

  send(microphone, camera, speaking) {
    return this.#inTurn(async () => {
      const [audio, video] = this.#peer.getTransceivers().map((each) => each.sender);
      if (audio.track !== microphone) await audio.replaceTrack(microphone);
      if (camera) await video.setParameters(shape(video.getParameters(), camera, speaking ? SPEAKER : THUMBNAIL));
      if (video.track !== camera) await video.replaceTrack(camera);
    });
  }

  close() {
    this.#peer.close();
  }

  // `setParameters` refuses to overlap with another call. A step that fails on a closed connection is of no interest.
  #inTurn(step) {
    this.#queue = this.#queue.then(step).catch((error) => {
      if (this.#peer.signalingState !== "closed") console.warn("The call's connection:", error);
    });
    return this.#queue;
  }
}

function shape(parameters, camera, { side, maxBitrate, maxFramerate }) {
  const { width = SPEAKER.side, height = 0 } = camera.getSettings();
  const scaleResolutionDownBy = Math.max(1, Math.max(width, height) / side);
  Object.assign(parameters.encodings[0], { maxBitrate, maxFramerate, scaleResolutionDownBy });
  // Otherwise what the encoder learned as a thumbnail keeps a new speaker small for many seconds.
  parameters.degradationPreference = "maintain-resolution";
  return parameters;
}
