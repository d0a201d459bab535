// The audience's page. The server sends its parts as HTML; this draws only the clock, the caption and the poll.
const SILENCE_MS = 50_000;
const URGENT_SECONDS = 10;
const NOTICE_MS = 6000;
// Spread out, or after a restart the whole audience would knock at the same instant.
const RETRY_MS = { lost: [500, 4000], sentOn: [300, 1000], refused: [8000, 16_000] };
const SCREEN_CHOICES = 5;
const SEATS_WITH_WORDED_BADGES = 9;
const LEAST_FONT_PX = 11;
const COMFORTABLE_FONT_PX = 14;
const LINES_AT_LEAST = 34;

const root = document.querySelector(".watch");
const one = (selector) => root.querySelector(selector);
const isScreen = "screen" in root.dataset;
const data = {};
const drawn = {};
const skipsTelling = !isScreen && matchMedia("(prefers-reduced-motion: reduce)").matches;
let socket, silence, noticeTimer, myVote, lostVote, toldAll, fitting;
let serverAhead = 0;
let [toNode, wasSentOn] = ["", false];

const serverTime = () => Date.now() / 1000 + serverAhead;

function connect() {
  socket = new WebSocket(location.origin.replace("http", "ws") + root.dataset.socket + toNode);
  // Unpacking takes a moment, and a later message must not overtake an earlier one.
  let inTurn = Promise.resolve();
  socket.onmessage = (event) => {
    expectNews();
    const cameAt = Date.now() / 1000;
    inTurn = inTurn.then(async () => take(await unpacked(event.data), cameAt)).catch(reportError);
  };
  socket.onclose = () => {
    clearTimeout(silence);
    inTurn.then(reconnect);
  };
  expectNews();
}

function expectNews() {
  clearTimeout(silence);
  silence = setTimeout(() => {
    // Closing a dead socket waits for an answer that will not come.
    socket.onmessage = socket.onclose = null;
    socket.close();
    reconnect();
  }, SILENCE_MS);
}

function reconnect() {
  if (root.dataset.state === "ended") return;
  if (root.dataset.state !== "refused") root.dataset.state = "lost";
  const [least, most] = RETRY_MS[wasSentOn ? "sentOn" : root.dataset.state];
  wasSentOn = false;
  setTimeout(connect, least + Math.random() * (most - least));
}

function unpacked(message) {
  if (typeof message === "string") return JSON.parse(message);
  return new Response(message.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function take(message, cameAt) {
  if (message.node) return ([toNode, wasSentOn] = [`&node=${message.node}`, true]);
  if (message.now) serverAhead = message.now - cameAt;
  if (message.ended || message.refused) return showRefusal(message);
  if (message.notice) showNotice(message.notice);
  // A server that has restarted knows of no vote.
  if (message.vote === null) lostVote = myVote;
  if ("vote" in message) myVote = message.vote;
  if (message.qr) {
    one(".qr").src = message.qr;
    one(".watch-address").textContent = message.link.split("://")[1];
  }
  if (message.parts) drawParts(message);
  drawPoll();
  tick();
  if (Object.keys(message.parts ?? {}).some((name) => name !== "size")) fitSoon();
}

function showRefusal({ ended, refused }) {
  root.dataset.state = ended ? "ended" : "refused";
  one(".watch-refusal p").textContent = ended ?? refused;
  if (ended) for (const part of root.querySelectorAll(":scope > :not(.watch-refusal)")) part.remove();
}

function showNotice(text) {
  one(".watch-notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (one(".watch-notice").textContent = ""), NOTICE_MS);
}

function drawParts(message) {
  Object.assign(data, message.data);
  Object.assign(root.dataset, { state: "live", phase: data.phase });
  for (const [name, html] of Object.entries(message.parts)) {
    // A page that has fallen behind is sent every part again, and must not lose the button under a finger.
    if (drawn[name] === html) continue;
    one(`[data-part="${name}"]`).innerHTML = drawn[name] = html;
    if (name === "story") toldAll = skipsTelling;
    // Whoever is reading the cards further down would miss the ballot.
    if (name === "poll" && html) one(".watch-poll").scrollIntoView({ block: "nearest" });
  }
  if ("emblem" in message.data) one(".watch-top img").src = root.dataset.prefix + data.emblem;
  const [kept, lines] = message.log;
  if (!kept) one(".watch-log ul").replaceChildren();
  one(".watch-log ul").insertAdjacentHTML("beforeend", lines);
  if (lostVote?.moment === data.moment) sendVote(lostVote.seat);
  lostVote = null;
}

function drawPoll() {
  const totals = data.poll ?? {};
  const countOf = (choice) => totals[choice.dataset.seat] ?? 0;
  const choices = [...root.querySelectorAll("[data-seat]")].sort((one, other) => countOf(other) - countOf(one));
  const most = Math.max(1, ...choices.map(countOf));
  for (const [place, choice] of choices.entries()) {
    const count = countOf(choice);
    choice.querySelector("output").textContent = count || "";
    choice.style.setProperty("--share", count / most);
    choice.toggleAttribute("data-leads", count === most);
    choice.setAttribute("aria-pressed", myVote?.moment === data.moment && myVote?.seat === Number(choice.dataset.seat));
    // On a phone they stay put, under the finger.
    if (isScreen) [choice.style.order, choice.hidden] = [place, place >= SCREEN_CHOICES];
  }
}

function sendVote(seat) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ moment: data.moment, seat }));
  else showNotice(one(".watch-offline").textContent);
}

function tick() {
  if (root.dataset.state !== "live") return;
  drawClock(one(".countdown"), data.clock);
  const now = serverTime();
  setText(one(".watch-caption"), data.captions.findLast(([from]) => from <= now)?.[1] ?? "");
  const reached = toldAll ? Infinity : now;
  let changed = false;
  for (const part of root.querySelectorAll("[data-from], [data-until]")) {
    const { from = 0, until } = part.dataset;
    const hidden = reached < Number(from) || reached >= Number(until);
    if (part.hidden !== hidden) [part.hidden, changed] = [hidden, true];
  }
  if (changed) fitSoon();
}

function drawClock(countdown, clock) {
  countdown.hidden = !clock;
  if (!clock) return;
  const now = clock.heldAt ?? serverTime();
  const left = Math.max(0, clock.endsAt - Math.max(now, clock.runsFrom));
  const held = clock.heldAt !== null || now < clock.runsFrom;
  const seconds = Math.ceil(left.toFixed(2));
  setText(countdown, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  countdown.style.setProperty("--left", Math.min(1, left / clock.length).toFixed(2));
  countdown.toggleAttribute("data-held", held);
  countdown.toggleAttribute("data-urgent", !held && left <= URGENT_SECONDS);
}

// Compared with what was set, not with the page, which a browser's translation may have rewritten.
function setText(element, text) {
  if (element.shown !== text) element.textContent = element.shown = text;
}

// Fitting lays the page out many times, and a television is slow: it must not be done for each message of a burst.
function fitSoon() {
  if (isScreen) fitting ??= requestAnimationFrame(fitScreen);
}

// Nobody can scroll a television, so each column's text is made as large as fits.
function fitScreen() {
  fitting = null;
  const seats = root.querySelectorAll(".watch-seats > li:not(:empty)").length;
  root.style.setProperty("--columns", Math.max(2, Math.ceil(Math.sqrt(seats * Math.min(1, innerWidth / innerHeight)))));
  root.toggleAttribute("data-crowd", seats > SEATS_WITH_WORDED_BADGES);
  for (const column of root.querySelectorAll(".watch-main, .watch-side")) {
    const traits = [...column.querySelectorAll(".watch-traits")];
    const wordsFit = (size) => {
      column.style.fontSize = `${size}px`;
      return traits.every((each) => each.scrollWidth <= each.clientWidth + 1);
    };
    const fits = (size) => wordsFit(size) && column.scrollHeight <= column.clientHeight + 1;
    for (const saving of ["data-narrow", "data-breaks", "data-tight"]) column.removeAttribute(saving);
    column.toggleAttribute("data-narrow", !fits(COMFORTABLE_FONT_PX));
    column.toggleAttribute("data-breaks", !wordsFit(COMFORTABLE_FONT_PX));
    column.toggleAttribute("data-tight", !fits(COMFORTABLE_FONT_PX));
    let [size, tooLarge] = [LEAST_FONT_PX, innerHeight / LINES_AT_LEAST];
    while (tooLarge - size > 1) {
      const middle = (size + tooLarge) / 2;
      if (fits(middle)) size = middle;
      else tooLarge = middle;
    }
    fits(size);
  }
}

root.addEventListener("click", ({ target }) => {
  const choice = target.closest("[data-seat]");
  if (choice && choice.getAttribute("aria-pressed") !== "true") sendVote(Number(choice.dataset.seat));
  if (target.closest("[data-tells-all]")) {
    toldAll = true;
    tick();
  }
});

if (window.DecompressionStream) {
  one(".watch-about").open = isScreen || matchMedia("(min-width: 1000px)").matches;
  addEventListener("resize", fitSoon);
  document.fonts.addEventListener("loadingdone", fitSoon);
  setInterval(tick, 250);
  // People copy the address bar, and it may name the node that the link was redirected to.
  const address = new URL(location);
  address.searchParams.delete("node");
  history.replaceState(null, "", address);
  connect();
} else {
  showRefusal({ ended: root.dataset.tooOld });
}
