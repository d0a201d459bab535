// In a cluster, a page belongs to one node, and goes to another with its table. See `node_routing.py`.
const ASK_AGAIN_MS = 1000;
// The answer may wait for a dead node's lease to run out.
const PATIENCE_MS = 15_000;

let asking = null;
let lastTried;

// What this page was given to fetch or to dial is known only to the node that built it.
export function onThisNode(url) {
  const node = window.socket?.io.opts.query.node;
  return node ? `${url}?node=${node}` : url;
}

// The socket's next attempt goes to the node that is found.
export function findNode() {
  asking = asking ?? ask().finally(() => (asking = null));
  return asking;
}

// A node has refused the socket, which ends Socket.IO's own attempts.
export async function dialRightNode() {
  const { socket } = window;
  const { node, status } = await findNode();
  // The page also dials when it wakes, and to connect an active socket would break it.
  if (socket.active) return;
  if (status >= 500) return setTimeout(() => socket.active || socket.connect(), ASK_AGAIN_MS);
  // Not at the first want of an answer: on a link that has just died, a reload leaves the browser's own error page.
  if (node === lastTried) return location.reload();
  lastTried = node;
  socket.once("connect", () => (lastTried = undefined)).connect();
}

async function ask() {
  const { socket, path_prefix: prefix } = window;
  const { query } = socket.io.opts;
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), PATIENCE_MS);
  try {
    const asked = new URLSearchParams({ page: query.page, node: query.node });
    const answer = await fetch(`${prefix}/node?${asked}`, { signal: waiting.signal });
    const node = answer.ok ? await answer.text() : null;
    if (node && !socket.connected) query.node = node;
    return { node, status: answer.status };
  } catch {
    return { node: null };
  }
}
