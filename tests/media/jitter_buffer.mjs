// Plays one unbroken voice through the mixer, over a link that stalls once, and prints what came out.
const { Mixer } = await import(process.argv[2]);
const { packetSeconds, stallSeconds } = JSON.parse(process.argv[3]);
const RATE = 48_000;
const HERTZ = 140;
const STALL_AT = 2;

function play(voice, listen) {
  const port = { postMessage() {} };
  const mixer = new Mixer({ port, frameRate: RATE }, RATE);
  const output = new Float32Array(120);
  for (let played = 0, spoken = 0; played < 6 * RATE; played += output.length) {
    const now = played / RATE;
    while (!(now > STALL_AT && now < STALL_AT + stallSeconds) && spoken <= played) {
      const samples = Float32Array.from({ length: RATE * packetSeconds }, () => voice(spoken++ / RATE));
      port.onmessage({ data: { slot: 0, rate: RATE, samples } });
    }
    mixer.process(null, output);
    listen(played, output);
  }
}

// Each sample holds the time at which it was spoken, plus one. The delay is noted twice a second.
const delays = [];
play(
  (time) => 1 + time,
  (played, output) => played && played % (RATE / 2) === 0 && delays.push(played / RATE - (output[0] - 1)),
);

// A hum, heard while it catches up.
const hum = [];
const catchingUp = (played) => played / RATE > STALL_AT + stallSeconds + 0.05;
play(
  (time) => Math.sin(2 * Math.PI * HERTZ * time),
  (played, output) => catchingUp(played) && hum.length < RATE && hum.push(...output),
);
const steps = hum.slice(1).map((sample, at) => Math.abs(sample - hum[at]));
const cycles = hum.slice(1).filter((sample, at) => hum[at] < 0 && sample >= 0).length;
const steepest = (2 * Math.PI * HERTZ) / RATE;
console.log(JSON.stringify({ delays, pitch: cycles / HERTZ, roughness: Math.max(...steps) / steepest }));
