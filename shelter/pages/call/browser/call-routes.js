// Finds the best route to the relay, and goes on looking for a better one.
//
// WebRTC is dialled first, and itself ranks UDP, TCP and TURN. If it is slow to connect, a WebSocket carries the call.
// Until the call is on UDP, WebRTC is tried again beside it, and the relay moves the call when that connects.
import { Connection, withoutTcp } from "call-connection";

const REPLY_PATIENCE_MS = 6000;
const CONNECT_PATIENCE_MS = [10_000, 15_000, 25_000];
const HICCUP_PATIENCE_MS = 2000;
const REDIAL_DELAYS_MS = [0, 1000, 2000, 5000];
const SOCKET_AFTER_MS = 2500;
const HANDSHAKE_GRACE_MS = 2000;
const SOCKET_AFTER_LOSS_MS = 1000;
const SOCKET_REDIAL_DELAYS_MS = [500, 1000, 2000, 5000];
const UPGRADE_DELAYS_MS = [2000, 5000, 10_000, 20_000];
const FULL_REDIAL_MS = 10_000;
const ROUTE_CHECK_MS = 3000;

export class Routes {
  /** The link that carries the call: its `peer`, `connection`, `state`, and the relay's last `roster`, `shortage` and `reduction`. */
  current = null;
  /** The server has no room for this table's call. */
  full = false;
  #signal;
  #onChange;
  #takeOver;
  /** The links that are still connecting, and when to dial the next of each kind. */
  #webrtc = { link: null, dialAt: 0, failures: 0 };
  #socket = { link: null, dialAt: window.RTCPeerConnection ? Infinity : 0, failures: 0 };
  #dialling = null;
  #routeCheckAt = 0;

  constructor(signal, onChange, takeOver) {
    this.#signal = signal;
    this.#onChange = onChange;
    this.#takeOver = takeOver;
  }

  tick() {
    const now = performance.now();
    if (now >= this.#routeCheckAt) this.#checkRoute();
    if (!window.socket?.connected) {
      // Signals sent now would arrive in a heap later, and those sent just before may be lost.
      this.#dialling = null;
      return;
    }
    for (const link of this.#links()) if (now >= link.deadline) this.#lose(link);
    if (this.#dialling) {
      if (now < this.#dialling.deadline) return;
      // After a change of address the page's socket is dead too, and would take many seconds to notice.
      if (!this.#dialling.heard && !this.current) window.socket.io.engine.close();
      this.#dialling = null;
    } else if (!this.current && !this.#socket.link && now >= this.#socket.dialAt + this.#handshakeGrace()) {
      this.#dial(this.#socket);
    } else if (window.RTCPeerConnection && !this.#webrtc.link && !this.#onBestRoute() && now >= this.#webrtc.dialAt) {
      this.#dial(this.#webrtc);
    }
  }

  receive(message) {
    const link = this.#links().find((each) => each.peer === message.peer);
    if (message.type === "Dialling" && this.#dialling) this.#dialling.heard = true;
    else if (message.type === "Offer") this.#answer(message);
    else if (message.type === "Ticket") this.#openSocket(message);
    else if (message.type === "Ended" && link) this.#lose(link);
    else if (message.type === "Ended" && message.reason === "refused" && this.#dialling) this.#takeRefusal();
    else if (message.type === "Ended" && message.reason === "full") this.#waitForRoom();
    else if (message.type === "Roster" && link) link.roster = message;
    else if (message.type === "Shortage" && link) link.shortage = message.reason;
    else if (message.type === "Reduced" && link) link.reduction = message.text;
    this.#onChange();
  }

  /** The network has changed, so a better route may be back. */
  retrySoon() {
    if (this.current) this.#lose(this.#webrtc.link);
    this.#webrtc.dialAt = this.#webrtc.failures = 0;
  }

  close() {
    for (const link of this.#links()) link.connection?.close();
    this.current = this.#webrtc.link = this.#socket.link = null;
    this.retrySoon();
    this.#needSocketIn(SOCKET_AFTER_MS);
    this.#onChange();
  }

  #links() {
    return [this.current, this.#webrtc.link, this.#socket.link].filter(Boolean);
  }

  // A slow phone is about to connect, and would only be slowed further. But some networks pass ICE and block DTLS.
  #handshakeGrace() {
    return this.#webrtc.link?.connection?.hasPath ? HANDSHAKE_GRACE_MS : 0;
  }

  #onBestRoute() {
    return this.current && [null, "udp"].includes(this.current.connection.route);
  }

  #dial(way) {
    this.#dialling = { way, heard: false, deadline: performance.now() + REPLY_PATIENCE_MS };
    const keep = this.#links().map((link) => link.peer);
    this.#signal({ type: "Dial", take_over: this.#takeOver, socket: way === this.#socket, keep });
  }

  #takeRefusal() {
    const { way } = this.#dialling;
    this.#dialling = null;
    way.dialAt = after(REDIAL_DELAYS_MS, ++way.failures);
  }

  #waitForRoom() {
    this.full = true;
    this.#dialling = null;
    for (const way of [this.#webrtc, this.#socket]) way.dialAt = Math.max(way.dialAt, performance.now() + FULL_REDIAL_MS);
  }

  #begin(way, peer) {
    this.full = false;
    this.#dialling = null;
    this.#takeOver = false;
    way.link?.connection?.close();
    return (way.link = { way, peer, state: "new", deadline: after(CONNECT_PATIENCE_MS, this.current ? 0 : way.failures) });
  }

  async #answer({ peer, sdp, turnServers, stunUrl }) {
    const link = this.#begin(this.#webrtc, peer);
    const onlyUdp = this.current?.way === this.#webrtc;
    try {
      link.connection = new Connection(
        { turnServers: onlyUdp ? [] : turnServers, stunUrl },
        (state) => this.#noteState(link, state),
        (host, port) => this.#signal({ type: "Punch", peer, host, port }),
      );
    } catch {
      // An extension or an office's policy may forbid WebRTC.
      return this.#lose(link);
    }
    const answer = await link.connection.answer(onlyUdp ? withoutTcp(sdp) : sdp);
    if (link !== this.#webrtc.link) return;
    if (!answer) return this.#lose(link);
    this.#signal({ type: "Answer", peer, sdp: answer });
    this.#needSocketIn(SOCKET_AFTER_MS);
  }

  async #openSocket({ peer, ticket, slots }) {
    const link = this.#begin(this.#socket, peer);
    if (this.current) return this.#lose(link);
    try {
      const { SocketConnection } = await import("call-socket");
      if (link !== this.#socket.link) return;
      link.connection = new SocketConnection((state) => this.#noteState(link, state));
      await link.connection.open(ticket, slots);
    } catch (error) {
      if (link === this.#socket.link) console.warn("The call's socket:", error);
      this.#lose(link);
    }
  }

  #noteState(link, state) {
    if (!this.#links().includes(link)) return;
    link.state = state;
    if (state === "failed") this.#lose(link);
    else if (state === "disconnected") link.deadline = performance.now() + HICCUP_PATIENCE_MS;
    else if (state === "connected") {
      link.deadline = Infinity;
      if (link !== this.current) this.#moveTo(link);
    }
    this.#onChange();
  }

  #moveTo(link) {
    const outranked = [this.current, this.#socket.link].filter((each) => each && each !== link);
    this.current = link;
    link.way.link = this.#socket.link = null;
    link.way.failures = 0;
    for (const each of outranked) each.connection?.close();
    this.#socket.dialAt = Infinity;
    this.#webrtc.dialAt = after(UPGRADE_DELAYS_MS, 1);
    this.#checkRoute();
  }

  #lose(link) {
    if (!this.#links().includes(link)) return;
    const { way } = link;
    link.connection?.close();
    if (link === this.current) {
      this.current = null;
      this.retrySoon();
      this.#needSocketIn(SOCKET_AFTER_LOSS_MS);
    } else if (way === this.#socket) {
      way.link = null;
      way.dialAt = after(SOCKET_REDIAL_DELAYS_MS, way.failures++);
    } else {
      way.link = null;
      way.dialAt = after(this.current ? UPGRADE_DELAYS_MS : REDIAL_DELAYS_MS, way.failures++);
      this.#needSocketIn(0);
    }
    this.#onChange();
  }

  #needSocketIn(delay) {
    if (!this.current) this.#socket.dialAt = Math.min(this.#socket.dialAt, performance.now() + delay);
  }

  // The browser itself moves between the paths of one connection.
  async #checkRoute() {
    this.#routeCheckAt = performance.now() + ROUTE_CHECK_MS;
    if (this.current?.way !== this.#webrtc) return;
    await this.current.connection.findRoute();
    this.#onChange();
  }
}

function after(delays, failures) {
  return performance.now() + delays[Math.min(failures, delays.length - 1)];
}
