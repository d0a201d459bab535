// A network that passes nothing but TURN: with no TURN server named, a connection has no way out.
window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(configuration) {
    super({ ...configuration, iceTransportPolicy: "relay" });
  }
};
