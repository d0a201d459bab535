// The call's WebSocket and its sound, in a worker, so that drawing the page never breaks a voice.
import { Opus, Pcm } from "./call-socket-codecs.js";
import { KIND, OPUS_RATE, RecordReader, pack } from "./call-socket-records.js";

const TICK_MS = 50;
const RECEIPT_GAP_MS = 90;
const SILENCE_MS = 6000;
// Beyond the shortest round trip. The relay's receipts come ten times a second.
const LATE_FOR_VIDEO_MS = 300;
const LATE_FOR_SOUND_MS = 1000;
const LONGEST_ROUND_TRIP_MS = 1000;
const BASELINE_CREEP = 0.005;
// In decibels below full scale. A microphone that stays quieter than QUIET sends nothing.
const QUIET = 55;
const TALKING = 36;
const QUIET_AFTER_FRAMES = 20;
const TALKING_NEWS_MS = 150;

const reader = new RecordReader();
const unanswered = [];
const toldTalkingAt = new Map();
let socket, codec;
let sent = 0;
let received = 0;
let acknowledged = 0;
let sentAt = 0;
let roundTrip = LONGEST_ROUND_TRIP_MS;
let heardAt = performance.now();
let late = false;
let timestamp = 0;
let quietFrames = Infinity;

onmessage = ({ data }) => (data.ticket ? open(data) : send(data));

function open({ url, ticket, opus, mixer }) {
  codec = new (opus ? Opus : Pcm)(send, (slot, samples, rate) => mixer.postMessage({ slot, samples, rate }));
  mixer.onmessage = ({ data }) => takeMicrophone(data);
  socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    socket.send(ticket);
    send({ kind: KIND.hello, detail: codec.kind });
  };
  socket.onmessage = ({ data }) => {
    heardAt = performance.now();
    received += data.byteLength;
    for (const record of reader.feed(data)) take(record);
  };
  socket.onclose = () => postMessage({ closed: true });
  setInterval(tick, TICK_MS);
}

// A receipt goes along with whatever else is sent: the server pays for each message, not for its size.
function send(...records) {
  if (received !== acknowledged) records.push({ kind: KIND.receipt, number: (acknowledged = received) });
  if (!records.length || socket.readyState !== WebSocket.OPEN) return;
  const bytes = pack(records);
  sent += bytes.length;
  sentAt = performance.now();
  unanswered.push({ sent, at: sentAt });
  socket.send(bytes);
}

function take(record) {
  const now = performance.now();
  if (record.kind === KIND.receipt) {
    const arrived = sent - ((sent - record.number) >>> 0);
    while (unanswered[0]?.sent <= arrived) roundTrip = Math.min(roundTrip, now - unanswered.shift().at);
  } else if (record.kind === codec.kind) {
    codec.decode(record);
    if (record.detail < TALKING && !(now - toldTalkingAt.get(record.slot) < TALKING_NEWS_MS)) {
      toldTalkingAt.set(record.slot, now);
      postMessage({ talking: record.slot });
    }
  } else {
    postMessage(record, [record.body.buffer]);
  }
}

function takeMicrophone(samples) {
  timestamp += OPUS_RATE / 50;
  const power = samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;
  const level = Math.max(0, Math.min(127, Math.round(-10 * Math.log10(power))));
  quietFrames = level < QUIET ? 0 : quietFrames + 1;
  if (quietFrames < QUIET_AFTER_FRAMES && lag() < LATE_FOR_SOUND_MS) codec.encode(samples, { detail: level, number: timestamp });
}

function lag() {
  return unanswered.length ? performance.now() - unanswered[0].at - roundTrip : 0;
}

function tick() {
  roundTrip = Math.min(LONGEST_ROUND_TRIP_MS, roundTrip + BASELINE_CREEP * TICK_MS);
  if (performance.now() - sentAt > RECEIPT_GAP_MS) send();
  if (late !== lag() > LATE_FOR_VIDEO_MS) postMessage({ late: (late = !late) });
  if (performance.now() - heardAt > SILENCE_MS) postMessage({ closed: true });
}
