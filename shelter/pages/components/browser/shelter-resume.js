// A server that has forgotten this page may send a new one over the socket, in place of a reload. See `resume.py`.
import { nextTick } from "vue";
import { connection } from "shelter-connection";

export function askToResume(edition, dropPage) {
  const { query } = window.socket.io.opts;
  query.edition = edition;
  // The address changes when an invitation is renewed.
  const page = () => location.pathname.slice(window.path_prefix.length) + location.search;
  Object.defineProperty(query, "page", { enumerable: true, get: page });
  window.socket.on("resumed", async (clientId) => {
    Object.assign(window, { nextMessageId: 0, ackedMessageId: -1 });
    query.client_id = clientId;
    connection.resuming = true;
    dropPage();
    await nextTick();
    connection.resuming = false;
    // Only now: what the old elements said as they went must not reach new ones with the same numbers.
    window.clientId = clientId;
  });
}
