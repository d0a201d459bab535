// Whether the server can hear us. It watches NiceGUI's own socket.
import { reactive } from "vue";
import { dialRightNode, findNode } from "shelter-node";

const ACKNOWLEDGE_ONE_IN = 20;

export const connection = reactive({ lost: false, resuming: false, refusedClicks: 0 });

let isTapUnanswered = false;

// Socket.IO would keep a click made offline and deliver it minutes later.
export function reachable() {
  if (connection.lost) connection.refusedClicks += 1;
  else isTapUnanswered = true;
  return !connection.lost;
}

export function watchConnection(onTapLost) {
  const socket = window.socket;
  const redial = () => {
    socket.disconnect();
    socket.io.opts.query.next_message_id = window.nextMessageId;
    socket.connect();
  };
  socket.on("connect", () => (connection.lost = false));
  socket.on("disconnect", () => (connection.lost = true));
  // A dead link takes seconds to notice, and what is sent meanwhile is not sent again.
  socket.onAny(() => (isTapUnanswered = false));
  socket.io.on("ping", () => (isTapUnanswered = false));
  socket.on("disconnect", () => {
    if (isTapUnanswered) socket.once("connect", onTapLost);
    isTapUnanswered = false;
  });
  // NiceGUI reloads when connecting times out, which on a dead link leaves the browser's own error page.
  socket.off("connect_error");
  socket.on("connect_error", (error) => {
    connection.lost = true;
    const inCluster = socket.io.opts.query.node;
    if (error.message === "Implicit handshake failed") return inCluster ? dialRightNode() : location.reload();
    // Some networks, and iOS at times, let a websocket hang while plain requests work.
    if (error.message === "timeout") socket.io.opts.transports = ["polling", "websocket"];
    // The requests of a socket that polls a dead node reach several others, so none would even refuse it.
    if (inCluster) findNode();
  });
  // NiceGUI acknowledges every 3 s, and the server would read four times as many of those as it does moves.
  const acknowledge = window.ack;
  let asked = 0;
  window.ack = () => ++asked % ACKNOWLEDGE_ONE_IN || acknowledge();
  socket.io.timeout(8000);
  socket.io.reconnectionDelayMax(2000);
  addEventListener("offline", () => {
    // A page on this same machine needs no network, so the socket decides.
    if (socket.connected) redial();
  });
  addEventListener("online", redial);

  // Timers may have slept with the phone. A new connection brings the true countdown.
  let hiddenAt = null;
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = [Date.now(), performance.now()];
    else if (hiddenAt && (!socket.connected || Date.now() - hiddenAt[0] - (performance.now() - hiddenAt[1]) > 1000)) redial();
  });
}
