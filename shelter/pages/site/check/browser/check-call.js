// A trial call: two connections to the relay from this one page, and a tone that must pass from one to the other.
import { routeOf, withoutTcp, withSlots } from "call-connection";
import { onThisNode } from "shelter-node";

const UDP_PATIENCE_MS = 4000;
const PATIENCE_MS = 12_000;
const LOOK_MS = 100;

export async function within(milliseconds, condition) {
  const deadline = performance.now() + milliseconds;
  while (!(await condition())) {
    if (performance.now() > deadline) return false;
    await new Promise((wake) => setTimeout(wake, LOOK_MS));
  }
  return true;
}

/** Each gives the route that worked, or "failed", "down", "too-often", and "none" for a TURN server that is not there. */
export async function tryDirect(url, audio) {
  const route = await inTrial(url, audio, byWebRtc);
  // Chromium stops gathering its own addresses at the first answer, so TCP may have won though UDP works.
  return route === "tcp" && (await inTrial(url, audio, byUdp)) === "udp" ? "udp" : route;
}
export const tryTurn = (url, audio) => inTrial(url, audio, byTurn);
export const trySocket = (url, audio) => inTrial(url, audio, bySocket);

async function inTrial(url, audio, attempt) {
  const response = await fetch(onThisNode(url), { method: "POST" }).catch(() => null);
  if (!response?.ok) return response?.status === 429 ? "too-often" : "down";
  const trial = await response.json();
  const ends = [];
  const oscillator = new OscillatorNode(audio);
  try {
    const [tone] = oscillator.connect(audio.createMediaStreamDestination()).stream.getAudioTracks();
    oscillator.start();
    return await attempt({ trial, url: onThisNode(`${url}/${trial.id}`), audio, tone, ends });
  } catch {
    return "failed";
  } finally {
    oscillator.disconnect();
    for (const end of ends) end.close();
    fetch(onThisNode(`${url}/${trial.id}`), { method: "DELETE" }).catch(() => {});
  }
}

function byUdp(call) {
  return byWebRtc({ ...call, trial: { offers: call.trial.offers.map(withoutTcp) } }, {}, UDP_PATIENCE_MS);
}

function byTurn(call) {
  const iceServers = call.trial.ice_servers;
  return iceServers.length ? byWebRtc(call, { iceServers, iceTransportPolicy: "relay" }) : "none";
}

async function byWebRtc({ trial, url, tone, ends }, configuration = {}, patience = PATIENCE_MS) {
  for (const sdp of trial.offers) {
    const end = new RTCPeerConnection({ ...configuration, bundlePolicy: "max-bundle" });
    ends.push(end);
    await end.setRemoteDescription({ type: "offer", sdp: withSlots(sdp, 1) });
    end.getTransceivers()[0].direction = "sendonly";
    await end.setLocalDescription(await end.createAnswer());
  }
  const [sender, listener] = ends;
  await sender.getTransceivers()[0].sender.replaceTrack(tone);
  await fetch(url, { method: "PUT", body: JSON.stringify(ends.map((end) => end.localDescription.sdp)) });
  if (!(await within(patience, () => hears(listener)))) return "failed";
  return (await routeOf(listener)) ?? "udp";
}

async function bySocket({ trial, audio, tone, ends }) {
  const { SocketConnection } = await import("call-socket");
  let failed = false;
  for (const ticket of trial.tickets) {
    ends.push(new SocketConnection((state) => (failed ||= state === "failed"), audio));
    await ends.at(-1).open(ticket, 0);
  }
  const [sender, listener] = ends;
  sender.send(tone, null, null);
  return (await within(PATIENCE_MS, () => failed || listener.talkers().length)) && !failed ? "socket" : "failed";
}

async function hears(listener) {
  return [...(await listener.getStats()).values()].some((each) => each.type === "inbound-rtp" && each.packetsReceived > 0);
}
