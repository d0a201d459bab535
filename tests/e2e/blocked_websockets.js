// A network that fails every WebSocket's handshake.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(new URL("/no-socket-here", url));
  }
};
