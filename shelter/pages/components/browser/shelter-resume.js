// A server that has forgotten this page may send a new one over the socket, in place of a reload. See `resume.py`.
import { nextTick } from "vue";
import { connection } from "shelter-connection";

let typing = null;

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
    typing = placeOfTyping(document.activeElement);
    // The new elements may have come in the same poll, but they wait for their components to be imported.
    dropPage();
    await nextTick();
    connection.resuming = false;
    // Only now: what the old elements said as they went must not reach new ones with the same numbers.
    window.clientId = clientId;
  });
}

// Call it once the new page is mounted.
export function goOnTyping() {
  const field = typing && fieldsLike(typing.testid)[typing.index];
  field?.focus();
  field?.setSelectionRange(...typing.selection);
  typing = null;
}

function placeOfTyping({ dataset: { testid }, selectionStart, selectionEnd }) {
  if (!testid || typeof selectionStart !== "number") return null;
  return { testid, index: fieldsLike(testid).indexOf(document.activeElement), selection: [selectionStart, selectionEnd] };
}

function fieldsLike(testid) {
  return [...document.querySelectorAll(`[data-testid="${testid}"]`)];
}
